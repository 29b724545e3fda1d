"""A feed as two sparse tables: which passages each article has, and which words each passage has.

A passage that many articles have is stored once. The product of the tables counts each article's words, and to leave
a passage out of all articles is to clear its column.
"""

import re
from array import array
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from spacy_amrsum.amr.numbers import MONTHS
from spacy_amrsum.salience import background
from spacy_amrsum.salience.phrases import Floats, Ints, stems, whole_words, word_keys
from spacy_amrsum.salience.search import english_model
from spacy_amrsum.salience.tfidf import inverse_document_frequency
from spacy_amrsum.text.dates import WEEKDAYS
from spacy_amrsum.text.rough_split import passage_ranges
from spacy_amrsum.text.scripts import READ_IN_UNITS, UNIT
from spacy_amrsum.text.topic import stop_words

_WORD = re.compile(r"[^\W_]{2,}")
_CALENDAR = frozenset([*WEEKDAYS, *MONTHS])
_EVERYDAY_FREQUENCY = 0.15
"""On the scale of `background.look_up`: about one training topic in 300 has the word. By judgment."""

# Chosen on development data.
_IDF_EXPONENT = 1.3
_PRIOR_ARTICLES = 100
"""A small feed counts as part of one this much larger, or its one story's words would seem common."""
_LEAST_DOCUMENT_FREQUENCY = 3
"""A word that one article alone has cannot join it to another. It only sets it apart, so its weight is capped."""


class Text(NamedTuple):
    title: str
    body: str


def terms(text: str, lang: str) -> list[str]:
    """Words, or pairs of characters in a language that is written without spaces."""
    text = normalize("NFC", text)
    if lang not in READ_IN_UNITS:
        return _WORD.findall(text)
    units = [word for word in whole_words(lang, UNIT.findall(text)) if word[:1].isalnum()]
    return units if lang == "vi" else [a + b for a, b in pairwise(units)] or units


class Passages:
    def __init__(self, texts: Sequence[Text], lang: str) -> None:
        self.texts, self.lang = texts, lang
        numbers: dict[str, int] = {}
        self.in_order = [
            np.array([numbers.setdefault(wording, len(numbers)) for wording in _wordings(text)], dtype=np.int64)
            for text in texts
        ]
        """For each text, the number of each of its `passage_ranges`."""
        self.wordings = list(numbers)
        self.held = self.table([np.ones(len(own), dtype=np.float32) for own in self.in_order]).sign()
        """For each text and passage, 1 if the one has the other."""

        spellings: dict[str, int] = {}
        found, ends = array("i"), [0]
        for wording in (*self.wordings, *(text.title for text in texts)):
            found.extend([spellings.setdefault(word, len(spellings)) for word in terms(wording, lang)])
            ends.append(len(found))
        self.lengths: Ints = np.diff(ends[: len(numbers) + 1])
        """How many words each passage has."""
        columns = {"": 0}  # so that a feed with no words still has a table
        self.column_of = {
            word: columns.setdefault(stem, len(columns))
            for word, stem in zip(spellings, stems(lang, spellings), strict=True)
        }
        """For each word as it is written, the column of its stem in the counts."""
        spelled, column_of = np.array(found, np.int64), np.array(list(self.column_of.values()), np.int32)
        is_content = np.array([word.lower() not in stop_words(lang) for word in spellings], dtype=bool)
        cells = is_content[spelled].astype(np.float32), column_of[spelled], ends
        counts = sparse.csr_array(cells, (len(ends) - 1, len(columns)), copy=True)
        counts.sum_duplicates()
        counts.eliminate_zeros()
        self.words, self.title_words = counts[: len(numbers)], counts[len(numbers) :]
        """The counts of each passage's, and each title's, stemmed content words."""

        idf = inverse_document_frequency(
            self.held @ self.words + self.title_words, _PRIOR_ARTICLES, _LEAST_DOCUMENT_FREQUENCY
        )
        is_unusual = np.zeros(len(spellings), dtype=bool)
        if lang == "en":
            # Six articles cannot show that "plane" and "killed" are everyday words. The training topics can.
            frequency, topics = np.zeros(len(columns)), sum(english_model().counted.values())
            frequency[column_of] = background.look_up(english_model().table, word_keys(lang, spellings), topics)[0]
            idf = (idf + (1 - frequency) * np.log(topics)) / 2
            is_unusual = frequency[column_of] < _EVERYDAY_FREQUENCY
        self.idf: Floats = (idf**_IDF_EXPONENT).astype(np.float32)
        votes = _votes_for_names(list(spellings), is_content, is_unusual, spelled, np.array(ends))
        self.is_name: NDArray[np.bool_] = np.bincount(column_of, votes, len(columns)) > 0

    def table(self, weights: Sequence[Floats]) -> sparse.csr_array:
        """For each text and passage, the sum of the weights that it has in `in_order`."""
        ends = np.cumsum([0, *map(len, self.in_order)])
        cells = np.concatenate([np.zeros(0, np.float32), *weights]), np.concatenate([ends[:0], *self.in_order]), ends
        table = sparse.csr_array(cells, (len(self.texts), len(self.wordings)))
        table.sum_duplicates()
        table.eliminate_zeros()
        return table


def _wordings(text: Text) -> list[str]:
    """Without its article's title, "The post ... appeared first on Harbor Wire" is the same everywhere."""
    passages = (" ".join(text.body[start:end].split()) for start, end in passage_ranges(text.body))
    return [own.replace(f" {text.title} ", " ") if text.title else own for own in passages]


def _votes_for_names(
    spellings: Sequence[str], is_content: NDArray[np.bool_], is_unusual: NDArray[np.bool_], spelled: Ints, ends: Ints
) -> Floats:
    """For each spelling, how far it shows its word to be a name: one that the feed mostly gives a capital.

    `spelled` is all the passages' words, and `ends` their bounds. Days and months tell no event from another.
    """
    is_capital = np.array([word[0].isupper() and word.lower() not in _CALENDAR for word in spellings], dtype=bool)
    is_small = np.array([word.islower() for word in spellings], dtype=bool) & is_content
    # A capital proves nothing at the start of a passage, or in one that is All in Title Case.
    small_words = np.diff(np.concatenate([[0], np.cumsum(is_small[spelled])])[ends])
    is_telling = np.repeat(small_words > 0, np.diff(ends))
    is_telling[ends[:-1][np.diff(ends) > 0]] = False
    uses = np.bincount(spelled[is_telling], minlength=len(spellings))
    # Where there is no proof either way, an unusual word is taken for a name.
    votes: Floats = np.where(is_capital, uses + 0.5 * is_unusual, -uses - 1.0)
    return votes
