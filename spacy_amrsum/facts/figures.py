"""Figures that change as a story develops, so that a summary gives only the latest."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy_amrsum.amr.numbers import MONTHS, constant_at, is_number
from spacy_amrsum.text.dates import WEEKDAYS
from spacy_amrsum.text.topic import Topic

_COUNTS = {
    word: kind
    for kind, words in {
        "dead": "kill kills killed killing dead death deaths died die toll lives bodies fatalities slain perished",
        "injured": "injured injuring injuries wounded wounding hurt hospitalized",
        "missing": "missing unaccounted",
        "homeless": "homeless displaced evacuated",
        "arrested": "arrested detained arrests",
        "infected": "infected sickened cases",
        "magnitude": "magnitude richter",
    }.items()
    for word in words.split()
}
_UNITS = frozenset(
    "percent % year years month months week weeks day days hour hours mile miles km kilometers feet a.m. p.m. -".split()
)
_YEAR = re.compile(r"(?:19|20)\d\d")
_NO_COUNTS = frozenset("a an per each every once single first second third half".split())
_NO_PLACES = WEEKDAYS | frozenset(MONTHS)
_REACH = 6
_LEAD_SENTENCES = 3


class Report(NamedTuple):
    counts: dict[str, float]
    """What a sentence counts, and its count: {"dead": 12.0}. Of two counts of a kind, the first."""
    places: frozenset[str]
    names: frozenset[str]

    def is_elsewhere(self, other: "Report") -> bool:
        """Whether each names a place that the other does not mention, as with two fires in two towns."""
        return (
            bool(self.places and other.places)
            and self.places.isdisjoint(other.names)
            and other.places.isdisjoint(self.names)
        )


def report_of(texts: Sequence[str]) -> Report:
    names = {word: text for word, text in enumerate(texts) if text[0].isupper() and text.lower() not in _NO_PLACES}
    places = (text for word, text in names.items() if word and texts[word - 1] in ("in", "near", "at", "off"))
    return Report(_counts(texts), frozenset(places), frozenset(names.values()))


def in_source(report: Report, topic: Topic, sentence: int) -> Report:
    """The report with all its source's names. "In Austria" and "in Galtür" may well be one place."""
    return report._replace(names=topic.capitalized[topic.sentences[sentence].source])


def _counts(texts: Sequence[str]) -> dict[str, float]:
    lowers = [text.lower() for text in texts]
    marks = [(word, _COUNTS[lower]) for word, lower in enumerate(lowers) if lower in _COUNTS]
    found: dict[str, float] = {}
    end = 0
    for word, lower in enumerate(lowers if marks else ()):
        if word < end or lower in _NO_COUNTS or lower in MONTHS or not is_number(lower) or _YEAR.fullmatch(lower):
            continue
        value, end = constant_at(lowers, word)
        before, after = lowers[word - 1] if word else "", lowers[end] if end < len(lowers) else ""
        is_age = before == after == ","
        if value[0] == '"' or before in MONTHS or before in ("$", "£", "€") or is_age or lower.endswith("th"):
            continue
        # "12 killed and 30 hurt" looks ahead; "killed 12 and hurt 30" looks back.
        gap, kind = min(
            (
                abs(place - word) + 0.5 * (place > word) + 2 * ("and" in lowers[min(place, word) : max(place, word)]),
                kind,
            )
            for place, kind in marks
        )
        if gap <= _REACH + 4 * ("toll" in lowers[:word]) and (after not in _UNITS or kind == "magnitude"):
            found.setdefault(kind, float(value))
    return found


class LatestFigures:
    """The counts in the topic's leads and in the given sentences, by day."""

    def __init__(self, topic: Topic, sentences: Iterable[int]) -> None:
        self.topic = topic
        self._reports: dict[str, list[tuple[int, Report]]] = defaultdict(list)
        leads = (index for own in topic.sentences_of for index in own[:_LEAD_SENTENCES])
        for index in {*leads, *sentences} if topic.spans_days else ():
            if (day := topic.day(index)) is not None:
                report = in_source(report_of(topic.sentences[index].words.texts), topic, index)
                for kind in report.counts:
                    self._reports[kind].append((day, report))

    def outdated(self, sentence: int, report: Report) -> bool:
        """Whether later sources give other counts, and the last of them does not repeat this one."""
        day, report = self.topic.day(sentence), in_source(report, self.topic, sentence)
        for kind, value in report.counts.items():
            later = [
                (when, other.counts[kind])
                for when, other in self._reports[kind]
                if day is not None and when > day and not report.is_elsewhere(other)
            ]
            if later and (max(later)[0], value) not in later:
                return True
        return False
