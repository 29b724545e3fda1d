"""Sorts loose articles into topics.

Each article becomes a tf-idf vector. Every article starts as a group of its own, and the most similar groups are
joined until none are similar enough: average-linkage clustering. Similarity is the cosine, with two corrections. It
is lower between articles whose dates are far apart, and it is measured against how similar each article is to its
nearest neighbours, because reports of one event are much more alike than articles on one broad subject.

>>> feed = ["The levee broke in Dunmere.", "Voltane recalled its scooters.", "Dunmere's levee broke on Monday."]
>>> [topic["sources"] for topic in group(feed)]
[['The levee broke in Dunmere.', "Dunmere's levee broke on Monday."], ['Voltane recalled its scooters.']]
"""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any
from unicodedata import normalize

import numpy as np
from scipy import sparse
from spacy.tokens import Doc

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.salience.phrases import Floats, Ints, stems, whole_words
from spacy_amrsum.salience.tfidf import inverse_document_frequency, tf_idf
from spacy_amrsum.text.dates import readings
from spacy_amrsum.text.scripts import READ_IN_UNITS, UNIT
from spacy_amrsum.text.sources import SourceLike
from spacy_amrsum.text.topic import stop_words

# Limits on time and memory, by judgment.
MAX_ARTICLES = 200_000
_READ_CHARACTERS = 6000
_TERMS_PER_ARTICLE = 150
_BLOCK_CELLS = 5_000_000
"""How many similarities are in memory at once."""

# The rest were chosen on development data.
LIKENESS = 0.43
"""Two groups join while their articles' mean similarity is above this share of that to their nearest neighbours."""
_NEIGHBOURS = 7
_NEIGHBOUR_COSINE_RANGE = (0.12, 0.6)
"""Bounds on the mean cosine with those neighbours: a lone article is near nothing, and reprints are too near."""
_LEAST_COSINE = 0.12
"""An article with no cosine above this stays alone."""
_DATE_PENALTY, _HALF_PENALTY_DAYS = 0.3, 45
"""The largest share of a similarity that a gap between dates takes away, and the gap that takes half as much."""
_LEAD_WORDS = 60
_TF_EXPONENT, _IDF_EXPONENT = 0.7, 1.3
_PRIOR_ARTICLES = 100
"""A small feed counts as part of one this much larger, or its one story's words would seem common."""
_LEAST_DOCUMENT_FREQUENCY = 3
"""A word that one article alone has cannot join it to another. It only sets it apart, so its weight is capped."""

_WORD = re.compile(r"[^\W\d_]{2,}")


def group(articles: Iterable[SourceLike], *, lang: str = "en", likeness: float | None = None) -> list[dict[str, Any]]:
    """Topics as `{"id", "sources"}`, in the order of their first articles. Each article is in one, unchanged.

    A higher `likeness`, from 0 to 1, gives narrower topics.
    """
    listed = [articles] if isinstance(articles, str | Doc | Mapping) else list(articles)
    if len(listed) > MAX_ARTICLES:
        raise AmrsumError(f"the feed has {len(listed):,} articles, and MAX_ARTICLES is {MAX_ARTICLES:,}")
    likeness = LIKENESS if likeness is None else likeness
    if not 0 < likeness <= 1:
        raise AmrsumError(f"likeness must be above 0 and at most 1, not {likeness!r}")
    texts = [_text_of(article, index) for index, article in enumerate(listed)]
    # Sorted, so that the feed's order cannot break a tie. Copies of an article count once.
    distinct = sorted(set(texts) - {""})
    # If copies differ in their dates, the earliest comes last and so is kept.
    dates = ((text, day) for text, article in zip(texts, listed, strict=True) if (day := _day_of(article)))
    dated = dict(sorted(dates, reverse=True))
    days = np.array([dated.get(text, np.nan) for text in distinct], dtype=np.float32)
    found = _average_linkage(_locally_scaled(_vectors(distinct, lang), days), days, likeness)
    labels = dict(zip(distinct, found.tolist(), strict=True))
    topics: dict[int, list[SourceLike]] = {}
    for index, (article, text) in enumerate(zip(listed, texts, strict=True)):
        # An empty article has no label, and gets a negative one of its own.
        topics.setdefault(labels.get(text, -1 - index), []).append(article)
    return [{"id": f"topic-{number}", "sources": sources} for number, sources in enumerate(topics.values(), 1)]


def _text_of(article: SourceLike, index: int) -> str:
    fields = article if isinstance(article, Mapping) else {"text": article}
    if not isinstance(fields.get("text"), str | Doc):
        raise AmrsumError(f"article {fields.get('id', index)!r} must be a string, a Doc, or a dict with 'text'")
    return normalize("NFC", f"{fields.get('title') or ''}\n{str(fields['text'])[:_READ_CHARACTERS]}".strip())


def _day_of(article: SourceLike) -> int | None:
    """None if the article has no date, or one that can be read in two ways."""
    days = readings(article["date"]) if isinstance(article, Mapping) and article.get("date") else None
    return days[0].toordinal() if days and days[0] == days[1] else None


