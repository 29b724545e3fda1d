"""Finding the passages that answer a query, by their words and by their meaning.

A passage's *coverage* is the share of the query's words that it has, or has a near synonym of. That is quick to find
for any number of passages, and the sentence encoder then reads those with the most. A passage's *score* mixes its
coverage with two cosines: the query's with the passage, and with the lead of its source, which tells what story the
passage belongs to. In other languages than English, the score is the coverage by the very same words.

If the best score is no more than chance would give among that many passages, nothing answers the query. Otherwise the
passages that come near to the best do.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import log10
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from spacy_amrsum.salience import background
from spacy_amrsum.salience.embeddings import vectors_of_keys
from spacy_amrsum.salience.encoder import encode
from spacy_amrsum.salience.model import SalienceModel
from spacy_amrsum.salience.phrases import FIRST_PAIR_KEY, Floats, Ints, Phrases, text_keys, word_keys
from spacy_amrsum.salience.tfidf import inverse_document_frequency
from spacy_amrsum.text.topic import Topic, stop_words

# Limits on time, by judgment.
_READ_SENTENCES, _READ_SOURCES = 200, 32
_MOST_QUERY_WORDS = 64
_LEAD_SENTENCES = 2

# Chosen with questions that we wrote for training topics.
_PASSAGE_WEIGHT, _LEAD_WEIGHT, _COVERAGE_WEIGHT = 0.5, 0.25, 0.25
_WORD_COSINES = 0.25, 0.8
"""Two words with the first are unrelated, and with the second as good as the same."""
_CHANCE_SCORE_OF_ONE, _CHANCE_SCORE_PER_TENFOLD = 0.09, 0.095
"""Nine in ten questions with no answer had a lower best score, among 20, 60, 200 and 2,800 sentences."""
_SHARE_IN_OTHER_STORY, _SHARE_IN_SAME_STORY = 0.9, 0.65
_LEAD_COSINES = 0.2, 0.5
"""Two leads with the first tell unrelated stories, and with the second the same one."""

_ASKING_WORDS = "happen describe discuss explain summarize summarise tell"
"""In an English query, these only say that an answer is wanted."""

# How strongly a query steers. Chosen on development data.
_MEAN_RELEVANCE_EXPONENT, _BEST_RELEVANCE_EXPONENT = 0.5, 0.2
_QUERY_PHRASE_FACTOR = 1.3
"""For the phrases that the query itself has."""


class Scores(NamedTuple):
    """For each passage, its score, and the share of the best score that it needs in order to answer."""

    scores: Floats
    needed_shares: Floats | float = _SHARE_IN_SAME_STORY

    def relevance(self) -> Floats:
        best = self.scores.max(initial=0)
        if best <= _chance_score(len(self.scores)):
            return np.zeros(len(self.scores))
        return np.where(self.scores > self.needed_shares * best, self.scores - _SHARE_IN_SAME_STORY * best, 0)


def _chance_score(passages: int) -> float:
    """A score that the best of this many passages seldom reaches if none of them answers."""
    return _CHANCE_SCORE_OF_ONE + _CHANCE_SCORE_PER_TENFOLD * log10(max(passages, 1))


def relevance(phrases: Phrases, query: str) -> Floats:
    """How well each sentence answers the query. A summary takes none that has zero."""
    if _asks_for_everything(query, phrases.topic.lang):
        return np.ones(len(phrases.lengths))
    return score_sentences(phrases, query).relevance()


def score_sentences(phrases: Phrases, query: str) -> Scores:
    topic = phrases.topic
    sentences, found = phrases.in_sentences
    is_word = found < phrases.singles
    has_word = _table(sentences[is_word], found[is_word], len(topic.sentences), phrases.singles)
    coverage = _coverage(has_word, phrases.keys[: phrases.singles], phrases.is_stop, query, topic.lang)
    is_english = np.array([topic.is_english(index) for index in range(len(coverage))], dtype=bool)
    scores, needed_shares = coverage * ~is_english, np.full(len(coverage), _SHARE_IN_SAME_STORY)
    if read := _shortlist(topic, coverage, is_english):
        leads = encode([_lead(topic, topic.sentences[index].source) for index in read])
        meanings = encode([topic.sentences[index].words.text for index in read])
        scores[read] = _mixed(coverage[read], query, meanings, leads)
        # A fair match from an unrelated story is most often chance, and would read as part of the best one's story.
        likeness = leads @ leads[scores[read].argmax()]
        needed_shares[read] = np.interp(likeness, _LEAD_COSINES, (_SHARE_IN_OTHER_STORY, _SHARE_IN_SAME_STORY))
    return Scores(scores, needed_shares)


def relevance_of_texts(texts: Sequence[str], query: str, lang: str, meanings: Floats | None = None) -> Floats:
    """How well each whole text, such as an article's title and lead, answers the query. Zero if it does not.

    `meanings` are the encoder's vectors for the texts, if the caller has them already.
    """
    if not texts or _asks_for_everything(query, lang):
        return np.ones(len(texts))
    own_keys = [_word_keys_in(lang, text) for text in texts]
    keys, words = np.unique(np.concatenate(own_keys), return_inverse=True)
    has_word = _table(np.repeat(np.arange(len(texts)), list(map(len, own_keys))), words, len(texts), len(keys))
    scores = _coverage(has_word, keys, np.isin(keys, _stop_keys(lang)), query, lang)
    if lang == "en":
        meanings = encode(texts) if meanings is None else meanings
        scores = _mixed(scores, query, meanings, meanings)
    # The texts may all be unrelated, so a good one is no evidence for the next.
    return Scores(scores * (scores > _chance_score(len(texts)))).relevance()


def _table(passages: Ints, words: Ints, *shape: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(words), dtype=np.float32), (passages, words)), shape)


def _word_keys_in(lang: str, text: str) -> Ints:
    keys = text_keys(lang, text)
    words: Ints = keys[keys < FIRST_PAIR_KEY]
    return words


@cache
def _stop_keys(lang: str) -> Ints:
    return word_keys(lang, stop_words(lang))


def _asks_for_everything(query: str, lang: str) -> bool:
    """Whether it names no subject, as "What happened?" does."""
    words = np.setdiff1d(_word_keys_in(lang, query), _stop_keys(lang))
    return lang == "en" and len(words) > 0 and bool(np.isin(words, _word_keys_in(lang, _ASKING_WORDS)).all())


def _coverage(has_word: sparse.csr_array, keys: Ints, is_stop: NDArray[np.bool_], query: str, lang: str) -> Floats:
    """For each row of `has_word`, from 0 to 1. Its columns are the words with these `keys`, in their order."""
    asked = np.setdiff1d(_word_keys_in(lang, query), _word_keys_in(lang, _ASKING_WORDS if lang == "en" else ""))
    is_present = np.isin(asked, keys)
    # The passages' own use of a stem decides, so that "mining" is not lost with "mine".
    asked = asked[np.where(is_present, np.isin(asked, keys[~is_stop]), ~np.isin(asked, _stop_keys(lang)))]
    # The rarer a word, the more it weighs. One that no passage has weighs as if one had.
    weights = np.full(len(asked), np.log(1 + has_word.shape[0]))
    weights[np.isin(asked, keys)] = inverse_document_frequency(has_word)[np.isin(keys, asked)]
    if lang == "en":
        weights *= 1 - _frequency_in_news(asked)
    kept = np.argsort(-weights, kind="stable")[:_MOST_QUERY_WORDS]
    asked, weights = asked[kept], weights[kept]

    matches: Floats = (asked[:, None] == keys).astype(np.float32)
    if lang == "en":
        likeness = np.interp(vectors_of_keys(asked) @ vectors_of_keys(keys).T, _WORD_COSINES, (0, 1))
        matches = np.maximum(matches, likeness * ~is_stop, dtype=np.float32)
    passages, words = has_word.nonzero()
    best = np.zeros((len(asked), has_word.shape[0]), dtype=np.float32)
    for own_best, own_matches in zip(best, matches, strict=True):
        np.maximum.at(own_best, passages, own_matches[words])
    coverage: Floats = weights / weights.sum() @ best
    return coverage


def _frequency_in_news(keys: Ints) -> Floats:
    """From 0 to 1. A few articles cannot show that "people" says less than "died", but the training topics can."""
    model = english_model()
    return background.look_up(model.table, keys, sum(model.counted.values()))[0]


@cache
def english_model() -> SalienceModel:
    model = SalienceModel()
    model.from_bytes((files("spacy_amrsum") / "weights/clusterer/salience.safetensors").read_bytes())
    return model


def _shortlist(topic: Topic, coverage: Floats, is_english: NDArray[np.bool_]) -> list[int]:
    """The English sentences with the most coverage, in the sources whose best sentences have the most."""
    ranked = np.argsort(-coverage, kind="stable")
    ranked = ranked[is_english[ranked]]
    sources = np.array([sentence.source for sentence in topic.sentences], dtype=np.int64)[ranked]
    best_sources = list(dict.fromkeys(sources.tolist()))[:_READ_SOURCES]
    read: list[int] = ranked[np.isin(sources, best_sources)][:_READ_SENTENCES].tolist()
    return read


def _lead(topic: Topic, source: int) -> str:
    first = (topic.sentences[index].words.text for index in topic.sentences_of[source][:_LEAD_SENTENCES])
    return " ".join([str(topic.sources[source].meta.get("title") or ""), *first]).strip()


def _mixed(coverage: Floats, query: str, passages: Floats, leads: Floats) -> Floats:
    """The scores of passages, from the encoder's vectors for them and for their sources' leads."""
    cosines = (_PASSAGE_WEIGHT * passages + _LEAD_WEIGHT * leads) @ encode([query])[0]
    scores: Floats = cosines + _COVERAGE_WEIGHT * coverage
    return scores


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
    in_query = phrases.find(text_keys(phrases.topic.lang, query))
    factors[in_query[in_query >= 0]] *= _QUERY_PHRASE_FACTOR
    return factors
