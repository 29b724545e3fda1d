"""Counts from the training topics: how common a phrase is, and how readily summaries take it.

One topic cannot show that "said" is in every story, or that summaries keep "killed" and leave out "Tuesday". A table
of counts can. It is indexed by a phrase's hash, so it has a fixed size and holds no text. Phrases may share a row.

>>> table, killed_and_tuesday = empty_table(), np.array([3, 5])
>>> add(table, killed_and_tuesday, source_shares=np.array([1, 1]), reference_shares=np.array([1, 0]), weight=1)
>>> frequency, log_odds = look_up(table, killed_and_tuesday, total_weight=1)
>>> log_odds.round(1).tolist()
[-0.3, -1.5]
"""

import numpy as np

from spacy_amrsum.salience.phrases import FIRST_PAIR_KEY, Floats, Ints, Phrases

# All by judgment. Trained weights depend on them.
_ROWS = 2**19
_COLUMNS = ("topics", "source_shares", "reference_shares")
_WORD_ROWS = _ROWS // 4
"""Single words have rows of their own: their large counts would drown those of the many rare pairs."""
_PAIR_ROWS = _ROWS - _WORD_ROWS - 5
"""Five are left over so that the number is odd, and a pair's row depends on both of its words."""
_PRIOR_IN_REFERENCES, _PRIOR_IN_SOURCES = 0.4, 0.8
"""Added to the counts, so that a phrase seen once or never gets moderate odds."""
_STOP_WORD_FREQUENCY, _CONTENT_WORD_FREQUENCY = 0.95, 0.3


def rows_of(keys: Ints) -> Ints:
    # A word's key is always odd, so its last bit is dropped.
    return np.where(keys < FIRST_PAIR_KEY, keys // 2 % _WORD_ROWS, _WORD_ROWS + keys % _PAIR_ROWS)


def empty_table(rows: int = _ROWS) -> Floats:
    return np.zeros((rows, len(_COLUMNS)), dtype=np.float32)


def add(table: Floats, keys: Ints, source_shares: Floats, reference_shares: Floats, weight: float) -> None:
    """Count one topic's phrases. A negative weight takes the topic out again."""
    columns = np.stack([np.ones(len(keys)), source_shares, reference_shares], 1)
    np.add.at(table, rows_of(keys), (weight * columns).astype(np.float32))


def look_up(table: Floats, keys: Ints, total_weight: float) -> tuple[Floats, Floats]:
    """Each phrase's frequency from 0 to 1, and the log odds that summaries take it.

    `total_weight` is that of all the topics in the table.
    """
    topics, in_sources, in_references = table.take(rows_of(keys), 0).astype(np.float64).clip(min=0).T
    frequency = np.log1p(topics.clip(max=total_weight)) / np.log(2.0 + total_weight)
    return frequency, np.log((in_references + _PRIOR_IN_REFERENCES) / (in_sources + _PRIOR_IN_SOURCES))


def from_stop_words(phrases: Phrases) -> tuple[Floats, Floats]:
    """What `look_up` gives, as far as it can be had without a table."""
    of_words = np.where(phrases.is_stop, _STOP_WORD_FREQUENCY, _CONTENT_WORD_FREQUENCY)
    is_pair = np.arange(len(phrases)) >= phrases.singles
    return of_words[phrases.first_parts] * np.where(is_pair, of_words[phrases.last_parts], 1.0), np.zeros(len(phrases))
