"""The dates and figures in a sentence, in a form that does not depend on how they are written. This needs no parser.

A value *states* one key, and *bears out* all that follow from it. In an article of Wednesday, May 6, 2026, "Monday"
bears out "May 4", "May" and "2026":

>>> [monday] = values_in(["It", "broke", "Monday"], date(2026, 5, 6), {2: date(2026, 5, 4)})
>>> stated = [value.key for value in values_in(["on", "May", "4", ",", "2026"])]
>>> stated, monday.bears_out.issuperset(stated)
(['month 5 day 4', '2026'], True)
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import Literal, NamedTuple

from spacy_amrsum.amr.numbers import MONTHS, constant_at, is_cardinal
from spacy_amrsum.facts.quantities import YEAR, Quantity, quantities_in
from spacy_amrsum.facts.time import NEAR_DAYS, STEPS, periods
from spacy_amrsum.text.dates import WEEKDAYS

_LOOSEST_BOUND = 1.25
"""So "more than 60" may stand for 75, and not for 200. By judgment."""


class Value(NamedTuple):
    start: int
    end: int
    kind: Literal["day", "year", "figure"]
    key: str
    bears_out: frozenset[str]
    quantity: Quantity | None = None


def keys_of_day(day: date) -> set[str]:
    return {f"month {day.month} day {day.day}", f"month {day.month}", WEEKDAYS[day.weekday()], *_of_year(day.year)}


def _of_year(year: int) -> set[str]:
    return {str(year), f"{year // 10}0s"}


def values_in(texts: Sequence[str], today: date | None = None, days: Mapping[int, date] | None = None) -> list[Value]:
    """`today` is the day of writing. `days` has the day of each weekday whose tense is known."""
    lowers, found = [text.lower() for text in texts], list[Value]()
    quantities = {word: own for own in quantities_in(0, texts) for word in range(own.start, own.end)}
    spans = set(periods(lowers))
    for word, lower in enumerate(lowers):
        if found and word < found[-1].end:
            continue
        if lower in WEEKDAYS or lower in NEAR_DAYS:
            meant = [days[word]] if days and word in days else _days_meant(lower, today)
            found.append(Value(word, word + 1, "day", lower, frozenset([lower]).union(*map(keys_of_day, meant))))
        elif word in spans:
            key = " ".join(lowers[word : word + 2])
            found.append(
                Value(word, word + 2, "day", key, frozenset([key, *_of_period(lower, lowers[word + 1], today)]))
            )
        elif calendar := _calendar_day(texts, lowers, word, today):
            found.append(calendar)
        elif YEAR.fullmatch(lower.removesuffix("s")) and word not in quantities:
            keys = {lower} if lower.endswith("s") else _of_year(int(lower))
            found.append(Value(word, word + 1, "year", lower, frozenset(keys)))
        elif is_cardinal(lower) and (lower != "one" or word in quantities):
            key, end = constant_at(lowers, word)
            keys = {key, *_years_ago(key, lowers[end : end + 2], today)}
            found.append(Value(word, end, "figure", key, frozenset(keys), quantities.get(word)))
    return found


def is_rounded(claimed: Quantity, given: Quantity) -> bool:
    """Whether "about 60", "more than 60" or "1,200" is a fair way to say the given figure."""
    low, high = claimed.range
    is_close = max(claimed.value, given.value) <= _LOOSEST_BOUND * min(claimed.value, given.value)
    return low <= given.value <= high and is_close and not are_opposed(claimed, given)


def are_opposed(one: Quantity, other: Quantity) -> bool:
    return {one.bound, other.bound} == {"at least", "at most"}


def _days_meant(lower: str, today: date | None) -> list[date]:
    """Without its tense, a weekday may be the last or the next."""
    if today is None:
        return []
    if lower in NEAR_DAYS:
        return [today + timedelta(NEAR_DAYS[lower])]
    ago = (today.weekday() - WEEKDAYS.index(lower)) % 7
    return [today - timedelta(ago), today + timedelta(-ago % 7)]


def _of_period(step: str, period: str, today: date | None) -> set[str]:
    if today is None:
        return set()
    if period == "year":
        return _of_year(today.year + STEPS[step])
    if period == "month":
        year, month = divmod(12 * today.year + today.month - 1 + STEPS[step], 12)
        return {f"month {month + 1}", *_of_year(year)}
    if period in ("week", "weekend"):
        day = today + timedelta(7 * STEPS[step])
        return {f"month {day.month}", *_of_year(day.year)}
    return _of_year(today.year) | _of_year(today.year + STEPS[step])


def _years_ago(count: str, following: Sequence[str], today: date | None) -> set[str]:
    return _of_year(today.year - int(count)) if today and count.isdigit() and following == ["years", "ago"] else set()


def _calendar_day(texts: Sequence[str], lowers: Sequence[str], start: int, today: date | None) -> Value | None:
    """A month, with the day that stands before or after it. Its year is a value of its own."""
    words = range(start, min(start + 2, len(texts)))
    month_at = next((word for word in words if lowers[word] in MONTHS and texts[word][0].isupper()), None)
    if month_at is None:
        return None
    day = next((own for word in words if (own := _day_number(lowers[word]))), None)
    if day is None and (month_at > start or _is_part_of_a_name(texts, start)):
        return None
    month, end = MONTHS[lowers[month_at]], start + 1 + (day is not None)
    key = f"month {month}" + (f" day {day}" if day else "")
    written = [int(lower) for lower in lowers[end : end + 2] if YEAR.fullmatch(lower)]
    keys = {key, f"month {month}"}
    for year in written or _years_meant(month, today):
        keys |= _of_year(year)
        keys.update(_weekday(year, month, day) if day else ())
    return Value(start, end, "day", key, frozenset(keys))


def _day_number(lower: str) -> int | None:
    digits = lower[:-2] if lower.endswith(("st", "nd", "rd", "th")) else lower
    return int(digits) if digits.isdecimal() and len(digits) <= 2 and 1 <= int(digits) <= 31 else None


def _is_part_of_a_name(texts: Sequence[str], word: int) -> bool:
    """As in "Jan Kell"."""
    following = texts[word + 1] if word + 1 < len(texts) else ""
    return following.istitle() and len(texts[word]) == 3


def _years_meant(month: int, today: date | None) -> list[int]:
    """The year of the last such month, and of the next one."""
    return [today.year - (month > today.month), today.year + (month < today.month)] if today else []


def _weekday(year: int, month: int, day: int) -> Iterator[str]:
    try:
        yield WEEKDAYS[date(year, month, day).weekday()]
    except ValueError:
        return  # "February 30" has none
