"""What a digest's page and its Markdown both say, in the order in which they say it, as plain text."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from spacy_amrsum.amr.numbers import is_cardinal
from spacy_amrsum.report.stories import Briefing, Story, StorySource
from spacy_amrsum.summary.types import CHECK_CAVEAT, Citation, Disagreement

# By judgment: a story should fit on a phone's screen.
_MOST_DISAGREEMENTS = 3
_LISTED_SOURCES = 5
"""Those that are cited are listed in full, however many they are."""

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]")
"""Control codes, marks that turn the direction of all that follows them, and halves of surrogate pairs."""


class Cited(NamedTuple):
    text: str
    numbers: Sequence[int] = ()
    """Of its references."""
    doubts: Sequence[str] = ()
    """A chat model's words that the sources do not bear out."""


class Reference(NamedTuple):
    number: int
    name: str
    url: str
    details: str


class Outline:
    """One story. Its references are numbered in the order in which the reader meets them."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._numbers: dict[int, int] = {}
        """By a source's place in the story."""
        self.quotations: dict[tuple[int, int], str] = {}
        """The cited sentences, by their reference's number and their place in it."""
        self.sentences = [
            Cited(one_line(own.text), self._cite(own.citations), [one_line(word) for word in own.unsupported])
            for own in story.sentences
        ]
        self.headline = Cited(one_line(story.headline))
        # A story with no title may be headed by its opening sentence, which need not be read twice.
        if self.sentences and self.sentences[0].text.removesuffix(".") == self.headline.text:
            self.headline = self.sentences.pop(0)._replace(text=self.headline.text)
        shown = [own for own in story.disagreements if _can_be_followed(own, story.summary.text)]
        self.differences = [self._difference(own) for own in shown[:_MOST_DISAGREEMENTS]]

        listed = max(len(self._numbers), _LISTED_SOURCES)
        for place in range(len(story.sources)):
            self._numbers.setdefault(place, len(self._numbers) + 1)
        references = [_reference(number, story.sources[place]) for place, number in self._numbers.items()]
        listed += len(references) == listed + 1  # "and 1 more" would take the same line
        self.references, self.further_references = references[:listed], references[listed:]

    @property
    def facts(self) -> str:
        """The line under the headline."""
        sources = self._story.sources
        reprints = sum(source.is_reprint for source in sources)
        count = counted(len(sources) - reprints, "source") + f" and {counted(reprints, 'reprint')}" * bool(reprints)
        parts = ["Update" * self._story.is_update, count, period(sources), "Not summarized" * bool(self._story.error)]
        return " · ".join(filter(None, parts))

    def _cite(self, citations: Iterable[Citation]) -> list[int]:
        numbers = set()
        for citation in citations:
            number = self._numbers.setdefault(citation.source_index, len(self._numbers) + 1)
            self.quotations[number, citation.start] = one_line(citation.text)
            numbers.add(number)
        return sorted(numbers)

    def _difference(self, disagreement: Disagreement) -> tuple[str, list[Cited]]:
        """A label, and the pieces of a line such as "people killed: now 11 [2]; earlier four [1]"."""
        values: dict[str, Citation] = {}
        for own in disagreement.values:
            values.setdefault(_in_mid_sentence(own.value), own.citation)
        latest = _in_mid_sentence(disagreement.latest or "")
        if latest in values:
            order = [latest, *(value for value in values if value != latest)]
            joints = ["now ", "; earlier ", *[", then "] * len(order)]
        else:
            order, joints = list(values), ["", *[" or "] * len(values)]
        joints[0] = f"{one_line(disagreement.about)}: {joints[0]}"
        pieces = [
            Cited(joint + value, self._cite([values[value]])) for joint, value in zip(joints, order, strict=False)
        ]
        return "Changed" if disagreement.kind == "update" else "Sources differ", pieces


def _can_be_followed(disagreement: Disagreement, summary: str) -> bool:
    """One that is known only by a clause with a gap, as "a city of … people" is, needs the summary for its context."""
    values = (re.escape(own.value) for own in disagreement.values)
    return "…" not in disagreement.about or any(re.search(rf"(?i)(?<!\w){own}(?!\w)", summary) for own in values)


def _in_mid_sentence(value: str) -> str:
    """A figure that opened its source's sentence loses its capital."""
    return re.sub(
        "^[A-Z][a-z]+", lambda word: word[0].lower() if is_cardinal(word[0].lower()) else word[0], one_line(value)
    )


def _reference(number: int, source: StorySource) -> Reference:
    name = source.title or (source.id if isinstance(source.id, str) else f"Untitled article (id {source.id})")
    details = [source.site, _day(source.day) if source.day else source.date, "reprint" * source.is_reprint]
    return Reference(number, one_line(name), one_line(source.url or ""), one_line(" · ".join(filter(None, details))))


def one_line(text: str) -> str:
    return _UNPRINTABLE.sub("", " ".join(text.split()))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else re.sub('y$', 'ie', noun) + 's'}"


def _day(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def period(sources: Iterable[StorySource]) -> str:
    """Such as "March 2–6, 2026", as summaries write dates, or "" if no source has a date."""
    days = sorted({source.day for source in sources if source.day})
    if len(days) < 2:
        return "".join(map(_day, days))
    first, last = days[0], days[-1]
    if first.year != last.year:
        return f"{_day(first)} – {_day(last)}"
    until = f"–{last.day}, {last.year}" if first.month == last.month else f" – {_day(last)}"
    return f"{first:%B} {first.day}{until}"


def overview(briefing: Briefing) -> str:
    """The line under the title."""
    sources = [source for story in briefing.stories for source in story.sources]
    stories = counted(len(briefing.stories), "story") if briefing.stories else "No stories"
    subject = f" on “{one_line(briefing.query)}”" if briefing.query else ""
    read = f"{stories}{subject} from {counted(len(sources) + briefing.left_out.articles, 'article')}"
    return " · ".join(filter(None, [period(sources), read]))


def closing(briefing: Briefing) -> str:
    """What was left out, and who wrote the rest if it is not in the sources' words."""
    if briefing.writer is None or not briefing.stories:
        return _omissions(briefing)
    written = f"The chat model {one_line(briefing.writer)} wrote the summaries, which were checked against the sources"
    return f"{_omissions(briefing)} {written}: {CHECK_CAVEAT}."


def _omissions(briefing: Briefing) -> str:
    articles, stories, nothing_new, off_subject = briefing.left_out
    if not articles:
        return "No article or story was left out."
    reasons = {"with nothing new": nothing_new, "on other subjects": off_subject}
    given = " and ".join(f"{count:,} {reason}" for reason, count in reasons.items() if count)
    return f"Left out: {counted(articles, 'article')} in {counted(stories, 'story')}{f', {given}' * bool(given)}."
