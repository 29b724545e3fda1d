"""Footnote marks in plain text, as in "the hills.[4] The lake". They point at notes that a summary lacks."""

import re
from collections.abc import Iterator, Sequence

_RAISED_DIGITS = frozenset("⁰¹²³⁴⁵⁶⁷⁸⁹")
MARK_ENDS = _RAISED_DIGITS | {"]"}
_PUNCTUATION = frozenset(""".,;:!?"”'’。，、；！？""")
_STOPS = frozenset(""".!?"”。""")
# A year in brackets is a part of its sentence, and "[0]" is an index, so the numbers run from 1 to 999.
_NUMBERS = re.compile(r"[1-9]\d{0,2}(?:[,–-]\d{1,3})*")
_NOTE = re.compile(r"[a-z]|(?:note|nb)\d+|[a-z]+(?:needed|\?)")
"""Wikipedia's lettered notes and editors' tags, without their spaces."""
_LONGEST_MARK = 12
"""In words and commas: enough for five numbers."""
_TOKEN_WITH_MARK = re.compile(r"""\S\[(?:[1-9]|[a-z]+$|[a-z]\])|[.,;:!?"”][⁰¹²³⁴⁵⁶⁷⁸⁹]+$""")
_PART = re.compile(r"(?:[A-Za-z]\.){2,}|['’]s\b|[^\W⁰¹²³⁴⁵⁶⁷⁸⁹]+(?:(?!['’]s\b)[-'’.,][A-Za-z\d]+)*|.", re.DOTALL)


def parts_around_mark(token: str) -> list[str]:
    """spaCy's tokenizer leaves "hills.[4" in one piece. Empty for a token with no such mark."""
    return _PART.findall(token) if _TOKEN_WITH_MARK.search(token) else []


def footnote_marks(texts: Sequence[str], spaces: Sequence[bool]) -> Iterator[tuple[int, int]]:
    """The ranges of words that are marks, in order. Marks in a row, as in "[2][3]", make one range."""
    done = 0
    for start in [index for index, text in enumerate(texts) if index and (text == "[" or text in _RAISED_DIGITS)]:
        if start < done:
            continue
        end = start
        while following := _mark_end(texts, spaces, end, texts[start - 1], touches=not spaces[start - 1]):
            end = following
        if end > start:
            done = end
            yield start, end


def _mark_end(texts: Sequence[str], spaces: Sequence[bool], start: int, previous: str, touches: bool) -> int | None:
    words = texts[start : start + _LONGEST_MARK]
    follows_punctuation = previous[-1] in _PUNCTUATION if touches else previous in _STOPS
    if words and words[0] in _RAISED_DIGITS:
        return start + 1 if touches and follows_punctuation else None
    if "]" not in words or words[0] != "[":
        return None
    size = words.index("]")
    inside = "".join(words[1:size])
    if _NUMBERS.fullmatch(inside):
        # "as in [4]" needs its mark, and "x[1]" is an index.
        is_mark = follows_punctuation or (
            touches and not (len(previous) == 1 and previous.isascii() and previous.isalpha())
        )
    else:
        # A quotation is fitted to its sentence with "walk[s]" and "[t]he".
        opens_word = not spaces[start + size]
        is_mark = bool(_NOTE.fullmatch(inside)) and (len(inside) > 1 or (follows_punctuation and not opens_word))
    return start + size + 1 if is_mark else None
