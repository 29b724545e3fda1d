"""A news database's export of many articles in one document: Nexis Uni, the older LexisNexis, Factiva and ProQuest.

Each layout has a line that parts the articles, a head with the title and date, and a foot of index terms.
"""

import re
from typing import NamedTuple

from spacy_amrsum.formats.printed_dates import date_in_line, split_date
from spacy_amrsum.formats.reading import Record, article


class _Layout(NamedTuple):
    """Patterns that match from the start of a line."""

    divider: str
    head_ends: str
    """The last of the head's lines that matches is the end of the head."""
    foot_starts: str
    title_from_date: int
    """How many lines below the date the title is, not counting bylines, editions and counts of words."""


_LAYOUTS = [
    _Layout(r"End of Document", r"Body$", r"(?:Classification|Graphic|Load-Date:.*)$", -2),
    _Layout(
        r"\d+ of \d+ DOCUMENTS?",
        r"(?:LENGTH|DATELINE|HIGHLIGHT):",
        r"(?:LOAD-DATE|LANGUAGE|GRAPHIC|URL|PUBLICATION-TYPE):",
        1,
    ),
    _Layout(r"Document [A-Za-z\d]{25}", r"(?:©|\(c\)|\(C\)|Copyright\b)", r"(?!)", -1),
    _Layout(r"_{40,}", r"Full text:", r"(?:Subject|Location|People|Title|Publication title|Credit|Company[ /\w]*):", 0),
]
_DIVIDER = re.compile(rf"(?m)^[ \t]*(?:{'|'.join(layout.divider for layout in _LAYOUTS)})[ \t]*$")
_LANDMARK = re.compile(
    "|".join(f"{layout.head_ends}|{layout.foot_starts}" for layout in _LAYOUTS) + "|Publication date:|Document URL:"
)
_FIELD = re.compile(r"(Title|Publication date|Document URL): *(.+)")
_BESIDE_TITLE = re.compile(r"(?i)by .{3,60}|[\d,]+ words|.*\bEdition")
_HEAD_LINES = 40
"""Room for a head with a long abstract."""


def is_divider(line: str) -> bool:
    return bool(_DIVIDER.fullmatch(line))


def is_landmark(line: str) -> bool:
    """Whether the line would part an export, and so must not be taken for the rest of the line above."""
    return is_divider(line) or bool(_LANDMARK.match(line))


def articles_in(text: str) -> list[Record]:
    """Empty unless the text is such an export."""
    if not _DIVIDER.search(text):
        return []
    for layout in _LAYOUTS:
        parts = re.split(rf"(?m)^[ \t]*(?:{layout.divider})[ \t]*$", text)
        found = [_article(part, layout) for part in parts]
        records = [record for own in found for record in own]
        # A cover page or the terms of use may stand at either end. Anything else without a head is no export.
        if len(parts) > 1 and all(found[1:-1]) and any("date" in record for record in records):
            return records
    return []


def _article(part: str, layout: _Layout) -> list[Record]:
    lines = [line.strip() for line in part.splitlines()]
    filled = [place for place, line in enumerate(lines) if line]
    marks = [place for place in filled if re.match(layout.head_ends, lines[place])]
    if not marks:
        return []
    # A head's closing lines stand together, and the same words far below them are part of the article.
    end = max(set(marks) & set([place for place in filled if place >= marks[0]][:3]))
    head = [lines[place] for place in filled if place <= end][-_HEAD_LINES:]
    stop = next((place for place in filled if place > end and re.match(layout.foot_starts, lines[place])), len(lines))
    fields = {field[1]: field[2] for line in head + lines[stop:] if (field := _FIELD.fullmatch(line))}
    body = "\n".join([lines[end].partition("Full text:")[2], *lines[end + 1 : stop]]).strip()
    head = [line for line in head if _date_of(line) or not _BESIDE_TITLE.fullmatch(line)]
    dated = max((place for place, line in enumerate(head) if _date_of(line)), default=None)
    title, date = fields.get("Title"), _date_of(fields.get("Publication date", ""))
    if dated is not None and not date:
        title, date = head[min(max(dated + layout.title_from_date, 0), len(head) - 1)], _date_of(head[dated])
    return article(body, title=title, date=date, url=fields.get("Document URL"))


def _date_of(line: str) -> str | None:
    """Nexis follows the date with a weekday and an edition."""
    return date_in_line(re.split(r"(?<=\d{4}),? (?=[A-Z][a-z]+day)", line)[0])


def as_sources(paragraphs: list[str], title: str | None) -> list[Record]:
    """A PDF's or a Word file's articles, if it is an export, or else the document as one."""
    if exported := articles_in("\n\n".join(paragraphs)):
        return exported
    paragraphs, date = split_date(paragraphs)
    return article("\n\n".join(paragraphs), title=title, date=date)
