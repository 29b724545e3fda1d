"""Sentences of other sources that say much the same as a given one, found by their words alone."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from spacy_amrsum.amr.numbers import is_number
from spacy_amrsum.amr.parser.morphology import NEGATIONS
from spacy_amrsum.salience.phrases import Phrases
from spacy_amrsum.salience.vectors import SentenceVectors

_LIKELY_ECHO = 0.3
_FEW_SOURCES, _ECHOES_OF_FEW = 30, 3
"""Each of a few sources has three sentences parsed for what they support, and each of many has one."""
_SHARED_WORDS = 0.6
_DENIALS = NEGATIONS | {"n’t", "denied", "denies", "false", "không", "chưa"}


def likely_echoes(phrases: Phrases, pool: Sequence[int], scores: Sequence[float]) -> list[int]:
    """The other sentences that are worth parsing, because they may state what a salient one of the pool does."""
    topic = phrases.topic
    if not pool:
        return []
    sources = np.array([sentence.source for sentence in topic.sentences])
    others = np.delete(np.arange(len(sources)), pool)
    cosines = SentenceVectors(phrases).cosines_with(pool, others).tocoo()
    own, other = np.array(pool, dtype=np.int64)[cosines.row], others[cosines.col]
    is_echo = (cosines.data >= _LIKELY_ECHO) & (sources[own] != sources[other])
    echoes, promise = other[is_echo], (cosines.data * np.array(scores)[own] ** 2)[is_echo]
    most = _ECHOES_OF_FEW if len(topic.sources) <= _FEW_SOURCES else 1
    found, counts = [], Counter[int]()
    for index in dict.fromkeys(echoes[np.argsort(-promise, kind="stable")].tolist()):
        counts[sources[index]] += 1
        found += [index] * (counts[sources[index]] <= most)
    return found


class SharedWords:
    """Without a parser, a sentence supports another if it has most of its content words and all of its figures.

    Both must be negated, or neither.
    """

    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self.topic = phrases, phrases.topic
        sentences, found = phrases.in_sentences
        self._holders = sparse.csr_array(
            (np.ones(len(found)), (found, sentences)), (len(phrases), len(phrases.lengths))
        )

    def __call__(self, sentence: int) -> list[int]:
        """The nearest first."""
        phrases = self.phrases
        stems = set(phrases.words_of(sentence)) - {-1}
        figures = {stem for stem in stems if is_figure(phrases.stems[stem])}
        wanted = [stem for stem in stems if stem in figures or not phrases.is_stop[stem]]
        holders, counts = np.unique(self._holders[wanted].indices, return_counts=True)
        near = holders[np.argsort(-counts, kind="stable")][: (counts >= _SHARED_WORDS * len(wanted)).sum()].tolist()
        is_negated = self._is_negated(sentence)
        return [i for i in near if figures <= set(phrases.words_of(i)) and self._is_negated(i) == is_negated]

    def _is_negated(self, sentence: int) -> bool:
        return any(map(is_denial, self.topic.sentences[sentence].words.texts))


def is_denial(text: str) -> bool:
    return text.lower() in _DENIALS


def is_figure(stem: str) -> bool:
    return stem not in ("a", "an", "per", "each", "may") and is_number(stem)
