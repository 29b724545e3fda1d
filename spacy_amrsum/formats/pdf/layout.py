"""A page's words as lines in reading order.

Most programs draw text in the order in which it is read, so that order is kept. It is changed only where lines have
wide gaps that lie under one another: columns of prose are then read downwards, and a table's rows across.

Distances are in ems, the size of the font.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median, median_low
from typing import NamedTuple

from spacy_amrsum.formats.pdf.drawing import Piece
from spacy_amrsum.formats.raised import subscript, superscript
from spacy_amrsum.formats.rows import row_paragraphs
from spacy_amrsum.text.boundaries import CLOSERS, TERMINALS

_SAME_LINE = 0.65
"""A superscript is raised by at most half an em, and the next line is at least one em below."""
_NARROWEST_GUTTER = 0.9
"""LaTeX's is one em. A space is a third of one, but justified lines stretch it."""
_WIDEST_SPACE = 2.5
_RAISED, _LOWERED = 0.2, -0.1
_FEWEST_COLUMN_WORDS = 3
"""In a line of a newspaper's narrowest column."""
_TALLEST_CELL = 10
"""Lines."""
_CELL_STEP = 1.7
"""A cell's lines are closer than this, and padding sets rows further apart."""
LIST_MARKER = re.compile(r"[-–*•·◦▪●■]|(?:\d{1,3}|[a-z])[.)]|\((?:\d{1,3}|[a-z])\)")


