"""Hashed counts from the training topics: how common a phrase is, and how readily summaries take it."""

from typing import NamedTuple

import numpy as np

from spacy_amrsum.planning.phrases import Floats, Ints

ROWS = 2**19


class Counts(NamedTuple):
    """One topic's part of the table."""

    keys: Ints
    source_shares: Floats
    reference_shares: Floats
    weight: float

    def columns(self) -> Floats:
        return self.weight * np.stack([np.ones(len(self.keys)), self.source_shares, self.reference_shares], 1)


def _rows(keys: Ints) -> Ints:
    # Single words have rows of their own: they would drown the many rare pairs.
    return np.where(keys < 2**31, keys // 2 % (ROWS // 4), ROWS // 4 + keys % (3 * ROWS // 4 - 5))


def empty_table() -> Floats:
    return np.zeros((ROWS, 3), dtype=np.float32)


def add(table: Floats, counts: Counts) -> None:
    np.add.at(table, _rows(counts.keys), counts.columns())


def look_up(table: Floats, keys: Ints, own: Counts | None = None) -> tuple[Floats, Floats]:
    """Each phrase's frequency from 0 to 1, and the log odds that summaries take it.

    A training topic passes its `own` counts, which are left out so that it looks like a new one.
    """
    found = table[_rows(keys)].astype(np.float64)
    if own is not None:
        found = (found - own.columns()).clip(min=0)
    topics, in_sources, in_references = found.T
    frequency = np.log1p(topics) / np.log(2.0 + float(table[: ROWS // 4, 0].max()))
    return frequency, np.log((in_references + 1.5) / (in_sources + 3.0))
