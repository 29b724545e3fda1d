"""The order of a summary's sentences: the main event, then the rest by time and by source."""

from collections.abc import Sequence

from spacy_amrsum.selection.antecedents import Reader
from spacy_amrsum.selection.candidates import Chosen
from spacy_amrsum.text.marks import UNCLEAR
from spacy_amrsum.text.topic import Topic


def ordered(chosen: Sequence[Chosen], topic: Topic) -> list[Chosen]:
    if not chosen:
        return []
    days = sorted({topic.day(one.candidate.sentence) or 0 for one in chosen})
    best_of_source: dict[int, float] = {}
    for one in chosen:
        source = topic.sentences[one.candidate.sentence].source
        best_of_source[source] = max(best_of_source.get(source, 0.0), _opening_strength(one, topic, days))

    def place(one: Chosen) -> tuple[int, float, int]:
        index = one.candidate.sentence
        return (topic.day(index) or 0, -best_of_source[topic.sentences[index].source], index)

    waiting = sorted(chosen, key=place)
    done = [max(waiting, key=lambda one: _opening_strength(one, topic, days))]
    waiting.remove(done[0])
    reader = Reader(topic)
    while waiting:
        reader.read(last := done[-1].candidate)
        # A sentence that leans on the one before it in its source follows that one.
        leaning = (w for w in waiting if w.candidate.unclarity >= UNCLEAR and w.candidate.sentence == last.sentence + 1)
        prepared = (w for w in waiting if reader.is_prepared(w.candidate))
        done.append(next(leaning, None) or next(prepared, waiting[0]))
        waiting.remove(done[-1])
    return done


def _opening_strength(chosen: Chosen, topic: Topic, days: list[int]) -> float:
    """A salient lead opens best, and an early one is likelier to tell the event than its aftermath."""
    candidate = chosen.candidate
    position = topic.sentences[candidate.sentence].position
    lateness = days.index(topic.day(candidate.sentence) or 0) / len(days)
    strength = chosen.prominence * (1 + 1 / (1 + position)) * (1 - 0.4 * lateness)
    return strength * (1.01 - candidate.unclarity) * (0.1 if candidate.needs else 1.0)
