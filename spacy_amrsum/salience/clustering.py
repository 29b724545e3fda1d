"""Which sentences are worth parsing, and which of them are about the same thing.

Sentences are grouped by spectral clustering (Ng, Jordan and Weiss 2002). The leading eigenvectors of their normalized
similarities place them on a sphere, where each group gathers at its own point, and k-means finds those points.

>>> flood, recall = [1, 0, 1, 1, 0], [0, 1, 0, 0, 1]
>>> spectral_clusters(np.array([flood, recall, flood, flood, recall]), count=2)
[[0, 2, 3], [1, 4]]

`SalientClusters` chooses sentences and then clusters them. `LargestClusters` clusters them and then chooses.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_amrsum.salience.phrases import Floats, Ints, Phrases

Similarity = Callable[[Phrases, Sequence[int]], Floats]
Clusters = list[list[int]]

# By judgment.
_MOST_CLUSTERED = 600
"""Eigenvectors cost the cube of the count, so more sentences than this are clustered in blocks."""
_LEAST_AFFINITY = 1e-4
"""Added to every pair's, so that a sentence that shares no word is still linked to the rest."""
_LEAST_EIGENVALUE = 1e-6
_MOST_ROUNDS = 100
"""Of k-means, which settles in a few."""
_CENTRALITY_DECIMALS, _COSINE_DECIMALS = 6, 9
"""Rounding keeps floating-point noise from breaking ties."""
_CHOOSING_ROUNDS = 16
"""Sentences are chosen in about this many rounds. One at a time, a large budget would cost its square."""
_LEAST_CLARITY = 1e-6
"""So that unclear sentences come last, but are still there to choose."""
_LONGEST_CUT = 200
"""No cut would bring a sentence within the budget if it has this many words more than twice the budget."""

# Chosen on development data.
_REPEAT_DISCOUNT = 0.7
_LENGTH_SMOOTHING, _LENGTH_EXPONENT = 8, 0.75
"""A sentence's weight is divided by (length + smoothing) ** exponent. Below 1, since a long one can be cut."""
_USUAL_BUDGET, _WORDS_PER_EXTRA_SENTENCE = 100, 5


class RatedSentences(NamedTuple):
    phrases: Phrases
    weights: Floats
    """For each phrase."""
    clarity: Floats
    """From 0 to 1, how well each sentence can be understood on its own in a summary."""
    budget_words: int
    updates: Callable[[Sequence[int]], Sequence[int]]
    """The sentences that give the latest figure, for any that has moved on in the given ones."""
    is_wanted: NDArray[np.bool_] | None = None
    """Which sentences a summary may take, if a query or the seen sources rule some out."""

    @property
    def wanted(self) -> NDArray[np.bool_]:
        return np.ones(len(self.clarity), dtype=bool) if self.is_wanted is None else self.is_wanted


def spectral_clusters(affinity: Floats, count: int, seed: int = 0) -> Clusters:
    """At most `count` clusters of row numbers, the largest first, each with its most central row first."""
    size = len(affinity)
    if not size:
        return []
    linked = affinity.astype(np.float64) + _LEAST_AFFINITY
    np.fill_diagonal(linked, 1.0)
    scale = linked.sum(1) ** -0.5
    values, vectors = np.linalg.eigh(linked * scale[:, None] * scale)
    # An eigenvalue of zero only tells identical sentences apart.
    points = vectors[:, -min(count, int((values > _LEAST_EIGENVALUE).sum())) :]
    points = points / np.linalg.norm(points, axis=1, keepdims=True).clip(min=1e-12)
    labels = _k_means(points, np.random.default_rng(seed))
    clusters = []
    for label in np.unique(labels):
        members = np.flatnonzero(labels == label)
        centrality = linked[np.ix_(members, members)].sum(1).round(_CENTRALITY_DECIMALS)
        clusters.append(members[np.argsort(-centrality, kind="stable")].tolist())
    return sorted(clusters, key=lambda members: (-len(members), members[0]))


