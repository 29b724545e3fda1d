"""Spanning trees for a whole batch at once."""

import numpy as np
from numpy.typing import NDArray

BARRED = -1e9


def grow_trees(scores: NDArray[np.float32], roots: NDArray[np.int64], members: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Each member's parent in a tree grown from the root by Prim's algorithm.

    `scores[b, parent, child]` is the worth of a link. With symmetric scores the tree is the best one.
    Roots and non-members are their own parents.
    """
    batch, size = members.shape
    # The batch's rows are laid end to end, since numpy is quickest with a single index.
    firsts, links = np.arange(batch) * size, scores.reshape(batch * size, size)
    parents = np.tile(np.arange(size), (batch, 1))
    waiting = members.copy()
    best = np.full((batch, size), -np.inf, dtype=np.float32)
    newest = roots
    for _ in range(int(members.sum(1).max(initial=1)) - 1):
        cells = firsts + newest
        waiting.put(cells, False)
        best.put(cells, -np.inf)
        offers = links.take(cells, 0)
        better = (offers > best) & waiting
        np.putmask(best, better, offers)
        np.copyto(parents, newest[:, None], where=better)
        newest = best.argmax(1)
    return parents
