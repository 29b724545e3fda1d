"""What a parser gives for one sentence, and what it takes to be a parser."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from spacy_amrsum.amr.graph import Graph


class Syntax(NamedTuple):
    """One entry a word, in the labels of spaCy's English pipelines."""

    tags: Sequence[str]
    heads: Sequence[int]
    """A tree, whose root is its own head."""
    deps: Sequence[str]
    ents: Sequence[str]
    """`O`, `B-PERSON`, `I-PERSON` and so on."""


class Parse(NamedTuple):
    graph: Graph
    syntax: Syntax
    confidence: Sequence[float]
    """For each word, the probability of its head."""

    @classmethod
    def from_plain(cls, plain: Sequence[Any]) -> "Parse":
        graph, syntax, confidence = plain
        return cls(Graph.from_plain(graph), Syntax(*syntax), confidence)


class StandIn(Parse):
    """The embedded parser's parse, in place of another parser's that failed."""


class Tokens(Protocol):
    @property
    def texts(self) -> Sequence[str]: ...
    @property
    def spaces(self) -> Sequence[bool]: ...


class Annotated(NamedTuple):
    """A training sentence. It has a graph, which need not be aligned, or syntax, or both or neither."""

    texts: Sequence[str]
    spaces: Sequence[bool]
    graph: Graph | None = None
    syntax: Syntax | None = None


class Parser(Protocol):
    def __call__(self, sentences: Sequence[Tokens]) -> list[Parse]: ...
    def to_files(self) -> dict[str, bytes]: ...
    def from_files(self, files: dict[str, bytes]) -> None: ...
    def initialize(self, examples: Sequence[Annotated]) -> None: ...
    def update(self, examples: Sequence[Annotated], learn_rate: float, drop: float) -> float: ...
