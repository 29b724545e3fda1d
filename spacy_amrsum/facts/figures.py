"""The topic's quantities, which of them are rivals, and which a later one has replaced."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from spacy_amrsum.classifier import shipped
from spacy_amrsum.facts.facts import Claim
from spacy_amrsum.facts.measures import Measures
from spacy_amrsum.facts.overlap import in_blocks
from spacy_amrsum.facts.quantities import Quantity, cardinals_among, is_revised, quantities_in
from spacy_amrsum.facts.stories import Stories
from spacy_amrsum.salience.embeddings import word_vectors

SAME_MEASURE = 0.3
"""Below an even chance, since a stale toll in a summary is worse than a sentence passed over for another."""
_SAME_FIGURE = 0.5
_AT_ONCE = 200
_FALLING = 0.6
"""The cosine with "fell" or "lowered" from which a verb is taken to move a figure down."""


class Figures:
    """A quantity is known by its place in `quantities`. Only those of the sentences asked about are compared."""

    def __init__(self, stories: Stories) -> None:
        self.stories, self.phrases, self.topic = stories, stories.phrases, stories.topic
        cardinals = cardinals_among(chain.from_iterable(sentence.words.texts for sentence in self.topic.sentences))
        self.quantities = [
            quantity
            for index, sentence in enumerate(self.topic.sentences)
            if self.topic.is_english(index)
            for quantity in quantities_in(index, sentence.words.texts, cardinals)
        ]
        self.of_sentence: dict[int, list[int]] = defaultdict(list)
        for number, quantity in enumerate(self.quantities):
            self.of_sentence[quantity.sentence].append(number)
        self._chances: dict[int, dict[int, float]] = {}
        self._replacements: dict[int, list[int]] = {}

    @cached_property
    def measures(self) -> Measures:
        return Measures(self.phrases, self.quantities)

    def within(self, claim: Claim) -> list[Quantity]:
        found = (self.quantities[number] for number in self.of_sentence[claim.sentence])
        return [quantity for quantity in found if quantity.end - 1 in claim.words]

    def is_stale(self, claim: Claim) -> bool:
        numbers = self.of_sentence[claim.sentence]
        return any(self.quantities[n].end - 1 in claim.words and self.replacements(n) for n in numbers)

    def compare(self, sentences: Iterable[int]) -> None:
        """Asking for many sentences at once is far quicker than one by one."""
        wanted = [number for index in sentences for number in self.of_sentence[index] if number not in self._chances]
        found: dict[int, dict[int, float]] = {number: {} for number in wanted}
        starts = range(0, len(wanted) if len(self.quantities) > 1 else 0, _AT_ONCE)
        for pairs in (own for at in starts for own in in_blocks(self.measures.pairs(wanted[at : at + _AT_ONCE]))):
            first, second, table = self.measures.compared(pairs)
            chances = shipped("measures")(table)[:, 0]
            likely = chances >= SAME_MEASURE
            for *pair, chance in zip(*(own[likely].tolist() for own in (first, second, chances)), strict=True):
                if self._can_be_one(self.quantities[pair[0]], self.quantities[pair[1]], chance):
                    for one, other in (pair, pair[::-1]):
                        if one in found:
                            found[one][other] = chance
        self._chances |= found

    def same_measure(self, number: int) -> dict[int, float]:
        """The quantities of other sentences that likely measure what this one does, each with that chance."""
        if number not in self._chances:
            self.compare([self.quantities[number].sentence])
        return self._chances[number]

    def _can_be_one(self, one: Quantity, other: Quantity, chance: float) -> bool:
        if one.sentence == other.sentence or (chance < _SAME_FIGURE and one.is_near(other)):
            return False
        return not self.stories.are_other_events(one.sentence, other.sentence)

    def replacements(self, number: int) -> list[int]:
        """The other figures for its measure that are later than every report of this one. With any, it is stale."""
        if number not in self._replacements:
            own, others = self.quantities[number], {n: self.quantities[n] for n in self.same_measure(number)}
            reports = [own, *filter(own.is_near, others.values())]
            later = [n for n, other in others.items() if all(self.replaces(other, old) for old in reports)]
            self._replacements[number] = later
        return self._replacements[number]

    def has_moved(self, one: int, other: int) -> bool:
        """Whether one of two sentences replaces a figure of the other's, and so is news beside it."""
        return any(
            self.quantities[later].sentence == new
            for old, new in ((one, other), (other, one))
            for number in self.of_sentence[old]
            for later in self.replacements(number)
        )

    def latest(self, sentences: Iterable[int]) -> list[int]:
        """The sentences that hold the latest figure for each stale one in these."""
        sentences = list(sentences)
        self.compare(sentences)
        later = [self.replacements(number) for index in sentences for number in self.of_sentence[index]]
        self.compare({self.quantities[number].sentence for own in later for number in own})
        current = ([number for number in own if not self.replacements(number)] for own in later)
        # The earlier in its article that a sentence stands, the likelier it is to be clear alone.
        found = ([self.quantities[number].sentence for number in own] for own in current if own)
        return sorted({min(own, key=lambda index: self.topic.sentences[index].position) for own in found})

    def replaces(self, new: Quantity, old: Quantity) -> bool:
        """Whether one of two figures for a measure came after the other, and takes its place."""
        # "At least 60" takes nothing back from 80.
        if new.is_near(old) or (new.bound == "at least" and new.value < old.value):
            return False
        if self.topic.is_later(new.sentence, old.sentence):
            return True
        if self.topic.is_later(old.sentence, new.sentence):
            return False
        # Where the dates give no order, "rose to 31" comes after any smaller figure, and "fell to 4" after any larger.
        texts = self.topic.sentences[new.sentence].words.texts
        if not is_revised(texts, new):
            return False
        cosines = word_vectors(texts[max(new.start - 6, 0) : new.start]) @ word_vectors(["fell", "lowered"]).T
        return bool(cosines.max() >= _FALLING) == (new.value < old.value)
