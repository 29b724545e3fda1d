"""What a report shows beside a summary."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class SourceText(NamedTuple):
    id: str | int
    text: str
    meta: Mapping[str, Any]


class Drawing(NamedTuple):
    """A cluster's source graph, whose node 0 is ROOT, and the part of it that a sentence says."""

    labels: Sequence[str]
    edges: Sequence[tuple[int, int, str]]
    said_nodes: frozenset[int]
    said_edges: frozenset[int]


class Backing(NamedTuple):
    """What stands behind one summary sentence."""

    agreeing: Sequence[tuple[int, int, int]]
    """Each other source that states its main fact, and the offsets of the sentence that does."""
    drawing: Drawing | None
    is_checked: bool = False
    """Whether someone else wrote it, so that its evidence is what the check found."""


class Evidence(NamedTuple):
    lang: str
    sources: Sequence[SourceText]
    backings: Sequence[Backing]
