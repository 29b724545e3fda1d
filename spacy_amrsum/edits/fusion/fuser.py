"""The fusions that add something, and that the graphs allow."""

from collections.abc import Iterator, Sequence

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.fusion.donors import IsShared, adds_something, grafted_nodes
from spacy_amrsum.edits.fusion.settings import Settings
from spacy_amrsum.selection.draft import Edit


class Fuser:
    def __init__(self, entities: Entities, donors: Sequence[Parsed], is_shared: IsShared) -> None:
        self.entities, self._settings = entities, Settings(entities, donors, is_shared)

    def __call__(self, sentence: Parsed) -> Iterator[Edit]:
        for edit in self._settings(sentence):
            donor = self.entities.parsed[edit.donor]
            if donor.sentence.source != sentence.sentence.source and adds_something(sentence, donor, edit):
                if grafted_nodes(donor, edit) is not None and sentence.node_at(edit.shared[0]) is not None:
                    yield edit
