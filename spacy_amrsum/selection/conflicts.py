"""The constraints: which candidates must not stand in one summary: those that repeat a fact, or give rival figures."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from spacy_amrsum.facts.figures import Report, in_source, report_of
from spacy_amrsum.salience.phrases import Phrases
from spacy_amrsum.salience.vectors import SentenceVectors
from spacy_amrsum.selection.candidates import Candidate

_SAME_FACT = 0.55


def conflicts(phrases: Phrases, candidates: Sequence[Candidate], reports: Sequence[Report]) -> list[list[int]]:
    """Numbers for each candidate, such that two candidates conflict when they share one."""
    numbers: dict[tuple[int, int, str], int] = {}
    own: dict[int, list[int]] = defaultdict(list)

    def conflict(one: int, other: int, about: str) -> int:
        return numbers.setdefault((min(one, other), max(one, other), about), len(numbers))

    sentences = sorted({candidate.sentence for candidate in candidates})
    whole = {index: report_of(phrases.topic.sentences[index].words.texts) for index in sentences}
    alike = np.triu(SentenceVectors(phrases, np.ones(phrases.singles)).cosines(sentences) > _SAME_FACT, 1)
    for first, second in np.argwhere(alike).tolist():
        one, other = sentences[first], sentences[second]
        if not whole[one].is_elsewhere(whole[other]):
            own[one].append(conflict(one, other, "fact"))
            own[other].append(conflict(one, other, "fact"))
    found = [
        [conflict(candidate.sentence, candidate.sentence, "said"), *own[candidate.sentence]] for candidate in candidates
    ]
    counting: dict[tuple[int, str, float], list[int]] = defaultdict(list)
    for index, (candidate, report) in enumerate(zip(candidates, reports, strict=True)):
        for kind, value in report.counts.items():
            counting[candidate.sentence, kind, value].append(index)
    sources = [sentence.source for sentence in phrases.topic.sentences]

    def in_different_places(*pair: int) -> bool:
        apart = sources[pair[0]] != sources[pair[1]]
        first, second = (in_source(whole[index], phrases.topic, index) if apart else whole[index] for index in pair)
        return first.is_elsewhere(second)

    for (one, kind, value), (other, other_kind, other_value) in combinations(counting, 2):
        # One article's two counts are of two things. Two articles' may be early and late.
        rivals = value == other_value or sources[one] != sources[other]
        if kind == other_kind and one != other and rivals and not in_different_places(one, other):
            for index in counting[one, kind, value] + counting[other, kind, other_value]:
                found[index].append(conflict(one, other, kind))
    return found
