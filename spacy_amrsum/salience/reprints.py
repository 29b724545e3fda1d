"""Finds sources that are reprints of each other, so that a wire story in five papers counts once.

Two sources are reprints if they share most of their word pairs. Counting the shared pairs of every two sources would
be slow, so each source gets a count sketch: a short vector to which each pair adds +1 or -1, in a cell that its hash
picks. Unrelated pairs cancel out, and the dot product of two sketches estimates how many pairs the sources share.
"""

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


def source_weights(phrases: Phrases, sentence_sources: Ints) -> Floats:
    """A weight of 1 for each source, shared out among reprints. An empty source has 0."""
    is_filled = np.bincount(sentence_sources, minlength=len(phrases.topic.sources)) > 0
    weights: Floats = is_filled / reprints(phrases, sentence_sources).sum(1)
    return weights


def reprints(phrases: Phrases, sentence_sources: Ints) -> NDArray[np.bool_]:
    """For every two sources, whether one is a reprint of the other. Each is one of itself."""
    count = len(phrases.topic.sources)
    sentences, found = phrases.in_sentences
    is_pair = found >= phrases.singles
    sources, pairs = np.divmod(
        distinct(sentence_sources[sentences[is_pair]] * len(phrases) + found[is_pair]), len(phrases)
    )
    return near_copies(sources, phrases.keys[pairs], count)


def near_copies(sources: Ints, pair_keys: Ints, count: int) -> NDArray[np.bool_]:
    """`reprints` of `count` sources, from the key of each distinct pair in each, and the source that has it."""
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
