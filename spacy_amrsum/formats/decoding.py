"""Bytes as text."""

import re
import sys
from pathlib import Path

from charset_normalizer import from_bytes

from spacy_amrsum.errors import AmrsumError

STANDARD_INPUT = Path("-")
# Among all the world's encodings, a short text is too easily taken for the wrong one.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
_GARBLED = re.compile("â€|Ã[\xa1-\xbf]|[\xc0-\xff]{5}")
_TERMINAL_CODE = re.compile("\x1b\\[[0-9;]*[A-Za-z]")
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
    # Windows-1252 reads any bytes at all, so another encoding, or a damaged UTF-8 file, would pass as noise.
    if match and match.encoding == "cp1252" and (garbled := _GARBLED.search(text)):
        line = text.count("\n", 0, garbled.start()) + 1
        raise AmrsumError(f"{name}, line {line}: the encoding is mixed or unknown: save the file as UTF-8")
    # Spaces in place of a terminal's colour codes keep the offsets right.
    return _TERMINAL_CODE.sub(lambda code: " " * len(code[0]), text)


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)
