"""Works out the salience model's features, which `features` names and explains.

People's summaries take the phrases that many sources have, that come early, and that stand in sentences typical of
the topic. Most features are therefore a value of a sentence or of a source, gathered over the places where a phrase
occurs: by its mean, by its maximum, or by its mean over the sources.

All numbers here were set by judgment, and trained weights depend on them: after changing one, train again. Square
roots, logarithms and the small divisors beside them only bring a feature near to the range from 0 to 1.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spacy_amrsum.salience.features import ContextFeatures, FurtherFeatures, MainFeatures, WordFeatures
from spacy_amrsum.salience.phrases import Floats, Phrases, text_keys
from spacy_amrsum.salience.reprints import reprints
from spacy_amrsum.salience.vectors import SentenceVectors

_COUNT_SMOOTHING, _RATE_SMOOTHING = 0.1, 0.01
"""Added before taking a logarithm."""
_COMMONEST_WORD_WEIGHT, _COMMONEST_PAIR_WEIGHT = 0.15, 0.05
"""A phrase weighs 1 less its background frequency, plus this, so that none weighs nothing."""
_LENGTH_SMOOTHING = 8
"""Words added to a sentence's length, so that a very short one cannot score high on one pair."""
_OPENING_SENTENCES = 6
"""A source's part in `opening_source_share` falls by a factor of e over this many sentences."""
_UNDATED_RECENCY = 0.5
# Sizes beyond these tell the model nothing more.
_LONGEST_SENTENCE, _LONGEST_STEM, _MOST_SOURCES = 80, 10, 10
_PHRASES_AT_ONCE = 2**15
"""Their rows take 10 MB."""


class _SentenceScores(NamedTuple):
    """Each is scaled so that the topic's highest is 1."""

    centrality: Floats
    lead_similarity: Floats
    repetition: Floats
    source_centrality: Floats
    """For each source, the mean centrality of its sentences."""


