"""Sorting loose articles into topics, by average-linkage clustering of their tf-idf vectors."""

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
from spacy_amrsum.text.dates import readings
from spacy_amrsum.text.scripts import READ_IN_UNITS, UNIT
from spacy_amrsum.text.sources import SourceLike
from spacy_amrsum.text.topic import stop_words

MAX_ARTICLES = 200_000
LIKENESS = 0.43
"""Two groups join while their articles are, on average, this share as alike as each is to its nearest few."""
_NEIGHBOURS = 7
_LOOSEST, _TIGHTEST = 0.12, 0.6
"""Bounds on that nearness: a lone article is near nothing, and reprints are too near to go by."""
_READ_CHARACTERS = 6000
_LEAD_WORDS = 60
_ALONE = 0.12
"""An article with no cosine above this belongs nowhere."""
_DATE_SHARE, _DAYS = 0.3, 45
_TERMS = 150
_PRIOR_ARTICLES = 100
"""A small feed counts as part of one this much larger, or its one story's words would seem common."""
_BLOCK_CELLS = 5_000_000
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
    dated = dict(
        sorted(((text, day) for text, a in zip(texts, listed, strict=True) if (day := _day_of(a))), reverse=True)
    )
    days = np.array([dated.get(text, np.nan) for text in distinct], dtype=np.float32)
    found = _average_linkage(_locally_scaled(_vectors(distinct, lang), days), days, likeness)
    labels = dict(zip(distinct, found.tolist(), strict=True))
    topics: dict[int, list[SourceLike]] = {}
    for index, (article, text) in enumerate(zip(listed, texts, strict=True)):
        topics.setdefault(labels.get(text, ~index), []).append(article)
    return [{"id": f"topic-{number}", "sources": sources} for number, sources in enumerate(topics.values(), 1)]


def _text_of(article: SourceLike, index: int) -> str:
    fields = article if isinstance(article, Mapping) else {"text": article}
    if not isinstance(fields.get("text"), str | Doc):
        raise AmrsumError(f"article {fields.get('id', index)!r} must be a string, a Doc, or a dict with 'text'")
    return normalize("NFC", f"{fields.get('title') or ''}\n{str(fields['text'])[:_READ_CHARACTERS]}".strip())


def _day_of(article: SourceLike) -> int | None:
    days = readings(article["date"]) if isinstance(article, Mapping) and article.get("date") else None
    return days[0].toordinal() if days and days[0] == days[1] else None


def _terms(text: str, lang: str) -> list[str]:
    if lang not in READ_IN_UNITS:
        return _WORD.findall(text.lower())
    units = [word.lower() for word in whole_words(lang, UNIT.findall(text)) if word[:1].isalpha()]
    return units if lang == "vi" else [a + b for a, b in pairwise(units)]


def _vectors(texts: Sequence[str], lang: str) -> sparse.csr_array:
    """Each text's weightiest terms, as a row of length one. Words of the title and lead count double."""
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
    vectors = sparse.csr_array((counts * is_content[words], columns[words], ends), (len(texts), len(of_stem) + 1))
    vectors.sum_duplicates()
    vectors.eliminate_zeros()
    holders = np.bincount(vectors.indices, minlength=vectors.shape[1])[vectors.indices]
    # A word that one article alone has cannot join it to another, but shows that it is about something else.
    rarity = np.log((len(texts) + _PRIOR_ARTICLES) / np.maximum(holders, 3))
    vectors.data = (vectors.data**0.7 * rarity**1.3).astype(np.float32)
    for row in np.split(vectors.data, vectors.indptr[1:-1]):
        row[np.argsort(-row, kind="stable")[_TERMS:]] = 0
        row /= max(float(np.linalg.norm(row)), 1e-9)
    vectors.eliminate_zeros()
    return vectors


def _locally_scaled(vectors: sparse.csr_array, days: Floats) -> sparse.csr_array:
    """One event's articles are much alike, and a broad subject's far less, so no one cosine suits both."""
    if vectors.shape[0] < 2:
        return vectors
    near = min(_NEIGHBOURS, vectors.shape[0] - 1)
    blocks = _products(vectors, days, np.arange(vectors.shape[0]))
    cosines = np.concatenate([np.partition(block, -near)[:, -near:].copy() for block in blocks])
    nearness = (cosines.sum(1) / _NEIGHBOURS).clip(_LOOSEST, _TIGHTEST)
    return sparse.diags_array((cosines.max(1) > _ALONE) / np.sqrt(nearness)).tocsr() @ vectors


def _average_linkage(vectors: sparse.csr_array, days: Floats, likeness: float) -> Ints:
    """Each row's group. Every round joins all pairs of groups that are each other's nearest.

    The mean likeness of two groups is the dot product of their mean vectors, so no table of pairs is kept.
    """
    count = vectors.shape[0]
    labels = rows = np.arange(count)
    nearest, best = np.zeros(count, dtype=np.int64), np.zeros(count)
    stale = rows
    while len(stale):
        sizes = np.bincount(labels, minlength=count)
        means = sparse.csr_array((1 / sizes[labels], (labels, rows)), (count, count), dtype=np.float32) @ vectors
        known = np.bincount(labels, ~np.isnan(days), count)
        mean_days = (np.bincount(labels, np.nan_to_num(days), count) / np.where(known, known, np.nan)).astype(
            np.float32
        )
        places, values = zip(
            *((block.argmax(1), block.max(1)) for block in _products(means, mean_days, stale)), strict=True
        )
        nearest[stale], best[stale] = np.concatenate(places), np.concatenate(values)
        live = (sizes > 0) & (best > likeness)
        first = np.flatnonzero(live & (nearest[nearest] == rows) & (rows < nearest))
        if not len(first) and live.any():  # ties and rounding can leave a ring with no such pair
            first = np.array([np.where(live, best, 0).argmax()])
        moved = rows.copy()
        moved[nearest[first]] = first
        changed = np.isin(rows, [*first, *nearest[first]])
        labels = moved[labels]
        stale = np.flatnonzero(live & (moved == rows) & (changed | changed[nearest]))
    return labels


def _products(rows: sparse.csr_array, days: Floats, wanted: Ints) -> Iterator[Floats]:
    """The wanted rows' dot products with all other rows, a block at a time. Far dates lower them."""
    columns = rows.T.tocsr()
    for block in np.array_split(wanted, 1 + len(wanted) * rows.shape[0] // _BLOCK_CELLS):
        products = (rows[block] @ columns).toarray()
        if not np.isnan(days).all():
            products *= np.fmin(1 - _DATE_SHARE + _DATE_SHARE / (1 + np.abs(days[block, None] - days) / _DAYS), 1)
        products[np.arange(len(block)), block] = -1
        yield products
