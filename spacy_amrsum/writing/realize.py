"""From the chosen candidates to the summary's sentences: in order, with short names, and cited."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.amr.graph import Graph
from spacy_amrsum.edits.meaning import edited_graph
from spacy_amrsum.edits.types import Graft, Rename
from spacy_amrsum.edits.wording import Piece, Wording, text_of_pieces
from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.selection.candidates import Chosen
from spacy_amrsum.writing.citations import Cited, citations
from spacy_amrsum.writing.dates import without_known_years
from spacy_amrsum.writing.names import shortened
from spacy_amrsum.writing.order import ordered
from spacy_amrsum.writing.support import Support


class Written(NamedTuple):
    """One sentence of a summary."""

    pieces: Sequence[Piece]
    score: float
    graph: Graph | None
    cited: Sequence[int]
    """The source sentences that it rests on, its own first."""
    citations: Sequence[Cited]
    support: Sequence[tuple[int, int, int]]
    """Each source that states its main fact, and the offsets of the sentence that does."""
    unsupported: Sequence[str] | None = None
    """The words that the check doubts, or None if the wording is our own and was not checked."""

    @property
    def text(self) -> str:
        return text_of_pieces(self.pieces)


def write(
    chosen: Sequence[Chosen],
    survey: Survey,
    entities: Entities | None = None,
    facts: Facts | None = None,
    as_given: bool = False,
) -> list[Written]:
    """Sentences that were not parsed have no `entities`, and get no graphs. `as_given` skips `arrange`."""
    written, topic, support = [], survey.topic, Support(survey, facts)
    for candidate, _, score in chosen if as_given else arrange(chosen, survey, entities):
        graph = edited_graph(entities.parsed, candidate.sentence, candidate.edits) if entities else None
        quoted = [piece.sentence for piece in candidate.pieces if piece.sentence >= 0]
        evidence = [index for edit in candidate.edits if isinstance(edit, Rename) for index in edit.evidence]
        donors = [edit.donor for edit in candidate.edits if isinstance(edit, Graft)]
        cited = list(dict.fromkeys([candidate.sentence, *quoted, *evidence, *donors]))
        backing = [own[:3] for own in citations(topic, support(candidate.sentence), ())]
        written.append(
            Written(candidate.pieces, score, graph, cited, citations(topic, cited, candidate.pieces), backing)
        )
    return written


def arrange(chosen: Sequence[Chosen], survey: Survey, entities: Entities | None = None) -> list[Chosen]:
    """The candidates in reading order, with each name in full only once, and each year. None becomes longer."""
    in_order = ordered(chosen, survey.stories)
    if entities is None:
        return in_order
    wording = Wording(entities.parsed)
    edit_sets = without_known_years(shortened([one.candidate for one in in_order], entities, survey.stories))
    for place, edits in enumerate(edit_sets):
        if set(edits) != set((candidate := in_order[place].candidate).edits):
            shorter = replace(candidate, edits=edits, pieces=wording(candidate.sentence, edits))
            in_order[place] = in_order[place]._replace(candidate=shorter)
    return in_order
