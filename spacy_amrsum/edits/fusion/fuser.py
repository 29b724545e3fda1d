"""The fusions that add something, and that the graphs allow."""

from collections.abc import Iterator, Sequence

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.fusion.circumstances import Circumstances
from spacy_amrsum.edits.fusion.donors import IsShared, adds_something
from spacy_amrsum.edits.meaning import grafted_nodes
from spacy_amrsum.edits.types import Graft


class Fuser:
    def __init__(self, entities: Entities, donors: Sequence[Parsed], is_shared: IsShared) -> None:
        self.entities, self._circumstances = entities, Circumstances(entities, donors, is_shared)

    def __call__(self, sentence: Parsed) -> Iterator[Graft]:
        for graft in self._circumstances(sentence):
            donor = self.entities.parsed[graft.donor]
            if donor.sentence.source != sentence.sentence.source and adds_something(sentence, donor, graft):
                is_connected = grafted_nodes(donor, graft.donor_anchor, graft.donor_words) is not None
                if is_connected and sentence.node_at(graft.anchor) is not None:
                    yield graft
