"""The amounts that a sentence gives, each with its bound and its unit. Finding them needs no parser.

In "At least 80 people died on May 12, 2026", the one quantity is 80, as a lower bound, of people.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from spacy_amrsum.amr.numbers import MONTHS, constant_at, is_cardinal
from spacy_amrsum.text.words import places_of

Bound = Literal["exactly", "about", "at least", "at most"]

_BOUNDS: dict[tuple[str, ...], Bound] = {
    tuple(phrase.split()): bound
    for bound, phrases in dict[Bound, str](
        {
            "at least": "at least|more than|over|no fewer than|upwards of|above",
            "at most": "up to|at most|as many as|as much as|as high as|less than|fewer than|under",
            "about": "about|around|some|nearly|almost|roughly|approximately|estimated|close to",
        }
    ).items()
    for phrase in phrases.split("|")
}
_CURRENCIES = frozenset(["$", "£", "€", "¥", "us$"])
_UNITS_OF_TIME = frozenset("minute hour day week month year decade".split())
_DISTANCES_IN_TIME = frozenset("ago after before earlier later".split())
YEAR = re.compile(r"(?:1[789]|20)\d\d")
_ROUNDING = 0.1
"""How far "about 60" may be from the true figure, as a share of it. Chosen by judgment."""


class Quantity(NamedTuple):
    sentence: int
    start: int
    end: int
    """The words of the amount with its bound: "at least $5 million"."""
    value: float
    bound: Bound
    unit: str
    """A currency's sign, or else the word after the number."""

    @property
    def is_money(self) -> bool:
        return self.unit in _CURRENCIES

    @property
    def range(self) -> tuple[float, float]:
        """The true figures that it allows. A round number is taken to be rounded."""
        digits = f"{self.value:.0f}"
        last_place = 10 ** (len(digits) - len(digits.rstrip("0")))
        rounding = min(last_place / 2, _ROUNDING * self.value) if last_place >= 100 else 0.0
        slack = _ROUNDING * self.value if self.bound == "about" else rounding
        low = 0.0 if self.bound == "at most" else self.value - slack
        return low, float("inf") if self.bound == "at least" else self.value + slack

    def allows(self, other: "Quantity") -> bool:
        """Whether both can be true at once."""
        (low, high), (other_low, other_high) = self.range, other.range
        return max(low, other_low) <= min(high, other_high)

    def is_near(self, other: "Quantity") -> bool:
        """Whether a reader would take them for one figure. "At least 60" allows 200, but is not near it."""
        return abs(self.value - other.value) <= _ROUNDING * max(self.value, other.value) and self.allows(other)


def cardinals_among(texts: Iterable[str]) -> set[str]:
    """The words that may start a quantity. Most sentences have none, and need not be read word by word."""
    return {text for text in set(texts) if is_cardinal(text.lower())}


def quantities_in(sentence: int, texts: Sequence[str], cardinals: set[str] | None = None) -> Iterator[Quantity]:
    """`cardinals` may be given, by a caller who has found those of many sentences at once."""
    cardinals = cardinals_among(texts) if cardinals is None else cardinals
    if cardinals.isdisjoint(texts):
        return
    lowers, end = list(map(str.lower, texts)), 0
    for word in places_of(cardinals, texts):
        if word < end:
            continue
        value, end = constant_at(lowers, word)
        if value[0] == '"' or _is_no_amount(texts, lowers, word, end):
            continue
        start = word - (word > 0 and lowers[word - 1] in _CURRENCIES)
        unit = lowers[start] if start < word else next((own for own in lowers[end : end + 2] if own != "-"), "")
        phrases = (tuple(lowers[start - size : start]) for size in (3, 2, 1) if size <= start)
        phrase = next((own for own in phrases if own in _BOUNDS), ())
        yield Quantity(sentence, start - len(phrase), end, float(value), _BOUNDS.get(phrase, "exactly"), unit)


def is_revised(texts: Sequence[str], quantity: Quantity) -> bool:
    """Whether the wording shows that a figure has moved: "rose to 31", "widened its recall to 90,000"."""
    before = texts[max(quantity.start - 2, 0) : quantity.start]
    return len(before) == 2 and before[1] == "to" and not is_cardinal(before[0].lower())


def _is_no_amount(texts: Sequence[str], lowers: Sequence[str], start: int, end: int) -> bool:
    """Dates, "two years ago", ages, "Flight 800", "Boeing 737-300" and the "one" of "one of them" measure nothing."""
    before, after = lowers[start - 1] if start else "", lowers[end] if end < len(lowers) else ""
    if not _DISTANCES_IN_TIME.isdisjoint(lowers[end + 1 : end + 2]) and after.rstrip("s") in _UNITS_OF_TIME:
        return True
    is_date = bool(YEAR.fullmatch(lowers[start]) and before not in _CURRENCIES) or any(
        lowers[word] in MONTHS and texts[word][0].isupper() for word in (start - 1, end) if 0 <= word < len(lowers)
    )
    is_age = (before == "," and after in (",", ".")) or "old" in lowers[end + 1 : end + 4]
    is_label = start > 1 and texts[start - 1].istitle() and texts[start][0].isdigit() and not before.endswith("day")
    is_pronoun = lowers[start] == "one" and (after == "of" or before in ("no", "the", "this", "that"))
    return is_date or is_age or is_label or is_pronoun or before == "-"
