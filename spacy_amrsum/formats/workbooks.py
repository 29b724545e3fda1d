"""Excel workbooks. Each sheet is a table, as CSV would hold it."""

import io
import warnings
from collections import defaultdict
from datetime import datetime, time
from typing import Any

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.extras import needs_extra
from spacy_amrsum.formats.fields import named, sources_in
from spacy_amrsum.formats.raised import subscript, superscript
from spacy_amrsum.formats.reading import Reading, Record, listing
from spacy_amrsum.formats.tables import NumberedRows, records_in


def read_workbook(file: Reading) -> list[Record]:
    with needs_extra("files"):
        from openpyxl import load_workbook
    # It warns of each feature that it would lose in saving the file.
    with file.opened_as("an Excel workbook"), warnings.catch_warnings(action="ignore"):
        file.check_unpacked_size()
        book = load_workbook(io.BytesIO(file.data), data_only=True, rich_text=True, keep_links=False)
        shown = {sheet.title: _rows(sheet, file) for sheet in book.worksheets if sheet.sheet_state == "visible"}
    sheets = {title: records for title, rows in shown.items() if (records := records_in(rows, file))}
    if not sheets:
        raise AmrsumError(f"{file.name} holds no records")
    # The others hold notes or sums. If no sheet names its text, the one with the most of it is taken.
    chosen = [title for title, records in sheets.items() if named(list(records[0]), "text", file.text_field)]
    chosen = chosen or [max(sheets, key=lambda title: sum(len(cell) for _, row in shown[title] for cell in row))]
    if skipped := [repr(sheet.title) for sheet in book.worksheets if sheet.title not in chosen and sheet.max_row > 1]:
        file.notes.append(
            f"{file.name}: the sheet {listing(skipped)} is hidden or has no text column, and was not read"
        )
    return [source for title in chosen for source in sources_in(file, sheets[title])]


def _rows(sheet: Any, file: Reading) -> NumberedRows:
    texts: dict[int, dict[int, str]] = defaultdict(dict)
    # iter_rows would make every cell up to the last that was ever formatted, which is often row 1,048,576.
    for (row, column), cell in sheet._cells.items():
        if cell.value is not None and (text := _text(cell)).strip():
            texts[row][column] = text
    hidden = {row for row, dimension in sheet.row_dimensions.items() if dimension.hidden and row in texts}
    if hidden:
        file.notes.append(f"{file.name}: row {listing(sorted(hidden))} of {sheet.title!r} is hidden, and was not read")
    columns = sorted({column for row in texts.values() for column in row})
    return [(row, [texts[row].get(column, "") for column in columns]) for row in sorted(texts.keys() - hidden)]


def _text(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() else value).isoformat()
    text = ""
    # A cell with mixed formatting is a list of runs. One without a font of its own has the cell's.
    for run in value if isinstance(value, list) else [value]:
        font, words = getattr(run, "font", cell.font), str(run)
        if not font.strike and cell.data_type != "e":
            shift = {"superscript": superscript, "subscript": subscript}.get(font.vertAlign)
            text += shift(words, text) if shift else words
    return str(unescape(text))
