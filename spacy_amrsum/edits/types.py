"""The three kinds of edit. `wording` applies them to a sentence's words, and `meaning` to its graph.

An edit counts the words of its own sentence, from `start` up to but not including `end`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple


class Excerpt(NamedTuple):
    """Neighbouring words of one of the topic's sentences. A summary that uses them cites that sentence."""

    sentence: int
    start: int
    end: int


Text = tuple[Excerpt | str, ...]
"""What an edit writes: the sources' words, and words or marks of our own, one to a string."""


@dataclass(frozen=True, slots=True)
class Drop:
    """Leaves out some words, and their nodes."""

    start: int
    end: int
    is_aside: bool = False
    """Whether the words include the commas that set them off. A neighbour may need one of those back."""


@dataclass(frozen=True, slots=True)
class Rename:
    """Calls the same thing by other words: a name for "she", a surname for a full name, a date for "Tuesday"."""

    start: int
    end: int
    anchor: int
    """The word whose node is the thing."""
    text: Text
    attributes: tuple[tuple[str, str], ...] = ()
    """The roles and constants that say a text of our own in the graph, as `("month", "3")` does for "March".
    Without any, that text becomes the thing's name."""
    evidence: tuple[int, ...] = ()
    """Further sentences that show it to be the same thing, and are cited."""


@dataclass(frozen=True, slots=True)
class Graft:
    """Inserts what another sentence, the donor, says about the same entity or event."""

    at: int
    anchor: int
    text: Text
    donor: int
    donor_anchor: int
    """`anchor` and `donor_anchor` are the words, here and in the donor, for that entity or event."""
    attributes: tuple[tuple[str, str], ...] = ()
    """Those of a date that is written in our own words, as in `Rename`."""

    @property
    def start(self) -> int:
        return self.at

    @property
    def end(self) -> int:
        return self.at

    @property
    def donor_words(self) -> list[int]:
        return [word for _, start, end in excerpts(self.text) for word in range(start, end)]


Edit = Drop | Rename | Graft


def excerpts(text: Text) -> list[Excerpt]:
    return [part for part in text if isinstance(part, Excerpt)]


def dropped_words(edits: Iterable[Edit]) -> set[int]:
    return {word for edit in edits if isinstance(edit, Drop) for word in range(edit.start, edit.end)}


def replaced_words(sentence: int, edit: Rename) -> set[int]:
    """The words that a renaming does away with: "Ann" but not "Kell", if "Ann Kell" becomes "Kell"."""
    reused = {word for index, start, end in excerpts(edit.text) if index == sentence for word in range(start, end)}
    return set(range(edit.start, edit.end)) - reused


def edit_to_plain(edit: Edit) -> list[Any]:
    match edit:
        case Drop():
            return ["drop", edit.start, edit.end, edit.is_aside]
        case Rename():
            return ["rename", edit.start, edit.end, edit.anchor, edit.text, edit.attributes, edit.evidence]
        case Graft():
            return ["graft", edit.at, edit.anchor, edit.text, edit.donor, edit.donor_anchor, edit.attributes]


def edit_from_plain(plain: Sequence[Any]) -> Edit:
    def read(text: Sequence[Any]) -> Text:
        return tuple(part if isinstance(part, str) else Excerpt(*part) for part in text)

    match plain:
        case ["drop", start, end, is_aside]:
            return Drop(start, end, is_aside)
        case ["rename", start, end, anchor, text, attributes, evidence]:
            return Rename(start, end, anchor, read(text), tuple(map(tuple, attributes)), tuple(evidence))
        case ["graft", at, anchor, text, donor, donor_anchor, attributes]:
            return Graft(at, anchor, read(text), donor, donor_anchor, tuple(map(tuple, attributes)))
    raise ValueError(f"not an edit: {plain!r}")
