"""The settings that the commands share, and one topic's way through them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import spacy
from spacy.language import Language

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.topics import TopicLine
from spacy_amrsum.pipeline.build import default_pipeline
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.summary.types import Summary
from spacy_amrsum.text.sources import join_sources


@dataclass
class Job:
    budget: Budget
    lang: str | None = None
    method: str | None = None
    query: str | None = None
    pipeline: str | None = None

    @cached_property
    def nlp(self) -> Language:
        if self.pipeline is None:
            return default_pipeline(self.lang or "en", self.method or "auto")
        nlp = load_pipeline(self.pipeline)
        if self.lang not in (None, nlp.lang):
            raise AmrsumError(f"{self.pipeline} is a pipeline for {nlp.lang!r}, not {self.lang!r}")
        if not any("doc._.summary" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
            nlp.add_pipe("amr_summarizer", config={"method": self.method or "auto"})
        elif self.method is not None:
            raise AmrsumError(f"{self.pipeline} has a summarizer with a method of its own: leave out --method")
        return nlp

    def summarize(self, topic: Mapping[str, Any]) -> Summary:
        """A topic's own query comes before the job's."""
        doc = join_sources(self.nlp, topic["sources"], query=topic.get("query") or self.query, **vars(self.budget))
        summary: Summary = self.nlp(doc)._.summary
        return summary

    def row(self, line: TopicLine) -> dict[str, Any]:
        """A line of OUT.jsonl. Whatever goes wrong with one topic, the others still run."""
        try:
            if line.error:
                raise AmrsumError(line.error)
            return {"id": line.id, **self.summarize(line.fields).to_dict()}
        except Exception as error:
            return {"id": line.id, "error": str(error) if isinstance(error, AmrsumError) else repr(error)}


def load_pipeline(name: str) -> Language:
    try:
        return spacy.load(name)
    except OSError as error:
        raise AmrsumError(f"{name} is neither an installed spaCy pipeline nor a pipeline's folder") from error
