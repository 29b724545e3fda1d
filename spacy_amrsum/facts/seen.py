"""What is new to a reader who has seen other sources.

A sentence, or a part of one, is set beside the few seen sentences that are most like it. A network then gives the
chance that it tells a fact that they lack, from how much of it they have, in the same words or in others. Languages
that the network does not know go by the same words alone.
"""

import json
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from spacy_amrsum.classifier import Table, shipped
from spacy_amrsum.facts.echoes import is_denial, is_figure
from spacy_amrsum.facts.figures import Figures
from spacy_amrsum.facts.stories import Stories
from spacy_amrsum.facts.time import NEAR_DAYS
from spacy_amrsum.salience.embeddings import vectors_of_keys
from spacy_amrsum.salience.encoder import encode
from spacy_amrsum.salience.phrases import Floats, Ints, Phrases, pair_keys
from spacy_amrsum.text.dates import WEEKDAYS
from spacy_amrsum.text.sentences import Sentence
from spacy_amrsum.text.sources import Source
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.text.words import Words

Excerpt = tuple[int, Collection[int]]
"""A sentence of the new sources, and some or all of its words."""

NEW = 0.6
"""The chance from which an excerpt counts as new. On held-out labels, 91% of the new ones reach it."""
# By judgment.
_NEAREST, _SAMPLED_SENTENCES, _FEW_WORDS = 3, 12, 7
_OTHER_MEANING = 0.5
"""Below this cosine of the encoder's, a sentence is no rewording of another."""
_NOTICE = 0.1
"""The classifier of notices gives news a chance near zero, and a lone credit seldom more than a half."""
_SAME_WORDS = 0.6
"""In another language, an excerpt is seen if two seen sentences have this share of its words, and all its figures."""


