"""Word files. mammoth turns them into HTML, once the formatting that it does not look at has been applied."""

import io
from functools import cache
from typing import Any

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.extras import needs_extra
from spacy_amrsum.formats.exports import as_sources
from spacy_amrsum.formats.prose import paragraphs_of, parse_html, tidy
from spacy_amrsum.formats.reading import Reading, Record
from spacy_amrsum.formats.symbols import SYMBOL_FONTS, in_font

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_VALUE = f"{_WORD}val"
_NOT_SHOWN = "vanish", "strike", "dstrike"
_STYLE_MAP = """
p[style-name='Title'] => h1:fresh
p[style-name='Caption'] => figcaption:fresh
br[type='page'] => br
br[type='column'] => br
"""
_SMALLEST_RISE = 4
"""Half points. Less than this is used to line text up, and not to raise it."""


def read_docx(file: Reading) -> list[Record]:
    with needs_extra("files"):
        import docx
        import mammoth

    with file.opened_as("a Word file"):
        file.check_unpacked_size()
        document, resolved = docx.Document(io.BytesIO(file.data)), io.BytesIO()
        _resolve_formatting(document)
        _drop_unused_styles(document)
        document.save(resolved)
        markup = mammoth.convert_to_html(
            resolved,
            style_map=_STYLE_MAP,
            include_embedded_style_map=False,
            external_file_access=False,
            convert_image=lambda _: [],
        ).value
        title = document.core_properties.title
    tree = tidy(parse_html(markup, file.name))
    if not (paragraphs := paragraphs_of(tree)):
        raise AmrsumError(f"{file.name} has no text: if it holds pictures of pages, run OCR on them first")
    return as_sources(paragraphs, next((" ".join(paragraphs_of(own)) for own in tree.iter("h1")), title))


def _resolve_formatting(document: Any) -> None:
    body = document.element.body
    styles = {style.get(f"{_WORD}styleId"): style for style in document.styles.element.iter(f"{_WORD}style")}

    @cache
    def inherited(name: str | None) -> dict[str, Any]:
        chain: list[Any] = []
        while (style := styles.get(name)) is not None and style not in chain:
            chain.append(style)
            name = _setting(style, "basedOn")
        return {key: value for style in reversed(chain) for key, value in _properties(style).items()}

    _spell_out_formulas(body)
    for mark in list(body.iter(f"{_WORD}footnoteReference", f"{_WORD}endnoteReference")):
        # A mark of the writer's own choosing is the rest of its run.
        gone = [mark, *mark.itersiblings()] if mark.get(f"{_WORD}customMarkFollows") in ("1", "true") else [mark]
        for element in gone:
            element.getparent().remove(element)
    for run in list(body.iter(f"{_WORD}r")):
        paragraph = next(run.iterancestors(f"{_WORD}p"), run)
        by_style = inherited(_setting(paragraph, "pPr", "pStyle")) | inherited(_setting(run, "rPr", "rStyle"))
        if properties := by_style | _properties(run):
            _apply(run, properties)


def _drop_unused_styles(document: Any) -> None:
    """A template has hundreds, and mammoth would spend most of its time on a short file in parsing them."""
    used = set(document.element.xpath("//w:pStyle/@w:val | //w:rStyle/@w:val"))
    styles = document.styles.element
    styles[:] = [style for style in styles if style.get(f"{_WORD}styleId") in used]


def _apply(run: Any, properties: dict[str, Any]) -> None:
    from docx.text.font import Font

    if any(key in properties and properties[key].get(_VALUE) not in ("0", "false", "off") for key in _NOT_SHOWN):
        run.getparent().remove(run)
        return
    if "rFonts" in properties and (font := properties["rFonts"].get(f"{_WORD}ascii")) in SYMBOL_FONTS:
        for text in run.iter(f"{_WORD}t"):
            text.text = in_font(text.text or "", font)
    alignment, position = (
        properties[key].get(_VALUE, "") if key in properties else "" for key in ("vertAlign", "position")
    )
    rise = int(position) if position.removeprefix("-").isdecimal() and len(run.text.split()) == 1 else 0
    if alignment == "superscript" or rise >= _SMALLEST_RISE:
        Font(run).superscript = True
    elif alignment == "subscript" or rise <= -_SMALLEST_RISE:
        Font(run).subscript = True


def _spell_out_formulas(body: Any) -> None:
    """mammoth leaves formulas out, and with them a sentence's figure."""
    from docx.oxml import OxmlElement

    for formula in body.xpath(".//m:oMathPara | .//m:oMath[not(ancestor::m:oMathPara)]"):
        run: Any = OxmlElement("w:r")
        run.text = _linear(formula)
        formula.getparent().replace(formula, run)


def _linear(element: Any) -> str:
    part, text = element.tag.removeprefix(_MATH), "".join(map(_linear, element))
    shape = {"sup": "^({})", "sub": "_({})", "num": "({})/", "den": "({})", "rad": "√({})", "d": "({})"}.get(part, "{}")
    return (element.text or "") if part == "t" else text and shape.format(text)


def _properties(element: Any) -> dict[str, Any]:
    return {child.tag.removeprefix(_WORD): child for own in element.iterchildren(f"{_WORD}rPr") for child in own}


def _setting(element: Any, *path: str) -> str | None:
    found = element.find("/".join(_WORD + name for name in path))
    return None if found is None else found.get(_VALUE)
