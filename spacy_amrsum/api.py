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
    writer: str | None = None,
    writer_url: str | None = None,
) -> Summary:
    """A summary of the sources, taken as one topic. The default budget is 100 words.

    With `seen`, the sources that the reader knows already, it tells only what is new. With `writer`, the chat model
    of that name at `writer_url` is sent the best facts' sentences, and writes the summary.
    """
    sources, seen = unframed(sources), unframed(seen)
    nlp = pipeline_for(Recipe(lang, method, writer=writer, writer_url=writer_url))
    doc = join_sources(
        nlp, sources, query=query, seen=seen, max_words=max_words, max_sentences=max_sentences, ratio=ratio
    )
    summary: Summary = nlp(doc)._.summary
    return summary


def cite(text: str, sources: Iterable[SourceLike] | SourceLike) -> Summary:
    """An English text that anyone wrote, with each sentence's evidence and the words that the sources do not bear out.

    It finds faults, and proves nothing: a sentence with nothing in `unsupported` may still be false.
    """
    from spacy_amrsum.pipeline.checker import cited_summary

    return cited_summary(pipeline_for(Recipe("en", "auto")), text, unframed(sources))
