"""How likely each phrase is to be in a person's summary of the topic, and the weights that follow from that.

A small network reads each phrase's features, and predicts the share of people's summaries that would have it. The
phrase's *weight*, which is what a summary gains by covering it, is that probability times two factors: one for its
kind (a pair, or a single word), and one for its relevance to the query, if there is one.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from zlib import crc32

import numpy as np

from spacy_amrsum.salience import background, networks
from spacy_amrsum.salience.features import FEATURE_NAMES
from spacy_amrsum.salience.phrases import Floats, Phrases
from spacy_amrsum.salience.statistics import Statistics

# What a single word weighs, beside a pair that is as likely. Chosen on development data.
_WORD_FACTOR = 0.35
_CONTENT_WORD_FACTOR, _STOP_WORD_FACTOR = 0.56, 0.175
_VIETNAMESE_WORD_FACTOR = 0.05

# By judgment.
_HIDDEN_WIDTHS = (96, 32)
_LENGTH_SMOOTHING = 6
"""Words added to a sentence's length, so that a very short one cannot score high on one phrase."""


class TrainingRows(NamedTuple):
    """One topic's phrases: their features, the share of the references that have each, and the topic's weight."""

    features: Floats
    shares: Floats
    weight: float


class SalienceModel:
    def __init__(self, counts_phrases: bool = True) -> None:
        """Without counts of its training topics' phrases, a model knows no language, and so suits any."""
        self.counts_phrases = counts_phrases
        self.network = networks.mlp(len(FEATURE_NAMES), *_HIDDEN_WIDTHS)
        self.table: Floats = background.empty_table(rows=0)
        self.counted: dict[int, float] = {}
        """The weight of each topic in the table, by its fingerprint."""

    def _background(self, phrases: Phrases) -> tuple[Floats, Floats]:
        if not len(self.table):
            return background.from_stop_words(phrases)
        return background.look_up(self.table, phrases.keys, sum(self.counted.values()))

    def logits(self, phrases: Phrases) -> Floats:
        if not len(phrases):
            return np.zeros(0)
        blocks = Statistics(phrases).feature_blocks(*self._background(phrases))
        return np.concatenate([networks.predict(self.network, block) for block in blocks])

    def initialize(self, topics: Iterable[tuple[Phrases, Sequence[str], float]]) -> None:
        """Start from nothing, with the background counts of these topics and their references."""
        self.network.initialize()
        self.table, self.counted = (
            background.empty_table() if self.counts_phrases else background.empty_table(rows=0),
            {},
        )
        for phrases, references, weight in topics if self.counts_phrases else ():
            if (fingerprint := _fingerprint(phrases, references)) not in self.counted:
                self.counted[fingerprint] = weight
                self._count(phrases, references, weight)

    def _count(self, phrases: Phrases, references: Sequence[str], weight: float) -> None:
        background.add(self.table, phrases.keys, Statistics(phrases).source_shares, phrases.shares(references), weight)

    @contextmanager
    def as_unseen(self, phrases: Phrases, references: Sequence[str]) -> Iterator[None]:
        """Leave a training topic out of the background counts, so that it looks like a new one."""
        weight = self.counted.get(_fingerprint(phrases, references))
        if not weight:
            yield
            return
        self.table = self.table.astype(np.float32, copy=False)  # stored at half the precision that counting needs
        rows = background.rows_of(phrases.keys)
        saved = self.table[rows]
        self._count(phrases, references, -weight)
        try:
            yield
        finally:
            self.table[rows] = saved

    def training_rows(self, phrases: Phrases, references: Sequence[str], weight: float) -> TrainingRows:
        with self.as_unseen(phrases, references):
            features = Statistics(phrases).features(*self._background(phrases))
            return TrainingRows(features.astype(np.float16), phrases.shares(references), weight)

    def learn(self, topics: Sequence[TrainingRows]) -> float:
        """Add the gradient for a batch of topics, and return the loss."""
        features = np.concatenate([topic.features for topic in topics], dtype=np.float32)
        shares = np.concatenate([topic.shares for topic in topics])
        weights = np.concatenate([np.full(len(topic.shares), topic.weight) for topic in topics])
        return networks.learn_shares(self.network, features, 0.0, shares, weights)

    def to_bytes(self) -> bytes:
        topics, weights = np.array(list(self.counted), dtype=np.int64), np.array(list(self.counted.values()))
        return networks.to_bytes(self.network, table=self.table.astype(np.float16), topics=topics, weights=weights)

    def from_bytes(self, data: bytes) -> None:
        arrays = networks.from_bytes(self.network, data)
        self.table = arrays["table"]
        self.counted = dict(zip(arrays["topics"].tolist(), arrays["weights"].tolist(), strict=True))


def _fingerprint(phrases: Phrases, references: Sequence[str]) -> int:
    """Tells training topics apart by their phrases and references, in a signed 64-bit integer."""
    return crc32(phrases.keys.astype("<i8").tobytes()) << 31 ^ crc32("\0".join(references).encode())


def phrase_weights(phrases: Phrases, logits: Floats, factors: Floats, for_graphs: bool = False) -> Floats:
    """What covering each phrase adds to a summary. `factors` are the query's.

    `for_graphs` is for sentences that can be cut. Stop words then weigh less, so that cutting them costs little.
    """
    kind_factors = np.ones(len(phrases))
    if phrases.topic.lang == "vi":
        kind_factors[: phrases.singles] = _VIETNAMESE_WORD_FACTOR
    elif for_graphs:
        kind_factors[: phrases.singles] = np.where(phrases.is_stop, _STOP_WORD_FACTOR, _CONTENT_WORD_FACTOR)
    else:
        kind_factors[: phrases.singles] = _WORD_FACTOR
    return networks.sigmoid(logits) * factors * kind_factors


def sentence_scores(phrases: Phrases, weights: Floats) -> Floats:
    """The weight of each sentence's phrases for its length, scaled so that the best has 1."""
    sentences, found = phrases.in_sentences
    density = np.bincount(sentences, weights[found], len(phrases.lengths)) / (phrases.lengths + _LENGTH_SMOOTHING)
    scores: Floats = density / max(float(density.max(initial=0)), 1e-12)
    return scores
