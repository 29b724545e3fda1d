"""The SGML of DUC and TAC."""

import html
import re

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.reading import Reading, Record, article

_TAG = re.compile(r"<[^<>]*>")
_FIRST_OF_PARAGRAPH = re.compile(r"\n[ \t]{2,}(?=\S)|</?(?:P|LP|TEXT)>", re.IGNORECASE)
_DAY_IN_NUMBER = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)\.|(?:AP|WSJ)([89]\d)(\d\d)(\d\d)-")


def read_sgml(file: Reading) -> list[Record]:
    records = []
    for document in re.split(r"(?i)(?=<DOC[\s>])", re.sub(r"\r\n?", "\n", file.text))[1:]:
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
