"""Spectral clustering of sentences (Ng, Jordan and Weiss 2002), and two ways to keep the salient part."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacy_amrsum.salience.phrases import Floats, Phrases

Similarity = Callable[[Phrases, Sequence[int]], Floats]
Clusters = list[list[int]]

_MOST_CLUSTERED = 600
"""Eigenvectors cost the cube of the count, so more sentences than this are clustered in blocks."""
_LONGEST_CUT = 200
_ROUNDS = 20
_REPEAT_SHARE = 0.7


class RatedSentences(NamedTuple):
    phrases: Phrases
    weights: Floats
    """What each phrase is worth."""
    trust: Floats
    """From 0 to 1, how well each sentence would stand in a summary."""
    budget_words: int


def spectral_clusters(affinity: Floats, count: int, seed: int = 0) -> Clusters:
    """At most `count` clusters of row numbers, the largest first, each with its most central row first."""
    size = len(affinity)
    if not size:
        return []
    linked = affinity.astype(np.float64) + 1e-4
    np.fill_diagonal(linked, 1.0)
    scale = linked.sum(1) ** -0.5
    values, vectors = np.linalg.eigh(linked * scale[:, None] * scale)
    # An eigenvalue of zero only tells identical sentences apart.
    points = vectors[:, -min(count, int((values > 1e-6).sum())) :]
    points = points / np.linalg.norm(points, axis=1, keepdims=True).clip(min=1e-12)
    labels = _k_means(points, np.random.default_rng(seed))
    clusters = []
    for label in np.unique(labels):
        members = np.flatnonzero(labels == label)
        centrality = linked[np.ix_(members, members)].sum(1).round(6)
        clusters.append(members[np.argsort(-centrality, kind="stable")].tolist())
    return sorted(clusters, key=lambda members: (-len(members), members[0]))


def _k_means(points: Floats, random: np.random.Generator) -> Floats:
    """Unit vectors into as many clusters as they have dimensions, from centres far apart."""
    centres = [points[random.integers(len(points))]]
    nearest = points @ centres[0]
    while len(centres) < points.shape[1]:
        centres.append(points[nearest.round(9).argmin()])
        nearest = np.maximum(nearest, points @ centres[-1])
    labels: Floats = (points @ np.array(centres).T).round(9).argmax(1)
    for _ in range(_ROUNDS):
        sums = (labels == np.arange(len(centres))[:, None]) @ points
        moved = (points @ (sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(min=1e-12)).T).round(9).argmax(1)
        if (moved == labels).all():
            break
        labels = moved
    return labels


def _cluster(
    phrases: Phrases, sentences: Sequence[int], similarity: Similarity, size: int, least: int, seed: int
) -> Clusters:
    clusters = []
    for start in range(0, len(sentences), _MOST_CLUSTERED):
        block = sentences[start : start + _MOST_CLUSTERED]
        found = spectral_clusters(similarity(phrases, block), max(len(block) // size, least), seed)
        clusters += [[block[row] for row in rows] for rows in found]
    return sorted(clusters, key=lambda members: -len(members))


def best_sentences(rated: RatedSentences, count: int) -> list[int]:
    """The densest sentences. A phrase is worth less each time that a chosen one has it."""
    phrases, weights = rated.phrases, rated.weights.copy()
    sentences, found = phrases.in_sentences
    # A long sentence can be cut, so its length counts for less than in the summary itself.
    scale = (rated.trust + 1e-6) / (phrases.lengths + 8) ** 0.75
    # No cut could bring a sentence this long within the budget, so parsing it would be wasted.
    scale[phrases.lengths > 2 * rated.budget_words + _LONGEST_CUT] = 0
    bounds = np.searchsorted(sentences, np.arange(len(scale) + 1))
    # Of a sentence's copies, the best stands for all.
    order = np.argsort(-np.bincount(sentences, weights[found], len(scale)) * scale, kind="stable").tolist()
    firsts = {phrases.of_words[phrases.offsets[i] : phrases.offsets[i + 1]].tobytes(): i for i in reversed(order)}
    scale[~np.isin(np.arange(len(scale)), list(firsts.values()))] = 0
    chosen: list[int] = []
    while len(chosen) < count and (open_ := np.flatnonzero(scale > 0)).size:
        scores = (np.bincount(sentences, weights[found], len(scale)) * scale)[open_]
        # Taking several at a time keeps a large budget from costing its square.
        for index in open_[np.argsort(-scores, kind="stable")[: 1 + count // 16]].tolist():
            scale[index] = 0
            if len(chosen) < count:
                chosen.append(index)
                weights[found[bounds[index] : bounds[index + 1]]] *= _REPEAT_SHARE
    return chosen


@dataclass(frozen=True)
class SalientClusters:
    """Clusters only the sentences that the salience model rates best, so no good one is lost."""

    sentences: int = 32
    """How many are kept for 100 words. Larger budgets keep more."""
    cluster_size: int = 4

    def __call__(self, rated: RatedSentences, similarity: Similarity, seed: int) -> Clusters:
        extra = max(rated.budget_words - 100, 0)
        chosen = best_sentences(rated, self.sentences + extra // 5)
        return _cluster(rated.phrases, chosen, similarity, self.cluster_size, 1, seed)


@dataclass(frozen=True)
class LargestClusters:
    """The paper's way: cluster all sentences, and keep the most central of the largest clusters."""

    clusters: int = 5
    sentences: int = 5
    cluster_size: int = 12

    def __call__(self, rated: RatedSentences, similarity: Similarity, seed: int) -> Clusters:
        count = len(rated.trust)
        pool = range(count) if count <= _MOST_CLUSTERED else sorted(best_sentences(rated, _MOST_CLUSTERED))
        found = _cluster(rated.phrases, pool, similarity, self.cluster_size, self.clusters, seed)
        return [members[: self.sentences] for members in found[: self.clusters]]
