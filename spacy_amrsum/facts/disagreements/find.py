"""From pairs that differ to disagreements, each with all its values, and the latest if it is an update."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.classifier import shipped
from spacy_amrsum.facts.disagreements.about import about_amounts, about_statement
from spacy_amrsum.facts.disagreements.figure_pairs import FigurePairs
from spacy_amrsum.facts.disagreements.neighbours import blocks
from spacy_amrsum.facts.disagreements.statements import Rivals, StatementPairs, like_sentences
from spacy_amrsum.facts.disagreements.types import Difference, Value
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.salience.phrases import Ints

Parse = Callable[[Collection[int]], Mapping[int, Parsed]]

_COUNTS, _OTHERS = 0.55, 0.75
"""The chances from which two counts are reported, and any other two values. From there on, three in four of the
disagreements in held-out news are real. Articles give so many distances and sums that those need more."""
_LIKELY = 0.5
_SAMPLED_SOURCES = 20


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
    return [*_Figures(survey, parse).differences(wanted), *_statements(survey, parse, wanted)]


class _Figures:
    def __init__(self, survey: Survey, parse: Parse) -> None:
        self.figures, self.topic, self.parse = survey.figures, survey.topic, parse
        self.pairs = FigurePairs(survey.figures)
        self.amounts = self.pairs.amounts

    def differences(self, wanted: Collection[int] | None) -> Iterator[Difference]:
        links = [link for link in self._links(self.pairs.promising(self.pairs.rivals(wanted))) if self._is_real(link)]
        for group in self._groups(links):
            if any(map(self._is_reliable, group)):
                yield self._difference(group)

    def _is_reliable(self, link: Link) -> bool:
        return link.real >= (_OTHERS if self.amounts[link.one].dimension else _COUNTS)

    def _links(self, pairs: Ints) -> Iterator[Link]:
        for block in blocks(pairs):
            parsed = self.parse({self.amounts[number].quantity.sentence for number in block.ravel().tolist()})
            first, second, table = self.pairs.compared(block, parsed)
            may_be_one = [self.pairs.may_be_one(a, b, parsed) for a, b in zip(first, second, strict=True)]
            chances = (shipped("rival_figures")(table) * np.array(may_be_one)[:, None]).tolist()
            yield from (Link(a, b, *own) for a, b, own in zip(first.tolist(), second.tolist(), chances, strict=True))

    def _is_real(self, link: Link) -> bool:
        """ "At least 60" and 200 can both be true, so they differ only if the count has gone up since."""
        one, other = self.amounts[link.one], self.amounts[link.other]
        has_moved = link.update >= _LIKELY and self._replaces(link.other, link.one)
        is_one_event = not self.figures.stories.are_other_events(one.quantity.sentence, other.quantity.sentence)
        return link.real >= _LIKELY and is_one_event and (has_moved or not one.allows(other))

    def _replaces(self, new: int, old: int) -> bool:
        one, other = self.amounts[new], self.amounts[old]
        return not one.is_near(other) and self.figures.replaces(one.in_unit_of(other), other.quantity)

    def _groups(self, links: Sequence[Link]) -> list[list[Link]]:
        """The surest links join first. One sentence's two amounts, as of the dead and the injured, stay apart."""
        amounts, tellings = self.amounts, defaultdict(list)
        for number in sorted({number for link in links for number in link[:2]}):
            tellings[amounts[number].value].append(number)
        repeats = [
            pair
            for own in tellings.values()
            for start in range(len(own))
            for pair in combinations(own[start : start + 2], 2)
        ]
        bridges = self._links(np.array(repeats, dtype=np.int64).reshape(-1, 2).T)
        groups = {number: {amounts[number].quantity.sentence: number} for own in tellings.values() for number in own}
        for link in [
            *sorted(links, key=lambda link: -link.real),
            *(own for own in bridges if own.same_measure >= _LIKELY),
        ]:
            smaller, larger = sorted((groups[link.one], groups[link.other]), key=len)
            if smaller is not larger and larger.keys().isdisjoint(smaller):
                larger |= smaller
                groups |= dict.fromkeys(smaller.values(), larger)
        found = defaultdict(list)
        for link in (link for link in links if groups[link.one] is groups[link.other]):
            found[id(groups[link.one])].append(link)
        return list(found.values())

    def _difference(self, links: Sequence[Link]) -> Difference:
        topic, amounts = self.topic, self.amounts
        numbers = sorted({number for link in links for number in link[:2]}, key=lambda n: self._time(n))
        # A source that gives one figure twice is cited once.
        told = {(topic.sentences[amounts[n].quantity.sentence].source, amounts[n].value): n for n in reversed(numbers)}
        numbers = [number for number in numbers if number in told.values()]
        current = [n for n in numbers if not any(self._replaces(other, n) for other in reversed(numbers))]
        is_settled = bool(current) and all(amounts[current[-1]].allows(amounts[number]) for number in current)
        is_update = is_settled and len(current) < len(numbers) and max(link.update for link in links) >= _LIKELY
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
        if rivals := pairs.rivals(block):
            chances = shipped("rival_statements")(pairs.compared(rivals)).tolist()
            found += [
                (real, update, own) for (real, update), own in zip(chances, rivals, strict=True) if real >= _OTHERS
            ]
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
