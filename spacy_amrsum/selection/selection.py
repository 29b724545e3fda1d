"""Choosing the drafts that cover the most weight within a budget, and that read well together."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from spacy_amrsum.facts.figures import LatestFigures, report_of
from spacy_amrsum.salience.phrases import Floats, Phrases, pair_keys
from spacy_amrsum.salience.vectors import SentenceVectors
from spacy_amrsum.selection.conflicts import claims
from spacy_amrsum.selection.decoders import CoverageDecoder, Option, value_of
from spacy_amrsum.selection.draft import UNCLEAR, UNSAFE, Draft
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.writing.order import unprepared
from spacy_amrsum.writing.wording import whole
from spacy_amrsum.writing.writers import Worth, Writer

Relations = Mapping[int, Sequence[tuple[int, int, int]]]

_OUTDATED = 0.6
_UNPREPARED = 0.5
_SLACK = 6
"""Names are shortened after the choice, so a selection this many words too long may still fit."""
_TRIED_SOLUTIONS = 12
_REPAIRS = 3
_WORD_PRICE = 0.6
"""With a budget in sentences, a word must earn this share of what the best sentences' words do."""


class Chosen(NamedTuple):
    draft: Draft
    score: float


class Selection:
    """A choice is a list of places in `drafts`."""

    def __init__(
        self,
        writer: Writer,
        phrases: Phrases,
        weights: Floats,
        pool: Sequence[int],
        budget: Budget,
        relations: Relations | None = None,
    ) -> None:
        """`weights` has the worth of each phrase, then of each relation."""
        self.writer, self.phrases, self.weights, self.pool = writer, phrases, weights, pool
        self.relations, self.topic, self.budget = relations or {}, phrases.topic, budget
        if budget.keeps_everything:
            return
        worth = self._word_worth()
        vectors = SentenceVectors(self.phrases)
        like_leads = vectors.likeness(
            vectors.mean(np.array([s.position == 0 for s in self.topic.sentences], dtype=float))
        )
        self.scores = {i: sum(worth(i)) / (len(worth(i)) + 6) * (0.1 + like_leads[i]) for i in self.pool}
        self.drafts = self.writer.drafts(self.pool, worth)
        self.lengths = [draft.words for draft in self.drafts]
        self.in_sentences = budget.max_sentences is not None
        self.limit = budget.max_sentences or budget.words(self.topic.word_count if budget.ratio else 0)
        self.options = self._options()

    def __call__(self, decoder: CoverageDecoder) -> list[Chosen]:
        """The summary's sentences, in reading order."""
        if self.budget.keeps_everything:
            everything = [Draft(i, (), whole(i, s, self.topic.lang)) for i, s in enumerate(self.topic.sentences)]
            return self._scored(everything)
        chosen = self._best(decoder)
        marked: set[int] = set()
        for _ in range(_REPAIRS):
            unclear = {draft.sentence for draft in unprepared(self.topic, self._arranged(chosen))} - marked
            marked |= unclear
            if not unclear:
                break
            for index, (draft, option) in enumerate(zip(self.drafts, self.options, strict=True)):
                if draft.sentence in unclear:
                    self.options[index] = option._replace(
                        bonus=option.bonus - _UNPREPARED * value_of([option], self.weights)
                    )
            chosen = self._best(decoder)
        return self.written(self._filled(chosen))

    def written(self, chosen: Sequence[int]) -> list[Chosen]:
        return self._scored(self._arranged(chosen))

    def in_order(self, order: Sequence[int]) -> list[int]:
        """The first drafts of `order` that are clear, fit, and do not conflict."""
        chosen: list[int] = []
        left, claimed = self.limit, set[int]()
        for index in order:
            option = self.options[index]
            if option.cost <= left and self.drafts[index].doubt < UNCLEAR and claimed.isdisjoint(option.claims):
                chosen.append(index)
                left -= option.cost
                claimed.update(option.claims)
        return self._filled(chosen)

    def alternatives(self, decoder: CoverageDecoder, among: Sequence[int], count: int) -> list[list[int]]:
        """The decoder's best few choices."""
        return [self._filled(chosen) for chosen in islice(self._solutions(decoder, among), count)]

    def _word_worth(self) -> Worth:
        """A word has its own worth, and that of the pairs that start with it."""
        found = self.phrases.occurrences
        places = self.phrases.offsets[found.sentences] + found.words
        totals = np.bincount(places, self.weights[found.phrases], self.phrases.offsets[-1])
        return cache(lambda i: totals[self.phrases.offsets[i] : self.phrases.offsets[i + 1]].tolist())

    def _concepts(self, drafts: Sequence[Draft]) -> list[set[int]]:
        phrases = self.phrases
        ids = {
            index: phrases.words_of(index) for index in {piece.sentence for d in drafts for piece in d.pieces} - {-1}
        }
        singles = [[n for s, word, _, _ in draft.pieces if s >= 0 and (n := ids[s][word]) >= 0] for draft in drafts]
        keys = phrases.keys[np.array([number for numbers in singles for number in numbers], dtype=np.int64)]
        pairs = phrases.find(pair_keys(keys[:-1], keys[1:])).tolist()
        found = []
        for draft, numbers, (start, end) in zip(
            drafts, singles, pairwise(np.cumsum([0, *map(len, singles)]).tolist()), strict=True
        ):
            concepts = {*numbers, *pairs[start : max(start, end - 1)]} - {-1}
            if self.relations:
                kept = {(sentence, word) for sentence, word, _, _ in draft.pieces}
                for index in {draft.sentence, *(edit.donor for edit in draft.edits)}:
                    concepts.update(
                        [n for a, b, n in self.relations.get(index, ()) if (index, a) in kept and (index, b) in kept]
                    )
            found.append(concepts)
        return found

    def _options(self) -> list[Option]:
        drafts, listed = self.drafts, self.weights.tolist()
        english = self.topic.lang == "en"
        reports = [report_of([piece.text for piece in draft.pieces] if english else []) for draft in drafts]
        latest = LatestFigures(self.topic, self.pool)
        concepts = self._concepts(drafts)
        values = [sum([listed[concept] for concept in own]) for own in concepts]
        lengths = self.lengths
        densities = sorted((value / length for value, length in zip(values, lengths, strict=True)), reverse=True)
        price = _WORD_PRICE * densities[len(densities) // 2] if self.in_sentences and drafts else 0.0
        options = []
        for index, (draft, claimed) in enumerate(zip(drafts, claims(self.phrases, drafts, reports), strict=True)):
            loss = max(draft.doubt, _OUTDATED * latest.outdated(draft.sentence, reports[index]))
            bonus = -loss * values[index] - price * lengths[index]
            options.append(
                Option(draft.sentence, 1 if self.in_sentences else lengths[index], concepts[index], bonus, claimed)
            )
        return options

    def _arranged(self, chosen: Sequence[int]) -> list[Draft]:
        return self.writer.arrange([self.drafts[index] for index in chosen], self.scores)

    def _size(self, chosen: Sequence[int]) -> int:
        return len(chosen) if self.in_sentences else sum(draft.words for draft in self._arranged(chosen))

    def _best(self, decoder: CoverageDecoder) -> list[int]:
        return next(self._solutions(decoder, range(len(self.drafts))), [])

    def _solutions(self, decoder: CoverageDecoder, among: Sequence[int]) -> Iterator[list[int]]:
        clear = [index for index in among if self.drafts[index].doubt < UNCLEAR]
        slack = 0 if self.in_sentences else _SLACK
        solutions = decoder([self.options[index] for index in clear], self.weights, self.limit + slack)
        if self.in_sentences:
            solutions.sort(key=lambda solution: -solution.cost)
        for rank, solution in enumerate(solutions):
            chosen = [clear[index] for index in solution.chosen]
            if solution.cost <= self.limit or (rank < _TRIED_SOLUTIONS and self._size(chosen) <= self.limit):
                yield chosen

    def _filled(self, chosen: list[int]) -> list[int]:
        """Where clear sentences leave much of the budget unused, the best of the others."""
        left = self.limit - sum(self.options[index].cost for index in chosen)
        enough = 0 if self.in_sentences else self.limit // 4
        if left <= enough:
            return chosen
        chosen, used, covered, claimed = list(chosen), set[int](), set[int](), set[int]()

        def take(index: int) -> None:
            used.add(self.options[index].group)
            covered.update(self.options[index].concepts)
            claimed.update(self.options[index].claims)

        def offer(index: int) -> tuple[bool, float, int] | None:
            draft, option = self.drafts[index], self.options[index]
            if option.group in used or option.cost > left or not (fresh := set(option.concepts) - covered):
                return None
            follows = draft.sentence - 1 in used and self.topic.sentences[draft.sentence].position > 0
            is_clear = draft.doubt < UNCLEAR or (follows and draft.doubt < UNSAFE)
            reads_well = is_clear and claimed.isdisjoint(option.claims)
            # Exactly N sentences, or any summary at all, is worth an unclear sentence.
            if not reads_well and not ((self.in_sentences or not chosen) and draft.doubt < UNSAFE):
                return None
            return reads_well, (1.1 - draft.doubt) * float(self.weights[list(fresh)].sum()) / option.cost, -index

        for index in chosen:
            take(index)
        while left > enough and (offers := sorted(filter(None, map(offer, range(len(self.drafts)))), reverse=True)):
            # Taking several at a time keeps a large budget from costing its square.
            for reads_well, _, negated in offers[: 1 + len(chosen) // 16]:
                if left > enough and (now := offer(-negated)) and now[0] == reads_well:
                    chosen.append(-negated)
                    take(-negated)
                    left -= self.options[-negated].cost
        return chosen

    def _scored(self, drafts: Sequence[Draft]) -> list[Chosen]:
        values = [float(self.weights[list(concepts)].sum()) for concepts in self._concepts(drafts)]
        total = max(sum(values), 1e-12)
        return [Chosen(draft, round(value / total, 4)) for draft, value in zip(drafts, values, strict=True)]
