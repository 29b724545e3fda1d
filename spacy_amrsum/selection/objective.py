"""What a summary gains: the weight of each concept that it covers, counted once.

A concept is a fact, or one of the details that a fact is told with: a word, a pair of neighbouring words, or a relation
of the graph. The details tell a full wording of a fact from a bare one. Without a parser there are only words and
pairs.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.salience.phrases import Floats, Phrases, pair_keys
from spacy_amrsum.salience.vectors import SentenceVectors
from spacy_amrsum.selection.candidates import Candidate

Relations = Mapping[int, Sequence[tuple[int, int, int]]]
"""For each sentence, the two words and the concept's number of each relation."""

_PADDING = 6
"""Words added to a sentence's length, so that a very short one does not seem the densest."""
_LEAST_LIKENESS = 0.1


class Objective:
    def __init__(
        self,
        phrases: Phrases,
        weights: Floats,
        has_query: bool = False,
        relations: Relations | None = None,
        facts: Facts | None = None,
    ) -> None:
        """`weights` has the weight of each phrase, then of each relation, then of each claim of `facts`."""
        self.phrases, self.topic, self.weights, self.has_query = phrases, phrases.topic, weights, has_query
        self.relations, self.facts = relations or {}, facts
        found = phrases.occurrences
        places = phrases.offsets[found.sentences] + found.words
        self._totals = np.bincount(places, weights[found.phrases], phrases.offsets[-1])

    def word_weights(self, sentence: int) -> list[float]:
        """A word has its own weight, and that of the pair that starts with it."""
        found: list[float] = self._totals[self.phrases.offsets[sentence] : self.phrases.offsets[sentence + 1]].tolist()
        return found

    def prominence(self, sentences: Sequence[int]) -> dict[int, float]:
        """In any language, the main story is likeliest in a weighty, early sentence that is like the leads."""
        vectors = SentenceVectors(self.phrases)
        is_lead = np.array([sentence.position == 0 for sentence in self.topic.sentences], dtype=float)
        like_leads = vectors.likeness(vectors.mean(is_lead))
        found = {}
        for index, weights in zip(sentences, map(self.word_weights, sentences), strict=True):
            density, earliness = (
                sum(weights) / (len(weights) + _PADDING),
                1 / (1 + self.topic.sentences[index].position),
            )
            found[index] = float(density * (_LEAST_LIKENESS + like_leads[index]) * (1 + earliness))
        return found

    def concepts(self, candidates: Sequence[Candidate]) -> list[set[int]]:
        """What each candidate covers, as places in `weights`."""
        phrases = self.phrases
        used = [candidate.sentences for candidate in candidates]
        ids = {index: phrases.words_of(index) for index in set().union(*used)}
        singles = [[n for s, word, _, _ in c.pieces if s >= 0 and (n := ids[s][word]) >= 0] for c in candidates]
        # All candidates' pairs are looked up at once. Those that span two candidates are skipped below.
        keys = phrases.keys[np.array([number for numbers in singles for number in numbers], dtype=np.int64)]
        pairs = phrases.find(pair_keys(keys[:-1], keys[1:])).tolist()
        ranges = pairwise(np.cumsum([0, *map(len, singles)]).tolist())
        found, claims_of = [], self.facts.of_sentences() if self.facts else {}
        for candidate, sentences, numbers, (start, end) in zip(candidates, used, singles, ranges, strict=True):
            concepts = {*numbers, *pairs[start : max(start, end - 1)]} - {-1}
            said = candidate.said
            for index in sentences if self.relations else ():
                relations = self.relations.get(index, ())
                concepts.update([n for a, b, n in relations if (index, a) in said and (index, b) in said])
            if self.facts:
                first_claim = len(self.weights) - len(self.facts.claims)
                concepts.update([first_claim + n for n in candidate.claims(self.facts, claims_of)])
            found.append(concepts)
        return found

    def shares(self, candidates: Sequence[Candidate]) -> list[float]:
        """Each candidate's share of the weight that these cover."""
        values = [float(self.weights[list(concepts)].sum()) for concepts in self.concepts(candidates)]
        total = max(sum(values), 1e-12)
        return [round(value / total, 4) for value in values]
