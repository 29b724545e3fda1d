"""How English text writes its words, as counted in the training corpora (`training/fit_sentences.py`).

These counts decide the doubtful full stops, as in Kiss and Strunk's Punkt: is "Supp." an abbreviation, and
does the capital in "the U.S. Many" start a sentence?
"""

import json
import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache, cached_property

from spacy_amrsum.text.start_tagger import SHIPPED

FORMAT = 1
FILE = "usage.json"
LONGEST_ABBREVIATION = 5
"""In letters, as in "Const." Few are longer."""
_ENGLISH_SHARE = 0.5
"""Of an English text's lower-case words, nine in ten are common; of another language's, few."""
_VOWEL = re.compile("[aeiouy]")


@dataclass(frozen=True)
class Usage:
    common: list[str]
    """Words that are written in lower case, sorted."""
    names: list[str]
    """Short words that are written with a capital and no full stop, such as "Rome"."""
    with_article: list[str]
    """Words with a capital that often follow "the", such as "Senate" and "Pacific"."""
    openers: list[str]
    """Words whose capital nearly always means that a sentence starts."""

    @cached_property
    def _whole_words(self) -> frozenset[str]:
        return frozenset([*self.common, *self.names])

    def is_common(self, word: str) -> bool:
        return word.lower() in self._whole_words

    def is_name(self, word: str) -> bool:
        return word.capitalize() in self._whole_words

    def is_noun_of_names(self, word: str) -> bool:
        """Whether it is the kind of word that the names of institutions and regions are made of."""
        return self.is_common(word) or word in self.with_article or word.endswith(".")  # "Co."

    def is_english(self, words: Sequence[str]) -> bool:
        """Another language's short words would all pass for abbreviations."""
        known = [word in self._whole_words for word in words if word.islower() and word.isalpha()]
        return sum(known) >= _ENGLISH_SHARE * len(known)

    @cached_property
    def opener_set(self) -> frozenset[str]:
        return frozenset(self.openers)

    def is_clipped(self, word: str) -> bool:
        """Whether it looks like an abbreviation: no word itself, but the start of one ("Civ") or vowelless ("Ct")."""
        lower = word.lower()
        if len(word) > LONGEST_ABBREVIATION or word.isupper() or not (word.isalpha() and word.isascii()):
            return False
        if word in self._whole_words or self.is_common(word):
            return False
        place = bisect_left(self.common, lower)
        return not _VOWEL.search(lower) or any(whole.startswith(lower) for whole in self.common[place : place + 1])

    def to_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, separators=(",", ":")).encode()


@cache
def shipped_usage() -> Usage:
    stored = json.loads((SHIPPED / FILE).read_bytes())
    return Usage(stored["common"], stored["names"], stored["with_article"], stored["openers"])
