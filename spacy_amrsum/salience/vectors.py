"""Sentences as sparse tf-idf vectors of their content words."""

from collections.abc import Sequence

import numpy as np

from spacy_amrsum.salience.phrases import Floats, Phrases


class SentenceVectors:
    def __init__(self, phrases: Phrases, rarity: Floats | None = None) -> None:
        """`rarity` weighs each single word. By default it is its inverse frequency in the topic."""
        sentences, found = phrases.in_sentences
        content = (found < phrases.singles) & ~phrases.is_stop[phrases.first_parts[found]]
        self.sentences, self.words = sentences[content], found[content]
        self.count, self.width = len(phrases.lengths), phrases.singles
        if rarity is None:
            rarity = np.log(1 + self.count / np.bincount(self.words, minlength=self.width).clip(min=1))
        self.rarity = rarity
        values = rarity[self.words]
        self.values = values / np.sqrt(np.bincount(self.sentences, values**2, self.count))[self.sentences]

    def mean(self, weights: Floats) -> Floats:
        """The sum of the sentences' vectors, each with its weight."""
        return np.bincount(self.words, self.values * weights[self.sentences], self.width).astype(float)

    def likeness(self, vector: Floats) -> Floats:
        """Each sentence's cosine with a vector."""
        products = np.bincount(self.sentences, self.values * vector[self.words], self.count)
        cosines: Floats = products / max(float(np.linalg.norm(vector)), 1e-9)
        return cosines

    def cosines(self, chosen: Sequence[int]) -> Floats:
        """The cosine of every pair of the chosen sentences."""
        rows = np.full(self.count, -1)
        rows[list(chosen)] = np.arange(len(chosen))
        wanted = rows[self.sentences] >= 0
        words, columns = np.unique(self.words[wanted], return_inverse=True)
        dense = np.zeros((len(chosen), len(words)), dtype=np.float32)
        dense[rows[self.sentences[wanted]], columns] = self.values[wanted]
        return dense @ dense.T


def tf_idf_cosines(phrases: Phrases, sentences: Sequence[int]) -> Floats:
    return SentenceVectors(phrases).cosines(sentences)
