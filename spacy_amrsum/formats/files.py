"""Users' text files, folders and standard input, as sources."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from spacy_amrsum.errors import AmrsumError

STANDARD_INPUT = Path("-")
# Among all the world's encodings, a short text is too easily taken for the wrong one.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]


def files_under(paths: Iterable[Path]) -> Iterator[Path]:
    """The paths, with each folder replaced by the files in it and below it that are not hidden."""
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        shown = (
            file
            for file in sorted(path.rglob("*"))
            if not any(part.startswith(".") for part in file.relative_to(path).parts)
        )
        files = [file for file in shown if not file.is_dir()]
        if not files:
            raise AmrsumError(f"{path} holds no files")
        yield from files


def read_text(path: Path) -> str:
    data = sys.stdin.buffer.read() if path == STANDARD_INPUT else path.read_bytes()
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    text = None if match is None else str(match)
    if text is None or "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
        raise AmrsumError(f"{path} is not plain text in UTF-8, UTF-16 or Windows-1252")
    return text


def read_sources(files: Iterable[Path]) -> list[dict[str, Any]]:
    return [{"id": str(file), "text": read_text(file)} for file in files]
