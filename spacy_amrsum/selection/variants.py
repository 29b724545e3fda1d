"""The candidates that each sentence offers: itself, or itself with a few sets of the safe edits."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from math import prod
from typing import Protocol

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.edits.connectives import CONNECTIVES
from spacy_amrsum.edits.judge import Judge
from spacy_amrsum.edits.propose import Offer, Proposer
from spacy_amrsum.edits.types import Drop, Edit, Graft, Rename, dropped_words
from spacy_amrsum.edits.wording import Wording, has_stray_comma, whole
from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.facts.time import day_words, may_be_overtaken, misleading_times
from spacy_amrsum.selection.antecedents import Needs
from spacy_amrsum.selection.candidates import Candidate
from spacy_amrsum.selection.clarity import Clarity, Reading
from spacy_amrsum.text.marks import UNCLEAR, UNSAFE, unclarity_of_marks

WordWeights = Callable[[int], Sequence[float]]
"""From a sentence to the weight of each of its words."""

_COMBINED_DROPS = 3
_FEWEST_WORDS = 5
_BARE_DAY, _OVERTAKEN = 0.25, 0.35
"""By judgment, the unclarity of a "Tuesday" that could not be given its date, and of old news of what is to come."""


class Variants(Protocol):
    def candidates(self, sentences: Sequence[int], weights: WordWeights) -> list[Candidate]:
        """At least one for each sentence, its fullest first. The weights tell which edits are likeliest to pay."""


class WholeSentences:
    """Source sentences as they are, in any language."""

    def __init__(self, survey: Survey) -> None:
        self.topic, self.clarity = survey.topic, Clarity(survey.stories)

    def candidates(self, sentences: Sequence[int], weights: WordWeights) -> list[Candidate]:
        topic, readings, found = self.topic, self.clarity.readings(sentences, {}, {}), []
        for index in sentences:
            pieces, reading = whole(index, topic.sentences[index], topic.lang), readings[index]
            if topic.is_english(index):
                leans_back = pieces[0].text.lower() in CONNECTIVES
                reading = _no_clearer(reading, UNSAFE if misleading_times(topic, index) else UNCLEAR * leans_back)
            found.append(Candidate(index, (), pieces, reading))
        return found


class EditedSentences:
    """Parsed English sentences, with drops if `compress`, and with grafts if `fuse` and there are `facts`."""

    def __init__(
        self,
        entities: Entities,
        survey: Survey,
        judge: Judge,
        facts: Facts | None = None,
        compress: bool = True,
        fuse: bool = True,
    ) -> None:
        self.entities, self.survey, self.topic, self.parsed = entities, survey, entities.topic, entities.parsed
        self.judge, self.proposer = judge, Proposer(entities, survey, facts if fuse else None, compress)
        self.wording, self.clarity = Wording(self.parsed), Clarity(survey.stories, facts)

    def candidate(self, index: int, edits: Sequence[Edit]) -> Candidate:
        """Only worded, as the realizer needs it. Nothing is said of how it reads."""
        return Candidate(index, tuple(edits), self.wording(index, edits))

    def candidates(self, sentences: Sequence[int], weights: WordWeights) -> list[Candidate]:
        offers = self.proposer.offers([index for index in sentences if self._is_editable(index)], self.judge)
        named = {index: self._named_pronouns(index, offer) for index, offer in offers.items()}
        readings, found = self.clarity.readings(sentences, self.parsed, named), []
        for index in sentences:
            offer = offers.get(index, Offer([], [], {}))
            fullest, *others = self._read(index, self._edit_sets(index, offer, weights), offer, readings[index])
            found += [fullest, *(other for other in others if self._is_sound(other))]
        return found

    def _is_sound(self, candidate: Candidate) -> bool:
        return candidate.length >= _FEWEST_WORDS and not has_stray_comma(
            self.parsed[candidate.sentence], candidate.pieces
        )

    def _is_editable(self, index: int) -> bool:
        """A parse cannot be trusted on what is not a whole English sentence."""
        is_whole = self.topic.sentences[index].complete and unclarity_of_marks(self.topic, index) < UNCLEAR
        return is_whole and self.topic.is_english(index)

    def _named_pronouns(self, index: int, offer: Offer) -> list[int]:
        return [
            e.anchor for e in offer.required if isinstance(e, Rename) and self.parsed[index].tags[e.anchor] == "PRP"
        ]

    def _read(self, index: int, edit_sets: Iterable[list[Edit]], offer: Offer, reading: Reading) -> Iterator[Candidate]:
        """A candidate for each set of edits. Those that leave a time as its source gave it are less clear."""
        topic, sentence = self.topic, self.parsed[index]
        if not topic.is_english(index):
            yield from (Candidate(index, tuple(edits), self.wording(index, edits), reading) for edits in edit_sets)
            return
        misleading, is_overtaken = misleading_times(topic, index), may_be_overtaken(topic, sentence)
        days = [word for word, _ in day_words(sentence, None)] if topic.newest_day else []
        needs = Needs(index, self.entities, self.clarity.features)
        for edits in edit_sets:
            changed = {word for edit in edits for word in range(edit.start, edit.end)}
            if not changed.issuperset(misleading):
                unclarity = UNSAFE
            else:
                unclarity = _OVERTAKEN if is_overtaken else 0.0 if changed.issuperset(days) else _BARE_DAY
            safety = prod(offer.chances[edit] for edit in edits if edit in offer.optional)
            pieces = self.wording(index, edits)
            yield Candidate(index, tuple(edits), pieces, _no_clearer(reading, unclarity), tuple(needs(edits)), safety)

    def _edit_sets(self, index: int, offer: Offer, weights: WordWeights) -> Iterator[list[Edit]]:
        """Every subset would be too many, so the drops that lose the least weight a word come first."""
        sentence = self.parsed[index]
        drops = [edit for edit in offer.optional if isinstance(edit, Drop)]
        drops.sort(key=lambda drop: sum(weights(index)[drop.start : drop.end]) / (drop.end - drop.start))
        grafts = [edit for edit in offer.optional if isinstance(edit, Graft)]
        always = [edit for edit in offer.required if isinstance(edit, Drop)]
        seen = set()
        for chosen in _drop_sets(drops):
            dropped = frozenset(dropped_words(always + chosen))
            if dropped in seen or (chosen and sentence.graph_without(dropped) is None):
                continue
            seen.add(dropped)
            renames = [edit for edit in offer.required if isinstance(edit, Rename) and edit.anchor not in dropped]
            edits: list[Edit] = [*_outermost(always + chosen), *renames]
            yield edits
            fitting = [graft for graft in grafts if _fits(graft, edits, dropped)]
            yield from ([*edits, graft] for graft in fitting)
            yield from [[*edits, *fitting]] * (len(fitting) > 1)


def _no_clearer(reading: Reading, unclarity: float) -> Reading:
    return reading._replace(unclarity=max(reading.unclarity, unclarity))


def _drop_sets(drops: list[Drop]) -> Iterator[list[Drop]]:
    """Every combination of the first few, and then one more at a time."""
    for size in range(min(len(drops), _COMBINED_DROPS) + 1):
        yield from map(list, combinations(drops[:_COMBINED_DROPS], size))
    yield from (drops[:size] for size in range(_COMBINED_DROPS + 1, len(drops) + 1))


def _outermost(drops: list[Drop]) -> list[Drop]:
    def holds(outer: Drop, inner: Drop) -> bool:
        is_larger = outer.end - outer.start > inner.end - inner.start
        return is_larger and outer.start <= inner.start and inner.end <= outer.end

    return [drop for drop in dict.fromkeys(drops) if not any(holds(other, drop) for other in drops)]


def _fits(graft: Graft, edits: Sequence[Edit], dropped: frozenset[int]) -> bool:
    return graft.anchor not in dropped and not any(edit.start < graft.at < edit.end for edit in edits)
