"""Users' files, folders and standard input, as sources."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats import documents, feeds, markup, records
from spacy_amrsum.formats.decoding import STANDARD_INPUT, open_bytes
from spacy_amrsum.formats.reading import Reading, Record, article

MAX_FILE_BYTES = 1_000_000_000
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


def _read_unmarked(file: Reading) -> list[Record]:
    """Plain text, unless it opens as another format does. DUC's files and standard input have no suffix."""
    text = file.text
    opening = text[:2000].lstrip().lower()
    if opening.startswith("{\\rtf"):
        raise AmrsumError(f"{file.name} is RTF, which is not plain text: save it as .docx or .txt")
    if re.match(r"<doc[\s>]", opening):
        return markup.read_sgml(file)
    if re.match(r"(?s)(?:<[?!][^>]*>\s*)*<(?:!doctype )?html", opening):
        return markup.read_web_page(file)
    if re.match(r"(?s)(?:<[?!].*?>\s*)*<(?:rss|feed|rdf:rdf)[\s>]", opening):
        return feeds.read_feed(file)
    if re.match(r'(?:\[\s*)?\{\s*"', opening):
        return records.read_json(file)
    if opening.startswith("<?xml"):
        raise AmrsumError(f"{file.name} is XML of a kind that cannot be read: convert it to JSON, CSV or text")
    return article(text)


_READERS: dict[str, Callable[[Reading], list[Record]]] = {
    **dict.fromkeys([".md", ".markdown"], markup.read_markdown),
    **dict.fromkeys(_PAGES, markup.read_web_page),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], records.read_json),
    **dict.fromkeys([".csv", ".tsv"], records.read_table),
    **dict.fromkeys([".rss", ".atom"], feeds.read_feed),
    ".pdf": documents.read_pdf,
    ".docx": documents.read_docx,
    ".spacy": records.read_docbin,
}
_REFUSED = frozenset(".doc .eml .epub .mht .mhtml .odt .pages .pptx .ps .svg .xls .xlsx .zip".split())


def read_file(path: Path, text_field: str | None = None, encoding: str | None = None) -> Sources:
    """A file's sources, with only the ids that the file gives them."""
    if path.suffix.lower() in _REFUSED:
        raise AmrsumError(f"{path}: {path.suffix} files cannot be read: save it as text, HTML, PDF, DOCX or CSV")
    if path != STANDARD_INPUT and path.stat().st_size > MAX_FILE_BYTES:
        raise AmrsumError(f"{path} has {path.stat().st_size:,} bytes, and MAX_FILE_BYTES is {MAX_FILE_BYTES:,}")
    with open_bytes(path) as stream:
        file = Reading(_name(path), stream.read(), text_field, encoding)
    reader = documents.read_pdf if file.data.startswith(b"%PDF-") else _READERS.get(path.suffix.lower(), _read_unmarked)
    return Sources(reader(file), file.notes, file.query)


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
            notes.append(f"no text in {', '.join(empty[:5])}" + f" and {len(empty) - 5} more" * (len(empty) > 5))
        found += own.records
        notes += own.notes
        query = query or own.query
    return Sources(found, notes, query)
