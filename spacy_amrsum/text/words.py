"""A Doc's tokens as plain words, with wire punctuation written the ordinary way.

The Doc keeps the caller's text unchanged. All cleaning happens in this view of it, so offsets
need no map, and a Doc made by any pipeline is treated like one made by `join_sources`.
"""

import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import Any

from spacy.attrs import IDX, LENGTH, ORTH, SPACY
from spacy.tokens import Doc

from spacy_amrsum.text.abbreviations import ABBREVIATIONS, TITLES
from spacy_amrsum.text.footnotes import MARK_ENDS, footnote_marks, parts_around_mark
from spacy_amrsum.text.scripts import READ_IN_UNITS, UNIT
from spacy_amrsum.text.usage import shipped_usage

KEY = "spacy_amrsum"
"""Of our data in a Doc's `user_data`."""

_WIRE = {"``": '"', "''": '"', "`": "'", "_": "—", "--": "—", "---": "—", "&amp;": "&"}
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff]")
_NO_SPACE_BEFORE = frozenset([",", ".", ";", ":", "!", "?", ")", "]", "%", "'s", "’s", "n't"])
_NO_SPACE_AFTER = frozenset("([")
_GAPS = {False: "", True: " "}
_MARKS = _NO_SPACE_BEFORE | _NO_SPACE_AFTER | {"'"}
DOUBLE_QUOTES = frozenset('"“”„«»「」')
# spaCy's tokenizer splits "town.The", but not "2026.The" "homes!The" or a dateline's "--The".
_TWO_SENTENCES = re.compile(r"""(?:(.*[a-z\d%)])([.!?])(["”]?)|(--|["”]))([A-Z][a-z]+|A|I)""")
_AFTER_CAPITALS = re.compile(r"(?:((?:[A-Z]\.){2,})|([A-Z]{2,})(\.))([A-Z][a-z]+)")


_Columns = Sequence[Sequence[Any]]
"""The cleaned texts, starts, ends and tokens of words that are yet to be assembled. A text may be empty."""


@dataclass(slots=True)
class Words:
    """Parallel lists, with one entry a word. Punctuation marks are words too."""

    texts: list[str]
    spaces: list[bool]
    """Whether a space follows the word."""
    starts: Sequence[int]
    ends: Sequence[int]
    """`starts` and `ends` are character offsets in the Doc."""
    tokens: Sequence[int]
    """The index in the Doc of the word's first token."""

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, part: slice) -> "Words":
        return Words(self.texts[part], self.spaces[part], self.starts[part], self.ends[part], self.tokens[part])

    def between(self, start: int, end: int) -> "Words":
        """The words in a range of characters, as a sentence of their own."""
        part = self[bisect_left(self.starts, start) : bisect_left(self.starts, end)]
        part.spaces[-1:] = [True] * bool(part.spaces)
        return part

    @property
    def text(self) -> str:
        return join_words(self.texts, self.spaces)


def join_words(texts: Sequence[str], spaces: Sequence[bool]) -> str:
    parts = [""] * (2 * len(texts))
    parts[::2], parts[1::2] = texts, map(_GAPS.__getitem__, spaces)
    return "".join(parts).rstrip()


def places_of(wanted: Container[str], texts: Iterable[str]) -> list[int]:
    """Where the wanted words stand. Rules that every word of a topic passes through start here, for speed.

    >>> places_of({",", "."}, ["Yes", ",", "it", "rained", "."])
    [1, 4]
    """
    return list(compress(count(), map(wanted.__contains__, texts)))


def _columns(tokens: Any, attributes: list[int]) -> Any:
    """`to_array` of a Doc or a Span. spaCy's type stubs know only the first."""
    return tokens.to_array(attributes).reshape(-1, len(attributes))


def text_of(doc: Doc) -> str:
    """`doc.text`, but faster, as it makes no Token objects."""
    orths, spaces = _columns(doc, [ORTH, SPACY]).T.tolist()
    strings = {orth: doc.vocab.strings[orth] for orth in set(orths)}
    return "".join([strings[orth] + " " if space else strings[orth] for orth, space in zip(orths, spaces, strict=True)])


def text_length(doc: Doc) -> int:
    """`len(doc.text)`, without building the text."""
    return doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0


def read_words(doc: Doc, ranges: Iterable[tuple[int, int]]) -> list[Words]:
    """The words of each range of tokens."""
    ranges = list(ranges)
    if doc.lang_ in READ_IN_UNITS:
        return _read_units(doc, ranges)
    # One short range of a long Doc should not cost as much as the whole Doc.
    begin, finish = ranges[0] if len(ranges) == 1 and 20 * (ranges[0][1] - ranges[0][0]) < len(doc) else (0, len(doc))
    table = _columns(doc if finish - begin == len(doc) else doc[begin:finish], [ORTH, IDX, LENGTH])
    table[:, 2] += table[:, 1]
    strings, keeps_marks = doc.vocab.strings, _keeps_marks(doc)
    cleaned: dict[int, str] = {}
    glued: dict[int, list[str]] = {}
    result = []
    for first, last in ranges:
        orths, starts, ends = table[first - begin : last - begin].T.tolist()
        for orth in set(orths).difference(cleaned):
            raw = strings[orth]
            cleaned[orth], parts = (raw, []) if raw.isascii() and raw.isalpha() else _read(raw, keeps_marks)
            if parts:
                glued[orth] = parts
        columns: _Columns = list(map(cleaned.__getitem__, orths)), starts, ends, range(first, last)
        if glued and not glued.keys().isdisjoint(orths):
            columns = list(zip(*_parted(columns, orths, glued), strict=True))
        result.append(_assemble(columns, keeps_marks))
    return result


