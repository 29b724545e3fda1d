"""What the graphs add to a phrase's statistics: the inputs of the extractor's network.

A summary is scored by the *concepts* that it covers. A concept is a phrase, or a *relation*: two words that an edge
of a sentence's graph joins, however far apart they stand. The salience model has given each phrase a logit, and a
relation starts from those of its words. The extractor's network reads the features here, and corrects that start.

Each occurrence of a concept is described by its first word, its last word and their surroundings, and a concept's row
is the mean over its occurrences. Trained weights read the columns by position, so the order must stay.

>>> FEATURE_NAMES[:2], FEATURE_NAMES[-1], WIDTH
(('first_word.has_node', 'first_word.is_frame_or_number'), 'is_single_word', 81)
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from spacy_amrsum.amr.merge import SourceGraph
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.salience.networks import sigmoid
from spacy_amrsum.salience.phrases import Floats, Ints, Phrases, pair_keys, word_keys
from spacy_amrsum.salience.pooling import group_sums

# All numbers and lists here were set by judgment, and trained weights depend on them.
_RELATION_PENALTY = 1.5
"""A relation's logit starts this far below that of the less likely of its words."""
_NARROW_WINDOW, _WIDE_WINDOW = 3, 9
"""In words."""
_LOGIT_SCALE, _DENSITY_SCALE = 1 / 4, 5
"""These bring features near to the range from -1 to 1."""

_WORD_PROPERTIES = (
    "has_node",
    "is_frame_or_number",  # its node's label ends in a digit, as kill-01 and 31 do
    "nearness_to_top",  # 1 for the top of the graph, and less the deeper its node is
    "source_agreement",  # 0 if one source has its node, and nearer to 1 the more do
    "is_say",
    "depends_on_root",
    "head_confidence",
    "is_quoted",
)
# Each of these is a feature too, which is 1 if the word has that label.
_ROLES = ("top", "ARG0", "ARG1", "ARG2", "ARG0-of", "ARG1-of", "location", "time", "mod", "quant")
_ENTITY_TYPES = ("PERSON", "ORG", "GPE", "DATE", "CARDINAL")
_TAG_INITIALS = ("N", "V", "J", "I", "D")
_DEPENDENCIES = ("ROOT", "nsubj", "dobj", "pobj", "compound", "ccomp")
_LABELS = (*_ROLES, *_ENTITY_TYPES, *_TAG_INITIALS, *_DEPENDENCIES)
_WORD_COLUMNS = {name: column for column, name in enumerate(_WORD_PROPERTIES + _LABELS)}
_LABEL_COLUMNS = {label: _WORD_COLUMNS[label] for label in _LABELS}


class _Surroundings(NamedTuple):
    """For each word. An occurrence has the mean of its two words'."""

    narrow_salience: Floats
    """The mean probability of the content words in a window around it."""
    wide_salience: Floats
    sentence_density: Floats
    """The probabilities of its sentence's word pairs, per word."""
    relative_sentence_density: Floats
    """The same, as a share of the topic's highest."""
    sentence_earliness: Floats


class _OccurrenceFeatures(NamedTuple):
    first_word_logit: Floats
    last_word_logit: Floats
    is_joined_by_edge: Floats
    closeness: Floats
    """1 for a single word, and less the further apart the two words are."""


class _ConceptFeatures(NamedTuple):
    starting_logit: Floats
    log_count: Floats
    is_relation: Floats
    is_single_word: Floats


_AVERAGED = (
    *(f"{word}.{name}" for word in ("first_word", "last_word") for name in _WORD_COLUMNS),
    *_Surroundings._fields,
    *_OccurrenceFeatures._fields,
)
FEATURE_NAMES = _AVERAGED + _ConceptFeatures._fields
WIDTH = len(FEATURE_NAMES)


def relation_words(sentence: Parsed) -> set[tuple[int, int]]:
    """The pairs of words that an edge of the graph joins, the earlier word first."""
    word_of = [max(node.start, node.end - 1) if node.kind == "name" else node.start for node in sentence.graph.nodes]
    for source, role, target in sentence.graph.edges:
        if role == "name":  # an entity is known by the last word of its name
            word_of[source] = word_of[target]
    joined = [(word_of[source], word_of[target]) for source, _, target in sentence.graph.edges]
    return {(one, other) if one < other else (other, one) for one, other in joined if one != other}


