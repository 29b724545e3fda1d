"""The text that a reader of some HTML would see, as paragraphs.

Web pages, Markdown, Word files, feeds, e-mail and HTML in a field all come through here, so they agree on what is text.

>>> prose_of("<p>It killed <del>12</del>11<sup><a href='#note'>2</a></sup><br>people.</p>", "a.html")
'It killed 11 people.'
"""

import re
from collections.abc import Iterator

from lxml import etree, html
from lxml.html import HtmlElement

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.raised import CONTEXT, subscript, superscript
from spacy_amrsum.formats.rows import row_paragraphs
from spacy_amrsum.formats.styles import Effects, class_effects, inline_effects
from spacy_amrsum.text.debris import is_debris

MAX_HTML_DEPTH = 256
"""libxml2's limit. Past it the parser drops the rest of the page."""
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figure footer form h1 h2 h3
    h4 h5 h6 header hr li main nav ol p pre section summary table tbody td tfoot th thead tr ul""".split()
)
_HEADINGS = "h1", "h2", "h3", "h4", "h5", "h6"
_UNREAD = frozenset(
    """annotation annotation-xml audio canvas del figcaption iframe noscript object rp rt s script select strike style
    svg template textarea title video""".split()
)
_LOST_INLINE = "time", "label", "button", "math", "q"
"""Elements that may hold part of a sentence, and that the article extractor would drop or set apart."""
_END_OF_PAGE = re.compile(r"(?i)</(?:body|html)\s*>")
_CREDIT_CLASS = re.compile(r"(?i)caption|credit|copyright|source|attribution|photographer")
_NOTE_MARK = re.compile(r"\[\w{1,3}\]|\(?\d{1,3}\)?|[*†‡]+")
_NOTE_LINK = re.compile(r"(?i)#.*(?:fn|ftn|edn|ftnt|note|cite|ref)")
_BULLET = re.compile(r"\s*(?:[-*•·]|\d\d?[.)])\s")
_UNPRINTED = dict.fromkeys([*range(9), *range(14, 32), *map(ord, "\xad\u200b\u2060\ufeff\ufffe\uffff")])
"""Control codes, soft hyphens and spaces without width."""
_PARAGRAPH_BREAK = "\u2029"
_WIDEST_SPAN = 100
"""A cell that claims more columns than this means "all of them"."""


def prose_of(markup: str, name: str) -> str:
    return "\n\n".join(paragraphs_of(tidy(parse_html(markup, name))))


def parse_html(markup: str, name: str) -> HtmlElement:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # A browser shows what follows </html>, where libxml2 would stop.
    markup = _END_OF_PAGE.sub("", markup).translate(_UNPRINTED).replace("\x0c", " ").replace("\x0b", " ")
    tree = etree.fromstring(markup.encode(errors="replace"), parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise AmrsumError(
            f"{name} nests its elements more than {MAX_HTML_DEPTH} deep, or has 10 MB of text in one of them"
        )
    return parser.makeelement("html") if tree is None else tree


def tidy(tree: HtmlElement) -> HtmlElement:
    """Rewrite the tree so that its plain text says what the page shows."""
    _apply_styles(tree)
    for element in [*tree.iterdescendants(*_UNREAD), *_picture_credits(tree), *_note_links(tree)]:
        _drop(element)
    _flatten_formulas(tree)
    for element in list(tree.iter("sup", "sub")):
        if not _has_blocks(element):
            shift = superscript if element.tag == "sup" else subscript
            _set_text(element, shift(element.text_content(), _text_before(element)))
    for element in tree.iter(*_LOST_INLINE):
        if element.tag == "q":
            _set_text(element, f"“{element.text_content()}”")
        elif element.tag != "button" or _is_in_sentence(element):
            element.tag = "span"
    _join_lines(tree)
    for table in reversed(list(tree.iter("table"))):
        _flatten_table(table)
    return tree


def paragraphs_of(tree: HtmlElement) -> list[str]:
    pieces = []
    for event, element in etree.iterwalk(tree, events=("start", "end")):
        if element.tag in _BLOCKS or element.tag == "br":
            pieces.append(_PARAGRAPH_BREAK)
        text = (element.text if event == "start" else element is not tree and element.tail) or ""
        pieces.append(re.sub(r"\n\s*\n", _PARAGRAPH_BREAK, text) if element.tag == "pre" else text)
    paragraphs = "".join(pieces).translate(_UNPRINTED).split(_PARAGRAPH_BREAK)
    return [" ".join(words) for words in map(str.split, paragraphs) if words]


def _apply_styles(tree: HtmlElement) -> None:
    """Give each styled element the tag that has its effect."""
    by_class = class_effects(own.text or "" for own in tree.iter("style") if own.get("media") != "print")
    page_length = 0
    for element in tree.xpath("body//*[@style or @class or @hidden]"):
        effects: Effects = {} if element.get("hidden") in (None, "until-found") else {"display": "template"}
        for name in element.get("class", "").split():
            effects |= by_class.get(name, {})
        effects |= inline_effects(element.get("style", ""))
        # A size of 0 on a container only closes the gaps between its children, which set their own.
        tags = {tag for key, tag in effects.items() if tag and (key != "font-size" or not len(element))}
        if "template" in tags and element.find(".//p") is not None:
            # Many pages hide the whole article until a script has run.
            page_length = page_length or _prose_length(tree)
            tags -= {"template"} if 2 * _prose_length(element) > page_length else set()
        if tags & _UNREAD or (tags and element.tag not in _BLOCKS):
            if element.tag in ("td", "th"):  # An empty cell keeps the others in their columns.
                element[:], element.text = [], None
            else:
                element.tag = min(tags & _UNREAD or tags)


def _prose_length(element: HtmlElement) -> int:
    return sum(map(len, element.xpath(".//text()[not(ancestor::script or ancestor::style)][normalize-space()]")))


def _picture_credits(tree: HtmlElement) -> Iterator[HtmlElement]:
    """Text that its class calls a caption or a credit, in a picture's wrapper or right after the picture."""
    for picture in tree.iter("img"):
        wrapper = picture
        while (parent := wrapper.getparent()) is not None and parent.tag in ("a", "picture", "span"):
            wrapper = parent
        following = wrapper.getnext()
        is_adjacent = following is not None and not (wrapper.tail or "").strip()
        for element in [*wrapper.iter(), *([following] if is_adjacent and following is not None else [])]:
            if _CREDIT_CLASS.search(element.get("class", "")):
                yield element


