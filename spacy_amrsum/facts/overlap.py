"""How much two groups of words have in common, by their stems and by their meanings."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from scipy import sparse

from spacy_amrsum.salience.embeddings import vectors_of_keys
from spacy_amrsum.salience.phrases import Floats, Ints, Phrases

_BLOCK_PAIRS, _BLOCK_CELLS = 1000, 4_000_000
"""Large topics are compared a block at a time, which bounds the memory."""


class Bags:
    """A group of stems for each of many items. Pairs of items are compared all at once."""

    def __init__(self, sizes: Sequence[int], keys: Sequence[int], weights: Sequence[float]) -> None:
        """`keys` and `weights` hold one item's stems after another's."""
        stems, columns = np.unique(np.array(keys, dtype=np.int64), return_inverse=True)
        rows, values = np.repeat(np.arange(len(sizes)), sizes), np.array(weights)
        values = values / np.bincount(rows, values, len(sizes))[rows].clip(min=1e-9)
        self.shares = sparse.csr_array((values, (rows, columns)), (len(sizes), len(stems)), dtype=np.float32)
        self.is_empty = np.array(sizes) == 0
        self.vectors = vectors_of_keys(stems)
        sums = self.shares @ self.vectors
        self.means: Floats = sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(min=1e-9)

    def cosines(self, first: Ints, second: Ints) -> Floats:
        """The cosine of each pair's mean vectors."""
        products: Floats = np.einsum("ij,ij->i", self.means[first], self.means[second])
        return products

    def likeness(self, rows: Ints) -> Floats:
        """For some items, the cosine with every item by stems plus that by meaning: from about 0 to 2."""
        roots = self.shares.sqrt()
        total: Floats = (roots[rows] @ roots.T).toarray() + self.means[rows] @ self.means.T
        return total

    def found_in(self, first: Ints, second: Ints) -> tuple[Floats, Floats]:
        """The share of each first bag that the second has: as the same stems, and as the nearest in meaning."""
        same, near = np.zeros(len(first)), np.zeros(len(first))
        for start in range(0, len(first), _BLOCK_PAIRS):
            block = slice(start, start + _BLOCK_PAIRS)
            same[block], near[block] = self._found_in(first[block], second[block])
        return same, near

    def _found_in(self, first: Ints, second: Ints) -> tuple[Floats, Floats]:
        wanted = self.shares[first].tocoo()
        holders, holder_of = np.unique(second, return_inverse=True)
        stems, stem_of = np.unique(wanted.col, return_inverse=True)
        held = self.shares[holders]
        cosines = self.vectors[held.indices] @ self.vectors[stems].T
        cosines[held.indices[:, None] == stems] = 1.0  # also for a name that has no vector
        best, is_filled = np.zeros((len(holders), len(stems)), dtype=np.float32), ~self.is_empty[holders]
        if is_filled.any():
            best[is_filled] = np.maximum.reduceat(cosines, held.indptr[:-1][is_filled])
        found = best[holder_of[wanted.row], stem_of]
        same, near = (
            np.bincount(wanted.row, wanted.data * own, len(first)) for own in (found == 1, found.clip(0) ** 2)
        )
        return same.astype(float), near.astype(float)

    def compared(self, name: str, first: Ints, second: Ints) -> dict[str, Floats]:
        """Features of each pair that do not depend on which of the two comes first."""
        same, near = (part.reshape(2, -1) for part in self.found_in(np.r_[first, second], np.r_[second, first]))
        has_both = ~self.is_empty[first] & ~self.is_empty[second]
        return {
            f"{name}: both have": has_both,
            f"{name}: neither has": self.is_empty[first] & self.is_empty[second],
            f"{name}: none shared": has_both & (same.max(0) == 0),
            f"{name}: least shared": same.min(0),
            f"{name}: most shared": same.max(0),
            f"{name}: least near": near.min(0),
            f"{name}: most near": near.max(0),
            f"{name}: cosine": self.cosines(first, second),
        }

    def neighbours(self, count: int, items: Sequence[int] | None = None) -> tuple[Ints, Ints]:
        """Each item paired with the few that are most like it, so that pairs do not grow as the items' square."""
        size, found = len(self.means), [np.zeros((0, 2), dtype=np.int64)]
        wanted = np.arange(size) if items is None else np.array(items, dtype=np.int64)
        for rows in np.array_split(wanted, 1 + len(wanted) * size // _BLOCK_CELLS) if size > 1 else ():
            cosines = self.means[rows] @ self.means.T
            cosines[np.arange(len(rows)), rows] = -2
            nearest = np.argsort(-cosines.round(5), kind="stable")[:, : min(count, size - 1)]
            found.append(np.column_stack([rows.repeat(nearest.shape[1]), nearest.ravel()]))
        pairs = np.sort(np.concatenate(found))
        first, second = np.divmod(np.unique(pairs[:, 0] * size + pairs[:, 1]), max(size, 1))
        return first, second


class BagMaker:
    """Makes bags of a topic's words. A word counts for more, the fewer sentences have it."""

    def __init__(self, phrases: Phrases) -> None:
        self._stems_of = cache(phrases.words_of)
        self._keys, self._is_stop = phrases.keys[: phrases.singles].tolist(), phrases.is_stop.tolist()
        holders = np.bincount(phrases.in_sentences[1], minlength=len(phrases))[: phrases.singles]
        self._rarity = np.log(2 + len(phrases.lengths) / holders.clip(min=1)).tolist()

    def is_content(self, sentence: int) -> list[bool]:
        return [stem >= 0 and not self._is_stop[stem] for stem in self._stems_of(sentence)]

    def __call__(self, groups: Iterable[tuple[int, Iterable[int]]], keep_stop_words: bool = False) -> Bags:
        """Each group is a sentence and some of its words."""
        kept = []
        for sentence, words in groups:
            stems = self._stems_of(sentence)
            found = {stems[word] for word in words}
            kept.append([stem for stem in found if stem >= 0 and (keep_stop_words or not self._is_stop[stem])])
        stems = [stem for own in kept for stem in own]
        return Bags([len(own) for own in kept], [self._keys[s] for s in stems], [self._rarity[s] for s in stems])
