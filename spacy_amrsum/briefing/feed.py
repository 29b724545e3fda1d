"""A feed with its boilerplate found, and what its articles are compared by."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from tqdm import tqdm

from spacy_amrsum.briefing.articles import Article
from spacy_amrsum.briefing.boilerplate import find_boilerplate
from spacy_amrsum.briefing.likeness import Profiles
from spacy_amrsum.briefing.passages import Passages, Text
from spacy_amrsum.facts.stories import places
from spacy_amrsum.salience.encoder import encode
from spacy_amrsum.salience.phrases import Floats, Ints
from spacy_amrsum.salience.tfidf import tf_idf
from spacy_amrsum.text.rough_split import passage_ranges

_READ_WORDS = 200
"""An article tells its event first, and goes on to its subject. Most of those that set the weights end here."""
_ENCODED_WORDS = 30
"""Twice as many take twice as long, and group the training articles no better."""
_TERMS_PER_ARTICLE = 150
"""A limit on time and memory, by judgment."""

# Chosen on development data.
_LEAD_WORDS = 60
_TF_EXPONENT = 0.7

_TOKEN = re.compile(r"\w+|\S")


class Feed:
    """Its tables have a row for each distinct text, so copies of an article count once."""

    def __init__(self, articles: Sequence[Article], lang: str, progress: bool = False) -> None:
        self.articles, self.lang, self._progress = articles, lang, progress
        texts = [Text(article.title, article.text) for article in articles]
        # Sorted, so that the feed's order cannot break a tie.
        rows = {text: row for row, text in enumerate(sorted(set(texts)))}
        self.rows: Ints = np.array([rows[text] for text in texts], dtype=np.int64)
        """Each article's row."""
        self.passages = Passages(list(rows), lang)
        self._is_boilerplate = find_boilerplate(self.passages, np.bincount(self.rows))

    def boilerplate_of(self, row: int) -> NDArray[np.bool_]:
        """For each of the text's `passage_ranges`, whether it is boilerplate."""
        return self._is_boilerplate[self.passages.in_order[row]]

    def prose(self, row: int) -> str:
        """The text without its boilerplate, for comparing. It may lack the end of a sentence."""
        body = self.passages.texts[row].body
        ranges = zip(passage_ranges(body), self.boilerplate_of(row).tolist(), strict=True)
        return "".join(body[start:end] for (start, end), is_boilerplate in ranges if not is_boilerplate)

    @cached_property
    def openings(self) -> list[str]:
        """Each text's title and lead. That of one with nothing but boilerplate is empty."""
        texts = (f"{own.title}{'.' * bool(own.title)} {self.prose(n)}" for n, own in enumerate(self.passages.texts))
        return [" ".join(text.split(None, _LEAD_WORDS)[:_LEAD_WORDS]) for text in texts]

    @cached_property
    def profiles(self) -> Profiles:
        passages, counts = self.passages, self._counts()
        words = tf_idf(counts, passages.idf, _TERMS_PER_ARTICLE)
        names = _only(words, passages.is_name)
        days = np.full(len(passages.texts), np.nan, dtype=np.float32)
        # Of copies with different dates, the earliest is kept.
        np.fmin.at(days, self.rows, [own.when.day.toordinal() if own.when else np.nan for own in self.articles])
        return Profiles(
            words=words,
            has_words=_only(words, ~passages.is_name).sign(),
            names=tf_idf(names, np.ones_like(passages.idf)),
            has_names=_only(counts, passages.is_name).sign(),
            places=self._places(),
            is_named=(names.sum(1) > 0).astype(np.float32),
            meanings=self._meanings() if self.lang == "en" else None,
            days=days,
        )

    def _counts(self) -> sparse.csr_array:
        """The words of the title and the lead count double."""
        passages, weights = self.passages, []
        for own in passages.in_order:
            is_prose = ~self._is_boilerplate[own]
            lengths = passages.lengths[own] * is_prose
            before = np.cumsum(lengths) - lengths
            weights.append((is_prose * (before < _READ_WORDS) * (1 + (before < _LEAD_WORDS))).astype(np.float32))
        return (passages.table(weights) @ passages.words + 2 * passages.title_words).power(_TF_EXPONENT)

    def _places(self) -> sparse.csr_array:
        passages = self.passages
        table = sparse.lil_array((len(passages.texts), len(passages.idf)), dtype=np.float32)
        for row, opening in enumerate(self.openings if self.lang == "en" else ()):
            words = _TOKEN.findall(opening)
            named = (word for first in places(words) for word in takewhile(lambda own: own[0].isupper(), words[first:]))
            if columns := sorted({own for word in named if passages.is_name[own := passages.column_of.get(word, 0)]}):
                table[row, columns] = passages.idf[columns] / passages.idf[columns].sum()
        return table.tocsr()

    def _meanings(self) -> Floats:
        openings = tqdm(self.openings, "Reading", unit=" articles", delay=1, mininterval=1, disable=not self._progress)
        starts = (" ".join(opening.split()[:_ENCODED_WORDS]) for opening in openings)
        # Empty texts are not alike.
        return np.concatenate([encode([]), *(encode([start]) * bool(start) for start in starts)])


def _only(table: sparse.csr_array, is_kept: NDArray[np.bool_]) -> sparse.csr_array:
    """The table with its other columns cleared."""
    kept = table.copy()
    kept.data *= is_kept[kept.indices]
    kept.eliminate_zeros()
    return kept
