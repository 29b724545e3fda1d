"""What other components have found in a Doc: entities and chains of coreference."""

from typing import NamedTuple

from spacy.tokens import Doc

_COREFERENCE = "coref_clusters"
"""spaCy's `span_resolver` names each chain's span group with this, and a number."""

Range = tuple[int, int]


class Hints(NamedTuple):
    """Offsets are characters in the Doc."""

    entities: dict[int, tuple[int, str, str]]
    """By its start, an entity's end, its label, and the id that a ruler or a linker gave it."""
    chains: dict[int, list[Range]]
    """By the start of a mention, all the mentions of its chain."""


NO_HINTS = Hints({}, {})


def hints_of(doc: Doc) -> Hints:
    chains = [
        sorted((span.start_char, span.end_char) for span in group)
        for name, group in doc.spans.items()
        if name.startswith(_COREFERENCE)
    ]
    entities = {
        span.start_char: (span.end_char, span.label_, span.id_ or ("" if span.kb_id_ == "NIL" else span.kb_id_))
        for span in doc.ents
    }
    # "Her" can open a mention of someone else, as in "her lawyer", so the shortest mention at a place wins.
    mentions = sorted(((end - start, start, chain) for chain in chains for start, end in chain), key=lambda m: -m[0])
    return Hints(entities, {start: chain for _, start, chain in mentions})