def _keeps_marks(doc: Doc) -> bool:
    """Doc data of format 1 numbers a sentence's words with its footnote marks, and the stop of "et al.", among them."""
    data = doc.user_data.get(KEY, {})
    return bool(data.get("format") == 1 or data.get("keeps_marks"))


@lru_cache(maxsize=50_000)
def _read(token: str, keeps_marks: bool) -> tuple[str, list[str]]:
    return _clean(token), _parts(token, keeps_marks) if len(token) > 1 and not token.isalpha() else []


def _parts(token: str, keeps_marks: bool) -> list[str]:
    """The words of a token that the tokenizer should have split. Empty for any other."""
    if match := _TWO_SENTENCES.fullmatch(token):
        return [] if match[1] in TITLES else [part for part in match.groups() if part]
    if keeps_marks:
        return []
    # "U.S.The" holds two sentences, but "ASP.Net" is a name.
    if (match := _AFTER_CAPITALS.fullmatch(token)) and match[4] in shipped_usage().opener_set:
        return [part for part in match.groups() if part]
    return parts_around_mark(token)


def _parted(columns: _Columns, orths: list[int], glued: dict[int, list[str]]) -> Iterator[tuple[str, int, int, int]]:
    for orth, text, start, end, token in zip(orths, *columns, strict=True):
        if orth not in glued:
            yield text, start, end, token
        for part in glued.get(orth, ()):
            yield _clean(part), start, start + len(part), token
            start += len(part)


def _read_units(doc: Doc, ranges: list[tuple[int, int]]) -> list[Words]:
    text = text_of(doc)
    offsets = [*_columns(doc, [IDX])[:, 0].tolist(), len(text)]
    result = []
    for first, last in ranges:
        units = list(UNIT.finditer(text, offsets[first], offsets[last]))
        starts, ends = [unit.start() for unit in units], [unit.end() for unit in units]
        tokens = [bisect_right(offsets, start) - 1 for start in starts]
        result.append(_assemble(([_clean(unit[0]) for unit in units], starts, ends, tokens), _keeps_marks(doc)))
    return result


@lru_cache(maxsize=50_000)
def _clean(token: str) -> str:
    visible = " ".join(_INVISIBLE.sub("", token).split())
    return _WIRE.get(visible) or unicodedata.normalize("NFC", visible)


def _assemble(columns: _Columns, keeps_marks: bool) -> Words:
    texts, starts, ends, tokens = _only(columns[0], *columns)
    if not texts:
        return Words([], [], [], [], [])
    follows_space, marks = [True, *map(ne, ends, starts[1:])], places_of(_MARKS, texts)
    for index in marks:
        if index and texts[index] in _NO_SPACE_BEFORE:
            follows_space[index] = False
        if index + 1 < len(texts) and texts[index] in _NO_SPACE_AFTER:
            follows_space[index + 1] = False
    # A stop or an apostrophe may make one word with what it touches. It then stands for both.
    for index in [i for i in marks if texts[i] in (".", "'") and i and starts[i] == ends[i - 1]]:
        previous, text = texts[index - 1], texts[index]
        is_abbreviation = text == "." and previous in ABBREVIATIONS and not (keeps_marks and previous == "al")
        if is_abbreviation or text == previous == "'":
            texts[index - 1 : index + 1] = "", previous + "." if is_abbreviation else '"'
            for column in (starts, tokens, follows_space):
                column[index] = column[index - 1]
        elif (previous, text) == ('"', "'") and not follows_space[index - 1]:
            # Three apostrophes close an inner quotation first.
            texts[index - 1 : index + 1] = "'", '"'
    if "" in texts:
        texts, starts, ends, tokens, follows_space = _only(texts, texts, starts, ends, tokens, follows_space)
    words = Words(texts, [*follows_space[1:], True], starts, ends, tokens)
    if not (keeps_marks or MARK_ENDS.isdisjoint(texts)):
        words = _without_footnote_marks(words)
    # An array holds a number in a tenth of the memory that a list needs.
    return Words(words.texts, words.spaces, *(array("i", own) for own in (words.starts, words.ends, words.tokens)))


def _only(kept: Sequence[object], *columns: Sequence[Any]) -> list[list[Any]]:
    """Each column without the entries for which `kept` is false or empty."""
    return [list(compress(column, kept)) for column in columns]


def _without_footnote_marks(words: Words) -> Words:
    kept = [True] * len(words)
    for start, end in list(footnote_marks(words.texts, words.spaces)):
        kept[start:end] = [False] * (end - start)
        # The words on both sides must not run together, in a script that has spaces.
        is_before_word = any(text.isascii() and text.isalnum() for text in words.texts[end : end + 1])
        words.spaces[start - 1] = words.spaces[end - 1] or is_before_word
    return Words(*_only(kept, words.texts, words.spaces, words.starts, words.ends, words.tokens))


def quotations(words: Words) -> list[tuple[int, int]]:
    """Ranges of words in double quotes, marks included.

    A quotation that opened before these words starts at -1. One that never closes ends past them.
    """
    if DOUBLE_QUOTES.isdisjoint(words.texts):
        return []
    found = []
    opened: int | None = None
    for index in places_of(DOUBLE_QUOTES, words.texts):
        if opened is not None:
            found.append((opened, index + 1))
            opened = None
        elif index and not words.spaces[index - 1] and words.spaces[index] and words.texts[index] != "「":
            found.append((-1, index + 1))
        else:
            opened = index
    if opened is not None:
        found.append((opened, len(words) + 1))
    return found
