"""An article as a feed or an API hands it over: often in HTML, and often cut off."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

from spacy_amrsum.formats.reading import Reading, listing

if TYPE_CHECKING:
    from spacy.language import Language

_ELEMENTS = (
    "a|article|b|blockquote|body|br|del|div|em|figure|font|h[1-6]|i|img|li|"
    "ol|p|s|span|strike|strong|su[bp]|table|time|u|ul"
)
_TAG = re.compile(rf"(?i)</(?:{_ELEMENTS})\s*>|<(?:br|p|li)\s*/?>|<(?:{_ELEMENTS})\s+[\w-]+=|<!--")
"""Only what no prose has, so that "a <b and c> d" and "<kell@example.org>" stay as they are."""
_ENTITY = re.compile(r"&(?:amp;)*([A-Za-z][A-Za-z\d]{1,30}|#\d{1,7}|#[xX][\dA-Fa-f]{1,6});")
"""Each program that passes a text on may escape its "&" again."""
_WORDPRESS_CAPTION = re.compile(r"\[caption [^]]*\][^[]*\[/caption\]")
_WORDPRESS_TRAILER = re.compile(
    r"(?:\A|(?<=[\n.!?\]…]))\s*The post .{1,300} (?:appeared first|first appeared) on .{1,100}\Z"
)
_ELLIPSIS = r"(?:…|\.\.\.)"
_READ_MORE = r"(?:\s*\[?(?:Read more|Continue reading|Read the full)\b[^\n]{0,150})"
_CUT = re.compile(rf"(?i)(?:{_ELLIPSIS}?\s*\[\+?\d+ chars\]|\s*\[{_ELLIPSIS}\]{_READ_MORE}?|{_ELLIPSIS}{_READ_MORE})\Z")
_TRAILING_OFF = re.compile(rf"{_ELLIPSIS}\Z")
_ENDING = 500
"""More characters than the longest trailer has. Only these are searched, so a long text costs no more."""


def plain(value: str, name: str) -> str:
    """A field's value without its HTML, if it has any."""
    if not _TAG.search(value):
        value = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), value)
    return from_html(value, name) if _TAG.search(value) else value


def from_html(value: str, name: str) -> str:
    from spacy_amrsum.formats.prose import prose_of

    # WordPress stores paragraphs as blank lines, and adds the <p> when it shows them.
    if not re.search(r"(?i)<p[\s>]", value):
        value = re.sub(r"\n\s*\n", "<br><br>", value)
    return prose_of(_WORDPRESS_CAPTION.sub("", value), name)


def whole_sentences(text: str, is_teaser: bool = False) -> tuple[str, bool]:
    """The text up to the sentence that was cut off, and whether one was. Half a sentence may lack its "not" or "if".

    In a feed's teaser a bare ellipsis marks a cut. Elsewhere it may be how the writer ends.
    """
    if trailer := _WORDPRESS_TRAILER.search(text, max(len(text) - _ENDING, 0)):
        text = text[: trailer.start()]
    trimmed, ending = text.rstrip(), max(len(text) - _ENDING, 0)
    cut = _CUT.search(trimmed, ending) or (is_teaser and _TRAILING_OFF.search(trimmed, ending))
    if not cut:
        return text, False
    from spacy_amrsum.text.boundaries import CLOSERS, TERMINALS, sentence_starts
    from spacy_amrsum.text.plain import words_of

    kept = text[: cut.start()].rstrip()
    start = kept.rfind("\n\n") + 1
    words = words_of(_tokenizer(), kept[start:])
    # A full stop that is a word of its own ends a sentence, where that of "Gov." does not.
    if next((word for word in reversed(words.texts) if word not in CLOSERS), ".") in TERMINALS - {"…"}:
        return kept, True
    return kept[: start + words.starts[sentence_starts(words)[-1]]].rstrip(), True


def note_cuts(file: Reading, numbers: list[int]) -> None:
    if numbers:
        file.notes.append(f"{file.name} has only the start of article {listing(numbers)}: half sentences were dropped")


@cache
def _tokenizer() -> "Language":
    import spacy

    return spacy.blank("en")
