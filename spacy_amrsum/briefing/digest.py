"""The digest: a feed's top stories, each with a headline, a cited summary and its sources."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tqdm import tqdm

from spacy_amrsum.batch.job import Job, Row
from spacy_amrsum.briefing.articles import listed, read_articles
from spacy_amrsum.briefing.feed import Feed
from spacy_amrsum.briefing.grouping import checked_likeness, stories_of
from spacy_amrsum.briefing.headlines import central_title, main_fact
from spacy_amrsum.briefing.ranking import RankedStory, ranked
from spacy_amrsum.briefing.telling import MOST_SUMMARIZED, sources_to_summarize, story_source, summary_in
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.topics import TopicLine
from spacy_amrsum.report import digest_markdown, digest_page
from spacy_amrsum.report.safety import in_frame
from spacy_amrsum.report.stories import Briefing, LeftOut, Story
from spacy_amrsum.salience.search import relevance_of_texts
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.summary.types import FORMAT
from spacy_amrsum.text.sources import MAX_SOURCES, SourceLike

# By judgment: ten stories of this length are read in three minutes.
STORY_WORDS = 60
_STORY_SECONDS = 600
"""What a worker may spend on one story, as on one topic of a batch."""

Articles = Iterable[SourceLike] | SourceLike


@dataclass(frozen=True)
class Digest(Briefing):
    notes: Sequence[str] = ()
    """For whoever makes the digest, and not for its reader: they are in the JSON, but not on the page."""

    def to_markdown(self) -> str:
        return digest_markdown.markdown(self)

    def to_html(self) -> str:
        """One page that needs no network and no scripts."""
        return digest_page.page(self)

    def to_dict(self, keep_fields: Collection[str] = ()) -> dict[str, Any]:
        """The JSON form. It gives a source's id, title, date and URL, and any fields that `keep_fields` names."""
        return {
            "title": self.title,
            "query": self.query,
            "writer": self.writer,
            "stories": [story.to_dict(keep_fields) for story in self.stories],
            "left_out": self.left_out._asdict(),
            "notes": list(self.notes),
            "format": FORMAT,
        }

    def __str__(self) -> str:
        return self.to_markdown()

    def _repr_html_(self) -> str:
        return in_frame(self.to_html(), self.title)


def digest(
    articles: Articles,
    stories: int = 10,
    seen: Articles | None = None,
    *,
    query: str | None = None,
    max_words: int = STORY_WORDS,
    title: str | None = None,
    lang: str = "en",
    method: str = "auto",
    likeness: float | None = None,
    workers: int = 1,
    progress: bool = False,
    writer: str | None = None,
    writer_url: str | None = None,
) -> Digest:
    """The top `stories` of loose articles, each summarized in `max_words`.

    With `seen`, the articles that the reader knows already, it leaves out the stories that have nothing new and tells
    only what is new in the rest. With `query`, it keeps the stories on that subject.
    """
    job = Job(Budget(max_words), lang, method, writer=writer, writer_url=writer_url)
    return make_digest(job, articles, stories, seen, query, title, likeness, workers, progress)


def make_digest(
    job: Job,
    articles: Articles,
    stories: int,
    seen: Articles | None,
    query: str | None,
    title: str | None,
    likeness: float | None,
    workers: int,
    progress: bool,
) -> Digest:
    """`digest`, with any of the summarizer's settings. The job itself has no query and no seen sources."""
    for name, count in ("stories", stories), ("workers", workers):
        if isinstance(count, bool) or not isinstance(count, int) or count < 1:
            raise AmrsumError(f"{name} must be a whole number of at least 1, not {count!r}")
    if query is not None and not isinstance(query, str):
        raise AmrsumError(f"query must be a string, not {type(query).__name__}")
    query, likeness = (query or "").strip() or None, checked_likeness(likeness)
    new = listed(articles)
    # Seen articles are grouped with the new ones, so that each story is compared only with its own past.
    every = read_articles([*new, *listed(() if seen is None else seen)])
    with _summarizer(job, min(workers, stories)) as rows_of:
        feed = Feed(every, str(job.nlp.lang), progress)
        groups = [group for group in stories_of(feed, likeness) if group[0] < len(new)]
        wanted = _on_subject(feed, groups, query) if query else groups
        teller = _Teller(job, feed, len(new), wanted)
        told = teller.tell(stories, rows_of, progress)
    left_out = LeftOut(
        len(new) - sum(len(story.sources) for story in told),
        len(groups) - len(told),
        teller.nothing_new,
        len(groups) - len(wanted),
    )
    notes = [f"no story is on the subject {query!r}"] * bool(groups and not wanted)
    if unclear := [own.fields["date"] for own in every if own.fields.get("date") and not own.when]:
        notes.append(f"{len(unclear):,} of the dates are unclear, such as {unclear[0]!r}, and were not used")
    return Digest(title or "News digest", told, left_out, query, feed.lang, job.writer, notes)


