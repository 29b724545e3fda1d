"""The order of a summary's sentences: the main event, then the rest by time and by source."""

from collections.abc import Mapping, Sequence

from spacy_amrsum.planning.draft import UNCLEAR, Draft
from spacy_amrsum.realize.clarity import introduces
from spacy_amrsum.text.topic import Topic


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
    while waiting:
        # A sentence that leans on the one before it in its source follows that one.
        leaning = (d for d in waiting if d.doubt >= UNCLEAR and d.sentence == done[-1].sentence + 1)
        done.append(next(leaning, None) or next((d for d in waiting if _is_prepared(topic, d, done)), waiting[0]))
        waiting.remove(done[-1])
    return done


def _opening_strength(topic: Topic, draft: Draft, scores: Mapping[int, float], days: list[int]) -> float:
    """A salient lead opens best, and an early one is likelier to tell the event than its aftermath."""
    position = topic.sentences[draft.sentence].position
    lateness = days.index(topic.day(draft.sentence) or 0) / len(days)
    strength = scores[draft.sentence] * (1 + 1 / (1 + position)) * (1 - 0.4 * lateness)
    return strength * (1.01 - draft.doubt) * (0.1 if draft.needs else 1.0)


def _is_prepared(topic: Topic, draft: Draft, before: Sequence[Draft]) -> bool:
    source = topic.sentences[draft.sentence].source
    for noun, any_source in draft.needs:
        usable = (
            d
            for d in before
            if any_source or (topic.sentences[d.sentence].source == source and d.sentence < draft.sentence)
        )
        if not any(introduces(piece.text.lower(), noun) for other in usable for piece in other.pieces):
            return False
    return True


def unprepared(topic: Topic, drafts: Sequence[Draft]) -> list[Draft]:
    """The drafts that say "the meeting" before that meeting has come up."""
    return [draft for place, draft in enumerate(drafts) if not _is_prepared(topic, draft, drafts[:place])]
