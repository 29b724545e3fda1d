"""What the decoder chooses among: sentences that the realizer has already worded."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from spacy_amrsum.text.scripts import count_words


class Piece(NamedTuple):
    """One written word. An added function word or mark has no sentence and no word: both are -1."""

    sentence: int
    word: int
    text: str
    space: bool


class Edit(NamedTuple):
    """Replaces the words from `start` to `end` of a sentence, with nothing or with another's words."""

    kind: Literal["cut", "aside", "shorten", "name", "detail"]
    """An `aside` is a cut that takes its commas with it."""
    start: int
    end: int
    donor: int = -1
    taken: Sequence[int] = ()
    before: Sequence[str] = ()
    after: Sequence[str] = ()
    """`before` and `after` are function words and marks around the words `taken` from the donor."""
    shared: Sequence[int] = ()
    """A word here and a word of the donor that stand for the same thing."""
    evidence: Sequence[int] = ()
    """Further sentences that justify the edit, and are cited."""

    @property
    def fuses(self) -> bool:
        return self.donor >= 0 and self.kind != "name"


class Draft(NamedTuple):
    sentence: int
    edits: Sequence[Edit]
    pieces: Sequence[Piece]
    doubt: float = 0.0
    """From 0 to 1, the share of its worth that the draft loses for being unclear."""
    needs: Sequence[tuple[str, bool]] = ()
    """Nouns, as in "the meeting", that an earlier sentence must introduce, each with whether
    that sentence may be from another source."""

    @property
    def words(self) -> int:
        return count_words(self.text)

    @property
    def text(self) -> str:
        return "".join([text + " " if space else text for _, _, text, space in self.pieces]).rstrip()

    @classmethod
    def from_plain(cls, plain: Sequence[Any]) -> "Draft":
        sentence, edits, pieces, doubt, needs = plain
        return cls(sentence, [Edit(*edit) for edit in edits], [Piece(*piece) for piece in pieces], doubt, needs)


UNCLEAR = 0.95
"""A draft this doubtful is used only to meet a budget that nothing else can."""
UNSAFE = 1.0
"""Such a draft may mislead, as a quotation without its speaker does. Only `ratio=1.0` keeps it."""


class Plan(NamedTuple):
    """A summary graph: part of one cluster's source graph."""

    cluster: int
    nodes: Sequence[int]
    edges: Sequence[int]
    score: float
    draft: Draft | None = None
    """Its wording, if the planner has settled that too."""

    @classmethod
    def from_plain(cls, plain: Sequence[Any]) -> "Plan":
        cluster, nodes, edges, score, draft = plain
        return cls(cluster, nodes, edges, score, draft and Draft.from_plain(draft))