def _on_subject(feed: Feed, groups: Sequence[list[int]], query: str) -> list[list[int]]:
    relevance = relevance_of_texts(feed.openings, query, feed.lang, feed.profiles.meanings)
    return [group for group in groups if relevance[feed.rows[group]].any()]


_Summarizer = Callable[[Sequence[TopicLine]], Iterator[Row]]


@contextmanager
def _summarizer(job: Job, workers: int) -> Iterator[_Summarizer]:
    """Faulty settings fail here, before the feed is grouped."""
    if workers == 1:
        job.check()
        yield lambda lines: map(job.row, lines)
        return
    from spacy_amrsum.batch.workers import local_workers, rows_in_order

    with local_workers(job, workers, _STORY_SECONDS) as pool:
        yield lambda lines: rows_in_order(pool, lines)


class _Teller:
    """Summarizes stories from the top down, until enough of them have had something to tell."""

    def __init__(self, job: Job, feed: Feed, new_articles: int, groups: Sequence[Sequence[int]]) -> None:
        self._job, self._feed = job, feed
        self._seen: list[list[int]] = []
        self._new: list[list[int]] = []
        self.nothing_new = 0
        for group in groups:
            seen, new = [own for own in group if own >= new_articles], [own for own in group if own < new_articles]
            if set(feed.rows[new]) <= set(feed.rows[seen]):
                self.nothing_new += 1
            elif any(feed.openings[row] for row in feed.rows[new]):  # or it is all boilerplate
                self._seen.append(seen)
                self._new.append(new)

    def tell(self, count: int, rows_of: _Summarizer, progress: bool) -> list[Story]:
        waiting, told = ranked(self._feed, self._new, self._seen), list[Story]()
        total = min(count, len(self._new))
        with tqdm(desc="Summarizing", total=total, unit=" stories", mininterval=1, disable=not progress) as bar:
            while batch := dict(islice(waiting, count - len(told))):
                lines = [self._line(number, story) for number, story in batch.items()]
                for story, line, row in zip(batch.values(), lines, rows_of(lines), strict=True):
                    if found := self._story(story, line, row):
                        told.append(found)
                        bar.update()
            bar.total = len(told)
        return told

    def _line(self, number: int, story: RankedStory) -> TopicLine:
        nlp, feed = self._job.nlp, self._feed
        sources = sources_to_summarize(nlp, feed, story.articles[:MOST_SUMMARIZED])
        seen = sources_to_summarize(nlp, feed, self._seen[number][-MAX_SOURCES:])
        return TopicLine(number, number, {"sources": sources, "seen": seen or None})

    def _story(self, story: RankedStory, line: TopicLine, row: Row) -> Story | None:
        feed, summary, error = self._feed, summary_in(row, line.fields["sources"]), row.get("error")
        is_update = bool(line.fields["seen"])
        if is_update and not summary.sentences and not error:
            self.nothing_new += 1
            return None
        places = story.articles
        headline = central_title(feed, places[:MOST_SUMMARIZED], summary) or main_fact(summary, feed.lang)
        if not headline and not error:
            return None
        sources = [story_source(feed.articles[own], own, rank >= story.originals) for rank, own in enumerate(places)]
        return Story(headline or "Untitled story", summary, sources, is_update, error)
