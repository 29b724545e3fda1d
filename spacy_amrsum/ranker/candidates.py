"""A topic as the ranker sees it: a graph of sentences, candidate summaries, and for training, their ROUGE."""

from collections.abc import Sequence
from functools import cached_property, partial
from statistics import mean

import numpy as np

from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.salience.model import sentence_scores
from spacy_amrsum.salience.phrases import Floats, text_keys
from spacy_amrsum.salience.vectors import SentenceVectors
from spacy_amrsum.selection.decoders import BeamDecoder, value_of
from spacy_amrsum.selection.filling import first_that_fit
from spacy_amrsum.selection.objective import Objective
from spacy_amrsum.selection.problem import Problem
from spacy_amrsum.selection.search import Search
from spacy_amrsum.selection.variants import WholeSentences
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.writing.realize import Written, arrange, write

MOST_NODES = 1000
"""Attention costs the square of the count, so a larger topic's graph has its most salient sentences."""
_LEFT_OUT = 9
_DECODED = 5
_FIRST_PAIR = 2**31

Candidate = tuple[int, ...]
"""Nodes of the graph."""


class SentenceGraph:
    def __init__(self, survey: Survey, weights: Floats, pool: Sequence[int], budget: Budget, coverage: bool) -> None:
        """`pool` has the sentences that the coverage decoder may choose."""
        self.survey, self.topic = survey, survey.topic
        self.phrases = phrases = survey.phrases
        density = sentence_scores(phrases, weights)
        first = np.isin(np.arange(len(density)), pool[:MOST_NODES])
        self.sentences: list[int] = sorted(np.lexsort((-density, ~first))[:MOST_NODES].tolist())
        self.density = density[self.sentences]
        self.problem = Problem(Objective(phrases, weights), survey, WholeSentences(survey), self.sentences, budget)
        self._search = Search(self.problem, partial(arrange, survey=survey))
        pooled = np.flatnonzero(first[self.sentences]).tolist()
        found = self._search.alternatives(BeamDecoder(), pooled, _DECODED) if coverage else []
        self.decoded = [tuple(sorted(chosen)) for chosen in found]
        self.similarity = SentenceVectors(phrases).cosines(self.sentences)
        self.sources = [self.topic.sentences[index].source for index in self.sentences]

    @cached_property
    def features(self) -> Floats:
        problem, topic = self.problem, self.topic
        values = np.array([value_of([option], problem.weights) for option in problem.options])
        rows = [
            (
                np.log1p(sentence.position) / 3,
                sentence.position == 0,
                sentence.position / len(topic.sentences_of[sentence.source]),
                np.log(len(sentence.words)) - 3.3,
                sentence.opens_paragraph,
                whole.reading.unclarity,
                mean([node in candidate for candidate in self.decoded] or [0]),
            )
            for node, whole in enumerate(problem.candidates)
            for sentence in [topic.sentences[whole.sentence]]
        ]
        weighed = [self.density, np.log(self.density + 0.05) / 2, values / max(values.max(), 1e-9)]
        table: Floats = np.column_stack([rows, *weighed]).astype(np.float32)
        centred: Floats = table - table.mean(0)
        return centred

    def candidates(self, scores: Floats) -> list[Candidate]:
        """The best sentences that fit, then those with each of the weakest left out, then the decoder's answers.

        For nine sentences, the first two kinds are the ten ways to take nine of the best ten.
        """
        order = np.argsort(-scores, kind="stable").tolist()
        best = first_that_fit(self.problem, order)
        others = (first_that_fit(self.problem, [n for n in order if n != left_out]) for left_out in best[-_LEFT_OUT:])
        found = [tuple(sorted(chosen)) for chosen in (best, *others)] + self.decoded
        # A budget in sentences is met exactly where it can be.
        fewest = max(map(len, found)) if self.problem.in_sentences else 1
        return [candidate for candidate in dict.fromkeys(found) if len(candidate) >= max(fewest, 1)]

    def written(self, candidate: Candidate) -> list[Written]:
        return write(self._search.scored(self._search.followable(candidate)), self.survey)

    def describe(self, candidates: Sequence[Candidate], chances: Floats) -> Floats:
        """Each candidate's covered weight, length and mean chance, against the best of its rivals'."""
        problem = self.problem
        table = np.array(
            [
                (
                    value_of([problem.options[node] for node in candidate], problem.weights),
                    sum(problem.candidates[node].length for node in candidate),
                    0.3 * chances[list(candidate)].mean(),
                )
                for candidate in candidates
            ],
            dtype=np.float32,
        ).reshape(-1, 3)
        table[:, :2] /= np.abs(table[:, :2]).max(0, initial=1e-9)
        return table


class Judge:
    """ROUGE-2 F1 of a graph's candidates, over distinct pairs of stems."""

    def __init__(self, graph: SentenceGraph, references: Sequence[str]) -> None:
        phrases, self.problem = graph.phrases, graph.problem
        self._shares = phrases.shares(references).tolist()
        self._size = mean(int((text_keys(graph.topic.lang, text) >= _FIRST_PAIR).sum()) for text in references)
        self._pairs = [{c for c in option.concepts if c >= phrases.singles} for option in self.problem.options]
        self.sentence_scores = np.array([self([node]) for node in range(len(self._pairs))])
        self.oracle = self._greedy()

    def __call__(self, candidate: Sequence[int]) -> float:
        pairs = set().union(*(self._pairs[node] for node in candidate))
        return float(2 * sum([self._shares[pair] for pair in pairs]) / max(len(pairs) + self._size, 1))

    def _greedy(self) -> list[int]:
        """Sentences are added while they raise the score, as Nallapati et al. (2017) do."""
        useful: list[int] = np.argsort(-self.sentence_scores, kind="stable")[:100].tolist()
        chosen, score = useful[:1], self(useful[:1])
        while (gain := max((self([*chosen, node]), node) for node in useful))[0] > score:
            score, chosen = gain[0], [*chosen, gain[1]]
        return chosen
