"""What the extractor chooses among, and what it hands on to the realizer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from spacy_amrsum.amr.merge import SourceGraph
from spacy_amrsum.edits.types import Edit, Rename, edit_from_plain, edit_to_plain
from spacy_amrsum.edits.wording import Piece, text_of_pieces
from spacy_amrsum.text.scripts import count_words


@dataclass(frozen=True)
class Candidate:
    """A source sentence with some edits. It is known by its `subgraph`, its `length`, and `Objective.concepts`."""

    sentence: int
    edits: tuple[Edit, ...]
    pieces: Sequence[Piece]
    """The words that the edits leave. They are only measured here, and never stored."""
    unclarity: float = 0.0
    """From 0 to 1, the share of its weight that the candidate loses for being hard to follow."""
    needs: Sequence[tuple[str, bool]] = ()
    """Nouns, as in "the meeting", that an earlier sentence must introduce, each with whether
    that sentence may be from another source."""

    @property
    def text(self) -> str:
        return text_of_pieces(self.pieces)

    @cached_property
    def length(self) -> int:
        """Its cost in words."""
        return count_words(self.text)

    def subgraph(self, graph: SourceGraph) -> tuple[list[int], list[int]]:
        """The nodes and edges of its cluster's source graph that it says."""
        said = {(piece.sentence, piece.word) for piece in self.pieces}
        said |= {(self.sentence, edit.anchor) for edit in self.edits if isinstance(edit, Rename)}
        nodes = [n for n, node in enumerate(graph.nodes) if any((o.sentence, o.start) in said for o in node.origins)]
        edges = [n for n, edge in enumerate(graph.edges) if any({(s, a), (s, b)} <= said for s, a, b in edge.origins)]
        return nodes, edges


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
