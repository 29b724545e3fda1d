"""A topic's candidates as a decoder's options: each with its cost, concepts, penalty and conflicts."""

from collections.abc import Sequence

from spacy_amrsum.facts.figures import LatestFigures, report_of
from spacy_amrsum.selection.conflicts import conflicts
from spacy_amrsum.selection.decoders import Option
from spacy_amrsum.selection.objective import Objective
from spacy_amrsum.selection.variants import Variants
from spacy_amrsum.summary.budget import Budget

_OUTDATED = 0.6
"""The share of its weight that a candidate loses for a figure that later sources have replaced."""
_WORD_PRICE = 0.6
"""With a budget in sentences, a word must earn this share of what the median candidate's words do."""


class Problem:
    """`candidates` and `options` are parallel, and a choice is a list of places in them."""

    def __init__(self, objective: Objective, variants: Variants, pool: Sequence[int], budget: Budget) -> None:
        """`pool` has the sentences to choose from."""
        self.objective, self.topic, self.weights = objective, objective.topic, objective.weights
        self.candidates = variants.candidates(pool, objective.word_weights)
        self.prominence = objective.prominence(pool)
        self.in_sentences = budget.max_sentences is not None
        self.limit = budget.max_sentences or budget.words(self.topic.word_count if budget.ratio else 0)
        self.options = self._options(LatestFigures(self.topic, pool))

    def _options(self, latest: LatestFigures) -> list[Option]:
        candidates, weights = self.candidates, self.weights.tolist()
        english = self.topic.lang == "en"
        reports = [report_of([piece.text for piece in c.pieces] if english else []) for c in candidates]
        concepts = self.objective.concepts(candidates)
        values = [sum([weights[concept] for concept in own]) for own in concepts]
        densities = sorted((value / c.length for value, c in zip(values, candidates, strict=True)), reverse=True)
        price = _WORD_PRICE * densities[len(densities) // 2] if self.in_sentences and candidates else 0.0
        options = []
        for candidate, own, value, report, rivals in zip(
            candidates, concepts, values, reports, conflicts(self.objective.phrases, candidates, reports), strict=True
        ):
            loss = max(candidate.unclarity, _OUTDATED * latest.outdated(candidate.sentence, report))
            cost = 1 if self.in_sentences else candidate.length
            options.append(Option(candidate.sentence, cost, own, loss * value + price * candidate.length, rivals))
        return options
