"""How much two groups of words have in common, by their stems and by their meanings."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from spacy_amrsum.salience.embeddings import vectors_of_keys
from spacy_amrsum.salience.phrases import Floats, Ints, Phrases, distinct

_BLOCK_PAIRS, _BLOCK_STEMS, _BLOCK_CELLS = 8000, 4000, 2_000_000
"""Large topics are compared a block at a time, which bounds the memory."""
_FEW_ITEMS = 300
"""Up to about this many items, comparing each with every other is quicker than picking out the wanted pairs."""
_FEW_CELLS = 10_000
"""A table this small is quicker to make and to multiply dense than sparse."""
_SIZE_STEP = 1.5
"""Bags are padded to a power of this, so that many pairs have one shape."""


class Bags:
    """A group of stems for each of many items. Pairs of items are compared all at once."""

    def __init__(self, sizes: Ints, keys: Ints, weights: Floats) -> None:
        """`keys` and `weights` hold one item's stems after another's."""
        stems, rows = distinct(keys), np.arange(len(sizes)).repeat(sizes)
        self.sizes, self.is_empty, self.vectors = sizes, sizes == 0, vectors_of_keys(stems)
        self._stems, self._starts = stems.searchsorted(keys), sizes.cumsum() - sizes
        self._shares = (weights / np.bincount(rows, weights)[rows]).astype(np.float32)
        shape = len(sizes), len(stems)
        self._table: Any
        """The shares, with a row for each item and a column for each stem."""
        if len(sizes) * len(stems) <= _FEW_CELLS:
            self._table = np.zeros(shape, dtype=np.float32)
            self._table[rows, self._stems] = self._shares
        else:
            self._table = sparse.csr_array((self._shares, self._stems, np.append(self._starts, len(keys))), shape)
        self.means: Floats = self._table @ self.vectors
        self.means /= np.maximum(np.sqrt(np.einsum("ij,ij->i", self.means, self.means)), 1e-9)[:, None]

    def cosines(self, first: Ints, second: Ints) -> Floats:
        """The cosine of each pair's mean vectors."""
        if len(self.means) <= _FEW_ITEMS:
            products: Floats = (self.means @ self.means.T)[first, second]
        else:
            products = np.einsum("ij,ij->i", self.means[first], self.means[second])
        return products

    def likeness(self, rows: Ints) -> Floats:
        """For some items, the cosine with every item by stems plus that by meaning: from about 0 to 2."""
        of_items, of_stems = self._roots
        total: Floats = (of_items[rows] @ of_stems).toarray() + self.means[rows] @ self.means.T
        return total

    @cached_property
    def _roots(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The shares' square roots, with a row for each item, and with one for each stem."""
        roots = sparse.csr_array(self._table).sqrt()
        return roots, roots.T.tocsr()

    def found_in(self, first: Ints, second: Ints) -> tuple[Floats, Floats]:
        """The share of each first bag that the second has: as the same stems, and as the nearest in meaning."""
        same, near = self._found_both_ways(first, second)[:, 0]
        return same, near

    def _found_both_ways(self, first: Ints, second: Ints) -> Floats:
        """Each result of `found_in`, for the pairs as they are given and for the pairs reversed."""
        if len(self.means) <= _FEW_ITEMS:
            cells = np.array([first * len(self.means) + second, second * len(self.means) + first])
            tables: Floats = self._all_found.reshape(2, -1).take(cells, axis=1)
            return tables
        found, sizes = np.zeros((2, 2, len(first)), dtype=np.float32), self.sizes
        widths = np.ceil(_SIZE_STEP ** np.ceil(np.emath.logn(_SIZE_STEP, sizes.clip(min=1)))).astype(np.int64)
        filled = np.flatnonzero(sizes[first] * sizes[second])
        shapes = widths[first[filled]] * (widths.max() + 1) + widths[second[filled]]
        for shape in np.unique(shapes):
            alike = filled[shapes == shape]
            one, other = widths[first[alike[0]]], widths[second[alike[0]]]
            for block in np.array_split(alike, 1 + len(alike) * (one + other) // _BLOCK_STEMS):
                padded = self._padded(first[block], one), self._padded(second[block], other)
                found[:, :, block] = self._pairs_found(*padded)
        return found

    def _padded(self, items: Ints, width: int) -> tuple[Ints, Floats]:
        """Stems and shares, with a column for each item. A short bag's last stem is repeated, with no share."""
        places, ends = self._starts[items] + np.arange(width)[:, None], self._starts[items] + self.sizes[items]
        within = np.minimum(places, ends - 1)
        return self._stems[within], self._shares[within] * (places < ends)

    def _pairs_found(self, first: tuple[Ints, Floats], second: tuple[Ints, Floats]) -> Floats:
        (stems, shares), (other_stems, other_shares) = first, second
        cosines = self.vectors.take(stems.T, 0) @ self.vectors.take(other_stems.T, 0).swapaxes(1, 2)
        # With the pairs as the last axis, numpy takes all their maximums at once.
        cosines = np.ascontiguousarray(cosines.transpose(1, 2, 0))
        cosines[stems[:, None] == other_stems] = 1.0
        sides = (shares, cosines.max(1, initial=0)), (other_shares, cosines.max(0, initial=0))
        return np.stack([[(own * (nearest == 1)).sum(0), (own * nearest**2).sum(0)] for own, nearest in sides], axis=1)

    @cached_property
    def _all_found(self) -> Floats:
        """`found_in` as two tables, with a row for each first bag and a column for each second one."""
        sizes, cosines = self.sizes, self.vectors @ self.vectors.T
        np.fill_diagonal(cosines, 1.0)  # also for a name that has no vector
        # Each stem's best cosine in each bag: with all the bags' first stems, then their second, and so on.
        # The largest bags stand first, so those that have a stem left are always the first rows.
        nearest, order = np.zeros(self._table.shape, dtype=np.float32), (-sizes).argsort()
        starts = self._starts[order]
        for place, count in enumerate((len(sizes) - np.bincount(sizes).cumsum()[:-1]).tolist()):
            np.maximum(nearest[:count], cosines.take(self._stems[starts[:count] + place], 0), out=nearest[:count])
        nearest = np.ascontiguousarray(nearest[order.argsort()].T)
        return np.array([self._table @ (nearest == 1).astype(np.float32), self._table @ nearest**2])

    def compared(self, name: str, first: Ints, second: Ints) -> dict[str, Floats]:
        """Features of each pair that do not depend on which of the two comes first."""
        same, near = self._found_both_ways(first, second)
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
            owners, nearest = _highest(cosines, min(count, size - 1))
            found.append(np.column_stack([rows[owners], nearest]))
        pairs = np.sort(np.concatenate(found))
        first, second = np.divmod(distinct(pairs[:, 0] * size + pairs[:, 1]), max(size, 1))
        return first, second


def _highest(scores: Floats, count: int) -> tuple[Ints, Ints]:
    """The rows and columns of each row's highest scores, to five decimals. Of equal ones the first are taken."""
    # Only the few that may round as high as the last one taken are sorted.
    rows, columns = np.divmod(
        np.flatnonzero(scores >= np.partition(scores, -count)[:, [-count]] - 2e-5), scores.shape[1]
    )
    order = np.lexsort((-scores[rows, columns].round(5), rows))
    taken = order[np.arange(len(rows)) - np.searchsorted(rows, rows) < count]
    return rows[taken], columns[taken]


def in_blocks(pairs: Ints) -> list[Ints]:
    """Two rows of items in parts, at least one. The features of all a large topic's pairs would take gigabytes."""
    return np.array_split(pairs, 1 + pairs.shape[1] // _BLOCK_PAIRS, axis=1)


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
        phrases, sentences, ends, words = self._phrases, [], [], list[int]()
        for sentence, own in groups:
            words += own
            sentences.append(sentence)
            ends.append(len(words))
        items = np.array(ends, dtype=np.int64).searchsorted(np.arange(len(words)), "right")
        tokens = phrases.offsets[sentences][items] + np.array(words, dtype=np.int64)
        kept = (self._is_word if keep_stop_words else self._is_content)[tokens]
        # A stem counts once in a bag, however often it stands there.
        items, stems = np.divmod(distinct((items * phrases.singles + phrases.of_words[tokens])[kept]), phrases.singles)
        return Bags(np.bincount(items, minlength=len(sentences)), phrases.keys[stems], self._rarity[stems])
