"""Dates as people and programs write them."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from dateutil.parser import parse

_NO_DATE = datetime(2000, 1, 1)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_COUNT = re.compile(r"(\d{5}|\d{9,10}|\d{12,13})(?:\.\d+)?")
WEEKDAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday".split())
_DOTTED = re.compile(r"\d\d?\.\d\d?\.\d{2,4}\b")


def readings(value: object) -> tuple[date, date] | None:
    """The date with the month first and with the day first, or None if it is no date."""
    text = str(value).strip()
    try:
        if (count := _COUNT.fullmatch(text)) and not (len(count[1]) == 12 and text[:2] in ("19", "20")):
            return (_counted(count[1]),) * 2
        # The year comes before the month, and only those who put the day first write dots.
        orders = (False, False) if text[:4].isdigit() else (True, True) if _DOTTED.match(text) else (False, True)
        one, other = (parse(text, default=_NO_DATE, dayfirst=first, ignoretz=True).date() for first in orders)
    except (ValueError, ArithmeticError):
        return None
    return one, other


def _counted(digits: str) -> date:
    """A spreadsheet's days, or Unix seconds or milliseconds."""
    if len(digits) == 5:
        return _SPREADSHEET_EPOCH + timedelta(int(digits))
    return datetime.fromtimestamp(int(digits) // (1000 if len(digits) > 10 else 1), UTC).date()


def day_comes_first(values: Iterable[object]) -> bool | None:
    """The order that a column's dates prove, as 13/03/2026 does. None if they prove none, or both."""
    numbers = (re.match(r"\s*(\d\d?)[/-](\d\d?)[/-]\d", str(value)) for value in values)
    proofs = {int(pair[1]) > 12 for pair in numbers if pair and (int(pair[1]) > 12) != (int(pair[2]) > 12)}
    return proofs.pop() if len(proofs) == 1 else None
