"""Dates for "on Tuesday" and "last year", which mean nothing to a reader who does not know the day of writing."""

from collections.abc import Iterator
from datetime import date

from spacy_amrsum.amr.numbers import MONTHS
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.types import Excerpt, Rename, Text
from spacy_amrsum.facts.time import PARTS_OF_A_DAY, STEPS, periods

_MONTHS = "January February March April May June July August September October November December".split()
Attributes = tuple[tuple[str, str], ...]


def date_text(day: date) -> tuple[Text, Attributes]:
    """The comma after the year goes again if a mark follows."""
    attributes = ("year", str(day.year)), ("month", str(day.month)), ("day", str(day.day))
    return (_MONTHS[day.month - 1], str(day.day), ",", str(day.year), ","), attributes


def dated_day(sentence: Parsed, word: int, day: date) -> Rename | None:
    """None where the words around the day leave no room for a date."""
    lowers, start, end = [*sentence.lowers, ""], word, word + 1
    text, attributes = date_text(day)
    start -= lowers[word - 1] == "last"
    if lowers[end] in PARTS_OF_A_DAY:
        text, end = ("the", Excerpt(sentence.index, end, end + 1), "of", *text), end + 1
    if lowers[end] in ("'s", "'"):
        # "Tuesday's blasts" are "the July 11 blasts". A year there would be a stumbling block.
        opens_phrase = start == min(sentence.phrase(sentence.heads[word]) or [-1]) and end == word + 1
        return Rename(start, end + 1, word, ("the", *text[:2]), attributes[1:]) if opens_phrase else None
    head = sentence.head_of(range(start, end))
    if sentence.children(head, "det", "poss"):
        return None  # "a windy Saturday"
    if sentence.deps[head] == "pobj" or sentence.tags[start - 1] == "IN":
        return Rename(start, end, word, text, attributes)
    if sentence.deps[head] == "npadvmod" and lowers[end] not in ("and", "or"):
        return Rename(start, end, word, ("on", *text), attributes)
    return None


def dated_periods(sentence: Parsed, today: date) -> Iterator[Rename]:
    """A year for "last year", and a month for "next month". A week has no name to give it."""
    for word in periods(sentence.lowers):
        step, period = STEPS[sentence.lowers[word]], sentence.lowers[word + 1]
        if word in sentence.quoted or period not in ("year", "month"):
            continue
        year, month = divmod(12 * today.year + today.month - 1 + step * (12 if period == "year" else 1), 12)
        text: Text = (_MONTHS[month],) * (period == "month") + (str(year),)
        attributes: Attributes = (("year", str(year)),) + (("month", str(month + 1)),) * (period == "month")
        before, dep = sentence.lowers[word - 1] if word else "", sentence.deps[word + 1]
        if sentence.lowers[word + 2 : word + 3] in (["'s"], ["'"]):
            yield Rename(word, word + 3, word + 1, ("the", *text), attributes)
        elif period == "year" and before.isdigit() and sentence.lowers[word - 2] in MONTHS:
            yield Rename(word, word + 2, word + 1, (",", *text, ","), attributes)  # "on May 2 last year"
        elif dep == "pobj" or sentence.tags[word - 1] == "IN" or before in MONTHS:
            yield Rename(word, word + 2, word + 1, text, attributes)
        elif dep == "npadvmod":
            yield Rename(word, word + 2, word + 1, ("in", *text), attributes)
