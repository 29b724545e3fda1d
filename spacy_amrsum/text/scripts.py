"""Writing in which a tokenizer's tokens are not what a reader counts: Vietnamese, and scripts without spaces."""

import re

_CHARACTERS = (
    "\u3005\u3040-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003134f"
)
_FULL_WIDTH_MARKS = "\u3001-\u3004\u3008-\u301f\u30fb\uff01-\uff0f\uff1a-\uff1f"
_LETTERS = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff"
"""Thai, Lao, Burmese and Khmer."""
# These two are slow to compile and most texts need neither, so `re` compiles them when they are first used.
_UNSPACED = f"[{_CHARACTERS}{_LETTERS}]"
_COUNTED = rf"[{_CHARACTERS}]|[{_LETTERS}]{{1,5}}|[^\s{_CHARACTERS}{_LETTERS}{_FULL_WIDTH_MARKS}]+"
_RUN = rf"(?:[^\W{_CHARACTERS}]|[\u0300-\u036f\xad])+"
UNIT = re.compile(
    rf"[{_CHARACTERS}][\u3099\u309a]?|{_RUN}(?:(?:['’-]|(?<=\d)[.,:/](?=\d)|\.(?=[a-z])){_RUN})*|\.{{3}}|\S"
)
"""A syllable, a character, a figure, a foreign word or a mark."""
READ_IN_UNITS = frozenset(["vi", "zh", "ja"])
"""These languages get the same summary whatever tokenizer the pipeline has."""


def is_unspaced(text: str) -> bool:
    return not text.isascii() and re.search(_UNSPACED, text) is not None


def count_words(text: str) -> int:
    """What whitespace separates. A Chinese or Japanese character is a word, and so are five Thai letters."""
    if is_unspaced(text):
        return sum(max(len(re.findall(_COUNTED, part)), 1) for part in text.split())
    return len(text.split())


def first_words(text: str, count: int | None) -> str:
    if count is None or not is_unspaced(text):
        return " ".join(text.split()[:count])
    ends = [match.end() for match in re.finditer(_COUNTED, text)][:count]
    return text[: ends[-1]] if ends else ""
