"""Summaries without building a pipeline."""

from collections.abc import Iterable

from spacy_amrsum.formats.frames import unframed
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
    seen: Iterable[SourceLike] | SourceLike | None = None,
    lang: str = "en",
    method: str = "auto",
) -> Summary:
    """A summary of the sources, taken as one topic. The default budget is 100 words.

    With `seen`, the sources that the reader knows already, it tells only what is new.
    """
    nlp = pipeline_for(Recipe(lang, method))
    sources, seen = unframed(sources), unframed(seen)
    doc = join_sources(
        nlp, sources, query=query, seen=seen, max_words=max_words, max_sentences=max_sentences, ratio=ratio
    )
    summary: Summary = nlp(doc)._.summary
    return summary
