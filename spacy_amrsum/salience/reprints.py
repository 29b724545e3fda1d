"""Finds sources that are reprints of each other, so that a wire story in five papers counts once.

Two sources are reprints if they share most of their word pairs. Counting the shared pairs of every two sources would
be slow, so each source gets a count sketch: a short vector to which each pair adds +1 or -1, in a cell that its hash
picks. Unrelated pairs cancel out, and the dot product of two sketches estimates how many pairs the sources share.
"""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from spacy_amrsum.salience.phrases import Floats, Ints, Phrases, distinct

# All by judgment.
_SKETCH_CELLS = 2048
_HASH_PRIME = 1_000_003
"""A pair's key ends in its second word's. The remainder by a prime depends on both words."""
_REPRINT_OVERLAP = 0.7
"""The share of the shorter source's pairs that the other must have."""
_LONGEST_ORIGINAL = 3
"""Beyond this ratio of lengths more overlap is needed, so that a long article is no reprint of a line in it."""
_SOURCES_AT_ONCE = 256
"""Are compared with all the rest. Tables of every two of 5,000 sources would take half a gigabyte."""


class Reprints(NamedTuple):
    """One value for each source."""

    weights: Floats
    """A weight of 1, shared out among reprints. An empty source has 0."""
    originals: list[int]
    """The first source that it is a reprint of, or itself."""


_FOUND: WeakKeyDictionary[Phrases, Reprints] = WeakKeyDictionary()
"""Weighing the phrases and counting a fact's sources both ask."""


def reprints(phrases: Phrases) -> Reprints:
    if phrases not in _FOUND:
        count, (sentences, found) = len(phrases.topic.sources), phrases.in_sentences
        sentence_sources = np.array([sentence.source for sentence in phrases.topic.sentences], dtype=np.int64)
        is_pair = found >= phrases.singles
        sources, pairs = np.divmod(
            distinct(sentence_sources[sentences[is_pair]] * len(phrases) + found[is_pair]), len(phrases)
        )
        is_reprint = near_copies(sources, phrases.keys[pairs], count)
        is_filled = np.bincount(sentence_sources, minlength=count) > 0
        _FOUND[phrases] = Reprints(is_filled / is_reprint.sum(1), is_reprint.argmax(1).tolist() if count else [])
    return _FOUND[phrases]


def near_copies(sources: Ints, pair_keys: Ints, count: int) -> NDArray[np.bool_]:
    """For every two of `count` sources, whether one is a reprint of the other. Each is one of itself.

    It takes the key of each distinct word pair in each source, and the source that has it.
    """
    sketches = _sketches(sources, pair_keys, count)
    sizes = np.bincount(sources, minlength=count).astype(np.float32)
    is_reprint = np.empty((count, count), dtype=bool)
    for start in range(0, count, _SOURCES_AT_ONCE):
        rows = slice(start, start + _SOURCES_AT_ONCE)
        larger, smaller = np.maximum.outer(sizes[rows], sizes), np.minimum.outer(sizes[rows], sizes)
        needed = _REPRINT_OVERLAP * np.maximum(smaller, larger / _LONGEST_ORIGINAL)
        is_reprint[rows] = sketches[rows] @ sketches.T > needed
    np.fill_diagonal(is_reprint, True)
    return is_reprint


def _sketches(sources: Ints, pair_keys: Ints, count: int) -> Floats:
    rest, cells = np.divmod((pair_keys % _HASH_PRIME).astype(np.int32), _SKETCH_CELLS)
    sketches = np.zeros(count * _SKETCH_CELLS, dtype=np.float32)
    np.add.at(sketches, sources * _SKETCH_CELLS + cells, np.where(rest % 2, np.float32(-1), np.float32(1)))
    return sketches.reshape(count, _SKETCH_CELLS)
