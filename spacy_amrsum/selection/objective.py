"""What a summary gains: the weight of each concept that it covers, counted once.

A concept is a word, a pair of neighbouring words, or a relation of the graph.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from spacy_amrsum.salience.phrases import Floats, Phrases, pair_keys
from spacy_amrsum.salience.vectors import SentenceVectors
from spacy_amrsum.selection.candidates import Candidate

Relations = Mapping[int, Sequence[tuple[int, int, int]]]
"""For each sentence, the two words and the concept's number of each relation."""

_PADDING = 6
"""Words added to a sentence's length, so that a very short one does not seem the densest."""
_LEAST_LIKENESS = 0.1


class Objective:
    def __init__(self, phrases: Phrases, weights: Floats, relations: Relations | None = None) -> None:
        """`weights` has the weight of each phrase, then of each relation."""
        self.phrases, self.topic, self.weights, self.relations = phrases, phrases.topic, weights, relations or {}
        found = phrases.occurrences
        places = phrases.offsets[found.sentences] + found.words
        self._totals = np.bincount(places, weights[found.phrases], phrases.offsets[-1])

    def word_weights(self, sentence: int) -> list[float]:
        """A word has its own weight, and that of the pair that starts with it."""
        found: list[float] = self._totals[self.phrases.offsets[sentence] : self.phrases.offsets[sentence + 1]].tolist()
        return found

    def prominence(self, sentences: Sequence[int]) -> dict[int, float]:
        """How well each sentence tells the main story: its weight a word, and its likeness to the sources' leads."""
        vectors = SentenceVectors(self.phrases)
        is_lead = np.array([sentence.position == 0 for sentence in self.topic.sentences], dtype=float)
        like_leads = vectors.likeness(vectors.mean(is_lead))
        return {
            index: float(sum(weights) / (len(weights) + _PADDING) * (_LEAST_LIKENESS + like_leads[index]))
            for index, weights in zip(sentences, map(self.word_weights, sentences), strict=True)
        }

    def concepts(self, candidates: Sequence[Candidate]) -> list[set[int]]:
        """What each candidate covers, as places in `weights`."""
        phrases = self.phrases
        used = [{piece.sentence for piece in candidate.pieces} - {-1} for candidate in candidates]
        ids = {index: phrases.words_of(index) for index in set().union(*used)}
        singles = [[n for s, word, _, _ in c.pieces if s >= 0 and (n := ids[s][word]) >= 0] for c in candidates]
        # All candidates' pairs are looked up at once. Those that span two candidates are skipped below.
        keys = phrases.keys[np.array([number for numbers in singles for number in numbers], dtype=np.int64)]
        pairs = phrases.find(pair_keys(keys[:-1], keys[1:])).tolist()
        ranges = pairwise(np.cumsum([0, *map(len, singles)]).tolist())
        found = []
        for candidate, sentences, numbers, (start, end) in zip(candidates, used, singles, ranges, strict=True):
            concepts = {*numbers, *pairs[start : max(start, end - 1)]} - {-1}
            if self.relations:
                kept = {(sentence, word) for sentence, word, _, _ in candidate.pieces}
                for index in sentences:
                    relations = self.relations.get(index, ())
                    concepts.update([n for a, b, n in relations if (index, a) in kept and (index, b) in kept])
            found.append(concepts)
        return found

    def shares(self, candidates: Sequence[Candidate]) -> list[float]:
        """Each candidate's share of the weight that these cover."""
        values = [float(self.weights[list(concepts)].sum()) for concepts in self.concepts(candidates)]
        total = max(sum(values), 1e-12)
        return [round(value / total, 4) for value in values]
