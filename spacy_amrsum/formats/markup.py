"""Markdown, saved web pages, and the SGML of DUC and TAC."""

import html
import re
import warnings
from itertools import pairwise

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.extras import needs_extra
from spacy_amrsum.formats.reading import Reading, Record, article

_FRONT_MATTER = re.compile(r"---\s*\n((?:[\w-]+:.*\n)(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_TAG = re.compile(r"<[^<>]*>")
_FIRST_OF_PARAGRAPH = re.compile(r"\n[ \t]{2,}(?=\S)|</?(?:P|LP|TEXT)>", re.IGNORECASE)
_DAY_IN_NUMBER = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)\.|(?:AP|WSJ)([89]\d)(\d\d)(\d\d)-")


def read_markdown(file: Reading) -> list[Record]:
    from markdown_it import MarkdownIt

    text, details = re.sub(r"\r\n?", "\n", file.text), {}
    if front := _FRONT_MATTER.match(text):
        pairs = re.findall(r"^(title|date|url|author):[ \t]*(.*)$", front[1], re.IGNORECASE | re.MULTILINE)
        text, details = text[front.end() :], {key.lower(): value.strip().strip("\"'") for key, value in pairs}
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    paragraphs = []
    for before, token in pairwise(tokens):
        if token.type == "html_block":
            paragraphs.append(html.unescape(_TAG.sub("", re.sub(r"(?s)<(script|style)\b.*?</\1>", "", token.content))))
        elif token.type == "inline":
            paragraph, struck = "", False
            for part in token.children or ():
                struck = part.type == "s_open" or (struck and part.type != "s_close")
                if not struck and part.type in ("text", "code_inline", "softbreak", "hardbreak"):
                    paragraph += part.content if part.type in ("text", "code_inline") else "\n"
            if before.tag == "h1":
                details.setdefault("title", paragraph)
            paragraphs.append(paragraph)
    return article("\n\n".join(filter(None, map(str.strip, paragraphs))), **details)


def read_web_page(file: Reading) -> list[Record]:
    # It imports network code that we never call, and which warns of missing proxy support.
    with needs_extra("files"), warnings.catch_warnings(action="ignore"):
        from trafilatura import bare_extraction
    # A wider search for a date takes any that the article mentions.
    page = bare_extraction(
        file.text,
        include_comments=False,
        with_metadata=True,
        date_extraction_params={"extensive_search": False, "original_date": True, "max_date": "2999-12-31"},
    )
    if page is None or isinstance(page, dict) or not page.text:
        raise AmrsumError(f"{file.name} holds no article: if the page needs scripts, save it once it has loaded")
    return article(page.text.replace("\n", "\n\n"), title=page.title, date=page.date, url=page.url)


def read_sgml(file: Reading) -> list[Record]:
    records = []
    for document in re.split(r"(?i)(?=<DOC[\s>])", file.text)[1:]:
        body = "\n\n".join(_elements(document, "LEADPARA|LP|TEXT"))
        identifier = re.match(r'(?i)<DOC\s+id="([^"]*)"', document)
        number = identifier[1] if identifier else "".join(_elements(document, "DOCNO")[:1]).strip()
        if not body:
            raise AmrsumError(f"{file.name}: the document {number} has no <TEXT>")
        paragraphs = filter(None, map(_plain, _FIRST_OF_PARAGRAPH.split(re.sub(r"\n\s*\n", "<P>", body))))
        title = _plain("".join(_elements(document, "HEADLINE|HEAD|HL|TI")[:1]))
        # The number has the day in one order, where <DATE_TIME> has it in several.
        day = _DAY_IN_NUMBER.search(number)
        date = day and "-".join(day.groups()[:3] if day[1] else ("19" + day[4], day[5], day[6]))
        records += article("\n\n".join(paragraphs), id=number, title=title, date=date)
    return records


def _elements(document: str, names: str) -> list[str]:
    pattern = rf"(?is)<({names})>(.*?)(?:</\1>|\Z)"
    return [content for _, content in re.findall(pattern, document)]


def _plain(marked: str) -> str:
    # Entities such as &QL; are the wire's typesetting codes.
    text = re.sub(r"&[A-Z]{2}\w*;", " ", html.unescape(_TAG.sub(" ", marked)))
    return " ".join(text.split())
