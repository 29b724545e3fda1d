"""Tf-idf: a text as a vector in which a word weighs more the more the text has it, and the fewer other texts do.

The texts are the rows of a sparse table of counts, and the words its columns. They may be a topic's sentences or a
feed's articles. The vectors have length 1, so the dot product of two is their cosine.

>>> counts = sparse.csr_array([[1, 1, 0], [1, 1, 0], [1, 0, 1]])
>>> idf = inverse_document_frequency(counts)
>>> idf.round(2).tolist()
[0.69, 0.92, 1.39]
>>> vectors = tf_idf(counts, idf)
>>> (vectors @ vectors.T).toarray()[0].round(2).tolist()
[1.0, 1.0, 0.27]
"""

import numpy as np
from scipy import sparse

from spacy_amrsum.salience.phrases import Floats


def inverse_document_frequency(counts: sparse.csr_array, prior_texts: int = 0, least_frequency: int = 1) -> Floats:
    """For each word, log(1 + texts / texts that have it). `counts` must store no cell twice, and no zero.

    `prior_texts` are imagined further texts that have none of the words. `least_frequency` caps the rarest's weight.
    """
    texts, words = counts.shape
    frequency = np.bincount(counts.indices, minlength=words).clip(min=least_frequency)
    idf: Floats = np.log(1 + (texts + prior_texts) / frequency)
    return idf


def tf_idf(frequencies: sparse.csr_array, idf: Floats, most_words: int | None = None) -> sparse.csr_array:
    """A vector for each text, of its `most_words` heaviest words if that is given. An empty text's is 0."""
    vectors = frequencies.astype(idf.dtype)
    vectors.data *= idf[vectors.indices]
    if most_words is not None:
        for row in np.split(vectors.data, vectors.indptr[1:-1]):
            row[np.argsort(-row, kind="stable")[most_words:]] = 0
    vectors.eliminate_zeros()
    rows = np.repeat(np.arange(vectors.shape[0]), np.diff(vectors.indptr))
    vectors.data /= np.sqrt(np.bincount(rows, vectors.data**2))[rows]
    return vectors
