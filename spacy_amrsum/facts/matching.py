"""Which mentions make the same claim.

A network compares two mentions' frames, arguments, names, numbers and words, by their stems and by word vectors, so
that "bombs tore through" can match "blasts ripped across". Mentions then join while they match on average.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import log
from typing import Any

import numpy as np

from spacy_amrsum.classifier import Table, shipped
from spacy_amrsum.facts.mentions import Mention
from spacy_amrsum.facts.overlap import BagMaker, Bags, in_blocks
from spacy_amrsum.facts.quantities import YEAR
from spacy_amrsum.salience.phrases import Floats, Ints, Phrases

_NEIGHBOURS = 12


def mention_pairs(phrases: Phrases, mentions: Sequence[Mention]) -> Iterator[tuple[Ints, Ints, Table]]:
    """The pairs of mentions that are worth comparing, and their features, a block at a time."""
    make_bags = BagMaker(phrases)

    def bags(words_of: Callable[[Mention], Iterable[int]], keep_stop_words: bool = False) -> Bags:
        return make_bags(((mention.sentence.index, words_of(mention)) for mention in mentions), keep_stop_words)

    def column(value_of: Callable[[Mention], Any]) -> Any:
        return np.array([value_of(mention) for mention in mentions])

    def named(*kinds: str) -> Bags:
        return bags(lambda mention: [word for word, kind in entities[mention] if kind in kinds])

    claims, entities = bags(_all_words), {mention: _entity_words(mention) for mention in mentions}
    parts = {
        "claim": claims,
        "own words": bags(lambda mention: mention.words),
        "predicate": bags(_predicate, keep_stop_words=True),
        "core": bags(lambda mention: [*_predicate(mention), *_fillers(mention, "ARG")]),
        "agent": bags(lambda mention: _fillers(mention, "ARG0")),
        "patient": bags(lambda mention: _fillers(mention, "ARG1")),
        "places": named("GPE", "LOC", "FAC"),
        "actors": named("PERSON", "ORG", "NORP"),
        "times": named("DATE"),
        "years": bags(lambda mention: [w for w in mention.words if YEAR.fullmatch(mention.sentence.texts[w])]),
        "numbers": bags(lambda mention: [w for w in mention.words if mention.sentence.tags[w] == "CD"], True),
        "sentence": bags(lambda mention: range(mention.sentence.size)),
    }
    labels: dict[str, Callable[[Mention], Any]] = {
        "frame": lambda mention: mention.frame,
        "negation": lambda mention: mention.is_negated,
        "source": lambda mention: mention.sentence.sentence.source,
        "sentence": lambda mention: mention.sentence.index,
        "tag": lambda mention: mention.sentence.tags[mention.head],
        "modality": lambda mention: "MD" in map(mention.sentence.tags.__getitem__, mention.words),
    }
    amounts: dict[str, Callable[[Mention], Any]] = {
        "length": lambda mention: log(len(mention.words)) / 2,
        "is main": lambda mention: float(mention.is_main),
        "is apposition": lambda mention: float(mention.sentence.deps[mention.head] == "appos"),
        "earliness": lambda mention: 1 / (1 + mention.sentence.sentence.position),
        "centrality": dict(zip(mentions, claims.means @ claims.means.mean(0), strict=True)).get,
    }
    label_values, amount_values = ({name: column(own) for name, own in kind.items()} for kind in (labels, amounts))
    days = column(lambda mention: phrases.topic.day(mention.sentence.index) or np.nan)
    for first, second in in_blocks(np.stack(claims.neighbours(_NEIGHBOURS))):
        columns = {name: own for part, bag in parts.items() for name, own in bag.compared(part, first, second).items()}
        columns |= {f"same {name}": own[first] == own[second] for name, own in label_values.items()}
        for name, amount in amount_values.items():
            both = amount[[first, second]]
            columns |= {f"least {name}": both.min(0), f"most {name}": both.max(0)}
        columns["days apart"] = np.log1p(np.nan_to_num(np.abs(days[first] - days[second]))) / 4
        one, other = (parts["predicate"].means[side] for side in (first, second))
        yield first, second, Table.of_columns(columns, np.hstack([one + other, 4 * one * other]))


def _all_words(mention: Mention) -> list[int]:
    return [*mention.words, *mention.borrowed]


def _predicate(mention: Mention) -> list[int]:
    """The head, and the words that complete it: "left ... dead", "tore through", "is unsafe"."""
    return [mention.head, *mention.sentence.children(mention.head, "prt", "acomp", "oprd", "xcomp", "ccomp", "attr")]


def _fillers(mention: Mention, role: str) -> list[int]:
    nodes = mention.sentence.graph.nodes
    return [word for own, n in mention.roles if own.startswith(role) for word in range(nodes[n].start, nodes[n].end)]


def _entity_words(mention: Mention) -> list[tuple[int, str]]:
    ents = mention.sentence.ents
    return [(word, ents[word][2:]) for word in _all_words(mention) if ents[word] != "O"]


def match_chances(phrases: Phrases, mentions: Sequence[Mention]) -> tuple[Ints, Ints, Floats]:
    """The pairs that were compared, and the chance that each makes one claim."""
    if len(mentions) < 2:
        return np.zeros(0, dtype=np.int64), np.zeros(0, dtype=np.int64), np.zeros(0)
    blocks = ((one, other, shipped("mentions")(table)[:, 0]) for one, other, table in mention_pairs(phrases, mentions))
    first, second, chances = map(np.concatenate, zip(*blocks, strict=True))
    return first, second, chances
