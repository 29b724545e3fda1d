"""How likely each phrase is to be in a person's summary of the topic."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from zlib import crc32

import numpy as np

from spacy_amrsum.salience import background, networks
from spacy_amrsum.salience.phrases import Floats, Phrases, text_keys
from spacy_amrsum.salience.statistics import WIDTH, Statistics
from spacy_amrsum.salience.vectors import SentenceVectors

_WORD_SHARE = 0.35
"""What a single word is worth, beside a pair that is as likely."""
_CONTENT_WORD_SHARE, _STOP_WORD_SHARE = 0.56, 0.175
_VIETNAMESE_WORD_SHARE = 0.05
_MEAN_PULL, _BEST_PULL = 0.5, 0.2
_QUOTED_PULL = 1.3
"""For the phrases that the query itself has."""
_NEIGHBOUR_SHARE = 0.15


class TrainingRows(NamedTuple):
    features: Floats
    shares: Floats
    weight: float


class SalienceModel:
    def __init__(self, counts_phrases: bool = True) -> None:
        """Without counts of its training topics' phrases, a model knows no language, and so suits any."""
        self.counts_phrases = counts_phrases
        self.network = networks.mlp(WIDTH, 96, 32)
        self.table: Floats = np.zeros((0, 3))
        self.counted: dict[int, float] = {}
        """The weight of each topic in the table, by its fingerprint."""

    def _features(self, phrases: Phrases) -> Floats:
        if not len(self.table):
            return Statistics(phrases).features(*background.from_stop_words(phrases))
        return Statistics(phrases).features(*background.look_up(self.table, phrases.keys, sum(self.counted.values())))

    def logits(self, phrases: Phrases) -> Floats:
        return networks.predict(self.network, self._features(phrases)) if len(phrases) else np.zeros(0)

    def initialize(self, topics: Iterable[tuple[Phrases, Sequence[str], float]]) -> None:
        """Start from nothing, with the background counts of these topics and their references."""
        self.network.initialize()
        self.table, self.counted = background.empty_table() if self.counts_phrases else np.zeros((0, 3)), {}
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
        rows = background.rows_of(phrases.keys[: None if weight else 0])
        self.table = self.table.astype(np.float32, copy=False)  # stored at half the precision that counting needs
        saved = self.table[rows]
        if weight:
            self._count(phrases, references, -weight)
        try:
            yield
        finally:
            self.table[rows] = saved

    def training_rows(self, phrases: Phrases, references: Sequence[str], weight: float) -> TrainingRows:
        with self.as_unseen(phrases, references):
            return TrainingRows(self._features(phrases).astype(np.float16), phrases.shares(references), weight)

    def learn(self, lessons: Sequence[TrainingRows]) -> float:
        weights = np.concatenate([np.full(len(lesson.shares), lesson.weight) for lesson in lessons])
        features = np.concatenate([lesson.features for lesson in lessons], dtype=np.float32)
        return networks.learn_shares(
            self.network, features, 0.0, np.concatenate([lesson.shares for lesson in lessons]), weights
        )

    def to_bytes(self) -> bytes:
        topics, weights = np.array(list(self.counted), dtype=np.int64), np.array(list(self.counted.values()))
        return networks.to_bytes(self.network, table=self.table.astype(np.float16), topics=topics, weights=weights)

    def from_bytes(self, data: bytes) -> None:
        arrays = networks.from_bytes(self.network, data)
        self.table = arrays["table"]
        self.counted = dict(zip(arrays["topics"].tolist(), arrays["weights"].tolist(), strict=True))


def _fingerprint(phrases: Phrases, references: Sequence[str]) -> int:
    return crc32(phrases.keys.astype("<i8").tobytes()) << 31 ^ crc32("\0".join(references).encode())


def phrase_weights(phrases: Phrases, logits: Floats, factors: Floats, for_graphs: bool = False) -> Floats:
    """What covering each phrase adds to a summary. `for_graphs` is for wordings that can lose their filler."""
    shares = np.ones(len(phrases))
    singles = np.where(phrases.is_stop, _STOP_WORD_SHARE, _CONTENT_WORD_SHARE) if for_graphs else _WORD_SHARE
    shares[: phrases.singles] = _VIETNAMESE_WORD_SHARE if phrases.topic.lang == "vi" else singles
    return networks.sigmoid(logits) * factors * shares


def query_factors(phrases: Phrases, query: str) -> Floats | None:
    """How much a query multiplies each phrase's worth. None if no sentence has any of its content words."""
    vectors = SentenceVectors(phrases)
    asked = phrases.find(text_keys(phrases.topic.lang, query))
    wanted = np.zeros(phrases.singles)
    words = asked[(asked >= 0) & (asked < phrases.singles)]
    wanted[words] = vectors.rarity[words] * ~phrases.is_stop[words]
    relevance = vectors.likeness(wanted)
    if not relevance.any():
        return None
    # An answer often stands next to the sentence that has the question's words.
    follows = np.array([sentence.position > 0 for sentence in phrases.topic.sentences[1:]], dtype=bool)
    relevance[1:] += _NEIGHBOUR_SHARE * relevance[:-1] * follows
    sentences, found = phrases.in_sentences
    # Measured against the mean, a query that few sentences answer pulls hard.
    relevance /= relevance.mean()
    mean = np.bincount(found, relevance[sentences], len(phrases)) / np.bincount(found, minlength=len(phrases))
    best = np.zeros(len(phrases))
    np.maximum.at(best, found, relevance[sentences])
    factors: Floats = (1 + mean) ** _MEAN_PULL * (1 + best) ** _BEST_PULL
    factors[asked[asked >= 0]] *= _QUOTED_PULL
    return factors


def sentence_scores(phrases: Phrases, weights: Floats) -> Floats:
    """Each sentence's worth for its length, from 0 to 1."""
    sentences, found = phrases.in_sentences
    density = np.bincount(sentences, weights[found], len(phrases.lengths)) / (phrases.lengths + 6)
    scores: Floats = density / max(float(density.max(initial=0)), 1e-12)
    return scores
