"""Dates as people and programs write them, and the order in time of the sources that bear them."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from statistics import median_low
from typing import NamedTuple

from dateutil.parser import parse

WEEKDAYS = tuple("monday tuesday wednesday thursday friday saturday sunday".split())
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 12, 8, 1)
"""A field that the text leaves out comes out differently under these two. Both are in leap years."""
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_COUNT = re.compile(r"(\d{5}|\d{9,10}|\d{12,13})(?:\.\d+)?")
_DOTTED = re.compile(r"\d\d?\.\d\d?\.\d{2,4}\b")
_ZONE_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
"""The zones that RFC 822, and so RSS and e-mail, know by name."""


class Stamp(NamedTuple):
    """One reading of a date."""

    moment: datetime
    fields: frozenset[str]
    """Which of the year, month, day and hour the text gave."""

    @property
    def is_date(self) -> bool:
        """ "Monday", "3.5" and "10:30" are none."""
        return not self.fields.isdisjoint(["year", "month"])


class When(NamedTuple):
    """The span in which a source was written, in days. A time of day makes it a point."""

    earliest: float
    latest: float
    day: date
    """Where the source was written, whatever day it was elsewhere."""
    is_exact: bool
    """Whether `day` is known in full, and not only well enough to put the sources in order."""

    @property
    def middle(self) -> float:
        return (self.earliest + self.latest) / 2

    def is_after(self, other: "When") -> bool:
        return self.earliest >= other.latest and self.latest > other.earliest


def stamps(value: object) -> tuple[Stamp, Stamp] | None:
    """The value with the month first and with the day first, or None if it cannot be read."""
    return _stamps(str(value).strip())


@lru_cache(maxsize=10_000)
def _stamps(text: str) -> tuple[Stamp, Stamp] | None:
    try:
        if (count := _COUNT.fullmatch(text)) and not (len(count[1]) == 12 and text[:2] in ("19", "20")):
            return (_counted(count[1]),) * 2
        # The year comes before the month, and only those who put the day first write dots.
        orders = (False, False) if text[:4].isdigit() else (True, True) if _DOTTED.match(text) else (False, True)
        read = {day_first: _parsed(text, day_first) for day_first in set(orders)}
    except (ValueError, ArithmeticError):
        return None
    return read[orders[0]], read[orders[1]]


def _parsed(text: str, day_first: bool) -> Stamp:
    def offset(name: str | None, seconds: int | None) -> int | None:
        return 3600 * _ZONE_HOURS[name] if seconds is None and name in _ZONE_HOURS else seconds

    one, other = (parse(text, default=own, dayfirst=day_first, tzinfos=offset) for own in _DEFAULTS)
    one.utcoffset()  # which raises if the offset is more than a day
    return Stamp(one, frozenset(f for f in ("year", "month", "day", "hour") if getattr(one, f) == getattr(other, f)))


def _counted(digits: str) -> Stamp:
    """A spreadsheet's days, or Unix seconds or milliseconds."""
    if len(digits) == 5:
        return Stamp(_SPREADSHEET_EPOCH + timedelta(int(digits)), frozenset(["year", "month", "day"]))
    moment = datetime.fromtimestamp(int(digits) // (1000 if len(digits) > 10 else 1), UTC)
    return Stamp(moment, frozenset(["year", "month", "day", "hour"]))


def readings(value: object) -> tuple[date, date] | None:
    """The day with the month first and with the day first, or None if the value is no date."""
    found = stamps(value)
    return (found[0].moment.date(), found[1].moment.date()) if found and found[0].is_date else None


def times_of(values: Sequence[object]) -> list[When | None]:
    """When each source was written. One without a year takes the year that puts it nearest to the others."""
    found = [both[0] if (both := stamps(value or "")) and both[0].is_date else None for value in values]
    known = [stamp.moment.date() for stamp in found if stamp and "year" in stamp.fields]
    usual = median_low(known) if known else None
    return [stamp and _when(stamp, usual) for stamp in found]


def _when(stamp: Stamp, usual: date | None) -> When:
    moment, fields = stamp
    if usual and "year" not in fields:
        start = moment.replace(day=min(moment.day, 28))  # which every year has
        years = (year for year in range(usual.year - 1, usual.year + 2) if date.min.year <= year <= date.max.year)
        year = min(years, key=lambda year: abs(start.replace(year=year).date() - usual))
        moment, fields = start.replace(year=year) + (moment - start), fields | {"year"}
    earliest = float(moment.toordinal())
    if "hour" in fields:
        clock = timedelta(hours=moment.hour, minutes=moment.minute) - (moment.utcoffset() or timedelta())
        earliest += clock / timedelta(1)
    length = 0 if "hour" in fields else 1 if "day" in fields else 30 if "month" in fields else 365
    return When(earliest, earliest + length, moment.date(), fields >= {"year", "month", "day"})


def day_comes_first(values: Iterable[object]) -> bool | None:
    """The order that a column's dates prove, as 13/03/2026 does. None if they prove none, or both."""
    numbers = (re.match(r"\s*(\d\d?)[/-](\d\d?)[/-]\d", str(value)) for value in values)
    proofs = {int(pair[1]) > 12 for pair in numbers if pair and (int(pair[1]) > 12) != (int(pair[2]) > 12)}
    return proofs.pop() if len(proofs) == 1 else None
