"""Choosing the candidates that cover the most weight within a budget, and that read well together."""

from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse, islice

from spacy_amrsum.edits.wording import whole
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.selection.antecedents import unprepared
from spacy_amrsum.selection.candidates import Candidate, Chosen
from spacy_amrsum.selection.decoders import CoverageDecoder, Option
from spacy_amrsum.selection.filling import filled
from spacy_amrsum.selection.objective import Objective
from spacy_amrsum.selection.opening import OPENING_WORTH, openers
from spacy_amrsum.selection.problem import Problem
from spacy_amrsum.selection.variants import Variants
from spacy_amrsum.summary.budget import Budget

Arrange = Callable[[Sequence[Chosen]], list[Chosen]]
"""How the realizer would order a choice and shorten its names and dates. Its length and its clarity depend on that."""

_SLACK = 6
"""Names and dates are shortened after the choice, so a choice this many words too long may still fit."""
_TRIED_SOLUTIONS = 24
_REPAIRS = 4
_SAMPLED_SOURCES = 20
_REQUIRED = 10_000.0
"""More than any summary's weight, so that the decoder takes one of the options that gain it."""
_OPENING_GROUP = -1


def select(
    objective: Objective,
    survey: Survey,
    variants: Variants,
    pool: Sequence[int],
    budget: Budget,
    decoder: CoverageDecoder,
    arrange: Arrange,
) -> list[Chosen]:
    """The best candidates of the sentences in `pool`."""
    if budget.keeps_everything:
        topic = objective.topic
        everything = [Candidate(i, (), whole(i, topic.sentences[i], topic.lang)) for i in sorted(pool)]
        return [Chosen(c, 0.0, share) for c, share in zip(everything, objective.shares(everything), strict=True)]
    search = Search(Problem(objective, survey, variants, pool, budget), arrange)
    return search.scored(search.best(decoder))