class Seen:
    def __init__(self, topic: Topic, plain: str) -> None:
        """`plain` is what `join_sources` stored. The seen sentences are numbered on from the topic's own."""
        sources, sentences = list(topic.sources), list(topic.sentences)
        for date, own in json.loads(plain):
            for position, texts in enumerate(own):
                nowhere = [0] * len(texts)
                sentences.append(Sentence(len(sources), position, Words(texts, [True] * len(texts), *[nowhere] * 3)))
            sources.append(Source(len(sources), 0, 0, None, {"date": date}))
        self._first, self._is_english = len(topic.sentences), topic.is_english
        self._phrases = phrases = Phrases(Topic(sources, sentences, topic.lang, topic.stop_words))
        holders, found = phrases.in_sentences
        is_seen, shape = holders >= self._first, (len(phrases), len(sentences))
        self._holders = sparse.csr_array(
            (np.ones(is_seen.sum(), np.float32), (found[is_seen], holders[is_seen])), shape
        )
        self._counts = np.diff(self._holders.indptr)
        # Of the seen sentences alone, so that an excerpt's chance does not depend on which others came with it.
        self._rarity = np.log(2 + (len(sentences) - self._first) / (1 + self._counts))
        self._reprinters_own: dict[int, bool] = {}
        self._meanings: dict[int, Floats] = {}
        self._cosines: dict[int, float] = {}
        self._texts = {tuple(sentence.words.texts) for sentence in sentences[self._first :]}

    def has(self, keys: Ints) -> Floats:
        """For each phrase's key, whether a seen sentence has it."""
        places = self._phrases.find(keys)
        found: Floats = ((places >= 0) & (self._counts[places] > 0)).astype(float)
        return found

    def has_sentence(self, index: int) -> bool:
        return tuple(self._phrases.topic.sentences[index].words.texts) in self._texts

    def _is_reprinters_own(self, index: int) -> bool:
        """Whether a sentence is the credit or appeal that a paper has added to a seen article, and no new paragraph."""
        if index not in self._reprinters_own:
            phrases, sentence = self._phrases, self._phrases.topic.sentences[index]
            others = [own for own in phrases.topic.sentences_of[sentence.source][:_SAMPLED_SENTENCES] if own != index]
            copied = list(filter(self.has_sentence, others))
            shared = set(phrases.words_of(index)).intersection(phrases.words_of(copied[0]) if copied else ())
            is_added = 2 * len(copied) > len(others) and all(stem < 0 or phrases.is_stop[stem] for stem in shared)
            self._reprinters_own[index] = is_added and self._is_english(index) and self._is_like_a_notice(index)
        return self._reprinters_own[index]

    def _is_like_a_notice(self, index: int) -> bool:
        return bool(shipped("notices")(Table.of_rows([{}], self._meaning(index)[None]))[0, 0] >= _NOTICE)

    def novelty(self, excerpts: Sequence[Excerpt]) -> Floats:
        """The chance that each tells something that the seen sources do not."""
        if not excerpts:
            return np.zeros(0)
        table = self.features(excerpts)
        column = dict(zip(table.names, table.values.T, strict=True))
        by_words = (column["words: in two sentences"] < _SAME_WORDS) | (column["figures: not nearby"] > 0)
        is_english = [self._is_english(index) for index, _ in excerpts]
        chances = np.where(is_english, shipped("novelty")(table)[:, 0], by_words | (column["negation differs"] > 0))
        # The network takes a short sentence that has none of the seen words for a caption or a site's notice, as many
        # are. To say that nothing is new would be the worse mistake, so the notices' own classifier decides.
        is_unrelated = (column["words: anywhere"] == 0) & (column["is a whole sentence"] > 0) & (chances < NEW)
        for row in np.flatnonzero(is_unrelated & is_english).tolist():
            index = excerpts[row][0]
            if self._nearest_cosine(index) < _OTHER_MEANING and not self._is_like_a_notice(index):
                chances[row] = NEW
        is_copy = [self.has_sentence(index) or self._is_reprinters_own(index) for index, _ in excerpts]
        return np.where(is_copy | (column["gives an older figure"] > 0), 0.0, chances)

    @cached_property
    def _figures(self) -> Figures:
        return Figures(Stories(self._phrases))

    @cached_property
    def _vectors(self) -> Floats:
        return vectors_of_keys(self._phrases.keys[: self._phrases.singles])

    @cached_property
    def _means(self) -> Floats:
        """Each sentence's direction in meaning. A new one has none."""
        singles = self._phrases.singles
        sums = self._holders[:singles].T @ (self._vectors * (self._rarity[:singles] * ~self._phrases.is_stop)[:, None])
        means: Floats = sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(min=1e-9)
        return means

    def features(self, excerpts: Sequence[Excerpt]) -> Table:
        self._figures.compare({index for index, _ in excerpts})
        rows, vectors = zip(*(self._of_excerpt(index, sorted(words)) for index, words in excerpts), strict=True)
        return Table.of_rows(rows, np.array(vectors, dtype=np.float32))

    def _of_excerpt(self, index: int, words: Sequence[int]) -> tuple[dict[str, float], Floats]:
        phrases, topic = self._phrases, self._phrases.topic
        every, texts = phrases.words_of(index), topic.sentences[index].words.texts
        content = {
            stem: word
            for word in words
            if (stem := every[word]) >= 0 and (not phrases.is_stop[stem] or is_figure(phrases.stems[stem]))
        }
        stems = np.array(list(content), dtype=np.int64)
        weights, nearest = self._rarity[stems], self._nearest(stems)
        theirs = [np.array([s for s in phrases.words_of(other) if s >= 0], dtype=np.int64) for other in nearest]
        same = np.array([np.isin(stems, own) for own in theirs])
        near = np.array([(self._vectors[stems] @ self._vectors[own].T).max(1, initial=0) ** 2 for own in theirs])
        near = np.maximum(near, same)
        best = int((near @ weights).argmax())
        found = {
            "anywhere": self._counts[stems] > 0,
            "in one sentence": same[0],
            "in two sentences": same[:2].max(0),
            "nearby": same.max(0),
            "by meaning in one sentence": near[best],
            "by meaning nearby": near.max(0),
        }
        kinds = {
            "words": np.ones(len(stems)),
            "figures": np.array([is_figure(phrases.stems[stem]) for stem in content]),
            "names": np.array([word > 0 and texts[word][0].isupper() for word in content.values()]),
            "verbs": np.array([texts[word].endswith(("ed", "ing")) for word in content.values()]),
            "opening": np.arange(len(stems)) < 5,
        }
        row: dict[str, float] = {}
        for kind, is_of_kind in kinds.items():
            for place, shares in found.items():
                row[f"{kind}: {place}"] = float((weights * is_of_kind) @ shares / max(weights @ is_of_kind, 1e-9))
                row[f"{kind}: not {place}"] = float(np.log1p(is_of_kind @ (1.0 - shares)))
        keys = phrases.keys[[every[word] for word in words if every[word] >= 0]]
        lowers, today = {texts[word].lower() for word in words}, topic.exact_day(index)
        its_texts = topic.sentences[nearest[best]].words.texts
        row |= {
            "pairs: anywhere": float(self.has(pair_keys(keys[:-1], keys[1:])).sum()) / max(len(keys) - 1, 1),
            "length": np.log1p(len(stems)) - 2.5,
            # A few words of a sentence are often "officials said", where a short sentence has something to tell.
            "is a short sentence": len(words) == len(texts) and len(stems) < _FEW_WORDS,
            "is a whole sentence": len(words) == len(texts),
            "is a lead": topic.sentences[index].position == 0,
            "is of its own day": not lowers.isdisjoint([*NEAR_DAYS, WEEKDAYS[today.weekday()] if today else ""]),
            "is quoted": '"' in lowers,
            "negation differs": any(map(is_denial, lowers)) != any(map(is_denial, its_texts)),
            "the nearest's share in it": float(np.isin(theirs[best], every).sum()) / max(len(theirs[best]), 1),
            **self._of_figures(index, words),
            **self._of_meaning(index),
        }
        return row, (1 - near.max(0)) @ self._vectors[stems] / max(len(stems), 1) ** 0.5

    def _nearest(self, stems: Ints) -> list[int]:
        """Seen sentences that each add the most of the words, and then the nearest in meaning."""
        holders, lacking, found = self._holders[stems], self._rarity[stems], []
        for _ in range(_NEAREST):
            found.append(self._first + int((lacking @ holders)[self._first :].argmax()))
            lacking = lacking * ~np.isin(stems, self._phrases.words_of(found[-1]))
        cosines = self._means[self._first :] @ (self._rarity[stems] @ self._vectors[stems])
        best = np.flatnonzero(cosines >= np.partition(cosines, -min(_NEAREST, len(cosines)))[-_NEAREST:].min())
        return [*found, *(self._first + best[np.argsort(-cosines[best], kind="stable")[:_NEAREST]]).tolist()]

    def _of_meaning(self, index: int) -> dict[str, float]:
        """A sentence with none of the seen words may be news or a rewording, and the sentence encoder tells which."""
        if not self._is_english(index):
            return {}
        cosine = self._nearest_cosine(index)
        return {"meaning": 4 * cosine - 2} | {f"meaning above {step}": cosine > step for step in (0.3, 0.45, 0.6, 0.75)}

    def _nearest_cosine(self, index: int) -> float:
        if index not in self._cosines:
            stems = [stem for stem in self._phrases.words_of(index) if stem >= 0 and not self._phrases.is_stop[stem]]
            nearest = self._nearest(np.array(stems, dtype=np.int64))
            others = dict.fromkeys([nearest[0], *nearest[_NEAREST : _NEAREST + 2]])
            self._cosines[index] = max(float(self._meaning(index) @ self._meaning(other)) for other in others)
        return self._cosines[index]

    def _meaning(self, index: int) -> Floats:
        if index not in self._meanings:
            self._meanings[index] = encode([self._phrases.topic.sentences[index].words.text])[0]
        return self._meanings[index]

    def _of_figures(self, index: int, words: Sequence[int]) -> dict[str, float]:
        figures, quantities = self._figures, self._figures.quantities
        own = [number for number in figures.of_sentence[index] if quantities[number].end - 1 in words]
        rivals = [
            [other for other in figures.same_measure(number) if quantities[other].sentence >= self._first]
            for number in own
        ]
        is_known = [
            any(quantities[n].is_near(quantities[o]) for o in seen) for n, seen in zip(own, rivals, strict=True)
        ]
        return {
            "gives a seen figure": any(is_known),
            "gives another figure": any(seen and not known for seen, known in zip(rivals, is_known, strict=True)),
            "gives an older figure": any(
                quantities[o].sentence >= self._first for n in own for o in figures.replacements(n)
            ),
        }
