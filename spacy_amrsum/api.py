"""Summaries without building a pipeline."""

from collections.abc import Iterable

from spacy_amrsum.pipeline.build import Recipe, pipeline_for
from spacy_amrsum.summary.types import Summary
from spacy_amrsum.text.sources import SourceLike, join_sources


def summarize(
    sources: Iterable[SourceLike] | SourceLike,
    max_words: int | None = None,
    *,
    max_sentences: int | None = None,
    ratio: float | None = None,
    query: str | None = None,
    lang: str = "en",
    method: str = "auto",
) -> Summary:
    """A summary of the sources, taken as one topic. The default budget is 100 words."""
    nlp = pipeline_for(Recipe(lang, method))
    summary: Summary = nlp(
        join_sources(nlp, sources, query=query, max_words=max_words, max_sentences=max_sentences, ratio=ratio)
    )._.summary
    return summary
