"""Sums over many small groups of rows, in one sparse product. A numpy call for each group would take far longer."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from spacy_amrsum.salience.embeddings import vectors_of_keys
from spacy_amrsum.salience.phrases import Floats, Ints


def group_sums(rows: Floats, members: Ints, sizes: Ints) -> Floats:
    """A sum for each group. `members` has one group's row numbers after another's.

    >>> group_sums(np.array([1.0, 2.0, 4.0]), np.array([0, 2, 1]), np.array([2, 0, 1]))
    array([5., 0., 2.])
    """
    bounds = np.concatenate([[0], sizes.cumsum()])
    membership = sparse.csr_array((np.ones(len(members), rows.dtype), members, bounds), (len(sizes), len(rows)))
    sums: Floats = membership @ rows
    return sums


def pooled_vectors(keys: Ints, groups: Sequence[Sequence[int]]) -> Floats:
    """For each group of places in `keys`, the sum of those stems' vectors, divided by the root of their count."""
    sizes = np.array([len(group) for group in groups], dtype=np.int64)
    distinct, members = np.unique(keys[np.fromiter(chain.from_iterable(groups), np.int64)], return_inverse=True)
    sums = group_sums(vectors_of_keys(distinct), members, sizes)
    pooled: Floats = sums / np.sqrt(sizes.clip(min=1)).astype(np.float32)[:, None]
    return pooled
