"""The date that a document prints at its head. The day on which its file was made says nothing of the news.

>>> split_date(["Ferry sinks", "Published March 2, 2026.", "It sank on March 1, 2026."])
(['Ferry sinks', 'It sank on March 1, 2026.'], '2026-03-02')
"""

import re

from spacy_amrsum.text.dates import readings

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*\.?"
# Slashes are left out. Their order is often unclear, and a browser prints the day of printing with them.
_DATE = rf"(?P<date>{_MONTH} {_DAY},? \d{{4}}|{_DAY} {_MONTH},? \d{{4}}|\d{{4}}-\d\d-\d\d|\d\d?\.\d\d?\.\d{{4}})"
_TIME = r"(?:,? (?:at )?\d\d?[:.]\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?(?: [A-Z]{2,4})?)"
_LABEL = r"(?:(?:first |last )?(?:published|posted|updated|issued|released|dated?|for immediate release)(?: on)?:? )"
_ALONE = re.compile(rf"(?i){_LABEL}?(?:{_WEEKDAY},? )?{_DATE}(?:,? {_WEEKDAY})?{_TIME}?\.?")
_AFTER_BYLINE = re.compile(rf"(?i)by [^,]{{3,60}}, {_LABEL}?{_DATE}{_TIME}?\.?")
_IN_DATELINE = re.compile(rf"(?:[A-Z][\w.'’-]*,? ){{1,5}}(?<=, ){_DATE} ?(?:[(/—–]|-+ )")
_PARTS = re.compile(r"\s*[|•·;]\s*| [—–-] ")
_HEAD_PARAGRAPHS = 12
_LONGEST_HEAD_LINE = 20
"""Words. The head of a page is over at the first sentence that is longer."""


def split_date(paragraphs: list[str]) -> tuple[list[str], str | None]:
    """The paragraphs less the line that gives the date, and the date."""
    for place, paragraph in enumerate(paragraphs[:_HEAD_PARAGRAPHS]):
        if date := date_in_line(paragraph):
            is_alone = _ALONE.fullmatch(paragraph)
            return paragraphs[:place] + paragraphs[place + bool(is_alone) :], date
        if len(paragraph.split()) > _LONGEST_HEAD_LINE and paragraph.endswith("."):
            break
    return paragraphs, None


def date_in_line(line: str) -> str | None:
    """A date that stands alone, in a byline or in a dateline. One inside a sentence is the day of something else."""
    parts = (
        _PARTS.split(line) if len(line.split()) <= _LONGEST_HEAD_LINE and not re.search(r"[a-z]{3}\.$", line) else []
    )
    matches = [*map(_ALONE.fullmatch, [line, *parts]), _AFTER_BYLINE.fullmatch(line), _IN_DATELINE.match(line)]
    days = next((readings(match["date"]) for match in matches if match), None)
    return days[0].isoformat() if days else None
