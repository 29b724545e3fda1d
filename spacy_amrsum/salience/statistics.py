"""What the whole topic says about each phrase: the features of the salience model."""

import numpy as np

from spacy_amrsum.salience.phrases import Floats, Ints, Phrases, text_keys
from spacy_amrsum.salience.vectors import SentenceVectors

WIDTH = 81
_SKETCH = 2048
_REPRINT_OVERLAP = 0.7


def source_weights(phrases: Phrases, sources: Ints) -> Floats:
    """One for each source, shared among sources that are reprints of each other."""
    count = len(phrases.topic.sources)
    sentences, found = phrases.in_sentences
    pairs = found >= phrases.singles
    owners, found = np.divmod(np.unique(sources[sentences[pairs]] * len(phrases) + found[pairs]), len(phrases))
    # The dot product of two signed sketches estimates how many word pairs two sources share.
    mixed = phrases.keys[found] % 1_000_003
    cells = np.bincount(owners * _SKETCH + mixed % _SKETCH, 1.0 - 2 * (mixed // _SKETCH % 2), count * _SKETCH)
    sketches = cells.reshape(count, _SKETCH).astype(np.float32)
    sizes = np.bincount(owners, minlength=count).astype(np.float32)
    larger, smaller = np.maximum.outer(sizes, sizes), np.minimum.outer(sizes, sizes)
    reprints = sketches @ sketches.T > _REPRINT_OVERLAP * np.maximum(smaller, larger / 3)
    np.fill_diagonal(reprints, True)
    weights: Floats = (np.bincount(sources, minlength=count) > 0) / reprints.sum(1)
    return weights


class Statistics:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases
        topic = phrases.topic
        self.sources = np.array([sentence.source for sentence in topic.sentences], dtype=np.int64)
        self.positions = np.array([sentence.position for sentence in topic.sentences], dtype=np.int64)
        self.weights = source_weights(phrases, self.sources)
        self.total = float(self.weights.sum())
        found = phrases.occurrences
        # Occurrences are in text order, so the first of each pair is the source's first mention.
        pairs, self.firsts = np.unique(self.sources[found.sentences] * len(phrases) + found.phrases, return_index=True)
        self.owners, self.owned = np.divmod(pairs, len(phrases))
        self.source_shares = self._over_sources(np.ones(len(pairs)))

    def _over_sources(self, values: Floats) -> Floats:
        """The mean over all sources of a value that each has for the phrases that it mentions."""
        return np.bincount(self.owned, values * self.weights[self.owners], len(self.phrases)) / self.total

    def _highest(self, values: Floats) -> Floats:
        highest = np.zeros(len(self.phrases))
        np.maximum.at(highest, self.phrases.occurrences.phrases, values)
        return highest

    def _lateness(self) -> Floats:
        """From 0 for the earliest source to 1 for the latest. Undated ones have one half."""
        days = np.array([source.day or np.nan for source in self.phrases.topic.sources])
        known = np.unique(days[~np.isnan(days)])
        if len(known) < 2:
            return np.full(len(days), 0.5)
        return np.where(np.isnan(days), 0.5, np.searchsorted(known, days) / (len(known) - 1))

    def _title_shares(self) -> Floats:
        topic, shares = self.phrases.topic, np.zeros(len(self.phrases) + 1)
        for source, weight in zip(topic.sources, self.weights, strict=True):
            if title := source.meta.get("title"):
                shares[self.phrases.find(text_keys(topic.lang, str(title)))] += weight
        return shares[:-1] / self.total

    def features(self, frequency: Floats, odds: Floats) -> Floats:
        """A row of `WIDTH` numbers for each phrase, given the background's two columns."""
        phrases, found = self.phrases, self.phrases.occurrences
        size, at = len(phrases), found.sentences
        weight = self.weights[self.sources]
        counts = np.bincount(found.phrases, weight[at], size)
        sentence_counts = np.bincount(self.sources, minlength=len(self.weights)).clip(min=1)

        def mean(values: Floats) -> Floats:
            return np.bincount(found.phrases, values * weight[at], size) / counts

        def scaled(values: Floats) -> Floats:
            return values / max(float(values.max()), 1e-9)

        vectors = SentenceVectors(phrases, 1.15 - frequency[: phrases.singles])
        central = scaled(vectors.likeness(vectors.mean(weight / np.sqrt(sentence_counts[self.sources]))))
        like_leads = scaled(vectors.likeness(vectors.mean(weight / (1 + self.positions) ** 2)))
        on_topic = scaled(np.bincount(self.sources, central, len(self.weights)) / sentence_counts)
        # How much of each sentence other sources repeat word for word.
        shared = (
            (self.source_shares - 1 / self.total).clip(min=0)
            * (1.05 - frequency)
            * (np.arange(size) >= phrases.singles)
        )
        repeated = scaled(np.bincount(at, shared[found.phrases], len(weight)) / (phrases.lengths + 8))
        first_position, late = self.positions[at[self.firsts]], self._lateness()
        depth = (self.positions / sentence_counts[self.sources])[at]
        mentions = np.bincount(
            np.searchsorted(self.owners * size + self.owned, self.sources[at] * size + found.phrases)
        )

        own = np.stack(
            [
                self.source_shares,
                np.log(self.source_shares * self.total + 0.1) / 2,
                np.log(counts + 0.1) / 3,
                np.log(counts * 1000 / weight[at].sum() + 0.01) / 3,
                frequency,
                odds,
                np.sqrt(self._over_sources(1 / (1 + first_position))),
                np.sqrt(self._title_shares()),
                mean(found.capitalized.astype(float)),
                mean(central[at]),
                mean(like_leads[at]),
                mean(repeated[at]),
                np.sqrt(self._over_sources(np.log1p(mentions))),
                np.sqrt(self._over_sources(on_topic[self.owners] ** 2)),
                self._highest(1 / np.sqrt(1 + self.positions[at])),
                mean(found.quoted.astype(float)),
                self._over_sources(late[self.owners]) / self.source_shares,
                # The columns above also describe a pair's two words. Those below do not.
                np.sqrt(self._over_sources((first_position == 0) * 1.0)),
                np.sqrt(self._over_sources(np.exp(-first_position / 6))),
                self._highest(central[at]),
                self._highest(like_leads[at]),
                self._highest(repeated[at]),
                self._highest(late[self.sources[at]]),
                self._highest(1 - late[self.sources[at]]),
                self._highest(on_topic[self.sources[at]]),
                mean(depth),
                self._highest(1 - depth),
                mean(np.log1p(self.positions[at]) / 4),
                mean(found.words / phrases.lengths[at]),
                mean(np.minimum(phrases.lengths[at], 80) / 40),
                mean(np.log(sentence_counts[self.sources[at]]) / 4),
                np.sqrt(self._over_sources(1 / np.sqrt(sentence_counts[self.owners]))),
                mean(np.array([s.opens_paragraph for s in phrases.topic.sentences], dtype=float)[at]),
                mean(np.array([s.complete for s in phrases.topic.sentences], dtype=float)[at]),
            ],
            axis=1,
            dtype=np.float32,
        )
        spelling = np.array(
            [
                (stem[0].isdigit(), len(stem) == 4 and stem[:2] in ("19", "20"), min(len(stem), 10) / 10)
                for stem in phrases.stems
            ],
            dtype=np.float32,
        )
        words = np.column_stack([own[: phrases.singles, :17], phrases.is_stop, spelling])
        first, last = phrases.first_parts, phrases.last_parts
        whole = np.column_stack(
            [
                np.arange(size) >= phrases.singles,
                counts / counts[first],
                counts / counts[last],
                np.full(size, np.log(min(self.total, 10)) / 2),
                np.full(size, float(central.mean())),
            ]
        )
        return np.concatenate([own, words[first], words[last], whole], axis=1, dtype=np.float32)
