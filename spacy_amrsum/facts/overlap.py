"""How much two groups of words have in common, by their stems and by their meanings."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from spacy_amrsum.salience.embeddings import vectors_of_keys
from spacy_amrsum.salience.phrases import Floats, Ints, Phrases

_BLOCK_PAIRS, _BLOCK_CELLS = 1000, 4_000_000
"""Large topics are compared a block at a time, which bounds the memory."""
_FEW_ITEMS = 300
"""Up to about this many items, comparing each with every other is quicker than picking out the wanted pairs."""


class Bags:
    """A group of stems for each of many items. Pairs of items are compared all at once."""

    def __init__(self, sizes: Ints, keys: Ints, weights: Floats) -> None:
        """`keys` and `weights` hold one item's stems after another's."""
        stems, columns = np.unique(keys, return_inverse=True)
        rows, row_starts = np.arange(len(sizes)).repeat(sizes), np.concatenate([[0], sizes.cumsum()])
        shares = (weights / np.bincount(rows, weights)[rows]).astype(np.float32)
        self.shares = sparse.csr_array((shares, columns, row_starts), (len(sizes), len(stems)))
        self.is_empty = sizes == 0
        self.vectors = vectors_of_keys(stems)
        sums = self.shares @ self.vectors
        self.means: Floats = sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(min=1e-9)

    def cosines(self, first: Ints, second: Ints) -> Floats:
        """The cosine of each pair's mean vectors."""
        if len(self.means) <= _FEW_ITEMS:
            products: Floats = (self.means @ self.means.T)[first, second]
        else:
            products = np.einsum("ij,ij->i", self.means[first], self.means[second])
        return products

    def likeness(self, rows: Ints) -> Floats:
        """For some items, the cosine with every item by stems plus that by meaning: from about 0 to 2."""
        roots = self.shares.sqrt()
        total: Floats = (roots[rows] @ roots.T).toarray() + self.means[rows] @ self.means.T
        return total

    def found_in(self, first: Ints, second: Ints) -> tuple[Floats, Floats]:
        """The share of each first bag that the second has: as the same stems, and as the nearest in meaning."""
        if len(self.means) <= _FEW_ITEMS:
            same, near = self._all_found
            return same[first, second], near[first, second]
        same, near = np.zeros((2, len(first)), dtype=np.float32)
        for start in range(0, len(first), _BLOCK_PAIRS):
            block = slice(start, start + _BLOCK_PAIRS)
            (wanted, rows), (holders, columns) = (np.unique(own[block], return_inverse=True) for own in (first, second))
            tables = self._found(self.shares[wanted], self.shares[holders])
            same[block], near[block] = (table[rows, columns] for table in tables)
        return same, near

    @cached_property
    def _all_found(self) -> tuple[Floats, Floats]:
        return self._found(self.shares, self.shares)

    def _found(self, wanted: sparse.csr_array, held: sparse.csr_array) -> tuple[Floats, Floats]:
        """`found_in` as two tables, with a row for each wanted bag and a column for each held one."""
        (wanted_stems, wanted), (held_stems, held) = _without_empty_columns(wanted), _without_empty_columns(held)
        cosines = self.vectors[held_stems] @ self.vectors[wanted_stems].T
        _, *same_stem = np.intersect1d(held_stems, wanted_stems, assume_unique=True, return_indices=True)
        cosines[tuple(same_stem)] = 1.0  # also for a name that has no vector
        # Each wanted stem's best cosine in each held bag: with all the bags' first stems, then their second, and so on.
        nearest, sizes = np.zeros((held.shape[0], len(wanted_stems)), dtype=np.float32), np.diff(held.indptr)
        for place in range(sizes.max(initial=0)):
            bags = (sizes > place).nonzero()[0]
            nearest[bags] = np.maximum(nearest[bags], cosines[held.indices[held.indptr[bags] + place]])
        return wanted @ (nearest.T == 1), wanted @ nearest.T**2

    def compared(self, name: str, first: Ints, second: Ints) -> dict[str, Floats]:
        """Features of each pair that do not depend on which of the two comes first."""
        same, near = np.stack([self.found_in(first, second), self.found_in(second, first)], axis=1)
        is_empty = self.is_empty[first], self.is_empty[second]
        has_both = ~(is_empty[0] | is_empty[1])
        return {
            f"{name}: both have": has_both,
            f"{name}: neither has": is_empty[0] & is_empty[1],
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


def _without_empty_columns(table: sparse.csr_array) -> tuple[Ints, sparse.csr_array]:
    """The columns that have an entry, and the table of those alone."""
    used = np.bincount(table.indices).nonzero()[0]
    return used, table if len(used) == table.shape[1] else table[:, used]


class BagMaker:
    """Makes bags of a topic's words. A word counts for more, the fewer sentences have it."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        holders = np.bincount(phrases.in_sentences[1], minlength=len(phrases))[: phrases.singles]
        self._rarity = np.log(2 + len(phrases.lengths) / holders.clip(min=1))
        self._is_word = phrases.of_words >= 0
        self._is_content = self._is_word.copy()
        self._is_content[self._is_word] = ~phrases.is_stop[phrases.of_words[self._is_word]]

    def is_content(self, sentence: int) -> list[bool]:
        start, end = self._phrases.offsets[sentence : sentence + 2]
        flags: list[bool] = self._is_content[start:end].tolist()
        return flags

    def __call__(self, groups: Iterable[tuple[int, Iterable[int]]], keep_stop_words: bool = False) -> Bags:
        """Each group is a sentence and some of its words."""
        phrases, sentences, ends, words = self._phrases, [], [0], list[int]()
        for sentence, own in groups:
            words += own
            sentences.append(sentence)
            ends.append(len(words))
        items = np.arange(len(sentences)).repeat(np.diff(ends))
        tokens = phrases.offsets[sentences][items] + np.array(words, dtype=np.int64)
        kept = (self._is_word if keep_stop_words else self._is_content)[tokens]
        # A stem counts once in a bag, however often it stands there.
        items, stems = np.divmod(np.unique((items * phrases.singles + phrases.of_words[tokens])[kept]), phrases.singles)
        return Bags(np.bincount(items, minlength=len(sentences)), phrases.keys[stems], self._rarity[stems])
