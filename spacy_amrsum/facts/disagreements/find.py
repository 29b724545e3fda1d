"""From pairs that differ to disagreements, each with all its values, and the latest if it is an update."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

import numpy as np

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.classifier import shipped
from spacy_amrsum.facts.disagreements.about import about_amounts, about_statement
from spacy_amrsum.facts.disagreements.figure_pairs import FigurePairs
from spacy_amrsum.facts.disagreements.neighbours import blocks
from spacy_amrsum.facts.disagreements.sameness import Description, described
from spacy_amrsum.facts.disagreements.statements import Rivals, StatementPairs, like_sentences
from spacy_amrsum.facts.disagreements.types import Difference, Value
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.salience.phrases import Ints

Parse = Callable[[Collection[int]], Mapping[int, Parsed]]

_SURE = 0.7
"""The chance from which a pair is reported. From there on, three in four of the pairs in held-out labels are real."""
_LIKELY = 0.5
_SAMPLED_SOURCES = 20
_MOST_IN_A_CHAIN = 3
"""Disagreements, among amounts that are all linked. By judgment: it bounds the time that a large topic takes."""


class Link(NamedTuple):
    """Two amounts, the earlier first, and the network's three chances."""

    one: int
    other: int
    same_measure: float
    real: float
    update: float


def find_disagreements(survey: Survey, parse: Parse, wanted: Collection[int] | None = None) -> list[Difference]:
    """All of the topic's, or those that have a value in a wanted sentence."""
    if survey.topic.lang != "en" or sum(map(bool, survey.topic.sentences_of)) < 2:
        return []
    # Statements go first, so that a large topic's tables for them are gone before those for its figures are made.
    statements = list(_statements(survey, parse, wanted))
    return [*_Figures(survey, parse).differences(wanted), *statements]


class _Figures:
    def __init__(self, survey: Survey, parse: Parse) -> None:
        self.figures, self.topic, self.parse = survey.figures, survey.topic, parse
        self.pairs = FigurePairs(survey.figures)
        self.amounts = self.pairs.amounts
        self._descriptions: dict[int, Description] = {}

    def differences(self, wanted: Collection[int] | None) -> Iterator[Difference]:
        links = [link for link in self._links(self.pairs.promising(self.pairs.rivals(wanted))) if self._is_real(link)]
        for chain in self._chains(links):
            left = {number for link in chain for number in link[:2]}
            free = (link for link in chain if self._is_sure(link) and {link.one, link.other} <= left)
            for surest in islice(free, _MOST_IN_A_CHAIN):
                fits = self._fits(surest, left)
                left -= fits.keys()
                # A source that gives one figure twice is cited once.
                numbers = set(
                    {(self._source(n), self._figure(n)): n for n in sorted(fits, key=fits.__getitem__)}.values()
                )
                if not self._is_overtaken(numbers):
                    yield self._difference(numbers, [link for link in chain if {link.one, link.other} <= numbers])

    def _is_overtaken(self, numbers: Collection[int]) -> bool:
        """Whether a later count of the same harm may replace them all. To call one of them the latest would mislead."""
        last = max(numbers, key=self._time)
        later = [
            n
            for n in self.figures.replacements(last)
            if not any(self.amounts[n].is_near(self.amounts[own]) for own in numbers)
        ]
        parsed, own = self.parse({self.amounts[number].quantity.sentence for number in later}), self._descriptions[last]
        return bool(own.harm) and any(own.is_of_a_kind(self._describe(number, parsed)) for number in later)

    def _is_sure(self, link: Link) -> bool:
        return link.real >= _SURE or self._descriptions[link.one].is_word_for_word(self._descriptions[link.other])

    def _source(self, number: int) -> int:
        return self.topic.sentences[self.amounts[number].quantity.sentence].source

    def _describe(self, number: int, parsed: Mapping[int, Parsed]) -> Description:
        if number not in self._descriptions:
            own, quantities = self.figures.quantities[number], self.figures.quantities
            every = [quantities[other] for other in self.figures.of_sentence[own.sentence]]
            self._descriptions[number] = described(self.topic, parsed[own.sentence], own, every)
        return self._descriptions[number]

    def _links(self, pairs: Ints) -> Iterator[Link]:
        """Of the pairs that may be one measure."""
        for block in blocks(pairs):
            parsed = self.parse({self.amounts[number].quantity.sentence for number in block.ravel().tolist()})
            is_kept = [self._describe(a, parsed).may_rival(self._describe(b, parsed)) for a, b in block.T.tolist()]
            if any(is_kept):
                first, second, table = self.pairs.compared(block[:, is_kept], parsed)
                rows = zip(first.tolist(), second.tolist(), shipped("rival_figures")(table).tolist(), strict=True)
                yield from (Link(one, other, *chances) for one, other, chances in rows)

    def _is_real(self, link: Link) -> bool:
        """ "At least 60" and 200 can both be true, so they differ only if the count has gone up since."""
        one, other = self.amounts[link.one], self.amounts[link.other]
        has_moved = link.update >= _LIKELY and self._replaces(link.other, link.one)
        is_one_event = not self.figures.stories.are_other_events(one.quantity.sentence, other.quantity.sentence)
        return link.real >= _LIKELY and is_one_event and (has_moved or not one.allows(other))

    def _replaces(self, new: int, old: int) -> bool:
        one, other = self.amounts[new], self.amounts[old]
        return not one.is_near(other) and self.figures.replaces(one.in_unit_of(other), other.quantity)

    def _chains(self, links: Sequence[Link]) -> list[list[Link]]:
        """Links that lead to each other, through an amount or the same figure elsewhere. The surest is first."""
        # scipy has disjoint sets, but importing them takes a twelfth of a short command's time.
        chain_of: dict[tuple[str, float], frozenset[tuple[str, float]]] = {}
        for link in links:
            ends = [self._figure(number) for number in link[:2]]
            joined = frozenset(ends).union(*(chain_of.get(end, ()) for end in ends))
            chain_of |= dict.fromkeys(joined, joined)
        found = defaultdict(list)
        for link in sorted(links, key=lambda link: -link.real):
            found[chain_of[self._figure(link.one)]].append(link)
        return list(found.values())

    def _figure(self, number: int) -> tuple[str, float]:
        return self.amounts[number].dimension, self.amounts[number].value

    def _fits(self, surest: Link, numbers: Collection[int]) -> dict[int, float]:
        """The amounts that measure what the link's two do, each with its mean chance of that. A chain of likenesses
        drifts from one event to the next, so each amount is compared with these two, and not with its neighbours.
        """
        ends = {surest.one, surest.other}
        pairs = [(number, end) for number in sorted(numbers) for end in sorted(ends) if number not in ends]
        chances = defaultdict(list)
        for link in self._links(np.array(pairs, dtype=np.int64).reshape(-1, 2).T):
            chances[link.other if link.one in ends else link.one].append(link.same_measure)
        fits = {
            number: fmean(own)
            for number, own in chances.items()
            if all(self._descriptions[number].is_of_a_kind(self._descriptions[end]) for end in ends)
        }
        return {number: fit for number, fit in fits.items() if fit >= _LIKELY} | dict.fromkeys(ends, 1.0)

    def _difference(self, members: Collection[int], links: Sequence[Link]) -> Difference:
        topic, amounts, numbers = self.topic, self.amounts, sorted(members, key=self._time)
        current = [n for n in numbers if not any(self._replaces(other, n) for other in reversed(numbers))]
        is_settled = bool(current) and all(amounts[current[-1]].allows(amounts[number]) for number in current)
        # A figure that comes back, as in 55, 62, 55, has not moved: the sources keep to two accounts.
        comes_back = any(amounts[current[-1]].is_near(amounts[n]) for n in numbers if current and n not in current)
        is_update = (
            is_settled
            and not comes_back
            and len(current) < len(numbers)
            and max(link.update for link in links) >= _LIKELY
        )
        parsed = self.parse({amounts[number].quantity.sentence for number in numbers})
        known = (
            word
            for source in range(len(topic.sources))[:_SAMPLED_SOURCES]
            for word in self.figures.stories.words(source)
        )
        about = about_amounts([(parsed[amounts[n].quantity.sentence], amounts[n]) for n in numbers], known)
        values = {number: self._value(number) for number in numbers}
        latest = max(current, key=lambda n: (self._time(n)[0], amounts[n].value)) if is_update else None
        chance = max(link.real for link in links)
        return Difference(about, list(values.values()), None if latest is None else values[latest], chance)

    def _time(self, number: int) -> tuple[float, int]:
        when = self.topic.when(self.amounts[number].quantity.sentence)
        return when.middle if when else float("inf"), number

    def _value(self, number: int) -> Value:
        amount = self.amounts[number]
        return Value(amount.quantity.sentence, amount.quantity.start, amount.end, amount.value)