def relation_keys(sentences: Iterable[Parsed]) -> Ints:
    """The distinct keys of the sentences' relations."""
    keys = [np.zeros(0, dtype=np.int64)]
    for sentence in sentences:
        joined = np.array(list(relation_words(sentence)), dtype=np.int64).reshape(-1, 2)
        keys.append(_unordered_keys(word_keys("en", sentence.texts)[joined]))
    return np.unique(np.concatenate(keys))


def _unordered_keys(key_pairs: Ints) -> Ints:
    """A relation is the same whichever of its words comes first."""
    return pair_keys(key_pairs.min(1), key_pairs.max(1))


class GraphConcepts:
    """The concepts of the graphs' sentences. These attributes have an entry for each:

    - `numbers`: a phrase has its number in the topic, and relations are numbered after all the phrases;
    - `is_relation`;
    - `offsets`: the logit that it starts from;
    - `features`: a row with the columns of `FEATURE_NAMES`.
    """

    def __init__(
        self, phrases: Phrases, logits: Floats, parsed: Mapping[int, Parsed], graphs: Sequence[SourceGraph]
    ) -> None:
        # The sentences' words are laid end to end, and a word is known by its place in that row.
        pool = sorted({origin.sentence for graph in graphs for node in graph.nodes for origin in node.origins})
        sizes = [parsed[index].size for index in pool]
        starts = dict(zip(pool, np.cumsum([0, *sizes]).tolist(), strict=False))
        phrase_of = np.array([phrase for index in pool for phrase in phrases.words_of(index)], dtype=np.int64)
        sentence_of = np.repeat(pool, sizes)

        singles = np.flatnonzero(phrase_of >= 0)
        in_one_sentence = sentence_of[singles[:-1]] == sentence_of[singles[1:]]
        left, right = singles[:-1][in_one_sentence], singles[1:][in_one_sentence]
        pair_numbers = phrases.find(pair_keys(phrases.keys[phrase_of[left]], phrases.keys[phrase_of[right]]))

        joined = np.array(
            [(starts[i] + a, starts[i] + b) for i in pool for a, b in sorted(relation_words(parsed[i]))], dtype=np.int64
        ).reshape(-1, 2)
        joined = joined[(phrase_of[joined] >= 0).all(1)]
        earlier, later = joined.T
        self.relation_keys, places = np.unique(_unordered_keys(phrases.keys[phrase_of[joined]]), return_inverse=True)
        relation_numbers = len(phrases) + places
        self.relations: dict[int, list[tuple[int, int, int]]] = {index: [] for index in pool}
        """For each sentence, the two words and the number of each relation."""
        for (one, other), sentence, number in zip(
            joined.tolist(), sentence_of[earlier].tolist(), relation_numbers.tolist(), strict=True
        ):
            self.relations[sentence].append((one - starts[sentence], other - starts[sentence], number))

        # The occurrences: of single words, then of pairs, then of relations.
        first, last = np.concatenate([singles, left, earlier]), np.concatenate([singles, right, later])
        numbers = np.concatenate([phrase_of[singles], pair_numbers, relation_numbers])
        words = _word_features(phrases, parsed, graphs, starts)
        surroundings = np.column_stack(_surroundings(phrases, logits, phrase_of, sentence_of))
        own = _OccurrenceFeatures(
            first_word_logit=logits[phrase_of[first]] * _LOGIT_SCALE,
            last_word_logit=logits[phrase_of[last]] * _LOGIT_SCALE,
            is_joined_by_edge=np.isin(first * len(words) + last, earlier * len(words) + later).astype(float),
            closeness=1 / (1 + last - first),
        )
        self.numbers, counts = np.unique(numbers, return_counts=True)
        order = np.argsort(numbers, kind="stable")
        of_words = np.column_stack([words, surroundings])
        of_first, of_last = (group_sums(of_words, places[order], counts) for places in (first, last))
        width = words.shape[1]
        sums = [
            of_first[:, :width],
            of_last[:, :width],
            (of_first[:, width:] + of_last[:, width:]) / 2,
            group_sums(np.column_stack(own), order, counts),
        ]
        means = np.hstack(sums) / counts[:, None]

        self.is_relation = self.numbers >= len(phrases)
        word_logits = means[:, [_AVERAGED.index("first_word_logit"), _AVERAGED.index("last_word_logit")]] / _LOGIT_SCALE
        phrase_logits = logits[self.numbers.clip(max=len(phrases) - 1)]
        self.offsets: Floats = np.where(self.is_relation, word_logits.min(1) - _RELATION_PENALTY, phrase_logits)
        whole = _ConceptFeatures(
            starting_logit=self.offsets * _LOGIT_SCALE,
            log_count=np.log(counts),
            is_relation=self.is_relation.astype(float),
            is_single_word=(self.numbers < phrases.singles).astype(float),
        )
        self.features: Floats = np.column_stack([means, *whole]).astype(np.float32)


