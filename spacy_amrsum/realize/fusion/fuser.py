"""All the kinds of fusion, and the checks that they share."""

from collections.abc import Iterator, Sequence

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.planning.draft import Edit
from spacy_amrsum.realize.fusion.descriptions import Descriptions
from spacy_amrsum.realize.fusion.donors import IsShared, adds_something, grafted_nodes
from spacy_amrsum.realize.fusion.predicates import Predicates
from spacy_amrsum.realize.fusion.settings import Settings

_SAME_STORY_DAYS = 45
"""A description can go out of date."""


class Fuser:
    def __init__(self, entities: Entities, donors: Sequence[Parsed], is_shared: IsShared) -> None:
        self.entities = entities
        arguments = entities, donors, is_shared
        self._kinds = Descriptions(*arguments), Predicates(*arguments), Settings(*arguments)

    def __call__(self, sentence: Parsed) -> Iterator[Edit]:
        for edit in (edit for kind in self._kinds for edit in kind(sentence)):
            donor = self.entities.parsed[edit.donor]
            own_day, other_day = (self.entities.topic.day(parsed.index) for parsed in (sentence, donor))
            close = own_day is None or other_day is None or abs(own_day - other_day) <= _SAME_STORY_DAYS
            if close and donor.sentence.source != sentence.sentence.source and adds_something(sentence, donor, edit):
                if grafted_nodes(donor, edit) is not None and sentence.node_at(edit.shared[0]) is not None:
                    yield edit
