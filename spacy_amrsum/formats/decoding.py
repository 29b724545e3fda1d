"""Bytes as text. Every command decodes here, and chardet alone chooses the encoding."""

import codecs
import re
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from spacy_amrsum.errors import AmrsumError

STANDARD_INPUT = Path("-")
_TERMINAL_CODE = re.compile("\x1b\\[[0-9;]*[A-Za-z]")
_TERMINAL_CODE_BYTES = re.compile(_TERMINAL_CODE.pattern.encode())


def open_bytes(path: Path) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb")


def encoding_of(data: bytes, given: str | None = None, is_markup: bool = False) -> str | None:
    """The name of the codec for these bytes, or None for a binary. It heeds a charset that HTML or XML declares."""
    if given:
        try:
            "".encode(given)  # which refuses codecs that are not for text, such as "zip"
        except (LookupError, ValueError) as error:
            raise AmrsumError(f"{given!r} is no known encoding: give a name such as utf-8 or windows-1250") from error
        return codecs.lookup(given).name
    import chardet

    found = chardet.detect(
        _TERMINAL_CODE_BYTES.sub(b"", data),  # A log's colours would make it a binary.
        max_bytes=len(data) + 1,
        # Of 808 news texts in Windows-1252, chardet took 7 for DOS or Mac text when it might, and 2 for ISO 8859-15.
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO,
        exclude_encodings=None if is_markup else ["iso8859-15"],
        prefer_superset=not data.isascii(),
        compat_names=False,
        no_match_encoding=None,
    )["encoding"]
    # The bytes may be only the start of a file, and UTF-8 reads ASCII too.
    return found and codecs.lookup("utf-8" if found == "ascii" else found).name


def decode(data: bytes, name: object, encoding: str | None = None, is_markup: bool = False, line: int = 0) -> str:
    """`line` is for the messages, where the bytes are only that line of the file."""
    binary = f"{name}{f', line {line}' * bool(line)} is not plain text"
    codec = encoding_of(data, encoding, is_markup)
    if codec is None:
        raise AmrsumError(binary)
    if not encoding and _is_damaged_utf8(data, codec):
        codec = "utf-8"  # which fails below, at the damaged byte
    try:
        text = data.decode(codec).removeprefix("\ufeff")
    except UnicodeError as error:
        line = line or data[: getattr(error, "start", 0)].decode(codec, "replace").count("\n") + 1
        remedy = "save the file as UTF-8, or name its encoding with --encoding"
        raise AmrsumError(f"{name}, line {line}: not {codec.upper()}: {remedy}") from error
    if "\0" in text:
        raise AmrsumError(binary)
    # Spaces in place of a terminal's colour codes keep the offsets right.
    return _TERMINAL_CODE.sub(lambda code: " " * len(code[0]), text)


def _is_damaged_utf8(data: bytes, codec: str) -> bool:
    """Windows-1252 reads almost any bytes, so one stray byte in UTF-8 would turn every "é" into "Ã©" unnoticed."""
    if codec.startswith("utf"):
        return False
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    return 0 < damaged <= len(text) - len(text.encode("ascii", "ignore")) - damaged


def read_text(path: Path, encoding: str | None = None) -> str:
    with open_bytes(path) as stream:
        return decode(stream.read(), path, encoding)
