"""The candidates that each sentence offers: itself, or itself with a few sets of the proposed edits."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import Protocol

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.edits.fusion.fuser import Fuser
from spacy_amrsum.edits.propose import propose
from spacy_amrsum.edits.types import Drop, Edit, Graft, dropped_words
from spacy_amrsum.edits.wording import Wording, whole
from spacy_amrsum.selection.candidates import Candidate
from spacy_amrsum.selection.clarity import Clarity
from spacy_amrsum.text.marks import UNCLEAR
from spacy_amrsum.text.topic import Topic

WordWeights = Callable[[int], Sequence[float]]
"""From a sentence to the weight of each of its words."""

_COMBINED_DROPS = 3
_GRAFTS = 3
_FEWEST_WORDS = 5


class Variants(Protocol):
    def candidates(self, sentences: Sequence[int], weights: WordWeights) -> list[Candidate]:
        """At least one for each sentence. The weights tell which edits are likeliest to pay."""


class WholeSentences:
    """Source sentences as they are, in any language."""

    def __init__(self, topic: Topic) -> None:
        self.topic, self.clarity = topic, Clarity(topic)

    def candidate(self, index: int) -> Candidate:
        pieces = whole(index, self.topic.sentences[index], self.topic.lang)
        return Candidate(index, (), pieces, self.clarity.of_whole(index))

    def candidates(self, sentences: Sequence[int], weights: WordWeights) -> list[Candidate]:
        return [self.candidate(index) for index in sentences]


class EditedSentences:
    """Parsed English sentences, with drops if `compress`, and grafts if `fuse`."""

    def __init__(self, entities: Entities, compress: bool = True, fuse: bool = True) -> None:
        self.entities, self.topic, self.parsed = entities, entities.topic, entities.parsed
        self.compress, self.fuse = compress, fuse
        self._whole = WholeSentences(self.topic)
        self.wording, self.clarity = Wording(self.parsed), self._whole.clarity

    def candidate(self, index: int, edits: Sequence[Edit]) -> Candidate:
        if not self.topic.is_english(index):
            return self._whole.candidate(index)
        pieces = self.wording(index, edits)
        unclarity, needs = self.clarity.of_edited(pieces, self.parsed[index], self.entities)
        return Candidate(index, tuple(edits), pieces, unclarity, needs)

    def candidates(self, sentences: Sequence[int], weights: WordWeights) -> list[Candidate]:
        found = []
        for index in sentences:
            edit_sets = self._edit_sets(index, weights) if self._is_editable(index) else [[]]
            fullest, *others = (self.candidate(index, edits) for edits in edit_sets)
            found += [fullest, *(other for other in others if other.length >= _FEWEST_WORDS)]
        return found

    def _is_editable(self, index: int) -> bool:
        """Rules cannot be trusted on what is not a well-formed English sentence."""
        sentence = self.parsed[index]
        is_clear = self.clarity.of_parsed(sentence, self.entities) < UNCLEAR
        return is_clear and sentence.sentence.complete and self.topic.is_english(index)

    @cached_property
    def _fuser(self) -> Fuser:
        donors = [sentence for index, sentence in self.parsed.items() if self._is_editable(index)]
        return Fuser(self.entities, donors, self.clarity.is_shared)

    def _edit_sets(self, index: int, weights: WordWeights) -> Iterator[list[Edit]]:
        """Every subset would be too many, so the drops that lose the least weight a word come first."""
        sentence = self.parsed[index]
        required, optional = propose(sentence, self.entities, self.compress, self._fuser if self.fuse else None)
        drops = [edit for edit in optional if isinstance(edit, Drop)]
        drops.sort(key=lambda drop: sum(weights(index)[drop.start : drop.end]) / (drop.end - drop.start))
        grafts = [edit for edit in optional if isinstance(edit, Graft)]
        grafts.sort(key=lambda g: -sum(weights(g.donor)[word] for word in g.donor_words) / (len(g.donor_words) + 2))

        always = [edit for edit in required if isinstance(edit, Drop)]
        shortenings: dict[frozenset[int], list[Drop]] = {}
        for chosen in _drop_sets(drops):
            dropped = frozenset(dropped_words(always + chosen))
            if dropped not in shortenings and (not chosen or sentence.graph_without(dropped) is not None):
                shortenings[dropped] = _outermost(always + chosen)
        for number, (dropped, own) in enumerate(shortenings.items()):
            edits = [*own, *(edit for edit in required if not isinstance(edit, Drop) and edit.anchor not in dropped)]
            yield edits
            # Grafts go on the two longest variants, and on the shortest.
            if number in (0, 1, len(shortenings) - 1):
                yield from ([*edits, graft] for graft in grafts[:_GRAFTS] if _fits(graft, edits, dropped))


def _drop_sets(drops: list[Drop]) -> Iterator[list[Drop]]:
    """Every combination of the first few, and then one more at a time."""
    for size in range(_COMBINED_DROPS + 1):
        yield from map(list, combinations(drops[:_COMBINED_DROPS], size))
    yield from (drops[:size] for size in range(_COMBINED_DROPS + 1, len(drops) + 1))


def _outermost(drops: list[Drop]) -> list[Drop]:
    def holds(outer: Drop, inner: Drop) -> bool:
        is_larger = outer.end - outer.start > inner.end - inner.start
        return is_larger and outer.start <= inner.start and inner.end <= outer.end

    return [drop for drop in dict.fromkeys(drops) if not any(holds(other, drop) for other in drops)]


def _fits(graft: Graft, edits: Sequence[Edit], dropped: frozenset[int]) -> bool:
    return graft.anchor not in dropped and not any(edit.start < graft.at < edit.end for edit in edits)