def _terms(text: str, lang: str) -> list[str]:
    """Words, or pairs of characters in a language that is written without spaces."""
    if lang not in READ_IN_UNITS:
        return _WORD.findall(text.lower())
    units = [word.lower() for word in whole_words(lang, UNIT.findall(text)) if word[:1].isalpha()]
    return units if lang == "vi" else [a + b for a, b in pairwise(units)]


def _vectors(texts: Sequence[str], lang: str) -> sparse.csr_array:
    """Each text's tf-idf vector, of its stemmed content words. Words of the title and lead count double."""
    numbers: dict[str, int] = {}
    words, counts, ends = array("i"), array("f"), [0]
    for text in texts:
        terms = _terms(text, lang)
        own = Counter(terms + terms[:_LEAD_WORDS])
        words.extend([numbers.setdefault(term, len(numbers)) for term in own])
        counts.extend(own.values())
        ends.append(len(words))
    is_content = np.array([word not in stop_words(lang) for word in numbers], dtype=np.float32)
    of_stem: dict[str, int] = {}
    columns = np.array([of_stem.setdefault(stem, len(of_stem)) for stem in stems(lang, numbers)], dtype=np.int32)
    table = sparse.csr_array((counts * is_content[words], columns[words], ends), (len(texts), len(of_stem) + 1))
    table.sum_duplicates()  # words with one stem
    table.eliminate_zeros()  # stop words
    idf = inverse_document_frequency(table, _PRIOR_ARTICLES, _LEAST_DOCUMENT_FREQUENCY)
    return tf_idf(table.power(_TF_EXPONENT), (idf**_IDF_EXPONENT).astype(np.float32), _TERMS_PER_ARTICLE)


def _locally_scaled(vectors: sparse.csr_array, days: Floats) -> sparse.csr_array:
    """The vectors, scaled so that their dot products are relative to their cosines with their nearest neighbours."""
    if vectors.shape[0] < 2:
        return vectors
    near = min(_NEIGHBOURS, vectors.shape[0] - 1)
    blocks = _products(vectors, days, np.arange(vectors.shape[0]))
    cosines = np.concatenate([np.partition(block, -near)[:, -near:].copy() for block in blocks])
    neighbour_cosine = (cosines.sum(1) / _NEIGHBOURS).clip(*_NEIGHBOUR_COSINE_RANGE)
    return sparse.diags_array((cosines.max(1) > _LEAST_COSINE) / np.sqrt(neighbour_cosine)).tocsr() @ vectors


def _average_linkage(vectors: sparse.csr_array, days: Floats, likeness: float) -> Ints:
    """Each row's group. Every round joins all pairs of groups that are each other's nearest.

    The mean similarity of two groups is the dot product of their mean vectors, so no table of pairs is kept.
    """
    count = vectors.shape[0]
    # A group is numbered by one of its rows.
    labels = groups = np.arange(count)
    nearest, similarity = np.zeros(count, dtype=np.int64), np.zeros(count)
    outdated = groups  # those whose nearest group has to be found again
    while len(outdated):
        sizes = np.bincount(labels, minlength=count)
        averaging = sparse.csr_array((1 / sizes[labels], (labels, np.arange(count))), (count, count), dtype=np.float32)
        dated = np.bincount(labels, ~np.isnan(days), count)
        mean_days = np.bincount(labels, np.nan_to_num(days), count) / np.where(dated, dated, np.nan)
        blocks = _products(averaging @ vectors, mean_days.astype(np.float32), outdated)
        places, values = zip(*((block.argmax(1), block.max(1)) for block in blocks), strict=True)
        nearest[outdated], similarity[outdated] = np.concatenate(places), np.concatenate(values)

        can_join = (sizes > 0) & (similarity > likeness)
        absorbing = np.flatnonzero(can_join & (nearest[nearest] == groups) & (groups < nearest))
        if not len(absorbing) and can_join.any():  # ties and rounding can leave a ring with no mutual pair
            absorbing = np.array([np.where(can_join, similarity, 0).argmax()])
        renumbered = groups.copy()
        renumbered[nearest[absorbing]] = absorbing
        labels = renumbered[labels]
        changed = np.isin(groups, [*absorbing, *nearest[absorbing]])
        outdated = np.flatnonzero(can_join & (renumbered == groups) & (changed | changed[nearest]))
    return labels


def _products(rows: sparse.csr_array, days: Floats, wanted: Ints) -> Iterator[Floats]:
    """The wanted rows' dot products with all other rows, a block at a time. Far dates lower them."""
    columns = rows.T.tocsr()
    for block in np.array_split(wanted, 1 + len(wanted) * rows.shape[0] // _BLOCK_CELLS):
        products = (rows[block] @ columns).toarray()
        if not np.isnan(days).all():
            gaps = np.abs(days[block, None] - days)
            # Where a date is missing the factor is NaN, for which fmin gives 1.
            products *= np.fmin(1 - _DATE_PENALTY + _DATE_PENALTY / (1 + gaps / _HALF_PENALTY_DAYS), 1)
        products[np.arange(len(block)), block] = -1  # no row is its own neighbour
        yield products
