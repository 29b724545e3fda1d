"""A feed's articles, as grouping and the digest read them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import isnan
from typing import Any
from urllib.parse import urlsplit

from spacy.tokens import Doc

from spacy_amrsum.briefing.titles import TitledText, tidy_titles
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.frames import unframed
from spacy_amrsum.text.dates import When, readings, times_of
from spacy_amrsum.text.sources import SourceLike

MAX_ARTICLES = 200_000
"""By judgment: the time of grouping grows with the square of the count."""


@dataclass(frozen=True)
class Article:
    given: SourceLike
    title: str
    """On one line, and without the site's name."""
    text: str
    when: When | None
    """None if it has no date, or one that can be read in two ways."""
    site: str
    """Its link's host, or ""."""

    @property
    def fields(self) -> Mapping[str, Any]:
        return _fields(self.given)


def listed(articles: Iterable[SourceLike] | SourceLike) -> list[SourceLike]:
    if not isinstance(articles, Iterable):
        raise AmrsumError(f"articles must be given as a list, not as {type(articles).__name__}")
    return [articles] if isinstance(articles, str | Doc | Mapping) else list(unframed(articles))


def read_articles(articles: Iterable[SourceLike] | SourceLike) -> list[Article]:
    given = listed(articles)
    if len(given) > MAX_ARTICLES:
        raise AmrsumError(f"the feed has {len(given):,} articles, and MAX_ARTICLES is {MAX_ARTICLES:,}")
    records = [_fields(article) for article in given]
    for index, fields in enumerate(records):
        if not isinstance(fields.get("text"), str | Doc):
            raise AmrsumError(f"article {fields.get('id', index)!r} must be a string, a Doc, or a dict with 'text'")
    titled = [TitledText(str(own.get("title") or ""), str(own["text"]), _site(own.get("url"))) for own in records]
    times = times_of([_clear_date(own.get("date")) for own in records])
    rows = zip(given, tidy_titles(titled), titled, times, strict=True)
    return [Article(article, title, own.text, when, own.site) for article, title, own, when in rows]


def _fields(article: SourceLike) -> Mapping[str, Any]:
    """pandas gives NaN for a missing value."""
    fields = article if isinstance(article, Mapping) else {"text": article}
    return {key: value for key, value in fields.items() if not (isinstance(value, float) and isnan(value))}


def _clear_date(value: object) -> object:
    days = readings(value) if value else None
    return value if days and days[0] == days[1] else None


def _site(url: object) -> str:
    try:
        return (urlsplit(str(url or "")).hostname or "").removeprefix("www.")
    except ValueError:  # such as an unclosed bracket
        return ""
