"""How likely two articles, or two groups of them, are to tell of one event: their *likeness*, from 0 to about 1.

It is a weighted sum of three cosines: of their words' tf-idf vectors, of their names', and of the sentence encoder's
vectors for their openings. Those are as high for two air crashes as for two reports of one. So the likeness is then
lowered for each sign of two events: far dates, other places, no name in common, or nothing else in common.

A group's profile is the mean of its articles'. The dot product of two means is the mean over all their pairs of
articles, so no table of pairs is kept.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from spacy_amrsum.salience.phrases import Floats, Ints


class Weights(NamedTuple):
    words: float
    names: float
    meanings: float


# `benchmarks/briefing.py fit` prints these. The weights are those of a logistic regression on pairs of training
# articles, scaled so that `LIKENESS` is the cut with the best F1 there, of those with a precision of 0.8.
WEIGHTS = Weights(0.93, 0.05, 0.19)
WEIGHTS_WITHOUT_ENCODER = Weights(1.09, 0.04, 0.0)
LIKENESS = 0.43
"""The default cut. It is that of release 0.2.0, so that a user's own is still broader or narrower as it was."""

# All by judgment: the training sets' topics often hold several events, and so cannot show what parts them.
_DATE_PENALTY, _HALF_PENALTY_DAYS = 0.3, 21
"""The largest share of a likeness that a gap between dates takes away, and the gap that takes half as much."""
_EVENT_PENALTY = 0.6
"""The share that each of the other signs takes away: enough to part two reports that differ only in names."""
_ONE_NAME = 0.02
"""About the cosine of names that one name in common gives to two articles that have many."""
_BLOCK_CELLS = 2_000_000
"""How many likenesses are in memory at once."""


class Profiles(NamedTuple):
    """A row for each article or group. The tables have a column for each word."""

    words: sparse.csr_array
    has_words: sparse.csr_array
    """1 for each word that is no name."""
    names: sparse.csr_array
    has_names: sparse.csr_array
    places: sparse.csr_array
    """Where its opening sets it, as shares that add up to 1, or to 0 if it names no place."""
    is_named: Floats
    meanings: Floats | None
    """None if the encoder does not know the language."""
    days: Floats
    """NaN if there is no date."""

    def of_groups(self, labels: Ints) -> "Profiles":
        """A row for each label, from 0 to the highest."""
        shares = (1 / np.bincount(labels)[labels]).astype(np.float32)
        mean = sparse.csr_array((shares, (labels, np.arange(len(labels)))))
        dated = np.bincount(labels, ~np.isnan(self.days))
        days = np.bincount(labels, np.nan_to_num(self.days)) / np.where(dated, dated, np.nan)
        return Profiles._make([*(None if own is None else mean @ own for own in self[:-1]), days.astype(np.float32)])


class Signals(NamedTuple):
    """For some rows, a column for every row."""

    rows: Ints
    words: Floats
    names: Floats
    meanings: Floats
    factors: Floats
    """What is left of the likeness after the signs of two events."""

    def likeness(self, weights: Weights) -> Floats:
        total = weights.words * self.words + weights.names * self.names + weights.meanings * self.meanings
        likeness: Floats = total * self.factors
        return likeness


def signals(profiles: Profiles, wanted: Ints) -> Iterator[Signals]:
    """The wanted rows against all rows, a block at a time."""
    columns = Profiles._make(own.T.tocsr() if isinstance(own, sparse.csr_array) else own for own in profiles)
    is_placed = profiles.places.sum(1)
    for rows in np.array_split(wanted, 1 + len(wanted) * len(profiles.days) // _BLOCK_CELLS):
        words, names = _dots(profiles.words[rows], columns.words), _dots(profiles.names[rows], columns.names)
        have_names = np.outer(profiles.is_named[rows], profiles.is_named)
        share_names = (names / _ONE_NAME).clip(max=1)
        # Each opening names a place that the other article never does.
        are_elsewhere = is_placed[rows, None] - _dots(profiles.places[rows], columns.has_names)
        are_elsewhere *= is_placed - _dots(profiles.has_names[rows], columns.places)
        # "Port Ansel" alone, or "strike" alone, makes two headlines' cosine high.
        share_one_thing = (2 - share_names - _dots(profiles.has_words[rows], columns.has_words)).clip(0, 1)
        factors = 1 - _EVENT_PENALTY * are_elsewhere
        factors *= 1 - _EVENT_PENALTY * np.maximum(have_names * (1 - share_names), share_one_thing)
        if not np.isnan(profiles.days).all():
            gaps = np.abs(profiles.days[rows, None] - profiles.days)
            # Where a date is missing the factor is NaN, for which fmin gives 1.
            factors *= np.fmin(1 - _DATE_PENALTY + _DATE_PENALTY / (1 + gaps / _HALF_PENALTY_DAYS), 1)
        # The words speak for the names of an article that has none.
        names += (1 - have_names).clip(min=0) * words
        meanings = np.zeros_like(words) if profiles.meanings is None else profiles.meanings[rows] @ profiles.meanings.T
        # The square roots fit the training pairs better: the first few words in common tell the most.
        yield Signals(rows, np.sqrt(words), np.sqrt(names), meanings, factors)


def _dots(rows: sparse.csr_array, columns: sparse.csr_array) -> Floats:
    dots: Floats = (rows @ columns).toarray()
    return dots
