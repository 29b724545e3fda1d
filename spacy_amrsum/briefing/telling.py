"""Turns a group of articles into a `Story`: what the summarizer is given, and what is kept of its work."""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy.language import Language

from spacy_amrsum.batch.job import Row
from spacy_amrsum.briefing.articles import Article
from spacy_amrsum.briefing.boilerplate import blanked
from spacy_amrsum.briefing.feed import Feed
from spacy_amrsum.report.stories import StorySource
from spacy_amrsum.summary.types import Citation, CitedValue, Disagreement, SourceId, Summary, SummarySentence

MOST_SUMMARIZED = 40
"""Of a story's articles, the newest that are no reprints come first. By judgment: more add time, and little news."""


def sources_to_summarize(nlp: Language, feed: Feed, places: Sequence[int]) -> list[dict[str, Any]]:
    """The articles at these places in the feed, without their boilerplate or their sites' names."""
    sources = []
    for place in places:
        article = feed.articles[place]
        source = {**article.fields, "id": _id(article, place)}
        if (text := blanked(nlp, article.text, feed.boilerplate_of(feed.rows[place]))) != article.text:
            source["text"] = text
        if article.title:
            source["title"] = article.title
        if article.when is None:  # the summarizer would refuse the whole story for one unclear date
            source.pop("date", None)
        sources.append(source)
    return sources


def summary_in(row: Row, sources: Sequence[Mapping[str, Any]]) -> Summary:
    """The summary of which a job's row is the JSON form. Unlike the one that was made, it keeps no Doc alive."""

    def citation(own: Row) -> Citation:
        meta = {key: value for key, value in sources[own["source_index"]].items() if key not in ("id", "text")}
        kept = [(start, end) for start, end in own["kept"]]
        return Citation(own["source"], own["source_index"], own["start"], own["end"], own["text"], kept, meta)

    def sentence(own: Row) -> SummarySentence:
        citations = [citation(cited) for cited in own["citations"]]
        return SummarySentence(own["text"], own["score"], citations, own["graph"], own["support"], own["unsupported"])

    def disagreement(own: Row) -> Disagreement:
        values = [CitedValue(value["value"], citation(value["citation"])) for value in own["values"]]
        return Disagreement(own["about"], own["kind"], values, own["latest"])

    if "error" in row:
        return Summary([], "")
    sentences, disagreements = list(map(sentence, row["sentences"])), list(map(disagreement, row["disagreements"]))
    return Summary(sentences, row["method"], notes=row["notes"], _find_disagreements=disagreements.copy)


def story_source(article: Article, place: int, is_reprint: bool) -> StorySource:
    url, date = (str(article.fields.get(key) or "").strip() or None for key in ("url", "date"))
    day = article.when.day if article.when and article.when.is_exact else None
    others = {key: value for key, value in article.fields.items() if key != "text"}
    title, site = article.title or None, article.site or None
    return StorySource(_id(article, place), title, url, site, date, day, is_reprint, others)


def _id(article: Article, place: int) -> SourceId:
    name = article.fields.get("id")
    return place if name is None else name if isinstance(name, str | int) else str(name)
