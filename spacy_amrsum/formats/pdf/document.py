"""A PDF's lines as paragraphs, across its columns and pages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import pypdfium2
from spacy.lang.en.stop_words import STOP_WORDS

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.exports import as_sources, is_divider, is_landmark
from spacy_amrsum.formats.pdf.drawing import Drawing
from spacy_amrsum.formats.pdf.layout import LIST_MARKER, Line, Row, ends_sentence, in_reading_order, rows_of
from spacy_amrsum.formats.reading import Reading, Record, listing

_MARGIN_LINES = 2
_FEWEST_PAGE_WORDS = 12
_PAGE_NUMBER = re.compile(r"(?i)[-–\s]*(?:page\s+)?#(?:\s*(?:of|/)\s*#)?[-–\s]*")
_ONLY_A_NUMBER = "#", 0
_HEIGHT_STEP = 10
"""Points. About a line."""
_HYPHENS = "\x02\ufffe\xad"
"""PDFium puts one of the first two in place of a hyphen that ends a line."""
_BROKEN_WORD = re.compile(f"(?<!\\w)(\\w*)[{_HYPHENS}]\\s*(\\w*)")
_SAME_SIZE = 0.93
"""Notes and captions are set at least a point smaller than text of 10 to 12 points."""
_SMALLEST_INLINE = 0.8
_PARAGRAPH_GAP = 1.3
"""Times the usual step from one line to the next."""
_FULL_LINE = 0.85
"""The share of its paragraph's width that a line fills, with the next word, if it was wrapped."""
_LONGEST_LABEL = 10
"""Words, in a line such as "Copyright 2026 Harbor Wire. All rights reserved"."""
_NARROWEST_COLUMN = 13
"""Ems, as in a newspaper."""


def read_document(file: Reading) -> list[Record]:
    pages, scanned = [], []
    with file.opened_as("a PDF"), pypdfium2.PdfDocument(file.data) as pdf:
        title = pdf.get_metadata_value("Title")
        for number, page in enumerate(pdf, 1):
            drawing = Drawing(page)
            pieces = drawing.pieces()
            if sum(piece.opens_word for piece in pieces) < _FEWEST_PAGE_WORDS and drawing.has_pictures:
                scanned.append(number)
            pages.append(rows_of(pieces))
            page.close()
    text = _mended(
        "\n".join(_paragraphs([line for rows in _without_margins(pages) for line in in_reading_order(rows)]))
    )
    if len(scanned) == len(pages) or not text.strip():
        raise AmrsumError(f"{file.name} has no text, and seems to be a scan: run OCR on it first")
    # A font that does not say which letters it draws gives control codes or private characters.
    if sum(map(str.isalnum, text)) < 0.5 * len("".join(text.split())):
        raise AmrsumError(f"{file.name} has fonts whose text cannot be copied: run OCR on it first")
    if scanned:
        file.notes.append(f"{file.name} has only pictures on page {listing(scanned)}, which were not read")
    return as_sources(text.split("\n"), title)


def _without_margins(pages: list[list[Row]]) -> Iterator[list[Row]]:
    """Each page's rows, less running heads and page numbers, which would land in the middle of a sentence."""
    margins = []
    for number, rows in enumerate(pages):
        by_height = sorted((row[0].baseline, place) for place, row in enumerate(rows))
        outermost = by_height[:_MARGIN_LINES] + by_height[-_MARGIN_LINES:]
        margins.append({place: _marks(rows[place], number) for _, place in outermost})
    counts = Counter(mark for own in margins for mark in set().union(*own.values()))
    usual = {mark for mark, count in counts.items() if count > max(len(pages) / 2, 1)} | {_ONLY_A_NUMBER}
    for rows, own in zip(pages, margins, strict=True):
        yield [row for place, row in enumerate(rows) if usual.isdisjoint(own.get(place, ()))]


def _marks(row: Row, page: int) -> set[tuple[object, int]]:
    """What a running head keeps from page to page, at one height: its words, or a number that goes up with the page."""
    text, height = " ".join(line.text for line in row), round(row[0].baseline / _HEIGHT_STEP)
    shape = re.sub(r"\d+", "#", text)
    if _PAGE_NUMBER.fullmatch(shape):
        return {_ONLY_A_NUMBER, (int(re.findall(r"\d{1,5}", text + " 0")[0]) - page, height)}
    if ends_sentence(text) or is_divider(text):
        return set()
    return {(shape, height), *((int(number) - page, height) for number in re.findall(r"^\d{1,4}\b|\b\d{1,4}$", text))}


