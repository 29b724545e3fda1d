"""The one way in to the edits. Rules propose them, and only those that the judge shows to be safe are offered."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.connectives import connectives
from spacy_amrsum.edits.dates import dated_day, dated_periods
from spacy_amrsum.edits.drops import head_of
from spacy_amrsum.edits.grafts import Descriptions, EventDetails
from spacy_amrsum.edits.guards import allowed_drops
from spacy_amrsum.edits.judge import Judge
from spacy_amrsum.edits.names import full_names
from spacy_amrsum.edits.types import Drop, Edit, Graft, Rename
from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.facts.mentions import is_report
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.facts.time import day_words, misleading_times

_SAME_SEASON = 60
"""Days. In a source further than this from the newest, an event without its "last week" would pass for news."""


class Offer(NamedTuple):
    required: list[Edit]
    """What the sentence needs in order to stand outside its source: no opening "But", a name for "she", dates."""
    optional: list[Edit]
    """What makes it shorter, or say more. The extractor decides whether that pays."""
    chances: dict[Edit, float]
    """For each edit that was judged, the chance that it is safe."""


class Proposer:
    def __init__(self, entities: Entities, survey: Survey, facts: Facts | None, compress: bool = True) -> None:
        """Without `facts` there are no grafts, and without `compress` no drop is optional."""
        self.entities, self.survey, self.facts, self.compress = entities, survey, facts, compress
        self.topic = entities.topic

    def proposals(self, sentence: Parsed) -> list[Edit]:
        """All that the rules propose and the hard rules allow, before the judge has seen it."""
        grafts = [graft for rule in self._graft_rules for graft in rule(sentence)]
        return [*allowed_drops(sentence), *full_names(sentence, self.entities), *self._dates(sentence), *grafts]

    def offers(self, sentences: Sequence[int], judge: Judge) -> dict[int, Offer]:
        parsed = self.entities.parsed
        cases = [(index, edit) for index in sentences for edit in self.proposals(parsed[index])]
        safe: dict[int, dict[Edit, float]] = {index: {} for index in sentences}
        for (index, edit), chance in zip(cases, judge(cases, parsed).tolist() if cases else [], strict=True):
            if chance >= judge.threshold:
                safe[index][edit] = chance
        return {index: self._offer(parsed[index], chances) for index, chances in safe.items()}

    @cached_property
    def _graft_rules(self) -> list[EventDetails | Descriptions]:
        if self.facts is None:
            return []
        return [EventDetails(self.entities, self.survey, self.facts), Descriptions(self.entities, self.survey)]

    def _dates(self, sentence: Parsed) -> Iterator[Rename]:
        if today := self.topic.exact_day(sentence.index):
            yield from filter(
                None, (day and dated_day(sentence, word, day) for word, day in day_words(sentence, today))
            )
            yield from dated_periods(sentence, today)

    def _offer(self, sentence: Parsed, chances: dict[Edit, float]) -> Offer:
        renames = [edit for edit in chances if isinstance(edit, Rename)]
        drops = [edit for edit in chances if isinstance(edit, Drop)]
        required: list[Edit] = [*connectives(sentence), *renames]
        grafts: list[Edit] = [edit for edit in chances if isinstance(edit, Graft)]
        if not drops:
            return Offer(required, grafts, chances)
        renamed = {word for edit in renames for word in range(edit.start, edit.end)}
        is_recent = self.topic.age(sentence.index) <= _SAME_SEASON
        unwanted = [word for word in misleading_times(self.topic, sentence.index) if word not in renamed]
        drops = [drop for drop in drops if is_recent or not any(drop.start <= word < drop.end for word in unwanted)]
        # The day of a closing "police said Tuesday" is not worth a date's words.
        days = [word for word, _ in day_words(sentence, None)] if self.topic.when(sentence.index) else []
        for drop in drops:
            head = head_of(sentence, drop)
            verb, is_time = sentence.heads[head], sentence.deps[head] in ("npadvmod", "prep")
            closes = is_report(sentence, verb) and sentence.children(verb, "ccomp")[0] < verb
            if is_time and any(drop.start <= word < drop.end for word in unwanted + days * closes):
                required.append(drop)
        optional: list[Edit] = [drop for drop in drops if self.compress and drop not in required]
        return Offer(required, optional + grafts, chances)
