"""A topic's candidates as a decoder's options: each with its cost, concepts, penalty and conflicts."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from math import sqrt
from statistics import median

import numpy as np

from spacy_amrsum.facts.figures import Figures
from spacy_amrsum.facts.seen import NEW
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.salience.phrases import Floats
from spacy_amrsum.selection.candidates import Candidate
from spacy_amrsum.selection.conflicts import conflicts, quantities_of
from spacy_amrsum.selection.decoders import Option
from spacy_amrsum.selection.objective import Objective
from spacy_amrsum.selection.variants import Variants
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.text.marks import UNCLEAR, UNSAFE, unclarity_of_marks

_USUAL_LENGTH = 25
"""The words of a news sentence."""
_WORD_PRICE = 0.6
"""With a budget in sentences, a sentence's word must earn this share of what the median sentence's words do."""


def is_safe(candidate: Candidate, figures: Figures) -> bool:
    """One that may mislead is never chosen. That is so if it gives a figure that a later one has replaced."""
    is_stale = any(figures.replacements(number) for number in quantities_of(candidate, figures))
    return candidate.reading.unclarity < UNSAFE and not is_stale


def _novelty(survey: Survey, candidates: Sequence[Candidate]) -> list[float]:
    """The chance that the reader wants each as news. An edit may have dropped all that was new in its sentence."""
    found = np.array([survey.wanted is None or own.sentence in survey.wanted for own in candidates], dtype=float)
    if survey.seen:
        wanted = [own for own, is_wanted in zip(candidates, found, strict=True) if is_wanted]
        excerpts = [(own.sentence, [word for index, word in own.said if index == own.sentence]) for own in wanted]
        found[found > 0] = survey.seen.novelty(excerpts)
    chances: list[float] = found.tolist()
    return chances


class Problem:
    """`candidates` and `options` are parallel, and a choice is a list of places in them."""

    def __init__(
        self, objective: Objective, survey: Survey, variants: Variants, pool: Sequence[int], budget: Budget
    ) -> None:
        """`pool` has the sentences to choose from."""
        self.objective, self.survey, self.topic, self.weights = objective, survey, objective.topic, objective.weights
        survey.figures.compare(pool)
        self.candidates = variants.candidates(pool, objective.word_weights)
        self._pool = pool
        self.in_sentences = budget.max_sentences is not None
        self.words = budget.words(self.topic.word_count if budget.ratio else 0)
        self.limit = budget.max_sentences or self.words
        self._novelty = _novelty(survey, self.candidates)
        self.options = self._options()
        self.is_safe = [
            novelty >= NEW and is_safe(candidate, survey.figures)
            for candidate, novelty in zip(self.candidates, self._novelty, strict=True)
        ]

    @cached_property
    def prominence(self) -> dict[int, float]:
        """Only needed where the clarity network gives no chance of telling the main event."""
        return self.objective.prominence(self._pool)

    def add_openers(self, places: Sequence[int]) -> set[int]:
        """Add a copy of each candidate for the summary's first place, and return the copies' places.

        One source's sentences keep their order, so a copy conflicts with the sentences above it in its source.
        """
        sentences, first = self.topic.sentences, len(self.options)
        unused = 1 + max((number for option in self.options for number in option.conflicts), default=0)
        for place in places:
            index, option = self.candidates[place].sentence, self.options[place]
            numbers = {unused + other for other in range(index - sentences[index].position, index)}
            self.options.append(option._replace(conflicts={*option.conflicts, *numbers}))
            self.candidates.append(self.candidates[place])
            self.is_safe.append(self.is_safe[place])
        for place, option in enumerate(self.options[:first]):
            self.options[place] = option._replace(conflicts={*option.conflicts, unused + option.group})
        return set(range(first, len(self.options)))

    def is_clear(self, place: int) -> bool:
        return self.is_safe[place] and self.candidates[place].reading.unclarity < UNCLEAR

    def is_prose(self, place: int) -> bool:
        """Whether the candidate is a whole sentence, and no heading, question or line in capitals."""
        index = self.candidates[place].sentence
        return self.topic.sentences[index].complete and unclarity_of_marks(self.topic, index) < UNCLEAR

    def _options(self) -> list[Option]:
        candidates = self.candidates
        concepts = self.objective.concepts(candidates)
        # A sentence's first candidate is its fullest. Pricing that one's words leaves nothing to gain by a cut.
        lengths = {own.sentence: own.length for own in reversed(candidates)}
        price = self._word_price(concepts) if self.in_sentences and candidates else 0.0
        rivals = conflicts(self.survey, self.objective.facts, candidates)
        at_stake = self._at_stake(concepts).tolist()
        options = []
        for candidate, own, numbers, novelty in zip(candidates, concepts, rivals, self._novelty, strict=True):
            # What a reader cannot follow, or an edit has spoilt, is lost.
            # The concepts' weights show much of a sentence's worth already, so it counts only by its root.
            worth = 1.0 if self.objective.has_query else sqrt(candidate.reading.worth)
            loss = 1 - (1 - candidate.reading.unclarity) * candidate.safety * worth * novelty
            penalty = loss * sum([at_stake[concept] for concept in own]) + price * lengths[candidate.sentence]
            options.append(
                Option(candidate.sentence, 1 if self.in_sentences else candidate.length, own, penalty, numbers)
            )
        return options

    def _word_price(self, concepts: Sequence[set[int]]) -> float:
        weights: list[float] = self.weights.tolist()
        values = [sum([weights[concept] for concept in own]) for own in concepts]
        return _WORD_PRICE * median(value / own.length for value, own in zip(values, self.candidates, strict=True))

    def _at_stake(self, concepts: Sequence[set[int]]) -> Floats:
        """Each concept's weight, times the chance that no other sentence of the summary would have it anyway."""
        held: dict[int, set[int]] = defaultdict(set)
        for candidate, numbers in zip(self.candidates, concepts, strict=True):
            held[candidate.sentence] |= numbers
        holders = np.bincount(np.fromiter(chain.from_iterable(held.values()), np.int64), minlength=len(self.weights))
        shares = (holders - 1).clip(min=0) / max(len(held), 1)
        others = (self.limit if self.in_sentences else self.limit / _USUAL_LENGTH) - 1
        stakes: Floats = self.weights * (1 - shares) ** max(others, 0)
        return stakes
