"""What the graphs add to a phrase's statistics, and the relations that are concepts of their own."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from spacy_amrsum.amr.merge import SourceGraph
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.salience.networks import sigmoid
from spacy_amrsum.salience.phrases import Floats, Ints, Phrases, pair_keys, word_keys

_ROLES = ("top", "ARG0", "ARG1", "ARG2", "ARG0-of", "ARG1-of", "location", "time", "mod", "quant")
_ENTITIES = ("PERSON", "ORG", "GPE", "DATE", "CARDINAL")
_TAGS = ("N", "V", "J", "I", "D")
_DEPS = ("ROOT", "nsubj", "dobj", "pobj", "compound", "ccomp")
_LABELS = {label: column for column, label in enumerate([*_ROLES, *_ENTITIES, *_TAGS, *_DEPS], 8)}
_WORD_WIDTH = 8 + len(_LABELS)
WIDTH = 2 * _WORD_WIDTH + 13


def relation_words(sentence: Parsed) -> set[tuple[int, int]]:
    """The pairs of words that an edge of the graph joins."""
    ends = [max(node.start, node.end - 1) if node.kind == "name" else node.start for node in sentence.graph.nodes]
    for source, role, target in sentence.graph.edges:
        if role == "name":  # an entity is known by the last word of its name
            ends[source] = ends[target]
    return {(min(ends[s], ends[t]), max(ends[s], ends[t])) for s, _, t in sentence.graph.edges if ends[s] != ends[t]}


def relation_keys(sentences: Iterable[Parsed]) -> Ints:
    keys = [np.zeros(0, dtype=np.int64)]
    for sentence in sentences:
        ends = word_keys("en", sentence.texts)[np.array(list(relation_words(sentence)), dtype=np.int64).reshape(-1, 2)]
        keys.append(pair_keys(ends.min(1), ends.max(1)))
    return np.unique(np.concatenate(keys))


class GraphConcepts:
    """The phrases and relations of the clusters' sentences, each with a row of features.

    Relations are numbered after the topic's phrases.
    """

    def __init__(
        self, phrases: Phrases, logits: Floats, parsed: Mapping[int, Parsed], graphs: Sequence[SourceGraph]
    ) -> None:
        pool = sorted({origin.sentence for graph in graphs for node in graph.nodes for origin in node.origins})
        starts = dict(zip(pool, np.cumsum([0, *(parsed[index].size for index in pool)]).tolist(), strict=False))
        words = _describe_words(phrases, parsed, graphs, starts)
        ids = np.array([phrase for index in pool for phrase in phrases.words_of(index)], dtype=np.int64)
        owners = np.repeat(pool, [parsed[index].size for index in pool])
        terms = np.flatnonzero(ids >= 0)
        follows = np.flatnonzero(owners[terms[:-1]] == owners[terms[1:]])
        joined = np.array(
            [(starts[i] + a, starts[i] + b) for i in pool for a, b in sorted(relation_words(parsed[i]))], dtype=np.int64
        ).reshape(-1, 2)
        joined = joined[(ids[joined] >= 0).all(1)]
        ends = phrases.keys[ids[joined]]
        self.relation_keys, relations = np.unique(pair_keys(ends.min(1), ends.max(1)), return_inverse=True)
        self.relations: dict[int, list[tuple[int, int, int]]] = {index: [] for index in pool}
        """For each sentence, the two words and the number of each relation."""
        for (one, other), owner, number in zip(
            joined.tolist(), owners[joined[:, 0]].tolist(), relations.tolist(), strict=True
        ):
            self.relations[owner].append((one - starts[owner], other - starts[owner], len(phrases) + number))

        first = np.concatenate([terms, terms[follows], joined[:, 0]])
        last = np.concatenate([terms, terms[follows + 1], joined[:, 1]])
        pairs = phrases.find(pair_keys(phrases.keys[ids[terms[follows]]], phrases.keys[ids[terms[follows + 1]]]))
        self.numbers, rows, counts = np.unique(
            np.concatenate([ids[terms], pairs, len(phrases) + relations]), return_inverse=True, return_counts=True
        )
        linked = np.isin(first * len(ids) + last, joined[:, 0] * len(ids) + joined[:, 1])
        around = _surroundings(phrases, logits, ids, owners)
        parts = np.column_stack(
            [
                words[first],
                words[last],
                (around[first] + around[last]) / 2,
                logits[ids[first]] / 4,
                logits[ids[last]] / 4,
                linked,
                1 / (1 + last - first),
            ]
        )
        order = np.argsort(rows, kind="stable")
        means = np.add.reduceat(parts[order], counts.cumsum() - counts) / counts[:, None] if len(rows) else parts
        self.is_relation = self.numbers >= len(phrases)
        # A relation starts out a little less likely than the rarer of its words.
        weaker = 4 * means[:, -4:-2].min(1) - 1.5
        self.offsets: Floats = np.where(self.is_relation, weaker, logits[self.numbers.clip(max=len(phrases) - 1)])
        self.features: Floats = np.column_stack(
            [means, self.offsets / 4, np.log(counts), self.is_relation, self.numbers < phrases.singles]
        ).astype(np.float32)


def _surroundings(phrases: Phrases, logits: Floats, ids: Ints, owners: Ints) -> Floats:
    """For each word, how salient its sentence and its neighbours are, and where the sentence stands."""
    chances = np.where((ids >= 0) & ~phrases.is_stop[ids], sigmoid(logits[ids]), 0.0)
    sentences, found = phrases.in_sentences
    pairs = (
        np.bincount(sentences, sigmoid(logits[found]) * (found >= phrases.singles))
        / phrases.lengths[: sentences[-1] + 1]
    )
    pairs = np.pad(pairs, (0, len(phrases.lengths) - len(pairs)))
    near = [np.convolve(chances, np.ones(size) / size)[size // 2 :][: len(ids)] for size in (3, 9)]
    positions = np.array([sentence.position for sentence in phrases.topic.sentences])[owners]
    return np.column_stack([*near, 5 * pairs[owners], pairs[owners] / max(pairs.max(), 1e-9), 1 / (1 + positions)])


def _describe_words(
    phrases: Phrases, parsed: Mapping[int, Parsed], graphs: Sequence[SourceGraph], starts: dict[int, int]
) -> Floats:
    sentences = phrases.topic.sentences
    rows = [[0.0] * _WORD_WIDTH for index in starts for _ in range(parsed[index].size)]
    for index, start in starts.items():
        sentence = parsed[index]
        for word, row in enumerate(rows[start : start + sentence.size]):
            head = sentence.heads[word]
            row[5], row[6], row[7] = head == sentence.root, sentence.confidence[word], word in sentence.quoted
            for label in (sentence.ents[word][2:], sentence.tags[word][0], sentence.deps[word]):
                if label in _LABELS:
                    row[_LABELS[label]] = 1.0
    for graph in graphs:
        for label, _, origins in graph.nodes:
            sources = len({sentences[origin.sentence].source for origin in origins})
            for index, _, first, end, depth in origins:
                for row in rows[starts[index] + first : starts[index] + end]:
                    row[:5] = (
                        1.0,
                        label[-1].isdigit(),
                        max(row[2], 1 / (1 + depth)),
                        max(row[3], 1 - 1 / sources),
                        label == "say-01",
                    )
        for edge in graph.edges:
            for role, (index, _, word) in zip(edge.roles, edge.origins, strict=True):
                if role in _LABELS:
                    rows[starts[index] + word][_LABELS[role]] = 1.0
    return np.array(rows, dtype=np.float32).reshape(-1, _WORD_WIDTH)
