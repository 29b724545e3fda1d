"""Finding the sentences that answer a query."""

import numpy as np

from spacy_amrsum.salience.phrases import Floats, Ints, Phrases, text_keys
from spacy_amrsum.salience.vectors import SentenceVectors

# How strongly a query steers. Chosen on development data.
_MEAN_RELEVANCE_EXPONENT, _BEST_RELEVANCE_EXPONENT = 0.5, 0.2
_QUERY_PHRASE_FACTOR = 1.3
"""For the phrases that the query itself has."""
_NEXT_SENTENCE_SHARE = 0.15
"""The share of a sentence's relevance that the next one gains."""


def _query_phrases(phrases: Phrases, query: str) -> Ints:
    found = phrases.find(text_keys(phrases.topic.lang, query))
    return found[found >= 0]


def relevance(phrases: Phrases, query: str) -> Floats:
    """How well each sentence answers the query. A summary takes none that has zero."""
    vectors, in_query = SentenceVectors(phrases), _query_phrases(phrases, query)
    words = in_query[in_query < phrases.singles]
    query_vector = np.zeros(phrases.singles)
    query_vector[words] = vectors.rarity[words] * ~phrases.is_stop[words]
    found = vectors.likeness(query_vector)
    # An answer often follows the sentence that has the question's words.
    is_same_source = np.array([sentence.position > 0 for sentence in phrases.topic.sentences[1:]], dtype=bool)
    found[1:] += _NEXT_SENTENCE_SHARE * found[:-1] * is_same_source
    return found


def query_factors(phrases: Phrases, query: str, relevance: Floats) -> Floats:
    """What a query multiplies each phrase's weight by. Some sentence must have a `relevance` above zero.

    A phrase gains by standing in sentences that resemble the query, since an answer has words that its question lacks.
    """
    # Relative to the mean, so the fewer sentences match the query, the more each of them gains.
    relevance = relevance / relevance.mean()
    sentences, found = phrases.in_sentences
    mean = np.bincount(found, relevance[sentences], len(phrases)) / np.bincount(found, minlength=len(phrases))
    best = np.zeros(len(phrases))
    np.maximum.at(best, found, relevance[sentences])
    factors: Floats = (1 + mean) ** _MEAN_RELEVANCE_EXPONENT * (1 + best) ** _BEST_RELEVANCE_EXPONENT
    factors[_query_phrases(phrases, query)] *= _QUERY_PHRASE_FACTOR
    return factors
