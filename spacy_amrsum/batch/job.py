"""The settings that the commands share, and one topic's way through them. Importing this does not import spaCy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from spacy_amrsum.errors import AmrsumError, WriterError
from spacy_amrsum.formats.reading import Record
from spacy_amrsum.formats.topics import TopicLine, with_plain_text
from spacy_amrsum.summary.budget import Budget

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_amrsum.summary.types import Summary

Row = dict[str, Any]
"""A line of OUT.jsonl."""


@dataclass(frozen=True)
class Job:
    budget: Budget
    lang: str | None = None
    method: str | None = None
    query: str | None = None
    pipeline: str | None = None
    amrlib_parser: str | None = None
    amrlib_generator: str | None = None
    encoder: str | None = None
    seen: Sequence[Record] | None = None
    keep_fields: Sequence[str] | None = None
    encoding: str | None = None
    writer: str | None = None
    writer_url: str | None = None

    @property
    def nlp(self) -> "Language":
        from spacy_amrsum.pipeline.build import Recipe, pipeline_for

        return pipeline_for(Recipe(**{name: getattr(self, name) for name in Recipe._fields}))

    def check(self) -> None:
        """Settings that no topic could run with fail here, once. No request goes to a writer for this."""
        self.summarize({"sources": ["" if self.writer else "Rain fell on the town."]})

    def summarize(self, topic: Mapping[str, Any]) -> "Summary":
        """A topic's own query and seen sources come before the job's."""
        from spacy_amrsum.text.sources import join_sources

        nlp = self.nlp
        query, seen = topic.get("query") or self.query, self.seen if topic.get("seen") is None else topic["seen"]
        doc = join_sources(nlp, topic["sources"], query=query, seen=seen, **vars(self.budget))
        summary: Summary = nlp(doc)._.summary
        return summary

    def row(self, line: TopicLine) -> Row:
        """Whatever goes wrong with one topic, the others still run. A writer's failure is not the topic's."""
        try:
            if line.error:
                raise AmrsumError(line.error)
            sources, notes = with_plain_text(line.fields["sources"])
            row = self.summarize(line.fields | {"sources": sources}).to_dict(self.keep_fields or ())
            return {"id": line.id, **row} | ({"notes": [*notes, *row.get("notes", ())]} if notes else {})
        except WriterError:
            raise
        except Exception as error:
            return {"id": line.id, "error": str(error) if isinstance(error, AmrsumError) else repr(error)}
