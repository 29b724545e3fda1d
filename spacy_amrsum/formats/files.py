"""Users' files, folders and standard input, as sources."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.decoding import STANDARD_INPUT, encoding_of, open_bytes
from spacy_amrsum.formats.reading import MAX_FILE_BYTES, Reading, Record, listing
from spacy_amrsum.text.sources import MAX_CHARACTERS

MAX_TEXT_BYTES = 4 * MAX_CHARACTERS
"""For text and Markdown. No encoding takes more than four bytes for a character, so a larger file fits no topic."""
_OPENING_BYTES = 8192
"""Room for the comments and declarations that may come before a format shows itself."""
# Windows hides these without a leading dot, and Word's lock files start with ~$.
_HIDDEN = re.compile(r"\..*|~\$.*|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE | re.DOTALL)
_PAGES = (".html", ".htm", ".xhtml")


class Sources(NamedTuple):
    records: list[Record]
    notes: list[str]
    query: str | None


def files_under(paths: Iterable[Path]) -> Iterator[Path]:
    """The paths, with each folder replaced by the files in it and below it that are not hidden."""
    for path in paths:
        files = list(_files_in(path, frozenset())) if path.is_dir() else [path]
        if not files:
            raise AmrsumError(f"{path} holds no files")
        yield from files


def _files_in(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    entries = sorted(entry for entry in folder.iterdir() if not _HIDDEN.fullmatch(entry.name))
    # A browser saves a page's scripts and pictures in a folder beside it.
    page_parts = {f"{entry.stem}_files" for entry in entries if entry.suffix.lower() in _PAGES}
    above |= {folder.resolve()}
    for entry in entries:
        if not entry.is_dir():
            if entry.exists() and not entry.is_file():
                raise AmrsumError(f"{entry} is a pipe or a device, and no file")
            yield entry
        elif entry.name not in page_parts and entry.resolve() not in above:
            yield from _files_in(entry, above)


# A reader takes a Reading and gives records. Each is named, so that only those in use are imported.
_PLAIN_TEXT = "plain:read_plain"
_BY_SUFFIX = {
    **dict.fromkeys([".md", ".markdown"], "markup:read_markdown"),
    **dict.fromkeys(_PAGES, "markup:read_web_page"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "records:read_json"),
    **dict.fromkeys([".csv", ".tsv"], "tables:read_table"),
    **dict.fromkeys([".xlsx", ".xlsm"], "workbooks:read_workbook"),
    **dict.fromkeys([".rss", ".atom"], "feeds:read_feed"),
    **dict.fromkeys([".eml", ".mbox"], "mail:read_mail"),
    **dict.fromkeys([".vtt", ".srt", ".sbv"], "captions:read_captions"),
    ".pdf": "pdf:read_pdf",
    ".docx": "word:read_docx",
    ".spacy": "records:read_docbin",
}
_PROLOGUE = r"(?:(?><!--.*?-->|<[?!][^>\[]*(?:\[.*?\])?\s*>)\s*)*"
_BY_OPENING = {
    r"<doc[\s>]": "sgml:read_sgml",
    rf"{_PROLOGUE}<(?:!doctype )?html": "markup:read_web_page",
    rf"{_PROLOGUE}<(?:rss|feed|rdf:rdf)[\s>]": "feeds:read_feed",
    r'(?:\[\s*)?\{\s*"': "records:read_json",
    r"webvtt\b|\d+\s+[\d:,.]+ --> ": "captions:read_captions",
    r"from \S+ +\w{3} \w{3} [^\n]*\d{4}\s+[\w-]+: ": "mail:read_mail",
    r"(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*)*mime-version:": "mail:read_mail",
}
"""For a file whose suffix says nothing. DUC's files and standard input have none."""
_REFUSED = frozenset(".doc .epub .mht .mhtml .msg .ods .odt .pages .pptx .ps .svg .xls .zip".split())


def _reader(path: Path, start: bytes, encoding: str | None) -> str:
    if start.startswith(b"%PDF-"):
        return "pdf:read_pdf"
    if reader := _BY_SUFFIX.get(path.suffix.lower()):
        return reader
    opening = start.decode(encoding_of(start, encoding) or "ascii", "ignore").lstrip("\ufeff").lstrip().lower()
    if reader := next((own for pattern, own in _BY_OPENING.items() if re.match(pattern, opening, re.DOTALL)), None):
        return reader
    if opening.startswith("{\\rtf"):
        raise AmrsumError(f"{_name(path)} is RTF, which is not plain text: save it as .docx or .txt")
    if opening.startswith("<?xml"):
        raise AmrsumError(f"{_name(path)} is XML of a kind that cannot be read: convert it to JSON, CSV or text")
    return _PLAIN_TEXT


def read_file(path: Path, text_field: str | None = None, encoding: str | None = None) -> Sources:
    """A file's sources, with only the ids that the file gives them."""
    if path.suffix.lower() in _REFUSED:
        raise AmrsumError(f"{path}: {path.suffix} files cannot be read: save it as text, HTML, PDF, DOCX, XLSX or CSV")
    with open_bytes(path) as stream:
        data = bytearray(stream.read(_OPENING_BYTES))
        reader = _reader(path, bytes(data), encoding)
        is_text = reader in (_PLAIN_TEXT, "markup:read_markdown")
        limit_name, limit = ("MAX_TEXT_BYTES", MAX_TEXT_BYTES) if is_text else ("MAX_FILE_BYTES", MAX_FILE_BYTES)
        size = 0 if path == STANDARD_INPUT else path.stat().st_size
        # A pipe does not tell its size, so it is read only up to the limit.
        while max(size, len(data)) <= limit and (more := stream.read(1 << 20)):
            data += more
    if max(size, len(data)) > limit:
        raise AmrsumError(f"{_name(path)} has more than {limit:,} bytes, which is {limit_name}: split it")
    file = Reading(_name(path), bytes(data), text_field, encoding)
    del data
    return Sources(resolve_name(f"{__package__}.{reader}")(file), file.notes, file.query)


def _name(path: Path) -> str:
    return os.fsencode(path).decode(errors="replace")


def read_sources(
    files: Iterable[Path], text_field: str | None = None, name_all: bool = True, encoding: str | None = None
) -> Sources:
    """The sources of all the files. With `name_all`, one without an id gets its file's name and its place, from 1."""
    found: list[Record] = []
    notes: list[str] = []
    query = None
    for path in files:
        own = read_file(path, text_field, encoding)
        empty = []
        for number, record in enumerate(own.records, 1):
            place = _name(path) + f":{number}" * (len(own.records) > 1)
            if name_all and record.get("id") in (None, ""):
                record["id"] = place
            empty += [place] * (not str(record["text"]).strip())
        if empty and path != STANDARD_INPUT:
            notes.append(f"no text in {listing(empty)}")
        found += own.records
        notes += own.notes
        query = query or own.query
    return Sources(found, notes, query)