def _note_links(tree: HtmlElement) -> Iterator[HtmlElement]:
    for link in tree.iter("a"):
        target = link.get("href", "")
        if link.get("role") in ("doc-noteref", "doc-backlink"):
            yield link
        elif link.find(".//sup") is not None or next(link.iterancestors("sup"), None) is not None:
            if _NOTE_MARK.fullmatch(link.text_content().strip()) or ("#" in target and len(link.text_content()) == 1):
                yield link
        elif _NOTE_LINK.search(target) and _NOTE_MARK.fullmatch(text := link.text_content().strip()):
            # In "see note 2" the number is a word of the sentence.
            if not (text.isdigit() and _text_before(link)[-1:].isspace()):
                yield link


def _flatten_formulas(tree: HtmlElement) -> None:
    """MathML sets its parts side by side, so a half would be 12."""
    for formula in tree.iter("msup", "msub", "msubsup", "mfrac", "msqrt"):
        if formula.tag == "msqrt":
            _set_text(formula, f"√({formula.text_content().strip()})")
        elif formula.tag == "mfrac" and len(formula) == 2:
            formula.text, formula[0].tail, formula[1].tail = " (", ")/(", ")"
        elif len(formula) > 1:
            formula[1].tag = "sub"
            formula[-1].tag = "sub" if formula.tag == "msub" else "sup"


