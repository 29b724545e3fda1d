import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.salience.clustering import spectral_clusters

seeds = st.integers(0, 10_000)


def test_spectral_clusters_find_blocks():
    labels = np.array([0, 1, 0, 2, 1, 0, 0, 1, 2])
    clusters = spectral_clusters(0.05 + 0.8 * (labels[:, None] == labels), 3)
    assert [sorted(cluster) for cluster in clusters] == [[0, 2, 5, 6], [1, 4, 7], [3, 8]]


@given(seeds, st.integers(0, 12), st.integers(1, 15))
def test_clusters_are_a_seeded_partition(seed, size, count):
    vectors = np.random.default_rng(seed).integers(0, 2, (size, 3)).astype(float)
    clusters = spectral_clusters(vectors @ vectors.T / 3, count)
    assert sorted(row for cluster in clusters for row in cluster) == list(range(size))
    assert len(clusters) <= count and clusters == spectral_clusters(vectors @ vectors.T / 3, count)


def test_identical_sentences_are_one_cluster():
    assert spectral_clusters(np.ones((6, 6)), 3) == [list(range(6))]