class Line(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_row: bool = False
    """A table's row is a paragraph by itself."""


Row = list[Line]
"""What stands at one height, parted at its wide gaps."""
Extent = tuple[float, float]


def rows_of(pieces: list[Piece]) -> list[Row]:
    levels: list[list[Piece]] = []
    for piece in pieces:
        last = levels[-1][-1] if levels else None
        if last and abs(piece.baseline - last.baseline) < _SAME_LINE * max(piece.size, last.size):
            levels[-1].append(piece)
        else:
            levels.append([piece])
    gaps = [[place for place in range(1, len(own)) if _gap(own, place) > _NARROWEST_GUTTER] for own in levels]
    rows = []
    for number, own in enumerate(levels):
        near = [other for other in range(max(number - 2, 0), min(number + 3, len(levels))) if other != number]
        edges = [levels[other][place].left for other in near for place in gaps[other]]
        cuts = [
            place
            for place in gaps[number]
            if (_gap(own, place) > _WIDEST_SPACE or any(abs(edge - own[place].left) < 0.5 for edge in edges))
            and not LIST_MARKER.fullmatch("".join(piece.text for piece in own[:place]))
        ]
        lines = (_line(own[start:end]) for start, end in pairwise([0, *cuts, len(own)]))
        rows.append([line for line in lines if line.text])
    return [row for row in rows if row]


def _gap(pieces: list[Piece], place: int) -> float:
    before, after = pieces[place - 1 : place + 1]
    return max(after.left - before.right, before.left - after.right) / max(before.size, after.size)


def _line(pieces: list[Piece]) -> Line:
    size = median_low(piece.size for piece in pieces for _ in piece.text or " ")
    size = max(size, pieces[0].size) if len(pieces) == 2 else size  # such as 10 and its power
    baseline = median_low(piece.baseline for piece in pieces if piece.size >= size)

    def shift(piece: Piece) -> int:
        rise = (piece.baseline - baseline) / size
        # OCR gives each word a baseline of its own, so a whole word counts only if it is also smaller.
        is_apart = piece.size < 0.9 * size or not piece.opens_word
        return is_apart * ((rise > _RAISED) - (rise < _LOWERED))

    text, end = "", -1.0
    for level, group in groupby(pieces, shift):
        run = list(group)
        # PDFium takes a change of height for a new line, so here the gap must say whether there is a space.
        has_space = bool(text) and run[0].opens_word and abs(run[0].left - end) > 0.1 * size
        words = run[0].text + "".join(" " * piece.opens_word + piece.text for piece in run[1:])
        text += " " * has_space
        text += superscript(words, text) if level > 0 else subscript(words, text) if level < 0 else words
        end = run[-1].right
    # A character outside the basic plane may come as two halves.
    text = " ".join(text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore").split())
    return Line(text, min(own.left for own in pieces), max(own.right for own in pieces), baseline, size)


def in_reading_order(rows: list[Row]) -> Iterator[Line]:
    for block, extents in _blocks(list(_with_whole_cells(rows))):
        columns = [[line for row in block for line in row if left <= line.left <= right] for left, right in extents]
        if len(columns) > 1 and _are_line_numbers(columns[0]) and all(map(_is_prose, columns[1:])):
            columns = columns[1:]
        if len(columns) == 1 or all(map(_is_prose, columns)):
            yield from (line for column in columns for line in column)
        else:
            yield from _table(block, extents)


def _with_whole_cells(rows: list[Row]) -> Iterator[Row]:
    """A table is mostly drawn cell by cell. Each of its rows becomes one, however many lines its cells have."""
    bands: list[list[list[tuple[int, Line]]]] = []  # side by side, cells of lines with their rows' numbers
    for number, row in enumerate(rows):
        for line in row:
            band = bands[-1] if bands else []
            if band and _is_under(line, band[-1][-1][1]) and (len(band) < 2 or line.left > band[-2][0][1].right):
                band[-1].append((number, line))
            elif band and _is_beside(line, [own for _, own in band[-1]]):
                band.append([(number, line)])
            else:
                bands.append([[(number, line)]])
    parts: list[tuple[int, Line]] = []
    for band in bands:
        cells = [[line for _, line in cell] for cell in band]
        # Columns of prose stand side by side too, but none of them has only a word or two.
        is_table = len(cells) > 1 and any(
            len(cell) == 1 and len(cell[0].text.split()) <= _FEWEST_COLUMN_WORDS for cell in cells
        )
        if is_table and max(map(len, cells)) <= _TALLEST_CELL:
            top = max(cell[0].baseline for cell in cells)
            for cell in cells:
                text, right = " ".join(line.text for line in cell), max(line.right for line in cell)
                parts.append((band[0][0][0], cell[0]._replace(text=text, right=right, baseline=top)))
        else:
            parts += [own for cell in band for own in cell]
    return ([line for _, line in group] for _, group in groupby(parts, key=lambda part: part[0]))


def _is_under(line: Line, above: Line) -> bool:
    return (
        line.left < above.right
        and above.left < line.right
        and 0 < above.baseline - line.baseline < _CELL_STEP * line.size
    )


def _is_beside(line: Line, cell: list[Line]) -> bool:
    """After a cell of several lines the next starts higher up. A line level with the last is under a heading."""
    rise = (line.baseline - cell[-1].baseline) / line.size
    is_level = rise > (_RAISED if len(cell) > 1 else -_SAME_LINE)
    is_near = line.baseline - cell[0].baseline < _TALLEST_CELL * line.size
    return is_level and is_near and line.left > max(own.right for own in cell)


def _blocks(rows: list[Row]) -> Iterator[tuple[list[Row], list[Extent]]]:
    """Runs of rows that go down the page and keep to the same columns, with those columns."""
    block: list[Row] = []
    extents: list[Extent] = []
    for row in rows:
        joined = _merged(extents, row)
        is_kept = len(joined) >= len(extents) and len({_column(line, joined) for line in row}) == len(row)
        if block and not (is_kept and row[0].baseline < block[-1][0].baseline + row[0].size):
            yield block, extents
            block, joined = [], _merged([], row)
        block.append(row)
        extents = joined
    if block:
        yield block, extents


def _merged(extents: list[Extent], row: Row) -> list[Extent]:
    merged: list[Extent] = []
    for left, right in sorted([*extents, *((line.left, line.right) for line in row)]):
        if merged and left <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(right, merged[-1][1])
        else:
            merged.append((left, right))
    return merged


def _column(line: Line, extents: list[Extent]) -> int:
    return sum(left <= line.left for left, _ in extents) - 1


def _is_prose(column: list[Line]) -> bool:
    """In a table each cell starts afresh. In prose a good share of the lines go on with the sentence above."""
    continued = sum(not ends_sentence(above.text) and line.text[0].islower() for above, line in pairwise(column))
    words = median(len(line.text.split()) for line in column)
    return words >= _FEWEST_COLUMN_WORDS and 4 * continued >= len(column) - 1 > 0


def _are_line_numbers(column: list[Line]) -> bool:
    return all(line.text.isdecimal() for line in column) and all(
        int(above.text) + 1 == int(line.text) for above, line in pairwise(column)
    )


def _table(block: list[Row], extents: list[Extent]) -> Iterator[Line]:
    """Lines above and below the table that happen to fit in one of its columns are not part of it."""
    full = [number for number, row in enumerate(block) if len(row) > 1]
    start, end = (full[0], full[-1] + 1) if full else (0, 0)
    while 0 < end < len(block) and _column(block[end][0], extents) > 0:
        end += 1
    table: list[list[str]] = []
    for row in block[start:end]:
        # A cell's second line has nothing in the first column, or goes on with what is there.
        if not table or (_column(row[0], extents) == 0 and not (row[0].text[0].islower() and len(row) < len(extents))):
            table.append([""] * len(extents))
        for line in row:
            column = _column(line, extents)
            table[-1][column] = f"{table[-1][column]} {line.text}".strip()
    yield from (row[0] for row in block[:start])
    yield from (block[start][0]._replace(text=text, is_row=True) for text in row_paragraphs(table))
    yield from (row[0] for row in block[end:])


def ends_sentence(text: str) -> bool:
    return text.rstrip("".join(CLOSERS))[-1:] in TERMINALS
