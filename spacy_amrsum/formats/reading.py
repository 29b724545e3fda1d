"""What the readers take and give."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.decoding import decode

Record = dict[str, Any]
"""A source as `join_sources` takes it."""

MAX_NESTING = 100
"""Levels of lists, quotations or JSON. No real file comes near, and copying far more overflows Python's stack."""
MAX_UNPACKED_BYTES = 200_000_000
"""Of XML in a Word file or a workbook. It takes about ten times as much memory to parse."""
MAX_FILE_BYTES = 1_000_000_000
"""For a file that is read whole. It takes several times as much memory."""
_FENCE = re.compile(r"(?s)\A```\w*(?:\r\n?|\n)(.*)```\s*\Z")
_MOST_NAMED = 5
"""As many as fit in a line of a message."""


@dataclass
class Reading:
    """One file being read."""

    name: str
    data: bytes
    text_field: str | None = None
    encoding: str | None = None
    is_file: bool = True
    """False for a data frame, whose user has no command line."""
    notes: list[str] = field(default_factory=list)
    """What the user should know of this file."""
    query: str | None = None
    """Set by a file that holds a topic with a query."""

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.name, self.encoding)

    @cached_property
    def markup(self) -> str:
        """The text of HTML or XML, which may declare any charset."""
        return decode(self.data, self.name, self.encoding, is_markup=True)

    def check_unpacked_size(self) -> None:
        with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
            size = sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename)
        if size > MAX_UNPACKED_BYTES:
            raise AmrsumError(
                f"{self.name} unpacks to {size:,} bytes, and MAX_UNPACKED_BYTES is {MAX_UNPACKED_BYTES:,}"
            )

    @contextmanager
    def opened_as(self, kind: str) -> Iterator[None]:
        """A damaged file can make a library raise almost anything."""
        try:
            yield
        except AmrsumError:
            raise
        except Exception as error:
            raise AmrsumError(f"{self.name} cannot be read as {kind}: {error}") from error


def article(text: str, **details: object) -> list[Record]:
    return [{"text": text, **{key: str(value).strip() for key, value in details.items() if value}}]


def listing(items: Sequence[object]) -> str:
    """The first few, for a message."""
    rest = len(items) - _MOST_NAMED
    return ", ".join(map(str, items[:_MOST_NAMED])) + f" and {rest} more" * (rest > 0)


def unfenced(text: str) -> str:
    """Data without the fence that it had in a chat or on a page. Its lines keep their numbers."""
    return _FENCE.sub(r"\n\1", text)
