"""The paper's training pairs: for each reference sentence, the source sentences most like it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_amrsum.amr.graph import Graph, to_penman
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.metrics.graphs import Labels
from spacy_amrsum.salience.phrases import Floats, Phrases, word_keys
from spacy_amrsum.salience.vectors import SentenceVectors

MEASURES = ("lcs", "vsm", "smatch", "coverage")
_SMATCH_SHORTLIST = 12


def common_subsequence(one: Sequence[int], other: Sequence[int]) -> int:
    """The length of the longest common subsequence, a row of the table to an integer (Hyyrö 2004)."""
    matches: dict[int, int] = {}
    for place, item in enumerate(one):
        matches[item] = matches.get(item, 0) | 1 << place
    row = full = (1 << len(one)) - 1
    for item in other:
        shared = row & matches.get(item, 0)
        row = (row + shared | row - shared) & full
    return len(one) - row.bit_count()


@dataclass(frozen=True)
class Pairing:
    measure: str = "vsm"
    sentences: int = 5

    def __post_init__(self) -> None:
        if self.measure not in MEASURES or self.sentences < 1:
            raise AmrsumError(f"a pairing takes one of {', '.join(MEASURES)}, and at least one sentence")

    def __call__(
        self, phrases: Phrases, references: Sequence[Parsed], all_graphs: Callable[[], Sequence[Graph]]
    ) -> list[list[int]]:
        """`all_graphs` parses the whole topic, which only two of the measures need."""
        if self.measure in ("smatch", "coverage"):
            graphs = all_graphs()
            concepts = [Labels.of_sentence(graph).nodes for graph in graphs]
            if self.measure == "coverage":
                return [self._covering(Labels.of_sentence(reference.graph).nodes, concepts) for reference in references]
            return [self._best(_smatch(reference.graph, graphs, concepts)) for reference in references]
        words = [phrases.find(word_keys("en", reference.texts)) for reference in references]
        if self.measure == "lcs":
            sentences = [[n for n in phrases.words_of(index) if n >= 0] for index in range(len(phrases.lengths))]
            return [
                self._best(np.array([common_subsequence(own.tolist(), s) for s in sentences], dtype=float))
                for own in words
            ]
        vectors = SentenceVectors(phrases)
        counts = [np.bincount(own[own >= 0], minlength=phrases.singles) for own in words]
        return [self._best(vectors.likeness((count > 0) * vectors.rarity * ~phrases.is_stop)) for count in counts]

    def _best(self, scores: Floats) -> list[int]:
        best: list[int] = np.argsort(-scores, kind="stable")[: self.sentences].tolist()
        return best

    def _covering(self, wanted: frozenset[str], concepts: Sequence[frozenset[str]]) -> list[int]:
        chosen: list[int] = []
        missing = set(wanted)
        for _ in range(min(self.sentences, len(concepts))):
            others = (index for index in range(len(concepts)) if index not in chosen)
            chosen.append(
                max(others, key=lambda index: (len(missing & concepts[index]), len(wanted & concepts[index])))
            )
            missing -= concepts[chosen[-1]]
        return chosen


def _smatch(reference: Graph, graphs: Sequence[Graph], concepts: Sequence[frozenset[str]]) -> Floats:
    """Smatch is slow, so only the sentences that share the most concepts are scored."""
    from spacy_amrsum.metrics.smatch import smatch_f

    wanted = Labels.of_sentence(reference).nodes
    shared = np.array([len(wanted & own) / len(wanted | own) for own in concepts])
    scores = np.zeros(len(graphs))
    for index in np.argsort(-shared, kind="stable")[:_SMATCH_SHORTLIST]:
        scores[index] = smatch_f(to_penman(graphs[index]), to_penman(reference))
    return scores