def _surroundings(phrases: Phrases, logits: Floats, phrase_of: Ints, sentence_of: Ints) -> _Surroundings:
    is_content = (phrase_of >= 0) & ~phrases.is_stop[phrase_of]
    probabilities = np.where(is_content, sigmoid(logits[phrase_of]), 0.0)

    def moving_mean(window: int) -> Floats:
        return np.convolve(probabilities, np.ones(window) / window)[window // 2 :][: len(phrase_of)]

    sentences, found = phrases.in_sentences
    pair_probabilities = (sigmoid(logits) * (np.arange(len(logits)) >= phrases.singles))[found]
    density = np.bincount(sentences, pair_probabilities, len(phrases.lengths)) / phrases.lengths.clip(min=1)
    positions = np.array([sentence.position for sentence in phrases.topic.sentences])
    return _Surroundings(
        narrow_salience=moving_mean(_NARROW_WINDOW),
        wide_salience=moving_mean(_WIDE_WINDOW),
        sentence_density=_DENSITY_SCALE * density[sentence_of],
        relative_sentence_density=density[sentence_of] / max(density.max(), 1e-9),
        sentence_earliness=1 / (1 + positions[sentence_of]),
    )


def _word_features(
    phrases: Phrases, parsed: Mapping[int, Parsed], graphs: Sequence[SourceGraph], starts: dict[int, int]
) -> Floats:
    """A row for each word, with `_WORD_COLUMNS`."""
    pool = [parsed[index] for index in starts]
    size = sum(sentence.size for sentence in pool)
    rows = np.zeros((size, len(_WORD_COLUMNS)), dtype=np.float32)
    words, of_nodes = _node_properties(phrases, graphs, starts)
    for name, values in of_nodes.items():
        if name in ("nearness_to_top", "source_agreement"):  # of a word's nodes, the best counts
            np.maximum.at(rows[:, _WORD_COLUMNS[name]], words, values.astype(np.float32))
        else:
            rows[words, _WORD_COLUMNS[name]] = values
    rows[:, _WORD_COLUMNS["depends_on_root"]] = [head == own.root for own in pool for head in own.heads]
    rows[:, _WORD_COLUMNS["head_confidence"]] = list(chain.from_iterable(own.confidence for own in pool))
    quoted = [starts[own.index] + word for own in pool for word in own.quoted if 0 <= word < own.size]
    rows[quoted, _WORD_COLUMNS["is_quoted"]] = 1.0

    edges = [edge for graph in graphs for edge in graph.edges]
    labelled = [*range(size)] * 3 + [starts[index] + word for edge in edges for index, _, word in edge.origins]
    labels = [
        *[kind[2:] for own in pool for kind in own.ents],
        *[tag[0] for own in pool for tag in own.tags],
        *chain.from_iterable(own.deps for own in pool),
        *chain.from_iterable(edge.roles for edge in edges),
    ]
    columns = np.array(list(map(_LABEL_COLUMNS.get, labels, repeat(-1))), dtype=np.int64)
    rows[np.array(labelled, dtype=np.int64)[columns >= 0], columns[columns >= 0]] = 1.0
    return rows


def _node_properties(
    phrases: Phrases, graphs: Sequence[SourceGraph], starts: dict[int, int]
) -> tuple[Ints, dict[str, Floats]]:
    """Each word as often as a node stands for it, in the nodes' order, and the properties that those nodes give it."""
    sentences, nodes = phrases.topic.sentences, [node for graph in graphs for node in graph.nodes]
    places = [
        (number, starts[index] + word, depth)
        for number, node in enumerate(nodes)
        for index, _, first, end, depth in node.origins
        for word in range(first, end)
    ]
    owners, words, depths = np.array(places, dtype=np.int64).reshape(-1, 3).T
    sources = [len({sentences[o.sentence].source for o in n.origins}) if len(n.origins) > 1 else 1 for n in nodes]
    return words, {
        "has_node": np.ones(len(words)),
        "is_frame_or_number": np.array([node.label[-1].isdigit() for node in nodes])[owners],
        "is_say": np.array([node.label == "say-01" for node in nodes])[owners],
        "nearness_to_top": 1 / (1 + depths),
        "source_agreement": 1 - 1 / np.array(sources)[owners],
    }
