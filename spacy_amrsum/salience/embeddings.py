"""Word vectors: a table in which words of like meaning, such as "twister" and "tornado", lie close together.

The table is keyed by the hashes of English stems, as phrases are, and `training/fit_vectors.py` makes it.
"""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import numpy as np
from safetensors.numpy import load

from spacy_amrsum.salience.phrases import Floats, Ints, word_keys

WIDTH = 96
SCALE = 127 / 0.45
"""Vectors are stored in 8 bits. Hardly any part of a unit vector this wide is above 0.45."""


@cache
def _table() -> tuple[Ints, Floats]:
    arrays = load((files("spacy_amrsum") / "weights/vectors/words.safetensors").read_bytes())
    return arrays["keys"].astype(np.int64), arrays["vectors"]


def vectors_of_keys(keys: Ints) -> Floats:
    """A unit vector for each stem's key, or zeros for one that the table lacks."""
    known, vectors = _table()
    rows = np.minimum(known.searchsorted(keys), len(known) - 1)
    found: Floats = vectors.take(rows, 0).astype(np.float32)
    found *= ((known[rows] == keys) / np.float32(SCALE))[:, None]
    return found


def word_vectors(words: Iterable[str]) -> Floats:
    return vectors_of_keys(word_keys("en", words))
