"""The candidates that may open a summary: those likely to tell the main event, with its date if that can be had."""

from collections import defaultdict
from collections.abc import Sequence

from spacy_amrsum.selection.candidates import Candidate

OPENING_WORTH = 10.0
"""What telling the main event first is worth: about as much as one sentence's facts and words."""
_NEARLY_AS_GOOD = 0.5
"""A sentence may open if its chance of telling the main event is this share of the best one's."""
_USUAL_LEAD, _MOST_OF_BUDGET = 32, 0.45
"""An opening may be as long as a news lead is, or take this share of a larger budget."""


def openers(candidates: Sequence[Candidate], usable: Sequence[int], words: int) -> list[int]:
    """Places in `candidates`. `words` is the budget."""
    variants: dict[int, list[int]] = defaultdict(list)
    for place in usable:
        if not candidates[place].needs and not candidates[place].reading.leans:
            variants[candidates[place].sentence].append(place)
    chances = {index: candidates[own[0]].reading.opening for index, own in variants.items()}
    best = max(chances.values(), default=0)
    found = []
    for own in (variants[index] for index, chance in chances.items() if best and chance >= _NEARLY_AS_GOOD * best):
        longest = max(_USUAL_LEAD, _MOST_OF_BUDGET * words, min(candidates[place].length for place in own) + 4)
        fitting = [place for place in own if candidates[place].length <= longest]
        found += [place for place in fitting if candidates[place].dates] or fitting
    return found
