"""CSV and TSV, and what they share with a workbook's sheets: finding the header, and a record for each row."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.fields import named, sources_in
from spacy_amrsum.formats.reading import Reading, Record, unfenced

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\0"
"""For a table of one column. Decoded text never has this character."""
_TITLE_ROWS = 20
_SAMPLE = 200_000
"""Characters, enough for some dozens of articles."""
_LONGEST_NAME = 6
"""A cell with more words than this is prose, and no column's name."""

NumberedRows = list[tuple[int, list[str]]]


class _Head(NamedTuple):
    """How a table opens. Of two ways to split it, the greater is the better."""

    names_text: bool
    width: int
    """0 if the rows do not agree on one."""
    titles: int
    """The rows above the table."""
    has_header: bool


def read_table(file: Reading) -> list[Record]:
    text = unfenced(file.text)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    delimiter = _delimiter(text[:_SAMPLE], file)
    return sources_in(file, records_in(_rows(text, delimiter, file), file, delimiter))


def _delimiter(sample: str, file: Reading) -> str:
    """The one that gives a header, or rows of one width. csv.Sniffer is misled by prose's commas and by titles."""
    heads = {own: _head([row for _, row in _split(sample, own)], file) for own in _DELIMITERS}
    best = max(heads, key=lambda own: heads[own][:2])
    # A list of sentences may have one comma in each, but a space follows it.
    is_prose = not heads[best].has_header and best != "\t" and sample.count(f"{best} ") == sample.count(best)
    return best if heads[best].width > 1 and not is_prose else _NO_DELIMITER


def _split(text: str, delimiter: str, is_quoted: bool = True, strict: bool = False) -> NumberedRows:
    quote = '"' if is_quoted else None
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict, quotechar=quote
    )
    try:
        return [(reader.line_num, row) for row in reader if any(cell.strip() for cell in row)]
    except csv.Error as error:
        raise AmrsumError(f"line {reader.line_num}: a quotation mark is out of place: {error}") from error


def _rows(text: str, delimiter: str, file: Reading) -> NumberedRows:
    """A quotation mark in TSV or in a list of lines is text, unless a spreadsheet wrote the file with CSV's quoting."""
    is_csv = delimiter not in ("\t", _NO_DELIMITER)
    try:
        quoted = _split(text, delimiter, strict=True)
    except AmrsumError as error:
        if is_csv:
            raise AmrsumError(f"{file.name}, {error}") from error
        return _split(text, delimiter, is_quoted=False)
    if delimiter == "\t" and '"' in text:
        # One row opens a quotation and a later one closes it. A cell's own line breaks would leave short lines.
        lines = _split(text, delimiter, is_quoted=False)
        titles = _head([row for _, row in quoted], file).titles
        if len(lines) > len(quoted) and len({len(row) for _, row in lines[titles:]}) == 1:
            return lines
    return quoted


def _head(rows: list[list[str]], file: Reading) -> _Head:
    rows = rows[: 3 * _TITLE_ROWS]
    if not rows:
        return _Head(False, 0, 0, False)
    width, count = Counter(map(len, reversed(rows))).most_common(1)[0]
    # A row of data may have a cell that says "article" too.
    headers = [
        place
        for place, row in enumerate(rows[:_TITLE_ROWS])
        if named(row, "text", file.text_field) and not any(len(cell.split()) > 2 * _LONGEST_NAME for cell in row)
    ]
    filled = (place for place, row in enumerate(rows) if len(row) == width and sum(map(bool, row)) > (width > 1))
    first = headers[0] if headers else next(filled, 0)
    # Prose has a comma in most rows, but not as many in each.
    fit = len(rows[first]) if headers or (width > 1 and count >= 0.8 * len(rows[first:])) else 0
    # Without a header, the first rows are data whatever their width.
    has_header = bool(headers) or not _is_prose(rows[first])
    return _Head(bool(headers), fit, first * has_header, has_header)


def _is_prose(row: Sequence[str]) -> bool:
    return any(len(cell.split()) > _LONGEST_NAME or cell.endswith(".") for cell in row)


def records_in(rows: NumberedRows, file: Reading, delimiter: str = "") -> list[Record]:
    head = _head([row for _, row in rows], file)
    rows = rows[head.titles :]
    header = [cell.strip() for cell in rows.pop(0)[1]] if head.has_header else [""] * len(rows[0][1] if rows else ())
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
    return [dict(zip(names, row + [""] * len(names), strict=False)) for _, row in rows if row != header]
