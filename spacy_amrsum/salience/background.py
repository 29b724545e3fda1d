"""Hashed counts from the training topics: how common a phrase is, and how readily summaries take it."""

import numpy as np

from spacy_amrsum.salience.phrases import Floats, Ints, Phrases

ROWS = 2**19


def rows_of(keys: Ints) -> Ints:
    # Single words have rows of their own: they would drown the many rare pairs.
    return np.where(keys < 2**31, keys // 2 % (ROWS // 4), ROWS // 4 + keys % (3 * ROWS // 4 - 5))


def empty_table() -> Floats:
    return np.zeros((ROWS, 3), dtype=np.float32)


def add(table: Floats, keys: Ints, source_shares: Floats, reference_shares: Floats, weight: float) -> None:
    columns = np.stack([np.ones(len(keys)), source_shares, reference_shares], 1)
    np.add.at(table, rows_of(keys), (weight * columns).astype(np.float32))


def look_up(table: Floats, keys: Ints, total: float) -> tuple[Floats, Floats]:
    """Each phrase's frequency from 0 to 1, and the log odds that summaries take it.

    `total` is the weight of all the topics in the table.
    """
    topics, in_sources, in_references = table[rows_of(keys)].astype(np.float64).clip(min=0).T
    frequency = np.log1p(topics.clip(max=total)) / np.log(2.0 + total)
    return frequency, np.log((in_references + 0.4) / (in_sources + 0.8))


def from_stop_words(phrases: Phrases) -> tuple[Floats, Floats]:
    """What `look_up` gives, as far as it can be had without a table."""
    common = np.where(phrases.is_stop, 0.95, 0.3)
    is_pair = np.arange(len(phrases)) >= phrases.singles
    return common[phrases.first_parts] * np.where(is_pair, common[phrases.last_parts], 1.0), np.zeros(len(phrases))
