"""Bytes as text."""

import sys
from pathlib import Path

from charset_normalizer import from_bytes

from spacy_amrsum.errors import AmrsumError

STANDARD_INPUT = Path("-")
# Among all the world's encodings, a short text is too easily taken for the wrong one.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
_MOST_CONTROLS = 0.02
_CONTROLS = dict.fromkeys([*range(1, 9), *range(14, 27), *range(28, 32)])


def read_bytes(path: Path) -> bytes:
    return sys.stdin.buffer.read() if path == STANDARD_INPUT else path.read_bytes()


def decode(data: bytes, name: object) -> str:
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    text = "\0" if match is None else str(match)
    head = text[:10_000]
    if "\0" in text or len(head) - len(head.translate(_CONTROLS)) > max(_MOST_CONTROLS * len(head), 3):
        raise AmrsumError(f"{name} is not plain text in UTF-8, UTF-16 or Windows-1252")
    return text


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)
