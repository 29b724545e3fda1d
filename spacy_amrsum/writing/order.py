"""The order of a summary's sentences: the main event, then the rest by time and by source."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from spacy_amrsum.selection.draft import UNCLEAR, Draft
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.writing.clarity import senses


def ordered(topic: Topic, drafts: Sequence[Draft], scores: Mapping[int, float]) -> list[Draft]:
    if not drafts:
        return []
    days = sorted({topic.day(draft.sentence) or 0 for draft in drafts})
    best_of_source: dict[int, float] = {}
    for draft in drafts:
        source = topic.sentences[draft.sentence].source
        best_of_source[source] = max(best_of_source.get(source, 0.0), _opening_strength(topic, draft, scores, days))

    def place(draft: Draft) -> tuple[int, float, int]:
        return (topic.day(draft.sentence) or 0, -best_of_source[topic.sentences[draft.sentence].source], draft.sentence)

    waiting = sorted(drafts, key=place)
    done = [max(waiting, key=lambda draft: _opening_strength(topic, draft, scores, days))]
    waiting.remove(done[0])
    reader = _Reader(topic)
    while waiting:
        reader.read(done[-1])
        # A sentence that leans on the one before it in its source follows that one.
        leaning = (d for d in waiting if d.doubt >= UNCLEAR and d.sentence == done[-1].sentence + 1)
        done.append(next(leaning, None) or next(filter(reader.is_prepared, waiting), waiting[0]))
        waiting.remove(done[-1])
    return done


def _opening_strength(topic: Topic, draft: Draft, scores: Mapping[int, float], days: list[int]) -> float:
    """A salient lead opens best, and an early one is likelier to tell the event than its aftermath."""
    position = topic.sentences[draft.sentence].position
    lateness = days.index(topic.day(draft.sentence) or 0) / len(days)
    strength = scores[draft.sentence] * (1 + 1 / (1 + position)) * (1 - 0.4 * lateness)
    return strength * (1.01 - draft.doubt) * (0.1 if draft.needs else 1.0)


class _Reader:
    """What has come up so far."""

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self._first: dict[object, dict[int, int]] = defaultdict(dict)
        """For each sense, the earliest sentence of each source that had it."""

    def read(self, draft: Draft) -> None:
        source = self.topic.sentences[draft.sentence].source
        for sense in {sense for piece in draft.pieces for sense in senses(piece.text.lower())}:
            self._first[sense][source] = min(self._first[sense].get(source, draft.sentence), draft.sentence)

    def is_prepared(self, draft: Draft) -> bool:
        source = self.topic.sentences[draft.sentence].source
        return all(
            any(
                self._first[sense] if any_source else self._first[sense].get(source, draft.sentence) < draft.sentence
                for sense in senses(noun)
            )
            for noun, any_source in draft.needs
        )


def unprepared(topic: Topic, drafts: Sequence[Draft]) -> Iterator[Draft]:
    """The drafts that say "the meeting" before that meeting has come up."""
    reader = _Reader(topic)
    for draft in drafts:
        if not reader.is_prepared(draft):
            yield draft
        reader.read(draft)
