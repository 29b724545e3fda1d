"""Choosing the candidates that cover the most weight within a budget, and that read well together."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from spacy_amrsum.edits.wording import whole
from spacy_amrsum.selection.antecedents import unprepared
from spacy_amrsum.selection.candidates import Candidate, Chosen
from spacy_amrsum.selection.decoders import CoverageDecoder, Option, value_of
from spacy_amrsum.selection.filling import filled
from spacy_amrsum.selection.objective import Objective
from spacy_amrsum.selection.problem import Problem
from spacy_amrsum.selection.variants import Variants
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.text.marks import UNCLEAR

Arrange = Callable[[Sequence[Chosen]], list[Chosen]]
"""How the realizer would order a choice and shorten its names. Its length and its clarity depend on both."""

_UNPREPARED = 0.5
"""The share of its value that a sentence loses for saying "the meeting" before any meeting has come up."""
_SLACK = 6
"""Names are shortened after the choice, so a choice this many words too long may still fit."""
_TRIED_SOLUTIONS = 12
_REPAIRS = 3


def select(
    objective: Objective,
    variants: Variants,
    pool: Sequence[int],
    budget: Budget,
    decoder: CoverageDecoder,
    arrange: Arrange,
) -> list[Chosen]:
    """The best candidates of the sentences in `pool`."""
    if budget.keeps_everything:
        topic = objective.topic
        everything = [Candidate(i, (), whole(i, sentence, topic.lang)) for i, sentence in enumerate(topic.sentences)]
        return [Chosen(c, 0.0, share) for c, share in zip(everything, objective.shares(everything), strict=True)]
    search = Search(Problem(objective, variants, pool, budget), arrange)
    return search.scored(search.best(decoder))


class Search:
    def __init__(self, problem: Problem, arrange: Arrange) -> None:
        self.problem, self.arrange = problem, arrange

    def best(self, decoder: CoverageDecoder) -> list[int]:
        """Decode, penalize the sentences that a reader would not be prepared for, and decode again."""
        problem = self.problem
        options, everything = list(problem.options), range(len(problem.options))
        choice = next(self._solutions(decoder, options, everything), [])
        penalized: set[int] = set()
        for _ in range(_REPAIRS):
            unclear = {c.sentence for c in unprepared(problem.topic, self._arranged(choice))} - penalized
            if not unclear:
                break
            penalized |= unclear
            options = [self._penalized(option) if option.group in unclear else option for option in options]
            choice = next(self._solutions(decoder, options, everything), [])
        return filled(problem, choice)

    def alternatives(self, decoder: CoverageDecoder, among: Sequence[int], count: int) -> list[list[int]]:
        """The decoder's best few choices among some of the candidates."""
        solutions = self._solutions(decoder, self.problem.options, among)
        return [filled(self.problem, choice) for choice in islice(solutions, count)]

    def scored(self, choice: Sequence[int]) -> list[Chosen]:
        """The chosen candidates in reading order, each with its share of what the finished text will cover."""
        chosen = {one.candidate.sentence: one for one in self._chosen(choice)}
        arranged = self._arranged(choice)
        shares = self.problem.objective.shares(arranged)
        return [chosen[c.sentence]._replace(score=share) for c, share in zip(arranged, shares, strict=True)]

    def _penalized(self, option: Option) -> Option:
        return option._replace(penalty=option.penalty + _UNPREPARED * value_of([option], self.problem.weights))

    def _chosen(self, choice: Sequence[int]) -> list[Chosen]:
        candidates = [self.problem.candidates[index] for index in choice]
        return [Chosen(candidate, self.problem.prominence[candidate.sentence]) for candidate in candidates]

    def _arranged(self, choice: Sequence[int]) -> list[Candidate]:
        return [one.candidate for one in self.arrange(self._chosen(choice))]

    def _solutions(
        self, decoder: CoverageDecoder, options: Sequence[Option], among: Sequence[int]
    ) -> Iterator[list[int]]:
        """The choices of clear candidates that fit once they are arranged, the best first."""
        problem = self.problem
        clear = [index for index in among if problem.candidates[index].unclarity < UNCLEAR]
        slack = 0 if problem.in_sentences else _SLACK
        solutions = decoder([options[index] for index in clear], problem.weights, problem.limit + slack)
        if problem.in_sentences:
            solutions.sort(key=lambda solution: -solution.cost)
        for rank, solution in enumerate(solutions):
            choice = [clear[index] for index in solution.chosen]
            if solution.cost <= problem.limit or (
                rank < _TRIED_SOLUTIONS and sum(c.length for c in self._arranged(choice)) <= problem.limit
            ):
                yield choice
