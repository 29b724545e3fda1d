"""The words that a page shows, with their places. Hidden and struck-out ones are left out."""

import ctypes
import math
import re
import sys
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from spacy_amrsum.formats.symbols import SYMBOL_FONTS, in_font, is_private

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in points."""

_THICKEST_RULE = 2.5
"""Points. Word and browsers strike text out with a line of about a twentieth of its size."""
_STRIKE_BAND = 0.15, 0.55
"""Between these shares of the font's size above the baseline, a line runs through the lower-case letters."""
_SMALLEST_LEGIBLE = 1.5
"""Points."""
_NEARLY_WHITE = 250
_WORD = re.compile("[^\\s\x02\ufffe]+[\x02\ufffe]?")
"""PDFium puts one of these two codes in place of a hyphen that ends a line, and no space after it."""


class Piece(NamedTuple):
    """A word, or the part of one that is in one font. Its place is measured along its own direction of writing."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    opens_word: bool


class _Pen(NamedTuple):
    size: float
    cosine: float
    sine: float
    is_invisible: bool
    is_white: bool


class Drawing:
    def __init__(self, page: Any):
        self._text_page, self._frame = page.get_textpage(), page.get_bbox()
        self._handle = self._text_page.raw
        self._pens: dict[int | None, _Pen] = {}
        self._x, self._y, self._box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
        self.has_pictures = False
        self._backgrounds: list[Box] = []
        self._rules = list(_strike_annotations(page))
        for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING]):
            left, bottom, right, top = box = _bounds(shape)
            self.has_pictures |= shape.type == raw.FPDF_PAGEOBJ_IMAGE
            if shape.type == raw.FPDF_PAGEOBJ_PATH and top - bottom <= _THICKEST_RULE < right - left:
                self._rules.append(((top + bottom) / 2, left, right))
            elif shape.type != raw.FPDF_PAGEOBJ_PATH or not _is_white(raw.FPDFPageObj_GetFillColor, shape.raw):
                self._backgrounds.append(box)
        self._rules.sort()

    def pieces(self) -> list[Piece]:
        text = self._characters()
        found = [own for word in _WORD.finditer(text) for own in self._pieces_of(text, *word.span(), opens_word=True)]
        visible = [piece for piece, is_invisible in found if not is_invisible]
        # OCR lays invisible text over the picture of a page.
        return [piece for piece, _ in found] if self.has_pictures and 2 * len(visible) < len(found) else visible

    def _characters(self) -> str:
        """One for each of PDFium's places. Its quick call leaves out those that it cannot name."""
        text: str = self._text_page.get_text_range()
        if len(text) == (count := self._text_page.count_chars()):
            return text
        codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
        return "".join(chr(code) if 0 < code <= sys.maxunicode else " " for code in codes)

    def _pieces_of(self, text: str, start: int, end: int, opens_word: bool) -> Iterator[tuple[Piece, bool]]:
        key = self._object_at(start)
        pen = self._pens.get(key) or self._pens.setdefault(key, self._pen_at(start))
        raw.FPDFText_GetCharOrigin(self._handle, start, self._x, self._y)
        raw.FPDFText_GetLooseCharBox(self._handle, end - 1, self._box)
        x, y, box = self._x.value, self._y.value, self._box
        left, baseline = x * pen.cosine + y * pen.sine, y * pen.cosine - x * pen.sine
        right = max(box.left * pen.cosine, box.right * pen.cosine) + max(box.top * pen.sine, box.bottom * pen.sine)
        strikes = self._strikes(left, right, baseline, pen.size) if self._rules else []
        if end - start > 1 and (strikes or self._object_at(end - 1) != key):
            for index in range(start, end):
                yield from self._pieces_of(text, index, index + 1, opens_word and index == start)
            return
        word = text[start:end]
        if not word.isascii() and any(map(is_private, word)):
            word = in_font(word, self._symbol_font_at(start))
        # What is left out keeps its place, so that the gap is not taken for one between columns.
        is_struck = any(a <= (left + right) / 2 <= b for a, b in strikes)
        is_watermark = min(abs(pen.sine), abs(pen.cosine)) > math.sin(math.radians(20))
        if _holds(self._frame, x, y) and pen.size >= _SMALLEST_LEGIBLE and not is_watermark:
            is_blank = pen.is_white and not any(_holds(own, x, y) for own in self._backgrounds)
            shown = "" if is_struck or is_blank else word
            yield Piece(shown, min(left, right), max(left, right), baseline, pen.size, opens_word), pen.is_invisible

    def _object_at(self, index: int) -> int | None:
        handle = raw.FPDFText_GetTextObject(self._handle, index)
        return ctypes.addressof(handle.contents) if handle else None

    def _pen_at(self, index: int) -> _Pen:
        matrix = raw.FS_MATRIX(1, 0, 0, 1)
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        width = math.hypot(matrix.a, matrix.b) or 1
        height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / width
        mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(self._handle, index))
        is_filled = mode == raw.FPDF_TEXTRENDERMODE_FILL
        is_clear = is_filled and _colour(raw.FPDFText_GetFillColor, self._handle, index)[3] == 0
        return _Pen(
            abs(raw.FPDFText_GetFontSize(self._handle, index)) * height,
            matrix.a / width,
            matrix.b / width,
            mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or is_clear,
            is_filled and _is_white(raw.FPDFText_GetFillColor, self._handle, index),
        )

    def _strikes(self, left: float, right: float, baseline: float, size: float) -> list[tuple[float, float]]:
        low, high = (bisect_left(self._rules, (baseline + share * size,)) for share in _STRIKE_BAND)
        return [(a, b) for _, a, b in self._rules[low:high] if a < right and b > left]

    def _symbol_font_at(self, index: int) -> str:
        name = ctypes.create_string_buffer(200)
        raw.FPDFText_GetFontInfo(self._handle, index, name, len(name), None)
        return next((font for font in SYMBOL_FONTS if font.replace(" ", "").encode() in name.value), "")


def _strike_annotations(page: Any) -> Iterator[tuple[float, float, float]]:
    """What a reviewer has struck out, each line as its height and its two ends."""
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, corners = raw.FPDFPage_GetAnnot(page, number), raw.FS_QUADPOINTSF()
        if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STRIKEOUT:
            for line in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, line, corners)
                yield (corners.y1 + corners.y3) / 2, min(corners.x1, corners.x2), max(corners.x1, corners.x2)
        raw.FPDFPage_CloseAnnot(annotation)


def _bounds(shape: pypdfium2.PdfObject) -> Box:
    """On the page, also for a shape inside a form, which has coordinates of its own."""
    box: Box = shape.get_bounds()
    while (shape := shape.container) is not None:
        box = shape.get_matrix().on_rect(*box)
    return box


def _holds(box: Box, x: float, y: float) -> bool:
    return box[0] - 1 <= x <= box[2] and box[1] - 1 <= y <= box[3]


def _colour(getter: Any, *arguments: Any) -> list[int]:
    """Red, green, blue and opacity. It is black where PDFium does not know."""
    channels = [ctypes.c_uint(value) for value in (0, 0, 0, 255)]
    getter(*arguments, *channels)
    return [channel.value for channel in channels]


def _is_white(getter: Any, *arguments: Any) -> bool:
    return min(_colour(getter, *arguments)[:3]) >= _NEARLY_WHITE