def _statements(survey: Survey, parse: Parse, wanted: Collection[int] | None) -> Iterator[Difference]:
    found: list[tuple[float, float, Rivals]] = []
    for block in blocks(like_sentences(survey.stories, wanted)):
        pairs = StatementPairs(survey.stories, parse(set(block.ravel().tolist())))
        if rivals := list(filter(pairs.are_parallel, pairs.rivals(block))):
            chances = shipped("rival_statements")(pairs.compared(rivals)).tolist()
            found += [(real, update, own) for (real, update), own in zip(chances, rivals, strict=True) if real >= _SURE]
    for group in _joined(sorted(found, key=lambda own: -own[0])):
        chance, update, best = group[0]
        sides = [side for *_, own in group for side in own.sides]
        by_sentence = {s.sentence: Value(s.sentence, words.start, words.stop) for s, words in reversed(sides)}
        values = sorted(by_sentence.values(), key=lambda value: (-survey.topic.age(value.sentence), value.sentence))
        is_update = update >= _LIKELY and all(
            survey.topic.is_later(values[-1].sentence, own.one.sentence) for *_, own in group
        )
        statement, words = min(sides[:2], key=lambda side: (side[0].is_denied, len(side[0].clause.words)))
        about = about_statement(best.subject, parse([statement.sentence])[statement.sentence], statement, words)
        yield Difference(about, values, values[-1] if is_update else None, chance)


def _joined(found: Iterable[tuple[float, float, Rivals]]) -> list[list[tuple[float, float, Rivals]]]:
    """Pairs on one subject that share a sentence are one disagreement."""
    groups: list[list[tuple[float, float, Rivals]]] = []
    group_of: dict[tuple[str, int], int] = {}
    for own in found:
        keys = [(own[2].subject, statement.sentence) for statement in (own[2].one, own[2].other)]
        place = next((group_of[key] for key in keys if key in group_of), len(groups))
        groups += [[]] * (place == len(groups))
        groups[place].append(own)
        group_of |= dict.fromkeys(keys, place)
    return groups
