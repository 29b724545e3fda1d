"""A topic's sentences as tf-idf vectors of their content words, to measure how alike they are.

A word counts once in a sentence, however often it stands there.

>>> import spacy
>>> from spacy_amrsum import join_sources
>>> from spacy_amrsum.text.topic import Topic
>>> doc = join_sources(spacy.blank("en"), ["The river flooded.", "Rivers were flooding.", "The schools closed."])
>>> tf_idf_cosines(Phrases(Topic.of(doc)), [0, 1, 2])[0].round(2).tolist()
[1.0, 1.0, 0.0]
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from spacy_amrsum.salience.phrases import Floats, Ints, Phrases
from spacy_amrsum.salience.tfidf import inverse_document_frequency, tf_idf


class SentenceVectors:
    def __init__(self, phrases: Phrases, rarity: Floats | None = None) -> None:
        """`rarity` weighs each single word. By default it is its inverse document frequency among the sentences."""
        sentences, found = phrases.in_sentences
        is_content = (found < phrases.singles) & ~phrases.is_stop[phrases.first_parts[found]]
        words, count = found[is_content], len(phrases.lengths)
        row_starts = np.searchsorted(sentences[is_content], np.arange(count + 1))
        has_word = sparse.csr_array((np.ones(len(words)), words, row_starts), (count, phrases.singles))
        self.rarity = inverse_document_frequency(has_word) if rarity is None else rarity
        self._vectors = tf_idf(has_word, self.rarity)

    def mean(self, weights: Floats) -> Floats:
        """The direction of the sentences' weighted mean. It is not divided by the weights: a cosine ignores length."""
        total: Floats = self._vectors.T @ weights
        return total

    def likeness(self, vector: Floats) -> Floats:
        """Each sentence's cosine with a vector."""
        cosines: Floats = self._vectors @ vector / max(float(np.linalg.norm(vector)), 1e-9)
        return cosines

    def cosines(self, chosen: Sequence[int]) -> Floats:
        """The cosine of every pair of the chosen sentences."""
        rows = self._vectors[np.array(chosen, dtype=np.int64)]
        cosines: Floats = (rows @ rows.T).astype(np.float32).toarray()
        return cosines

    def cosines_with(self, chosen: Sequence[int], others: Ints) -> sparse.csr_array:
        """A row for each chosen sentence, and a column for each of the others."""
        return self._vectors[np.array(chosen, dtype=np.int64)] @ self._vectors[others].T


def tf_idf_cosines(phrases: Phrases, sentences: Sequence[int]) -> Floats:
    return SentenceVectors(phrases).cosines(sentences)
