"""One sentence's terms set against those of the source sentences that may bear on it.

A term is borne out where a source has the same term *in the same company*. So each pair of a term and a source's term
has a `likeness`, and apart from that a `fit`: how many of the first one's neighbours stand near the second. A place
with a high fit and another name or figure is what gives a false one away.
"""

from collections import defaultdict
from functools import cached_property

import numpy as np

from spacy_amrsum.checking.index import ROUNDED, likeness
from spacy_amrsum.checking.reading import SourceReader
from spacy_amrsum.checking.terms import NAMES, Terms
from spacy_amrsum.checking.values import are_opposed, is_rounded
from spacy_amrsum.salience.phrases import Floats

_BEST_WITH, _BEST_WITHOUT = 3, 2
"""For each term, how many sentences are read that have it in the best company, and that have only the company."""
_ABSENT_SHARE = 0.3
"""A neighbour that no source has still counts for this much, or one shared word would be a perfect fit. By judgment."""
_LONGEST = 400
"""In tokens. A longer run of a source is a list or a table, and reading it would cost its square."""
_SENTENCES_BEFORE = 2
"""How far back a "he" or "the firm" is taken to reach."""

# By judgment. The networks learn what the features that come of them are worth.
_LEAST_FIT = 0.05
"""So that a term with no company still finds its like."""
_PRESENCE = (0.55, 0.3, 0.15)
"""What a neighbour counts for that is near a place, in its sentence, and in its passage."""
_SMOOTHING = 10
"""Sentences added to a topic's, so that in a tiny one a shared word is still some evidence."""
_OTHER_NAME = 0.7
"""The parser often takes one kind of name for another."""
_SHARPNESS = 1.5


