"""A Doc's tokens as plain words, with wire punctuation written the ordinary way.

The Doc keeps the caller's text unchanged. All cleaning happens in this view of it, so offsets
need no map, and a Doc made by any pipeline is treated like one made by `join_sources`.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from typing import Any

from spacy.attrs import IDX, ORTH, SPACY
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
DOUBLE_QUOTES = frozenset('"“”„«»「」')
# spaCy's tokenizer splits "town.The", but not "2026.The" "homes!The" or a dateline's "--The".
_TWO_SENTENCES = re.compile(r"""(?:(.*[a-z\d%)])([.!?])(["”]?)|(--|["”]))([A-Z][a-z]+|A|I)""")
_AFTER_CAPITALS = re.compile(r"(?:((?:[A-Z]\.){2,})|([A-Z]{2,})(\.))([A-Z][a-z]+)")


_Entry = tuple[tuple[str, int], int, int]
"""A cleaned text with its raw length, its offset, and its token."""


@dataclass(slots=True)
class Words:
    """Parallel lists, with one entry a word. Punctuation marks are words too."""

    texts: list[str]
    spaces: list[bool]
    """Whether a space follows the word."""
    starts: list[int]
    ends: list[int]
    """`starts` and `ends` are character offsets in the Doc."""
    tokens: list[int]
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
    pairs = zip(texts, spaces, strict=True)
    return "".join([text + " " if space else text for text, space in pairs]).rstrip()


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
    table = _columns(doc if finish - begin == len(doc) else doc[begin:finish], [ORTH, IDX])
    strings, keeps_marks = doc.vocab.strings, _keeps_marks(doc)
    forms: dict[int, tuple[str, int]] = {}
    glued: dict[int, list[str]] = {}
    result = []
    for first, last in ranges:
        orths, offsets = table[first - begin : last - begin].T.tolist()
        for orth in set(orths).difference(forms):
            raw = strings[orth]
            forms[orth] = (_clean(raw), len(raw))
            if len(raw) > 1 and not raw.isalpha() and (parts := _parts(raw, keeps_marks)):
                glued[orth] = parts
        entries: Iterable[_Entry] = zip([forms[orth] for orth in orths], offsets, range(first, last), strict=True)
        result.append(_assemble(_parted(entries, orths, glued) if glued else entries, keeps_marks))
    return result


def _keeps_marks(doc: Doc) -> bool:
    """Doc data of format 1 numbers a sentence's words with its footnote marks, and the stop of "et al.", among them."""
    data = doc.user_data.get(KEY, {})
    return bool(data.get("format") == 1 or data.get("keeps_marks"))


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


def _parted(entries: Iterable[_Entry], orths: list[int], glued: dict[int, list[str]]) -> Iterator[_Entry]:
    for (form, start, token), orth in zip(entries, orths, strict=True):
        for part in [(_clean(text), len(text)) for text in glued[orth]] if orth in glued else [form]:
            yield part, start, token
            start += part[1]


def _read_units(doc: Doc, ranges: list[tuple[int, int]]) -> list[Words]:
    text = text_of(doc)
    offsets = [*_columns(doc, [IDX])[:, 0].tolist(), len(text)]
    return [
        _assemble(
            (
                ((_clean(unit[0]), len(unit[0])), unit.start(), bisect_right(offsets, unit.start()) - 1)
                for unit in UNIT.finditer(text, offsets[first], offsets[last])
            ),
            _keeps_marks(doc),
        )
        for first, last in ranges
    ]


@lru_cache(maxsize=50_000)
def _clean(token: str) -> str:
    visible = " ".join(_INVISIBLE.sub("", token).split())
    return _WIRE.get(visible) or unicodedata.normalize("NFC", visible)


def _assemble(entries: Iterable[_Entry], keeps_marks: bool) -> Words:
    texts: list[str] = []
    spaces: list[bool] = []
    starts: list[int] = []
    ends: list[int] = []
    tokens: list[int] = []
    previous, end = "", -1
    for (text, length), start, token in entries:
        if not text:
            continue
        touches = start == end
        end = start + length
        if touches and text == "." and previous in ABBREVIATIONS and not (keeps_marks and previous == "al"):
            previous = texts[-1] = previous + "."
            ends[-1] = end
        elif touches and (previous, text) == ('"', "'") and len(texts) > 1 and not spaces[-1]:
            # Three apostrophes close an inner quotation first.
            texts[-1:] = ["'", '"']
            spaces.append(False)
            starts.append(start)
            ends.append(end)
            tokens.append(token)
        elif touches and text == previous == "'":
            previous = texts[-1] = '"'
            ends[-1] = end
        else:
            if previous:
                glued = touches or text in _NO_SPACE_BEFORE or previous in _NO_SPACE_AFTER
                spaces.append(not glued)
            texts.append(text)
            starts.append(start)
            ends.append(end)
            tokens.append(token)
            previous = text
    if texts:
        spaces.append(True)
    words = Words(texts, spaces, starts, ends, tokens)
    return words if keeps_marks or MARK_ENDS.isdisjoint(texts) else _without_footnote_marks(words)


def _without_footnote_marks(words: Words) -> Words:
    kept = [True] * len(words)
    for start, end in list(footnote_marks(words.texts, words.spaces)):
        kept[start:end] = [False] * (end - start)
        # The words on both sides must not run together, in a script that has spaces.
        is_before_word = any(text.isascii() and text.isalnum() for text in words.texts[end : end + 1])
        words.spaces[start - 1] = words.spaces[end - 1] or is_before_word
    columns: list[Any] = [words.texts, words.spaces, words.starts, words.ends, words.tokens]
    return Words(*(list(compress(column, kept)) for column in columns))


def quotations(words: Words) -> list[tuple[int, int]]:
    """Ranges of words in double quotes, marks included.

    A quotation that opened before these words starts at -1. One that never closes ends past them.
    """
    found = []
    opened: int | None = None
    for index in [i for i, text in enumerate(words.texts) if text in DOUBLE_QUOTES]:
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
