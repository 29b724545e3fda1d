"""Where paragraphs and sentences start."""

import re
from bisect import bisect_left
from itertools import pairwise
from operator import itemgetter
from statistics import median

from spacy_amrsum.text.full_stops import ends_after_abbreviation, ends_at_stop, is_opener
from spacy_amrsum.text.words import DOUBLE_QUOTES, Words, places_of, quotations

TERMINALS = frozenset(".!?…。！？।؟")
CLOSERS = DOUBLE_QUOTES | frozenset("'’)]」』）")
_UNSPACED_TERMINALS = frozenset("。！？")
_LINE_BREAK = re.compile(r"(?:\r\n|[\n\r\x0b\x0c\x85\u2028\u2029])\s*")
_LIST_ITEM = re.compile(r"(?:[-*•·#]+|\d{1,2}[.)])\s")
_SPEECH_VERBS = frozenset("said says asked asks shouted replied added wrote told".split())
_LONGEST_UNSPLIT_QUOTATION = 70
_WIDEST_WRAP = 135


def paragraph_starts(words: Words, text: str, offset: int) -> list[int]:
    """The first word of each paragraph of `text`, which starts at `offset` in the Doc."""
    breaks = list(_LINE_BREAK.finditer(text))
    lines = [text[a:b].rstrip() for a, b in pairwise([0, *(m.end() for m in breaks), len(text)])]
    width = _wrap_width(lines)
    starts = {0}
    for match, (line, following) in zip(breaks, pairwise(lines), strict=True):
        blank_line = len((match.group() + "x").splitlines()) > 2
        if blank_line or not _continues(line, following, width):
            starts.add(bisect_left(words.starts, offset + match.end()))
    return sorted(start for start in starts if start < len(words))


def line_starts(words: Words, text: str, offset: int) -> set[int]:
    """The words that open a line of `text`, which starts at `offset` in the Doc."""
    breaks = _LINE_BREAK.finditer(text, words.starts[0] - offset, words.ends[-1] - offset)
    return {bisect_left(words.starts, offset + match.end()) for match in breaks}


def _ends_sentence(line: str) -> bool:
    return line.rstrip("\"'”’)] ")[-1:] in TERMINALS


def _wrap_width(lines: list[str]) -> float | None:
    """The usual length of a full line in hard-wrapped text, or None for other text."""
    broken = [len(line) for line, following in pairwise(lines) if _plainly_broken(line, following)]
    filled = sum(1 for line in lines if line)
    if broken and 5 * len(broken) >= filled - 1 and median(broken) <= _WIDEST_WRAP:
        return median(broken)
    return None


def _plainly_broken(line: str, following: str) -> bool:
    return bool(line) and following[:1].islower() and not _ends_sentence(line)


def _continues(line: str, following: str, width: float | None) -> bool:
    if _LIST_ITEM.match(following):
        return False
    if _plainly_broken(line, following):
        return True
    # A wrapped line is one that had no room for the next word.
    return width is not None and len(line) + len(following.partition(" ")[0]) >= 0.9 * width


def sentence_starts(paragraph: Words) -> list[int]:
    """The first word of each sentence. A short quotation stays in one piece with its speaker."""
    texts, spaces, size = paragraph.texts, paragraph.spaces, len(paragraph)
    inside: set[int] = set()
    for start, end in quotations(paragraph):
        if start >= 0 and end <= size and end - start <= _LONGEST_UNSPLIT_QUOTATION:
            inside.update(range(start + 1, end))
    starts = [0]
    for index in places_of(TERMINALS, map(itemgetter(-1), texts)):
        if index < starts[-1]:
            continue
        after = index + 1
        while after < size and _trails(paragraph, after, inside):
            after += 1
        if after < size and after not in inside and _is_boundary(texts, spaces, index, after):
            starts.append(after)
    return starts


def _trails(paragraph: Words, index: int, inside: set[int]) -> bool:
    """Whether this mark, after a full stop, still belongs to the sentence."""
    text = paragraph.texts[index]
    if text in ("“", "「") and paragraph.texts[index - 1] in _UNSPACED_TERMINALS:
        return False
    if text in CLOSERS:
        return not paragraph.spaces[index - 1] or index in inside
    return text == ";" or (text[0] in TERMINALS and text[-1] in TERMINALS)


def _is_boundary(texts: list[str], spaces: list[bool], stop: int, after: int) -> bool:
    mark, following = texts[stop], texts[after]
    if following in (",", ":", ")"):
        return False
    if mark[-1] in _UNSPACED_TERMINALS:
        # Unless a colon has introduced a quotation, its speaker comes next.
        return after == stop + 1 or "：" in texts[max(stop - _LONGEST_UNSPLIT_QUOTATION, 0) : stop]
    if mark[0] not in TERMINALS:
        return ends_after_abbreviation(texts, spaces, stop, after)
    if mark == ".":
        return ends_at_stop(texts, spaces, stop, after)
    if following[0].islower():
        return False
    if mark in ("...", "…"):
        return is_opener(following)
    return after == stop + 1 or _SPEECH_VERBS.isdisjoint(texts[after : after + 3])
