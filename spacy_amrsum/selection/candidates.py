"""What the extractor chooses among, and what it hands on to the realizer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from spacy_amrsum.amr.merge import SourceGraph
from spacy_amrsum.edits.types import Drop, Edit, Rename, edit_from_plain, edit_to_plain
from spacy_amrsum.edits.wording import Piece, text_of_pieces
from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.selection.clarity import Reading
from spacy_amrsum.text.scripts import count_words


@dataclass(frozen=True)
class Candidate:
    """A source sentence with some edits. It is known by its `subgraph`, its `claims` and its `length`."""

    sentence: int
    edits: tuple[Edit, ...]
    pieces: Sequence[Piece]
    """The words that the edits leave. They are only measured here, and never stored."""
    reading: Reading = field(default_factory=Reading)
    needs: Sequence[int] = ()
    """The stems, as of "the meeting", that an earlier sentence about the same story must have."""
    safety: float = 1.0
    """The judge's chance that all of its optional edits are safe."""

    @property
    def text(self) -> str:
        return text_of_pieces(self.pieces)

    @cached_property
    def length(self) -> int:
        """Its cost in words."""
        return count_words(self.text)

    @cached_property
    def said(self) -> set[tuple[int, int]]:
        """The sentence and the place of each source word that it says, in its own words or in others."""
        written = {(sentence, word) for sentence, word, _, _ in self.pieces if sentence >= 0}
        return written | {(self.sentence, edit.anchor) for edit in self.edits if isinstance(edit, Rename)}

    @cached_property
    def sentences(self) -> set[int]:
        """Those that it says words of: its own, and any that lend some."""
        return {sentence for sentence, _ in self.said}

    @cached_property
    def dates(self) -> list[tuple[str | None, ...]]:
        """The month and the day of each date that its edits write."""
        found = (dict(edit.attributes) for edit in self.edits if not isinstance(edit, Drop))
        return [(own["month"], own["day"]) for own in found if "day" in own]

    def claims(self, facts: Facts, claims_of: Mapping[int, Sequence[int]]) -> Iterator[int]:
        """The places in `facts.claims` of those that it makes."""
        for index in self.sentences:
            yield from (n for n in claims_of.get(index, ()) if (index, facts.claims[n].head) in self.said)

    def subgraph(self, graph: SourceGraph) -> tuple[list[int], list[int]]:
        """The nodes and edges of its cluster's source graph that it says."""
        said = self.said
        edges = {
            n for n, edge in enumerate(graph.edges) for s, a, b in edge.origins if (s, a) in said and (s, b) in said
        }
        return sorted(self.nodes(graph)), sorted(edges)

    def nodes(self, graph: SourceGraph) -> set[int]:
        said = self.said
        return {n for n, node in enumerate(graph.nodes) for own in node.origins if (own.sentence, own.start) in said}


class Chosen(NamedTuple):
    candidate: Candidate
    prominence: float
    """How well its sentence tells the main story. The realizer opens with a prominent one."""
    score: float = 0.0
    """Its share of the weight that the summary covers."""


class SummaryGraph(NamedTuple):
    """Part of one cluster's source graph, which one sentence of the summary is to say."""

    cluster: int
    nodes: Sequence[int]
    edges: Sequence[int]
    score: float
    sentence: int | None = None
    """With `edits`, the candidate that says it. The paper's planner decodes graphs without any."""
    edits: tuple[Edit, ...] = ()
    prominence: float = 0.0

    def to_plain(self) -> list[Any]:
        return [*self[:5], [edit_to_plain(edit) for edit in self.edits], self.prominence]

    @classmethod
    def from_plain(cls, plain: Sequence[Any]) -> "SummaryGraph":
        cluster, nodes, edges, score, sentence, edits, prominence = plain
        return cls(cluster, nodes, edges, score, sentence, tuple(map(edit_from_plain, edits)), prominence)
