"""The constants that words stand for: quantities, ordinals, months and clock times."""

import re
from collections.abc import Sequence
from decimal import Decimal

from spacy_amrsum.amr.graph import quote


def _numbered(words: str, first: int = 1, step: int = 1) -> dict[str, int]:
    return {word: first + step * index for index, word in enumerate(words.split())}


_UNITS = _numbered(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen",
    first=0,
)
_TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_ORDINALS = _numbered(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
MONTHS = _numbered("january february march april may june july august september october november december")
MONTHS |= {name[:3] + dot: number for name, number in MONTHS.items() for dot in ("", ".")}
MONTHS |= {"sept": 9, "sept.": 9}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SHORT_SCALES = {"bn": 10**9, "m": 10**6, "k": 1000}
_WORDS: dict[str, int | str] = {
    **_UNITS,
    **_TENS,
    **_ORDINALS,
    **MONTHS,
    **_SCALES,
    **{f"{scale}s": value for scale, value in _SCALES.items()},
    **dict.fromkeys(["a", "an", "per", "each", "every", "once", "single"], 1),
    "twice": 2,
    "double": 2,
    "pair": 2,
    "triple": 3,
    "tens": 10,
    "half": "0.5",
}
_DIGITS = re.compile(r"(-?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,18})(?:\.[0-9]{1,9})?|\.[0-9]{1,9})(st|nd|rd|th|s|bn)?")
_CLOCK = re.compile(r"([0-9][0-9]?)(?::([0-5][0-9]))?")
_MERIDIEM = {"a.m.": 0, "a.m": 0, "am": 0, "p.m.": 12, "p.m": 12, "pm": 12}


def is_number(lower: str) -> bool:
    """Whether `constant_at` has a value for this lower-cased word."""
    return lower in _WORDS or any(map(str.isdigit, lower))


def is_cardinal(lower: str) -> bool:
    """Whether the word starts a count, and no ordinal, month or vague plural such as "hundreds"."""
    return lower in _UNITS or lower in _TENS or (lower[0].isdigit() and (lower[-1].isdigit() or lower.endswith("bn")))


def constant_at(lowers: Sequence[str], index: int) -> tuple[str, int]:
    """The constant that starts at a word for which `is_number` holds, and the word after its last."""
    word, end = lowers[index], index + 1
    following = lowers[end] if end < len(lowers) else ""
    clock = _CLOCK.fullmatch(word)
    if clock and following in _MERIDIEM and int(clock[1]) <= 12:
        return quote(f"{int(clock[1]) % 12 + _MERIDIEM[following]}:{clock[2] or '00'}"), end + 1
    if digits := _DIGITS.fullmatch(word):
        value = Decimal(digits[1].replace(",", "")) * _SHORT_SCALES.get(digits[2], 1)
        if index and lowers[index - 1] in ("$", "£", "€") and following in _SHORT_SCALES:
            value, end = value * _SHORT_SCALES[following], end + 1
    elif word in _WORDS:
        value, end = _spelled(lowers, index)
    else:
        return quote(word), end
    while end < min(len(lowers), index + 6) and lowers[end] in _SCALES:
        value, end = value * _SCALES[lowers[end]], end + 1
    return f"{value.normalize():f}", end


def _spelled(lowers: Sequence[str], index: int) -> tuple[Decimal, int]:
    """A number in words, such as "twenty-five" or "five hundred and one"."""
    value, end = Decimal(_WORDS[lowers[index]]), index + 1
    room = 10 if lowers[index] in _TENS else 0
    if lowers[index] in _UNITS and list(lowers[end : end + 1]) == ["hundred"]:
        value, end, room = value * 100, end + 1, 100
    while room:
        at = end + (end < len(lowers) and lowers[end] == ("and" if room == 100 else "-"))
        word = lowers[at] if at < len(lowers) else ""
        addend = _UNITS.get(word) or _TENS.get(word) or _ORDINALS.get(word)
        if not addend or addend >= room:
            break
        value, end, room = value + addend, at + 1, 10 if word in _TENS else 0
    return value, end
