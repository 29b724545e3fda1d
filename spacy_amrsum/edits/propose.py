"""The one way in to the rules that propose a sentence's edits."""

from typing import NamedTuple

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.cuts.connectives import inner_connectives, opening_connective
from spacy_amrsum.edits.cuts.proposals import day_cuts, optional_cuts
from spacy_amrsum.edits.fusion.fuser import Fuser
from spacy_amrsum.edits.names import full_names
from spacy_amrsum.edits.types import Edit


class Proposals(NamedTuple):
    required: list[Edit]
    """What the sentence needs in order to stand outside its source: no opening "But", a name for "she"."""
    optional: list[Edit]
    """What makes it shorter, or say more. The extractor decides whether that pays."""


def propose(sentence: Parsed, entities: Entities, compress: bool = True, fuser: Fuser | None = None) -> Proposals:
    """Without `compress` no drop is optional, and without a `fuser` there are no grafts."""
    required: list[Edit] = [*filter(None, [opening_connective(sentence)]), *inner_connectives(sentence)]
    days = list(day_cuts(sentence))
    # Beside sources of other days, a reader cannot tell which day "yesterday" or "Monday" was.
    if entities.topic.spans_days:
        required += days
    optional: list[Edit] = []
    if compress:
        optional += [*optional_cuts(sentence), *(day for day in days if day not in required)]
    if fuser:
        optional += fuser(sentence)
    return Proposals([*required, *full_names(sentence, entities)], optional)
