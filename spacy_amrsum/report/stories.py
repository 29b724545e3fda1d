"""What a digest holds. `briefing/` makes these, and the page and the Markdown show them."""

import datetime
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spacy_amrsum.summary.types import Disagreement, SourceId, Summary, SummarySentence, public_fields


@dataclass(frozen=True)
class StorySource:
    id: SourceId
    title: str | None
    """Without the site's name."""
    url: str | None
    site: str | None
    date: str | None
    """As it was given."""
    day: datetime.date | None
    """The date, if it names one day beyond doubt."""
    is_reprint: bool
    """Whether it repeats another of the story's sources, and so is not counted."""
    fields: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """The article's other keys."""

    def to_dict(self, keep_fields: Collection[str] = ()) -> dict[str, Any]:
        own = {"id": self.id, "title": self.title, "url": self.url, "date": self.date, "is_reprint": self.is_reprint}
        return own | {key: value for key, value in public_fields(self.fields, keep_fields).items() if key not in own}


@dataclass(frozen=True)
class Story:
    headline: str
    summary: Summary
    """Empty if the articles have only titles."""
    sources: Sequence[StorySource]
    """A citation's `source_index` is a place in this list."""
    is_update: bool = False
    """Whether the reader has seen earlier articles on it, so that the summary tells only what is new."""
    error: str | None = None
    """Why it could not be summarized."""

    @property
    def sentences(self) -> Sequence[SummarySentence]:
        return self.summary.sentences

    @property
    def disagreements(self) -> Sequence[Disagreement]:
        return self.summary.disagreements

    def to_dict(self, keep_fields: Collection[str] = ()) -> dict[str, Any]:
        summary = {key: value for key, value in self.summary.to_dict(keep_fields).items() if key != "format"}
        sources = [source.to_dict(keep_fields) for source in self.sources]
        own = {"headline": self.headline, **summary, "sources": sources, "is_update": self.is_update}
        return own | ({"error": self.error} if self.error else {})


class LeftOut(NamedTuple):
    articles: int
    stories: int
    nothing_new: int
    """Of those stories, how many the reader has seen. Those below the last one printed may not have been checked."""
    off_subject: int
    """How many are not on the query's subject."""


@dataclass(frozen=True)
class Briefing:
    title: str
    stories: Sequence[Story]
    """The top story first."""
    left_out: LeftOut
    query: str | None
    lang: str
    writer: str | None = None
    """The chat model that wrote the summaries, if one did."""