def _join_lines(tree: HtmlElement) -> None:
    """A lone <br> is a space, since it may fall inside a sentence. It stays after a heading, a byline or a credit."""
    spaces = []
    for line_break in tree.iter("br"):
        before, after, line = line_break.getprevious(), line_break.getnext(), _text_before(line_break, 200)
        tail = (line_break.tail or "").strip()
        is_doubled = not tail and after is not None and after.tag == "br"
        is_bold = before is not None and before.tag in ("b", "strong") and before.text_content().strip() == line.strip()
        is_apart = not tail[:1].islower() and (is_bold or (line.strip()[:1].isalpha() and is_debris(line.strip())))
        if not (is_doubled or is_apart or _BULLET.match(tail)):
            spaces.append(line_break)
    for line_break in spaces:
        _set_text(line_break, " ")


def _flatten_table(table: HtmlElement) -> None:
    cells = [row.xpath("td|th") for row in table.xpath("tr|thead/tr|tbody/tr") + table.xpath("tfoot/tr")]
    texts = [[paragraphs_of(cell) for cell in row] for row in cells]
    # Old pages and newsletters use a table to lay out whole articles.
    is_layout = table.get("role") == "presentation" or any(
        len(own) > 2 or (own and next(cell.iter(*_HEADINGS), None) is not None)
        for row, row_texts in zip(cells, texts, strict=True)
        for cell, own in zip(row, row_texts, strict=True)
    )
    if is_layout or max(map(len, cells), default=0) < 2:
        for part in table.iter("table", "thead", "tbody", "tfoot", "tr", "td", "th"):
            part.tag = "div"
        return
    captions = [own for caption in table.findall("caption") for own in paragraphs_of(caption)]
    rows = _grid(cells, texts)
    while len(rows) > 1 and sum(map(bool, rows[0])) < 2 and len(cells[0]) < 2:  # a title across the top
        captions += filter(None, rows.pop(0))
        del cells[0]
    _set_text(table, "")
    table.tag = "div"
    for paragraph in captions + row_paragraphs(rows, all(map(_is_header, cells[0]))):
        etree.SubElement(table, "p").text = paragraph


def _grid(cells: list[list[HtmlElement]], texts: list[list[list[str]]]) -> list[list[str]]:
    """Each row's text by column. A cell that spans rows is said in each of them."""
    grid: list[dict[int, str]] = [{} for _ in cells]
    for number, (row, row_texts) in enumerate(zip(cells, texts, strict=True)):
        column = 0
        for cell, paragraphs in zip(row, row_texts, strict=True):
            while column in grid[number]:
                column += 1
            width, height = (
                int(n) if (n := cell.get(key, "")[:6]).isdecimal() else 1 for key in ("colspan", "rowspan")
            )
            for spanned in grid[number : number + max(height, 1)]:
                spanned |= dict.fromkeys(range(column, column + min(width, _WIDEST_SPAN)), "")
                spanned[column] = " ".join(paragraphs)
    return [[row[column] for column in sorted(row)] for row in grid]


def _is_header(cell: HtmlElement) -> bool:
    is_bold = not cell.xpath(".//text()[normalize-space()][not(ancestor::b or ancestor::strong)]")
    return cell.tag == "th" or is_bold or next(cell.iterancestors("thead"), None) is not None


def _text_before(element: HtmlElement, length: int = CONTEXT) -> str:
    """At least the last `length` characters of the element's line, up to it."""
    text = ""
    while len(text) < length and element.tag not in _BLOCKS and (parent := element.getparent()) is not None:
        for sibling in element.itersiblings(preceding=True):
            text = (sibling.tail or "") + text
            if sibling.tag in _BLOCKS or sibling.tag == "br" or len(text) >= length:
                return text
            text = sibling.text_content() + text
        text, element = (parent.text or "") + text, parent
    return text


def _has_blocks(element: HtmlElement) -> bool:
    return next(element.iterdescendants(*_BLOCKS), None) is not None


def _is_in_sentence(element: HtmlElement) -> bool:
    return bool(_text_before(element).strip() and (element.tail or "").strip())


def _set_text(element: HtmlElement, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "span", text.translate(_UNPRINTED)


def _drop(element: HtmlElement) -> None:
    """The text on both sides stays. So does the break between them, if the element held paragraphs."""
    is_block = element.tag in _BLOCKS or _has_blocks(element)
    _set_text(element, "")
    element.tag = "div" if is_block else "span"