def _k_means(points: Floats, random: np.random.Generator) -> Ints:
    """Each unit vector's cluster. There are at most as many clusters as dimensions.

    Importing scipy's k-means takes longer than summarizing a topic does, and it lacks this start.
    """
    # Ng, Jordan and Weiss's start: any point, then each time the one furthest from those taken.
    taken = [points[random.integers(len(points))]]
    nearest = points @ taken[0]
    while len(taken) < points.shape[1]:
        taken.append(points[nearest.round(_COSINE_DECIMALS).argmin()])
        nearest = np.maximum(nearest, points @ taken[-1])
    centres, labels = np.array(taken), np.zeros(0, dtype=np.int64)
    for _ in range(_MOST_ROUNDS):
        # A point's own length is the same for every centre, so it is left out of the squared distances.
        before, labels = labels, ((centres**2).sum(1) - 2 * points @ centres.T).argmin(1)
        if np.array_equal(labels, before):
            break
        members = labels == np.unique(labels)[:, None]
        centres = members @ points / members.sum(1, keepdims=True)
    return labels


def _cluster(
    phrases: Phrases, sentences: Sequence[int], similarity: Similarity, size: int, fewest: int, seed: int
) -> Clusters:
    """Clusters of about `size` sentences, the largest first. Each block is asked for at least `fewest`."""
    clusters = []
    for start in range(0, len(sentences), _MOST_CLUSTERED):
        block = sentences[start : start + _MOST_CLUSTERED]
        found = spectral_clusters(similarity(phrases, block), max(len(block) // size, fewest), seed)
        clusters += [[block[row] for row in rows] for rows in found]
    return sorted(clusters, key=lambda members: -len(members))


def best_sentences(rated: RatedSentences, count: int) -> list[int]:
    """The sentences with the most weight for their length. A phrase weighs less each time that a chosen one has it."""
    phrases, weights = rated.phrases, rated.weights.copy()
    sentences, found = phrases.in_sentences
    bounds = np.searchsorted(sentences, np.arange(len(phrases.lengths) + 1))
    scale = (rated.clarity + _LEAST_CLARITY) / (phrases.lengths + _LENGTH_SMOOTHING) ** _LENGTH_EXPONENT
    is_available = rated.wanted & (phrases.lengths <= 2 * rated.budget_words + _LONGEST_CUT)

    def best_available() -> list[int]:
        available = np.flatnonzero(is_available)
        scores = np.bincount(sentences, weights[found], len(scale)) * scale
        ranked: list[int] = available[np.argsort(-scores[available], kind="stable")].tolist()
        return ranked

    # Of a sentence's copies, the best stands for all.
    words, starts = phrases.of_words, phrases.offsets.tolist()
    best_copies = {words[starts[index] : starts[index + 1]].tobytes(): index for index in reversed(best_available())}
    is_available &= np.isin(np.arange(len(scale)), list(best_copies.values()))
    chosen: list[int] = []
    while len(chosen) < count and is_available.any():
        for index in best_available()[: min(1 + count // _CHOOSING_ROUNDS, count - len(chosen))]:
            chosen.append(index)
            is_available[index] = False
            weights[found[bounds[index] : bounds[index + 1]]] *= _REPEAT_DISCOUNT
    return chosen


@dataclass(frozen=True)
class SalientClusters:
    """Clusters only the sentences that the salience model rates best, so no good one is lost."""

    sentences: int = 32
    """How many are kept for 100 words. Larger budgets keep more. Chosen on development data."""
    cluster_size: int = 4

    def __call__(self, rated: RatedSentences, similarity: Similarity, seed: int) -> Clusters:
        extra = max(rated.budget_words - _USUAL_BUDGET, 0) // _WORDS_PER_EXTRA_SENTENCE
        chosen = best_sentences(rated, self.sentences + extra)
        chosen = list(dict.fromkeys([*chosen, *rated.updates(chosen)]))
        return _cluster(rated.phrases, chosen, similarity, self.cluster_size, 1, seed)


@dataclass(frozen=True)
class LargestClusters:
    """The paper's way: cluster all sentences, and keep the most central of the largest clusters."""

    clusters: int = 5
    sentences: int = 5
    cluster_size: int = 12

    def __call__(self, rated: RatedSentences, similarity: Similarity, seed: int) -> Clusters:
        wanted = np.flatnonzero(rated.wanted).tolist()
        pool = wanted if len(wanted) <= _MOST_CLUSTERED else sorted(best_sentences(rated, _MOST_CLUSTERED))
        found = _cluster(rated.phrases, pool, similarity, self.cluster_size, self.clusters, seed)
        return [members[: self.sentences] for members in found[: self.clusters]]
