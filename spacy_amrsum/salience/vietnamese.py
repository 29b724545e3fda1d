"""Vietnamese word segmentation: the longest match in pyvi's dictionary, and runs of capitalized syllables.

Vietnamese puts spaces between syllables, so words have to be found before they can be counted.

>>> join_syllables("Học sinh gặp Nguyễn Văn An".split())
['Học_sinh', '', 'gặp', 'Nguyễn_Văn_An', '', '']

pyvi's own tagger takes longer than the rest of a summary, and needs scikit-learn.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from unicodedata import normalize

from spacy_amrsum.extras import needs_extra

# In syllables, by judgment.
_LONGEST_WORD, _LONGEST_NAME = 3, 4


@cache
def _dictionary() -> frozenset[str]:
    with needs_extra("vi"):
        lines = (files("pyvi") / "models/words.txt").read_text("utf-8")
    return frozenset(line for line in normalize("NFC", lines).lower().splitlines() if " " in line)


def join_syllables(syllables: Sequence[str]) -> list[str]:
    """Each word in the place of its first syllable, with underscores. Its other places are empty."""
    known, lowers = _dictionary(), [syllable.lower() for syllable in syllables]
    words: list[str] = []
    while (start := len(words)) < len(syllables):
        size = next((n for n in range(_LONGEST_WORD, 1, -1) if " ".join(lowers[start : start + n]) in known), 1)
        if size == 1 and start:  # the first syllable has its capital whether or not it starts a name
            while size < _LONGEST_NAME and all(text.istitle() for text in syllables[start : start + size + 1]):
                size += 1
        word = syllables[start : start + size]
        words += ["_".join(word), *[""] * (len(word) - 1)]
    return words