def _paragraphs(lines: list[Line]) -> Iterator[str]:
    steps = sorted(step for above, line in pairwise(lines) if (step := _step(above, line)))
    usual_step = steps[len(steps) // 4] if steps else 0
    sizes = sorted(line.size for line in lines for _ in line.text.split())
    body_size = sizes[len(sizes) // 2] if sizes else 0
    paragraph: list[Line] = []
    asides: list[Line] = []
    for line in lines:
        last = paragraph[-1] if paragraph else None
        is_open = last is not None and not ends_sentence(last.text) and not last.is_row
        # A line of code or of a small font's names may be in the midst of a paragraph.
        if last and is_open and not asides and 0 < _step(last, line) < _PARAGRAPH_GAP * usual_step:
            line = (
                line._replace(size=last.size)
                if _SMALLEST_INLINE < line.size / last.size < 1 and last.size <= body_size
                else line
            )
        # A footnote or a picture's credit waits for the end of the sentence that it interrupts.
        if last and is_open and line.size < _SAME_SIZE * body_size <= last.size < body_size / _SAME_SIZE:
            asides.append(line)
        elif last and _continues(paragraph, line, 0 if asides else usual_step):
            paragraph.append(line)
        else:
            yield from [_joined(paragraph), *_paragraphs(asides)] if paragraph else ()
            paragraph, asides = [line], []
    yield from [_joined(paragraph), *_paragraphs(asides)] if paragraph else ()


def _step(above: Line, line: Line) -> float:
    """In ems. It is 0 if the line is at the top of another column or page."""
    return max(above.baseline - line.baseline, 0) / above.size


def _continues(paragraph: list[Line], line: Line, usual_step: float) -> bool:
    above, first_word = paragraph[-1], line.text.partition(" ")[0]
    if (
        above.is_row
        or line.is_row
        or is_divider(above.text)
        or is_landmark(line.text)
        or not _SAME_SIZE < line.size / above.size < 1 / _SAME_SIZE
    ):
        return False
    is_open = not ends_sentence(above.text)
    last_word = above.text.rpartition(" ")[2]
    is_marker = LIST_MARKER.fullmatch(first_word)
    if is_open and (
        last_word in STOP_WORDS or last_word[-1] in _HYPHENS or (first_word[0].islower() and not is_marker)
    ):
        return True
    if (is_marker and not (is_open and first_word[0].isdigit())) or 0 < _PARAGRAPH_GAP * usual_step < _step(
        above, line
    ):
        return False
    if is_landmark(above.text) and len(above.text.split()) < _LONGEST_LABEL:
        return False
    width = max(own.right - own.left for own in (*paragraph[-3:], line))
    needed = above.right - above.left + (line.right - line.left) * len(first_word) / len(line.text)
    # Two short lines of a letterhead are as wide as each other, too.
    is_full = needed >= _FULL_LINE * width and (len(paragraph) > 1 or width > _NARROWEST_COLUMN * above.size)
    return is_full or last_word[-1] in ",-–"


def _joined(lines: list[Line]) -> str:
    return lines[0].text + "".join(
        " " * _has_space(above.text, line.text) + line.text for above, line in pairwise(lines)
    )


def _has_space(above: str, below: str) -> bool:
    """None follows the dash of "10-15", and Chinese and Japanese have none."""
    is_unspaced = all(
        unicodedata.name(own, "").startswith(("CJK", "HIRAGANA", "KATAKANA")) for own in (above[-1], below[0])
    )
    return not (is_unspaced or re.fullmatch(r"\w[-–]", above[-2:]))


def _mended(text: str) -> str:
    """A word broken over two lines keeps its hyphen if the document writes it so, or has only its halves as words."""
    rest, breaks = _BROKEN_WORD.subn(" ", text.lower())
    known = {*re.findall(r"\w+", rest), *re.findall(r"\b(?=(\w+-\w+))", rest)}

    def mend(broken: re.Match[str]) -> str:
        first, last = broken.groups()
        is_known = f"{first}-{last}".lower() in known or {first.lower(), last} <= known
        # "re-sign" is not "resign", and where no other word is broken the hyphen is the writer's own.
        is_known |= first.lower() == "re" and breaks == 1
        is_compound = not (first.isalpha() and (last[:1].islower() or (first + last).isupper())) or (
            is_known and (first + last).lower() not in known
        )
        return first + "-" * is_compound + last

    return _BROKEN_WORD.sub(mend, text)