class Search:
    def __init__(self, problem: Problem, arrange: Arrange) -> None:
        self.problem, self.arrange = problem, arrange
        self._openers: set[int] = set()
        self._knows_the_story = problem.objective.has_query

    def best(self, decoder: CoverageDecoder) -> list[int]:
        problem = self.problem
        clear = [place for place, own in enumerate(problem.options) if problem.is_clear(place)]
        fitting = [place for place in clear if problem.options[place].cost <= problem.limit]
        # A query asks for something other than the main event.
        if not problem.objective.has_query:
            self._openers = problem.add_openers(openers(problem.candidates, fitting, problem.words))
        alone = [p for p in clear if not (problem.candidates[p].reading.leans or problem.candidates[p].needs)]
        barred: set[int] = set()
        # A query has chosen the story already, and a pile of unrelated sources has no main one.
        if set(alone).isdisjoint(fitting) and not problem.objective.has_query:
            # One that leans has to open, as in a list or under a tiny budget. It must then be of the main story.
            self._knows_the_story, barred = True, set(filterfalse(self._is_of_the_main_story, clear))
        # A beam that met the openers last would have no room left for one.
        choice = self._followable_choice(decoder, sorted(self._openers) + clear, barred)
        return choice if choice or alone else self._least_unclear()

    def _is_of_the_main_story(self, place: int) -> bool:
        problem = self.problem
        leads = [own[0] for own in problem.topic.sentences_of if own][:_SAMPLED_SOURCES]
        sentence = problem.candidates[place].sentence
        return 2 * sum(problem.survey.stories.are_one(sentence, lead) for lead in leads) > len(leads)

    def _followable_choice(self, decoder: CoverageDecoder, among: Sequence[int], barred: set[int]) -> list[int]:
        """Decode, bar the candidates that a reader would not be prepared for, and decode again."""
        options = self._with_opening()
        choice: list[int] = []
        for _ in range(_REPAIRS):
            choice = next(self._solutions(decoder, options, [place for place in among if place not in barred]), [])
            if not (unclear := self._unprepared(choice)):
                break
            barred |= self._like(unclear)
        return self._mended(choice, barred | self._openers)

    def _mended(self, choice: list[int], barred: set[int]) -> list[int]:
        """The choice without what a reader could not follow, and with other sentences for those."""
        unclear = self._unprepared(choice)
        while True:
            barred |= self._like(unclear)
            choice = filled(self.problem, [place for place in choice if place not in unclear], barred)
            if not (unclear := self._unprepared(choice)):
                return choice

    def alternatives(self, decoder: CoverageDecoder, among: Sequence[int], count: int) -> list[list[int]]:
        """The decoder's best few choices among some of the candidates."""
        clear = [place for place in among if self.problem.is_clear(place)]
        solutions = self._solutions(decoder, self.problem.options, clear)
        return [filled(self.problem, choice) for choice in islice(solutions, count)]

    def followable(self, choice: Sequence[int]) -> list[int]:
        """Mends a choice that was made elsewhere. Whoever made it has also chosen how it opens."""
        self._knows_the_story = True
        return (self._mended(list(choice), set()) if self._unprepared(choice) else list(choice)) or list(choice[:1])

    def scored(self, choice: Sequence[int]) -> list[Chosen]:
        """The chosen candidates in reading order, each with its share of what the finished text will cover."""
        chosen = {one.candidate.sentence: one for one in self._chosen(choice)}
        arranged = self._arranged(choice)
        shares = self.problem.objective.shares(arranged)
        return [chosen[c.sentence]._replace(score=share) for c, share in zip(arranged, shares, strict=True)]

    def _least_unclear(self) -> list[int]:
        """Where no sentence is clear enough, such as among headings, the clearest that fits and cannot mislead."""
        problem, candidates = self.problem, self.problem.candidates
        places = (p for p, own in enumerate(problem.options) if problem.is_safe[p] and own.cost <= problem.limit)
        return sorted(places, key=lambda p: (candidates[p].reading.unclarity, candidates[p].sentence))[:1]

    def _with_opening(self) -> list[Option]:
        """Exactly one opener is chosen, by what it covers and by its chance of telling the main event."""
        options = list(self.problem.options)
        for place in self._openers:
            gain = _REQUIRED + OPENING_WORTH * self.problem.candidates[place].reading.opening
            options[place] = options[place]._replace(group=_OPENING_GROUP, penalty=options[place].penalty - gain)
        return options

    def _unprepared(self, choice: Sequence[int]) -> set[int]:
        unclear = unprepared(self._arranged(choice), self.problem.survey.stories, self._knows_the_story)
        found = {own.sentence for own in unclear}
        return {place for place in choice if self.problem.candidates[place].sentence in found}

    def _like(self, places: set[int]) -> set[int]:
        """Their sentences' variants that need as much of the reader."""
        candidates = self.problem.candidates
        needs = {candidates[place].sentence: set(candidates[place].needs) for place in places}
        return {
            p for p, own in enumerate(candidates) if own.sentence in needs and needs[own.sentence] <= set(own.needs)
        }

    def _chosen(self, choice: Sequence[int]) -> list[Chosen]:
        problem, found = self.problem, []
        for place in choice:
            candidate = problem.candidates[place]
            prominence = candidate.reading.opening or problem.prominence[candidate.sentence]
            found.append(Chosen(candidate, round(prominence, 6) + (place in self._openers)))
        return found

    def _arranged(self, choice: Sequence[int]) -> list[Candidate]:
        return [one.candidate for one in self.arrange(self._chosen(choice))]

    def _solutions(
        self, decoder: CoverageDecoder, options: Sequence[Option], among: Sequence[int]
    ) -> Iterator[list[int]]:
        """The choices that fit once they are arranged, the best first."""
        problem = self.problem
        slack = 0 if problem.in_sentences else _SLACK
        solutions = decoder([options[place] for place in among], problem.weights, problem.limit + slack)
        if problem.in_sentences:
            solutions.sort(key=lambda solution: (solution.value < _REQUIRED / 2, -solution.cost))
        for rank, solution in enumerate(solutions):
            choice = [among[index] for index in solution.chosen]
            if solution.cost <= problem.limit or (
                rank < _TRIED_SOLUTIONS and sum(c.length for c in self._arranged(choice)) <= problem.limit
            ):
                yield choice
