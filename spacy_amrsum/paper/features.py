"""The paper's binary features of a source graph's nodes and edges, hashed into columns."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from statistics import mean
from zlib import crc32

import numpy as np

from spacy_amrsum.amr.merge import SourceGraph, SourceNode
from spacy_amrsum.amr.parser.lexicon import split_sense
from spacy_amrsum.salience.phrases import Ints, Phrases

COLUMNS = 2**15
_COUNTS = (1, 2, 3, 5, 10, 20, 40)
_DEPTHS = (1, 2, 3, 4, 5)
_POSITIONS = (1, 3, 5, 10, 15)
_SPANS = (1, 2, 5, 10)
_TF_IDF = (2, 5, 10, 20, 40, 80)


def _above(name: str, value: float, thresholds: Sequence[float]) -> Iterator[str]:
    return (f"{name}>={threshold}" for threshold in thresholds[: bisect_right(thresholds, value)])


class TreeFeatures:
    def __init__(self, phrases: Phrases, events: Collection[str] = ()) -> None:
        """`events` holds the lower-cased words and names of major news events."""
        self.phrases, self.events = phrases, events
        self.counts = np.bincount(phrases.occurrences.phrases, minlength=len(phrases))
        self.spread = np.bincount(phrases.in_sentences[1], minlength=len(phrases))

    def _positions(self, sentences: Sequence[int]) -> list[str]:
        positions = [self.phrases.topic.sentences[index].position for index in sentences]
        return [
            *_above("mean position", mean(positions), _POSITIONS),
            *_above("first position", min(positions), _POSITIONS),
        ]

    def _node(self, node: SourceNode) -> list[str]:
        """All features but the label."""
        if node.kind == "root":
            return ["root"]
        origins = node.origins
        words = [self.phrases.words_of(o.sentence)[o.end - 1] for o in origins if o.start < o.end]
        word = Counter(words).most_common(1)[0][0] if words else -1
        count = int(self.counts[word]) if word >= 0 else 0
        rarity = math.log(len(self.phrases.lengths) / self.spread[word]) if word >= 0 else 0.0
        sentences = sorted({origin.sentence for origin in origins})
        return [
            node.kind,
            *_above("sentences", len(sentences), _COUNTS),
            *_above("frequency", count, _COUNTS),
            *_above("mean depth", mean(o.depth for o in origins), _DEPTHS),
            *_above("least depth", min(o.depth for o in origins), _DEPTHS),
            *self._positions(sentences),
            *_above("mean span", mean(o.end - o.start for o in origins), _SPANS),
            *_above("longest span", max(o.end - o.start for o in origins), _SPANS),
            *_above("tf-idf", count * rarity, _TF_IDF),
            *["event"] * (split_sense(node.label)[0].lower() in self.events),
        ]

    def __call__(self, graph: SourceGraph) -> list[Ints]:
        """The columns that are set for each node, then for each edge."""
        described = [self._node(node) for node in graph.nodes]
        rows = [["node", f"concept {node.label}", *own] for node, own in zip(graph.nodes, described, strict=True)]
        for edge in graph.edges:
            sentences = sorted({sentence for sentence, *_ in edge.origins})
            own = [
                *(f"role {role}" for role, _ in Counter(edge.roles).most_common(2)),
                *_above("frequency", len(sentences), _COUNTS),
                *self._positions(sentences),
            ]
            ends = [
                *(f"from {name}" for name in described[edge.source]),
                *(f"to {name}" for name in described[edge.target]),
            ]
            rows.append(["edge", *(f"edge {name}" for name in own), *ends])
        return [np.array([crc32(name.encode()) % COLUMNS for name in row]) for row in rows]