class Statistics:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self._occurrences = phrases, phrases.occurrences
        sentences = phrases.topic.sentences
        # For each sentence.
        self._sources = np.array([sentence.source for sentence in sentences], dtype=np.int64)
        self._positions = np.array([sentence.position for sentence in sentences], dtype=np.int64)
        # For each source.
        self.source_weights = reprints(phrases).weights
        self._source_count = float(self.source_weights.sum())
        self._source_lengths = np.bincount(self._sources, minlength=len(self.source_weights)).clip(min=1)
        # For each use, which is a source together with a phrase that it has.
        # Occurrences are in text order, so a use's first one is the source's first mention.
        uses, firsts, self._use_mentions = np.unique(
            self._sources[self._occurrences.sentences] * len(phrases) + self._occurrences.phrases,
            return_index=True,
            return_counts=True,
        )
        self._use_sources, self._use_phrases = np.divmod(uses, len(phrases))
        self._use_positions = self._positions[self._occurrences.sentences[firsts]]
        self._use_weights = self.source_weights[self._use_sources]
        # For each occurrence.
        self._occurrence_weights = self.source_weights[self._sources[self._occurrences.sentences]]
        # For each phrase.
        self._counts = np.bincount(self._occurrences.phrases, self._occurrence_weights, len(phrases))
        self._is_pair = np.arange(len(phrases)) >= phrases.singles
        self.source_shares = self._over_sources(np.ones(len(uses)))

    def features(self, background_frequency: Floats, background_log_odds: Floats) -> Floats:
        """A row for each phrase, with the columns of `FEATURE_NAMES`."""
        return np.concatenate(list(self.feature_blocks(background_frequency, background_log_odds)))

    def feature_blocks(self, background_frequency: Floats, background_log_odds: Floats) -> Iterator[Floats]:
        """The rows of `features`, so many at a time that a topic of a million phrases need not hold them all."""
        phrases, scores, recency = self.phrases, self._sentence_scores(background_frequency), self._recency()
        main = _table(self._main(background_frequency, background_log_odds, scores, recency))
        further, context = _table(self._further(scores, recency)), _table(self._context(scores))
        words = np.hstack([main[: phrases.singles], _table(self._words())])
        for start in range(0, len(phrases), _PHRASES_AT_ONCE):
            rows = slice(start, start + _PHRASES_AT_ONCE)
            first, last = words.take(phrases.first_parts[rows], 0), words.take(phrases.last_parts[rows], 0)
            yield np.hstack([main[rows], further[rows], first, last, context[rows]])

    def _main(self, frequency: Floats, log_odds: Floats, scores: _SentenceScores, recency: Floats) -> MainFeatures:
        per_thousand = self._counts * 1000 / self._occurrence_weights.sum()
        return MainFeatures(
            source_share=self.source_shares,
            log_source_count=np.log(self.source_shares * self._source_count + _COUNT_SMOOTHING) / 2,
            log_count=np.log(self._counts + _COUNT_SMOOTHING) / 3,
            log_count_per_thousand=np.log(per_thousand + _RATE_SMOOTHING) / 3,
            background_frequency=frequency,
            background_log_odds=log_odds,
            early_source_share=np.sqrt(self._over_sources(1 / (1 + self._use_positions))),
            title_share=np.sqrt(self._title_shares()),
            capitalized_share=self._over_occurrences(self._occurrences.capitalized.astype(float)),
            mean_centrality=self._mean(scores.centrality),
            mean_lead_similarity=self._mean(scores.lead_similarity),
            mean_repetition=self._mean(scores.repetition),
            mentions_per_source=np.sqrt(self._over_sources(np.log1p(self._use_mentions))),
            on_topic_source_share=np.sqrt(self._over_sources(scores.source_centrality[self._use_sources] ** 2)),
            earliest_position=self._max(1 / np.sqrt(1 + self._positions)),
            quoted_share=self._over_occurrences(self._occurrences.quoted.astype(float)),
            mean_recency=self._over_sources(recency[self._use_sources]) / self.source_shares,
        )

    def _further(self, scores: _SentenceScores, recency: Floats) -> FurtherFeatures:
        sentences, lengths, found = self.phrases.topic.sentences, self.phrases.lengths, self._occurrences
        depth = self._positions / self._source_lengths[self._sources]
        return FurtherFeatures(
            lead_source_share=np.sqrt(self._over_sources((self._use_positions == 0).astype(float))),
            opening_source_share=np.sqrt(self._over_sources(np.exp(-self._use_positions / _OPENING_SENTENCES))),
            max_centrality=self._max(scores.centrality),
            max_lead_similarity=self._max(scores.lead_similarity),
            max_repetition=self._max(scores.repetition),
            max_recency=self._max(recency[self._sources]),
            max_age=self._max(1 - recency[self._sources]),
            max_source_centrality=self._max(scores.source_centrality[self._sources]),
            mean_depth=self._mean(depth),
            max_height=self._max(1 - depth),
            mean_log_position=self._mean(np.log1p(self._positions) / 4),
            mean_place_in_sentence=self._over_occurrences(found.words / lengths[found.sentences]),
            mean_sentence_length=self._mean(2 * np.minimum(lengths, _LONGEST_SENTENCE) / _LONGEST_SENTENCE),
            mean_log_source_length=self._mean(np.log(self._source_lengths[self._sources]) / 4),
            short_source_share=np.sqrt(self._over_sources(1 / np.sqrt(self._source_lengths[self._use_sources]))),
            paragraph_opening_share=self._mean(np.array([own.opens_paragraph for own in sentences], dtype=float)),
            complete_sentence_share=self._mean(np.array([own.complete for own in sentences], dtype=float)),
        )

    def _words(self) -> WordFeatures:
        stems = self.phrases.stems
        return WordFeatures(
            is_stop_word=self.phrases.is_stop.astype(float),
            starts_with_digit=np.array([stem[0].isdigit() for stem in stems], dtype=float),
            is_year=np.array([len(stem) == 4 and stem.startswith(("19", "20")) for stem in stems], dtype=float),
            stem_length=np.minimum([len(stem) for stem in stems], _LONGEST_STEM) / _LONGEST_STEM,
        )

    def _context(self, scores: _SentenceScores) -> ContextFeatures:
        phrases = self.phrases
        return ContextFeatures(
            is_pair=self._is_pair.astype(float),
            share_of_first_word=self._counts / self._counts[phrases.first_parts],
            share_of_last_word=self._counts / self._counts[phrases.last_parts],
            log_topic_sources=np.full(len(phrases), np.log(min(self._source_count, _MOST_SOURCES)) / 2),
            topic_coherence=np.full(len(phrases), scores.centrality.mean()),
        )

    def _sentence_scores(self, frequency: Floats) -> _SentenceScores:
        phrases, found, weights = self.phrases, self._occurrences, self.source_weights[self._sources]
        vectors = SentenceVectors(phrases, 1 + _COMMONEST_WORD_WEIGHT - frequency[: phrases.singles])
        # The square root keeps one long source from deciding what the topic is about.
        centroid = vectors.mean(weights / np.sqrt(self._source_lengths[self._sources]))
        centrality = _scaled(vectors.likeness(centroid))
        other_sources = (self.source_shares - 1 / self._source_count).clip(min=0)
        repeated = other_sources * (1 + _COMMONEST_PAIR_WEIGHT - frequency) * self._is_pair
        repetition = np.bincount(found.sentences, repeated[found.phrases], len(weights))
        source_centrality = np.bincount(self._sources, centrality, len(self.source_weights)) / self._source_lengths
        return _SentenceScores(
            centrality=centrality,
            lead_similarity=_scaled(vectors.likeness(vectors.mean(weights / (1 + self._positions) ** 2))),
            repetition=_scaled(repetition / (phrases.lengths + _LENGTH_SMOOTHING)),
            source_centrality=_scaled(source_centrality),
        )

    def _recency(self) -> Floats:
        """For each source, the rank of its date: 0 for the earliest, and 1 for the latest."""
        days = np.array([source.day or np.nan for source in self.phrases.topic.sources])
        known = np.unique(days[~np.isnan(days)])
        if len(known) < 2:
            return np.full(len(days), _UNDATED_RECENCY)
        return np.where(np.isnan(days), _UNDATED_RECENCY, np.searchsorted(known, days) / (len(known) - 1))

    def _title_shares(self) -> Floats:
        # The last place takes the phrases that only a title has, which `find` numbers -1.
        topic, shares = self.phrases.topic, np.zeros(len(self.phrases) + 1)
        for source, weight in zip(topic.sources, self.source_weights, strict=True):
            if title := source.meta.get("title"):
                shares[self.phrases.find(text_keys(topic.lang, str(title)))] += weight
        return shares[:-1] / self._source_count

    def _over_sources(self, use_values: Floats) -> Floats:
        """For each phrase, the mean over all sources. One that lacks the phrase gives 0."""
        weighted = use_values * self._use_weights
        return np.bincount(self._use_phrases, weighted, len(self.phrases)) / self._source_count

    def _over_occurrences(self, occurrence_values: Floats) -> Floats:
        """For each phrase, the mean over its occurrences."""
        weighted = occurrence_values * self._occurrence_weights
        return np.bincount(self._occurrences.phrases, weighted, len(self.phrases)) / self._counts

    def _mean(self, sentence_values: Floats) -> Floats:
        return self._over_occurrences(sentence_values[self._occurrences.sentences])

    def _max(self, sentence_values: Floats) -> Floats:
        highest = np.zeros(len(self.phrases))
        np.maximum.at(highest, self._occurrences.phrases, sentence_values[self._occurrences.sentences])
        return highest


def _table(columns: tuple[Floats, ...]) -> Floats:
    return np.stack(columns, axis=1, dtype=np.float32)


def _scaled(values: Floats) -> Floats:
    return values / max(float(values.max()), 1e-9)
