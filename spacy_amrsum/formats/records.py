"""Files that hold many sources: JSON, JSON lines, CSV, TSV and spaCy's DocBin."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.reading import Reading, Record
from spacy_amrsum.formats.topics import as_topic
from spacy_amrsum.text.dates import day_comes_first, readings

_NAMES = {
    "text": "text fulltext body articlebody content article articletext rawtext story reviewtext review transcript",
    "id": "id articleid docid",
    "title": "title headline",
    "date": "date published publishedat publisheddate publishdate datepublished publicationdate pubdate",
    "url": "url link",
}
_FENCE = re.compile(r"(?s)\A```\w*\r?\n(.*)```\s*\Z")
"""Around data that was pasted from a chat or a page."""
_DELIMITERS = ",;\t|"
_TITLE_ROWS = 20
_LONGEST_NAME = 6
"""A cell with more words than this is prose, and no column's name."""


def _folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def read_json(file: Reading) -> list[Record]:
    """One value or several, so it reads JSON lines too, and a file of either kind under the other's name."""
    text, values, place = _FENCE.sub(r"\n\1", file.text), [], 0
    decoder, next_value = json.JSONDecoder(strict=False), re.compile(r"[^\s\ufeff]")
    try:
        while start := next_value.search(text, place):
            value, place = decoder.raw_decode(text, start.start())
            values.append(as_topic(value) if isinstance(value, dict) else value)
    except json.JSONDecodeError as error:
        raise AmrsumError(f"{file.name}, line {error.lineno}: not JSON: {error.msg}") from error
    except (RecursionError, ValueError) as error:
        raise AmrsumError(f"{file.name} cannot be read as JSON: {error}") from error
    if len(values) > 1 and all(isinstance(value, dict) and _is_topic(value, file) for value in values):
        raise AmrsumError(f"{file.name} holds {len(values)} topics: summarize them with amrsum batch")
    rows = _rows_in(values[0], file) if len(values) == 1 else values
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str | dict):
            raise AmrsumError(f"{file.name}, record {number}: a source must be an object or a string, not {row!r:.40}")
    return _sources(file, [{file.text_field or "text": row} if isinstance(row, str) else row for row in rows])


def _is_topic(value: dict[str, Any], file: Reading) -> bool:
    return isinstance(value.get("sources"), list) and _named(list(value), "text", file.text_field) is None


def _rows_in(value: Any, file: Reading) -> list[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if _is_topic(value, file):
        file.query = value.get("query")
        return list(value["sources"])
    # An export often wraps its records: {"count": 2, "articles": [...]}.
    lists = [own for own in value.values() if isinstance(own, list) and own and isinstance(own[0], dict)]
    return lists[0] if len(lists) == 1 and _named(list(value), "text", file.text_field) is None else [value]


def read_table(file: Reading) -> list[Record]:
    text = _FENCE.sub(r"\n\1", file.text)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    delimiter, skipped, has_header = max(_layouts(text, file), default=(0, ",", 0, False))[1:]
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, row) for row in reader if any(cell.strip() for cell in row)][skipped:]
    except csv.Error as error:
        raise AmrsumError(f"{file.name}, line {reader.line_num}: a quotation mark is out of place: {error}") from error
    header = [cell.strip() for cell in rows.pop(0)[1]] if has_header else [""] * len(rows[0][1] if rows else ())
    names = [
        name if name and name not in header[:place] else f"column {place + 1}" for place, name in enumerate(header)
    ]
    for line, row in rows:
        if any(cell.strip() for cell in row[len(names) :]):
            raise AmrsumError(
                f"{file.name}, line {line}: {len(row)} cells under {len(names)} columns: "
                f"put text that has a {delimiter!r} in double quotes"
            )
    # Files that were joined end to end repeat their header.
    return _sources(file, [dict(zip(names, row + [""] * len(names), strict=False)) for _, row in rows if row != header])


