"""What the readers take and give."""

from dataclasses import dataclass, field
from typing import Any

from spacy_amrsum.formats.decoding import decode

Record = dict[str, Any]
"""A source as `join_sources` takes it."""


@dataclass
class Reading:
    """One file being read."""

    name: str
    data: bytes
    text_field: str | None = None
    notes: list[str] = field(default_factory=list)
    """What the user should know of this file."""
    query: str | None = None
    """Set by a file that holds a topic with a query."""

    @property
    def text(self) -> str:
        return decode(self.data, self.name)


def article(text: str, **details: object) -> list[Record]:
    return [{"text": text, **{key: str(value).strip() for key, value in details.items() if value}}]
