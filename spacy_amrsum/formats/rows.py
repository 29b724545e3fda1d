"""A table inside a document as prose. Each row is one paragraph, so that a cell is never quoted without its row.

>>> row_paragraphs([["Town", "Bridge"], ["Dunmere", "It is shut."]], has_header=True)
['Town: Dunmere; Bridge: It is shut.']
"""

from collections.abc import Sequence


def row_paragraphs(rows: Sequence[Sequence[str]], has_header: bool = False) -> list[str]:
    """`has_header` says that the file marks the first row as the columns' names."""
    rows = [row for row in rows if any(row)]
    names: Sequence[str] = ()
    if len(rows) > 1 and (has_header or _opens_with_names(rows)):
        names, rows = rows[0], rows[1:]
    paragraphs = []
    for row in rows:
        labels = names if len(names) == len(row) else [""] * len(row)
        cells = [
            f"{name.rstrip(':')}: {cell}" if name else cell for name, cell in zip(labels, row, strict=True) if cell
        ]
        # A full stop would end the sentence in the middle of the row. One in "U.S." or "Inc." is part of a word.
        paragraphs.append("; ".join([*map(_without_stop, cells[:-1]), cells[-1]]).replace(":; ", ": "))
    return paragraphs


def _without_stop(cell: str) -> str:
    last = cell.rpartition(" ")[2]
    return cell.removesuffix(".") if last.count(".") == 1 and not last[:1].isupper() else cell


def _opens_with_names(rows: Sequence[Sequence[str]]) -> bool:
    """Words over a column of figures. Two columns may well be a list of keys and values, which has no header."""
    first, *others = rows
    return (
        len(first) > 2
        and len(others) > 1
        and not any(map(_has_digit, first))
        and any(all(map(_has_digit, column)) for column in zip(*others, strict=False))
    )


def _has_digit(cell: str) -> bool:
    return any(character.isdigit() for character in cell)