def _layouts(text: str, file: Reading) -> list[tuple[tuple[bool, int, bool], str, int, bool]]:
    """For each delimiter: how well it fits, the rows above the table, and whether the table has a header."""
    found = []
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text[:200_000], newline=""), delimiter=delimiter, skipinitialspace=True)
        rows = [row for row in reader if any(cell.strip() for cell in row)][: 3 * _TITLE_ROWS]
        if rows:
            width, count = Counter(map(len, reversed(rows))).most_common(1)[0]
            # A row of data may have a cell that says "article" too.
            named = [
                place
                for place, row in enumerate(rows[:_TITLE_ROWS])
                if _named(row, "text", file.text_field)
                and not any(len(cell.split()) > 2 * _LONGEST_NAME for cell in row)
            ]
            filled = (
                place for place, row in enumerate(rows) if len(row) == width and sum(map(bool, row)) > (width > 1)
            )
            first = named[0] if named else next(filled, 0)
            # Prose has a comma in most rows, but not as many in each.
            fit = len(rows[first]) if named or (width > 1 and count >= 0.8 * len(rows[first:])) else 0
            # Without a header, the first rows are data whatever their width.
            has_header = bool(named) or not _is_prose(rows[first])
            found.append(((bool(named), fit, delimiter == ","), delimiter, first * has_header, has_header))
    return found


def _is_prose(row: Sequence[str]) -> bool:
    return any(len(cell.split()) > _LONGEST_NAME or cell.endswith(".") for cell in row)


def _named(keys: Sequence[str], role: str, chosen: str | None = None) -> str | None:
    folded = {_folded(key): key for key in reversed(keys)}
    names = [_folded(chosen)] if chosen else _NAMES[role].split()
    return next((key for key in keys if key == chosen), None) or next((folded[n] for n in names if n in folded), None)


def _text_key(file: Reading, rows: Sequence[Record]) -> str:
    """The field with the usual name, or else the only one that holds prose."""
    keys = list(dict.fromkeys(key for row in rows for key in row))
    if named := _named(keys, "text", file.text_field):
        return named
    words = Counter({key: sum(len(row[key]) for row in rows if isinstance(row.get(key), str)) for key in keys})
    (longest, most), *others = [*words.most_common(2), ("", 0)]
    if not file.text_field and most > max(2 * others[0][1] if others else 0, 30 * len(rows)):
        return longest
    problem = f"has no field {file.text_field!r}" if file.text_field else "does not say which field is the text"
    raise AmrsumError(f"{file.name} {problem}: pass --text-field with one of {', '.join(map(repr, keys[:20]))}")


def _sources(file: Reading, rows: Sequence[Record]) -> list[Record]:
    if not rows:
        raise AmrsumError(f"{file.name} holds no records")
    text_key, sources = _folded(_text_key(file, rows)), []
    for number, row in enumerate(rows, 1):
        own_text = _named(list(row), "text", file.text_field or text_key) or _named(list(row), "text", file.text_field)
        if own_text is None or not isinstance(row[own_text], str | None):
            raise AmrsumError(f"{file.name}, record {number}: its {text_key!r} must be a string")
        source = {"source_text" if key == "text" else key: value for key, value in row.items() if key != own_text}
        for role in ("id", "title", "date", "url"):
            key = _named(list(source), role)
            if key and _folded(key) == role:
                source[role] = source.pop(key)
            elif key and (role != "date" or readings(source[key])):  # "published" may well be true or false
                source[role] = source[key]
        sources.append(source | {"text": row[own_text] or ""})
    _settle_dates(sources)
    return sources


def _settle_dates(sources: Sequence[Record]) -> None:
    """02/03/2026 is the second of March in a file that also has 13/03/2026."""
    day_first = day_comes_first(source.get("date") for source in sources)
    for source in sources if day_first is not None else ():
        if (days := readings(source.get("date"))) and days[0] != days[1]:
            source["date"] = days[bool(day_first)].isoformat()


def read_docbin(file: Reading) -> list[Record]:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    from spacy_amrsum.text.sources import sources_of

    try:
        docs = list(DocBin(store_user_data=True).from_bytes(file.data).get_docs(Vocab()))
    except Exception as error:
        raise AmrsumError(f"{file.name} cannot be read as a spaCy DocBin") from error
    records: list[Record] = []
    for doc in docs:
        if len(sources := sources_of(doc)) > 1:
            text = doc.text
            records += [{"id": source.id, "text": text[source.start : source.end], **source.meta} for source in sources]
        else:
            # An extension's key is ("._.", its name, None, None).
            data = {key[1] if isinstance(key, tuple) else key: value for key, value in doc.user_data.items()}
            data |= sources[0].meta if sources else {}
            records.append({key: data[key] for key in _NAMES if key in data} | {"text": doc})
    return records