class Alignment:
    """Matrices have a row for each term, and a column for each of the sources' terms, unless they say otherwise."""

    def __init__(self, terms: Terms, reader: SourceReader) -> None:
        self.terms, self.reader, self.index = terms, reader, (index := reader.index)
        self.cover = index.cover(terms)
        """A column for each source sentence."""
        self.holders = (self.cover >= ROUNDED).sum(1)
        rarity = np.log(2 + index.size / self.holders.clip(min=1))
        self.weights = rarity * (_ABSENT_SHARE + (1 - _ABSENT_SHARE) * self.cover.max(1, initial=0))
        self.company = self._shares(terms.closeness)
        self.sentence_fit = self.company @ self.cover
        """A column for each source sentence."""
        self.sources = [own for own in reader.terms(self._shortlist()) if len(own)]
        self.read = np.array([own.sentence.index for own in self.sources], dtype=np.int64)
        self.places = [(own, term) for own in self.sources for term in own.all]
        if self.places:
            self._compare()

    def _shares(self, closeness: Floats) -> Floats:
        weighted = closeness * self.weights
        shares: Floats = weighted / weighted.sum(1, keepdims=True).clip(min=1e-9)
        return shares

    def _shortlist(self) -> list[int]:
        with_term = self.cover * (self.sentence_fit + _LEAST_FIT)
        best = [
            np.argsort(-scores, axis=1, kind="stable")[:, :count]
            for scores, count in ((with_term, _BEST_WITH), (self.sentence_fit, _BEST_WITHOUT))
        ]
        sentences = self.index.topic.sentences
        return sorted({index for index in np.hstack(best).ravel().tolist() if len(sentences[index].words) <= _LONGEST})

    def _compare(self) -> None:
        terms, sizes = self.terms, [len(own) for own in self.sources]
        self.starts = np.cumsum([0, *sizes[:-1]])
        self.sentences = np.repeat(self.read, sizes)
        self.cosines = terms.vectors @ np.vstack([own.vectors for own in self.sources]).T
        self.likeness = self._likeness()
        # The parse knows better than the index which day "Monday" is.
        self.cover[:, self.read] = np.maximum.reduceat(self.likeness, self.starts, axis=1)
        self.reaches = self._reaches()
        """For each sentence that was read, a term's likest word there, in its passage, and in its source."""
        others = np.vstack([own.neighbours[0] + start for own, start in zip(self.sources, self.starts, strict=True)])
        closeness = np.vstack([own.neighbours[1] for own in self.sources])
        nearby = self.likeness[:, others] * closeness
        self.near: Floats = nearby.max(2)
        """How close to each of the sources' terms the like of each term stands."""
        in_sentence, in_passage = (np.repeat(self.reaches[name], sizes, axis=1) for name in ("sentence", "passage"))
        self.fits = {
            "phrase": self._shares(terms.closeness**3) @ (nearby * closeness**2).max(2),
            "clause": self.company @ self.near,
            "sentence": self.company @ in_sentence,
            "passage": self.company @ in_passage,
        }
        self.fit: Floats = np.mean(list(self.fits.values()), axis=0)
        self.support = self.likeness * (self.fit + _LEAST_FIT)
        self.likeness_at_its_place = np.take_along_axis(self.likeness, self.support.argmax(1)[:, None], 1)[:, 0]
        presence = np.tensordot(_PRESENCE, [self.near**1.5, in_sentence**2, in_passage**2], 1)
        self.evidence: Floats = (terms.closeness * self.surprise / np.sqrt(terms.are_one_name.sum(1))) @ presence
        """Like `fit`, but a sum and not a share: roughly the log odds that a term was taken from a place."""
        self.anchoring: Floats = np.maximum.reduceat(self.evidence, self.starts, axis=1)
        self.anchors = _softmax(self.anchoring)
        """For each sentence that was read, the chance that a term's neighbours come from it."""

    @cached_property
    def vectors(self) -> Floats:
        """The sentence encoder's, of each sentence that was read."""
        return self.reader.encode([own.sentence.sentence.words.text for own in self.sources])

    @cached_property
    def clause_cosines(self) -> Floats:
        """Of each term's clause with each sentence that was read."""
        cosines: Floats = self.reader.encode(self.terms.clauses) @ self.vectors.T
        return cosines

    @cached_property
    def surprise(self) -> Floats:
        """How rare each term and its likes are among the source sentences, as a logarithm."""
        surprise: Floats = np.log((self.index.size + _SMOOTHING) / (1 + (self.cover**4).sum(1)))
        return surprise

    @cached_property
    def are_of_a_kind(self) -> Floats:
        ours, theirs = self.terms.kinds[:, None], np.concatenate([own.kinds for own in self.sources])
        found: Floats = np.maximum(ours == theirs, _OTHER_NAME * ((ours < len(NAMES)) & (theirs < len(NAMES))))
        return found

    @cached_property
    def rivalry(self) -> Floats:
        """How well each of the sources' terms could stand in a term's place. No word of the same name can."""
        units = np.concatenate([own.units for own in self.sources])
        opens_a_name = np.r_[True, (np.diff(units) != 0) | (np.diff(self.sentences) != 0)]
        is_same = self.terms.are_one_name @ (self.likeness >= ROUNDED)
        is_its_name = np.maximum.reduceat(is_same, np.flatnonzero(opens_a_name), axis=1)[:, opens_a_name.cumsum() - 1]
        rivalry: Floats = self.are_of_a_kind * ~is_its_name
        return rivalry

    @cached_property
    def slots(self) -> Floats:
        """The chance that a term stands for each of the sources' terms, going by its company, likeness and kind."""
        return _softmax(_SHARPNESS * (self.evidence + self.surprise[:, None] * self.likeness**2 + self.are_of_a_kind))

    def _likeness(self) -> Floats:
        """Names and values are like only themselves: to word vectors, Thailand is much like Vietnam."""
        found = likeness(self.cosines) * self.terms.is_word[:, None]
        columns: dict[str, list[int]] = defaultdict(list)
        for column, (_, term) in enumerate(self.places):
            for key in term.bears_out:
                columns[key].append(column)
        quantities = [(column, term.quantity) for column, (_, term) in enumerate(self.places) if term.quantity]
        for row, term in enumerate(self.terms.all):
            if term.quantity:
                found[row, [column for column, own in quantities if is_rounded(term.quantity, own)]] = ROUNDED
            for key in term.states:
                found[row, columns.get(key, [])] = 1
            if term.quantity:
                found[row, [column for column, own in quantities if are_opposed(term.quantity, own)]] = 0
        return found

    def _reaches(self) -> dict[str, Floats]:
        """A passage is a sentence, the next one, the last few, and its source's first."""
        sources, read = self.index.sources, self.read
        firsts, lasts = (np.searchsorted(sources, sources[read], side) for side in ("left", "right"))
        passages = [firsts, *((read + step).clip(firsts, lasts - 1) for step in range(-_SENTENCES_BEFORE, 2))]
        in_sources = [self.cover[:, first:last].max(1) for first, last in zip(firsts, lasts, strict=True)]
        return {
            "sentence": self.cover[:, read],
            "passage": self.cover[:, passages].max(1),
            "source": np.column_stack(in_sources),
        }


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(1, keepdims=True))
    chances: Floats = odds / odds.sum(1, keepdims=True)
    return chances
