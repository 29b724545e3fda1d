"""PDF and Word files."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.extras import needs_extra
from spacy_amrsum.formats.reading import Reading, Record, article

_MARGIN_LINES = 2
_FEWEST_PAGE_WORDS = 12
_PAGE_NUMBER = re.compile(r"(?i)[-–\s]*(?:page\s+)?#(?:\s*(?:of|/)\s*#)?[-–\s]*")
_BROKEN_WORD = re.compile("(\\w+)[\x02\ufffe]\\s*(\\w+)")
"""PDFium puts one of these in place of a hyphen that ends a line."""
_SHOWN_RUNS = "./w:r | ./*[not(self::w:del or self::w:moveFrom or self::w:r)]//w:r"
"""Tracked insertions are part of the text, and tracked deletions are not."""


@contextmanager
def _opening(file: Reading, kind: str) -> Iterator[None]:
    """A damaged file can make these libraries raise almost anything."""
    try:
        yield
    except Exception as error:
        raise AmrsumError(f"{file.name} cannot be read as {kind}: {error}") from error


def read_pdf(file: Reading) -> list[Record]:
    with needs_extra("files"):
        import pypdfium2
    pages, scanned = [], []
    with _opening(file, "a PDF"), pypdfium2.PdfDocument(file.data) as pdf:
        details = pdf.get_metadata_dict()
        for number, page in enumerate(pdf, 1):
            pages.append(page.get_textpage().get_text_range())
            if len(pages[-1].split()) < _FEWEST_PAGE_WORDS and any(
                page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
            ):
                scanned.append(number)
            page.close()
    text = _mended("\n".join(_without_margins(pages)))
    if len(scanned) == len(pages) or not text.strip():
        raise AmrsumError(f"{file.name} has no text, and seems to be a scan: run OCR on it first")
    # A font that does not say which letters it draws gives control codes or private characters.
    if sum(character.isalnum() for character in text) < 0.5 * len("".join(text.split())):
        raise AmrsumError(f"{file.name} has fonts whose text cannot be copied: run OCR on it first")
    if scanned:
        file.notes.append(f"{file.name} has only pictures on page {', '.join(map(str, scanned))}, which were not read")
    day = re.match(r"(?:D:)?(\d{4})(\d\d)(\d\d)", details["CreationDate"])
    return article(text, title=details["Title"], date=day and "-".join(day.groups()))


def _without_margins(pages: list[str]) -> Iterator[str]:
    """The lines, less running heads and page numbers, which would land in the middle of a sentence."""
    split = [[line.strip() for line in page.splitlines() if line.strip()] for page in pages]
    shapes = [[re.sub(r"\d+", "#", line) for line in lines] for lines in split]
    counts = Counter(shape for own in shapes for shape in {*own[:_MARGIN_LINES], *own[-_MARGIN_LINES:]})
    for lines, own in zip(split, shapes, strict=True):
        for place, (line, shape) in enumerate(zip(lines, own, strict=True)):
            in_margin = not _MARGIN_LINES <= place < len(lines) - _MARGIN_LINES
            repeats = counts[shape] > max(len(pages) / 2, 1) and not line.endswith((".", '"', "”"))
            if not (in_margin and (repeats or _PAGE_NUMBER.fullmatch(shape))):
                yield line


def _mended(text: str) -> str:
    """A word broken over two lines keeps its hyphen if both halves are words and the whole is none."""
    known = set(re.findall(r"\w+", _BROKEN_WORD.sub(" ", text).lower()))

    def mend(broken: re.Match[str]) -> str:
        first, last = broken.groups()
        is_compound = not last[0].islower() or ({first.lower(), last} <= known and (first + last).lower() not in known)
        return first + "-" * is_compound + last

    return _BROKEN_WORD.sub(mend, text)


def read_docx(file: Reading) -> list[Record]:
    with needs_extra("files"):
        from docx import Document
    with _opening(file, "a Word file"):
        document = Document(io.BytesIO(file.data))
        # A text box is stored twice, the second time for older versions of Word.
        elements = document.element.body.xpath(".//w:p[not(ancestor::*[local-name()='Fallback'])]")
        paragraphs = [(element.style, "".join(run.text for run in element.xpath(_SHOWN_RUNS))) for element in elements]
        title, created = document.core_properties.title, document.core_properties.created
    text = "\n\n".join(paragraph for _, paragraph in paragraphs if paragraph.strip())
    if not text:
        raise AmrsumError(f"{file.name} has no text: if it holds pictures of pages, run OCR on them first")
    heading = next((paragraph for style, paragraph in paragraphs if style in ("Title", "Heading1")), None)
    return article(text, title=heading or title, date=created and created.date())
