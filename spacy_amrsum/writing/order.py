"""The order of a summary's sentences: the main event, the rest of its story by time, and then any other stories.

One source's sentences stay together and in their order, so that each reads much as it did there.
"""

from collections import defaultdict
from collections.abc import Sequence

from spacy_amrsum.facts.stories import Stories
from spacy_amrsum.selection.candidates import Chosen


def ordered(chosen: Sequence[Chosen], stories: Stories) -> list[Chosen]:
    topic, of_source = stories.topic, defaultdict[int, list[Chosen]](list)
    for one in sorted(chosen, key=lambda one: one.candidate.sentence):
        of_source[topic.sentences[one.candidate.sentence].source].append(one)
    if not of_source:
        return []
    opening = max((own[0] for own in of_source.values()), key=lambda one: one.prominence)

    def place(own: list[Chosen]) -> tuple[bool, bool, float, float]:
        index = own[0].candidate.sentence
        when, is_aside = topic.when(index), not stories.are_one(opening.candidate.sentence, index)
        return own[0] is not opening, is_aside, when.middle if when else 0.0, -own[0].prominence

    return [one for own in sorted(of_source.values(), key=place) for one in own]
