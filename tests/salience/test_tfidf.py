import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse

from spacy_amrsum.salience.tfidf import inverse_document_frequency, tf_idf


@given(arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.integers(0, 3)))
def test_it_matches_the_formula_and_leaves_the_counts_alone(counts):
    table = sparse.csr_array(counts)
    weighted = counts * np.log(1 + len(counts) / (counts > 0).sum(0).clip(min=1))
    expected = weighted / np.linalg.norm(weighted, axis=1, keepdims=True).clip(min=1e-9)
    assert tf_idf(table, inverse_document_frequency(table)).toarray() == pytest.approx(expected)
    assert (table.toarray() == counts).all()


def test_only_the_heaviest_words_stay():
    vectors = tf_idf(sparse.csr_array([[3, 1, 1], [0, 0, 0]]), np.array([1.0, 2.0, 4.0]), most_words=2)
    assert vectors.toarray().tolist() == [[0.6, 0, 0.8], [0, 0, 0]]


def test_prior_texts_and_the_least_frequency():
    idf = inverse_document_frequency(sparse.csr_array([[1, 1], [1, 0], [1, 0]]), prior_texts=9, least_frequency=2)
    assert np.exp(idf) == pytest.approx([1 + 12 / 3, 1 + 12 / 2])
