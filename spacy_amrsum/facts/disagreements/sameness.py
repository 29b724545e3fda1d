"""What two amounts must have in common before a reader is told that they are rivals.

The network judges by likeness, and two distances in one story are much alike. So the sentences must also show that
both are said of one thing: "killing four" and "31 dead", or "winds of 110 mph" and "155 mph winds".
"""

from collections.abc import Sequence
from typing import NamedTuple

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.facts.disagreements.clauses import clause_at, own_words
from spacy_amrsum.facts.disagreements.counted import counted_noun, harm_of, parts_around
from spacy_amrsum.facts.disagreements.neighbours import passage_of
from spacy_amrsum.facts.quantities import Quantity, is_revised
from spacy_amrsum.text.stems import stem
from spacy_amrsum.text.topic import Topic

_REST = frozenset(["other", "others", "another", "remaining"])


class Description(NamedTuple):
    """Of the amount in "The blast injured 80 miners and two guards"."""

    value: float
    harm: str
    """injured"""
    counted: str
    """The stem of "miners"."""
    said: frozenset[str]
    """The stems of the words that it hangs on: "injured"."""
    wording: frozenset[str]
    """The stems of its clause's nouns, and of what it hangs on."""
    names: frozenset[str]
    """Those in its clause."""
    passage: frozenset[str]
    """The words of its sentence, of the two before, and of its article's first."""
    is_forecast: bool
    is_part_of_a_sum: bool
    """Its harm befell others too: the guards."""
    is_increase: bool
    """As in "the toll rose to six after two died"."""
    is_rest: bool
    """As in "the other 1,300"."""
    beside: frozenset[float]
    """The sentence's other values, unless it says that the figure has moved, as in "rose from 60 to 80"."""

    def may_rival(self, other: "Description") -> bool:
        return self.is_of_a_kind(other) and self.names <= other.passage and other.names <= self.passage

    def is_of_a_kind(self, other: "Description") -> bool:
        if self.is_forecast != other.is_forecast or self.value in other.beside or other.value in self.beside:
            return False
        if self.is_increase or other.is_increase:
            return False
        if self.is_part_of_a_sum or other.is_part_of_a_sum:
            return self.harm == other.harm and self.counted == other.counted and not (self.is_rest or other.is_rest)
        if self.harm and other.harm:
            return self.harm == other.harm
        return bool(self.said & other.said) and self.is_rest == other.is_rest

    def is_word_for_word(self, other: "Description") -> bool:
        """So short a clause as "four people died" may be of any event."""
        return self.wording == other.wording and len(self.wording) > 2


def described(topic: Topic, sentence: Parsed, own: Quantity, every: Sequence[Quantity]) -> Description:
    """`every` has all the sentence's quantities."""
    noun, clause, harm = counted_noun(sentence, own), clause_at(sentence, own.end - 1), harm_of(sentence, own)
    parts, others = parts_around(sentence, own), [other for other in every if other.value != own.value]
    governors = [word for word in sentence.ancestors(noun) if sentence.tags[word][:2] in ("NN", "VB", "RB")][:1]
    words = [*parts["act"], *parts["owner"][-1:], *governors, *[noun] * (noun > own.end)]
    joined = {*sentence.children(noun, "conj"), *[sentence.heads[noun]] * (sentence.deps[noun] == "conj")}
    of_other_harms = {counted_noun(sentence, other) for other in others if harm_of(sentence, other) != harm}
    # "According to the union" and "on Monday" stand before a clause, and leave it the same.
    openers = [w for prep in sentence.children(clause.verb, "prep") if prep < noun for w in own_words(sentence, prep)]
    totals = [other for other in others if other.value > own.value and is_revised(sentence.texts, other)]
    is_below_a_total = bool(harm) and any(harm_of(sentence, total) == harm for total in totals)
    passage = [topic.sentences[index] for index in passage_of(topic, sentence.index)]

    def stems(places: Sequence[int]) -> frozenset[str]:
        return frozenset(stem(sentence.lowers[w]) for w in places if sentence.lowers[w] not in topic.stop_words)

    return Description(
        value=own.value,
        harm=harm,
        counted=stem(sentence.lowers[noun]),
        said=stems(words),
        wording=stems([*words, *(w for w in parts["clause"] if sentence.tags[w][0] == "N" and w not in openers)]),
        names=frozenset(sentence.texts[word] for word in parts["clause's names"]),
        passage=frozenset(text for one in passage for text in one.words.texts),
        is_forecast=any(sentence.tags[word] == "MD" for word in sentence.children(clause.verb, "aux")),
        is_part_of_a_sum=bool(harm) and any(sentence.tags[w][:2] in ("NN", "CD") for w in joined - of_other_harms),
        is_increase=is_below_a_total and sentence.lowers[own.start - 1] != "from",
        is_rest=not _REST.isdisjoint(sentence.lowers[max(own.start - 1, 0) : own.end + 1]),
        beside=frozenset(() if is_revised(sentence.texts, own) else (other.value for other in others)),
    )
