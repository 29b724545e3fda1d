"""A disagreement as places in a topic."""

from collections.abc import Sequence
from typing import NamedTuple


class Value(NamedTuple):
    sentence: int
    start: int
    end: int
    """Its words."""
    number: float | None = None
    """A figure, in its dimension's base unit."""


class Difference(NamedTuple):
    about: str
    values: Sequence[Value]
    """The earliest first."""
    latest: Value | None
    """Only an update has one."""
    chance: float
    """That the sources really differ."""
