"""How a sentence would read in a summary, to someone who has not seen its article.

A network gives three chances: that the sentence is clear once the main event has been told, that it is clear alone,
and that it tells the main event. It also rates the sentence's worth. It knows English. Other languages are judged by
their marks and their place.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spacy_amrsum.amr.numbers import MONTHS
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.classifier import shipped
from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.facts.stories import Stories
from spacy_amrsum.selection.clarity_features import DANGLING, ClarityFeatures
from spacy_amrsum.text.marks import UNCLEAR, UNSAFE, unclarity_of_marks
from spacy_amrsum.text.topic import Topic

_MOST_UNCLARITY = 0.7
"""Up to this, a sentence only loses that share of its weight."""
_LIKELY = 0.5
_PLACES_IN_A_PHOTO = frozenset(["left", "right", "center", "centre", "pictured"])
_REBUTTAL = re.compile(
    r"(?:(?:But|However,) th|Th)(?:at|is|ese|ose)(?: \w+)?(?:['’]s| is| was| are| were| proved| turned out to be)"
    r"(?: \w+ly)?(?:(?: not|n['’]t) (?:true|correct|the case)| untrue| false| incorrect| wrong)\b"
)


class Reading(NamedTuple):
    unclarity: float = 0.0
    """The chance that a reader cannot follow it, or `UNCLEAR` or `UNSAFE`."""
    leans: bool = False
    """Whether it is clear only after a sentence about the same story."""
    opening: float = 0.0
    """The chance that it tells the main event."""
    worth: float = 1.0
    """From 0 for an anecdote or another subject, to 1 for the main story's key facts."""


class Clarity:
    def __init__(self, stories: Stories, facts: Facts | None = None) -> None:
        self.stories, self.topic, self.facts = stories, stories.topic, facts

    @cached_property
    def features(self) -> ClarityFeatures:
        return ClarityFeatures(self.stories, self.facts)

    def readings(
        self, sentences: Sequence[int], parsed: Mapping[int, Parsed], named: Mapping[int, Collection[int]]
    ) -> dict[int, Reading]:
        """`named` has, for some sentences, the pronouns that will be written as names."""
        topic = self.topic
        found = {index: Reading(unclarity_of_marks(topic, index)) for index in sentences}
        english = [index for index in sentences if topic.is_english(index)]
        if not english:
            return found
        table = self.features.table((index, parsed.get(index), named.get(index, ())) for index in english)
        chances = shipped("clarity")(table)
        dangles = table.values[:, [name == DANGLING for name in table.names]].sum(1).astype(bool).tolist()
        # In a kind of text that the network does not know, every sentence can look unclear. The clearer half will do.
        most = max(_MOST_UNCLARITY, float(np.median(1 - chances[:, 0])))
        for index, is_dangling, (clear, alone, opening, worth) in zip(english, dangles, chances.tolist(), strict=True):
            unclarity = (
                UNSAFE if is_taken_back(topic, index) or (index in parsed and is_caption(parsed[index])) else 1 - clear
            )
            unclarity = max(found[index].unclarity, unclarity, UNCLEAR * (unclarity > most + 1e-6 or is_dangling))
            sentence = topic.sentences[index]
            is_nameless = not any(text[0].isupper() for text in sentence.words.texts[1:])
            leans = (alone < _LIKELY * clear or is_nameless) and sentence.position > 0
            # People's own accounts, such as reviews, have no main event.
            found[index] = (
                Reading(unclarity) if self.features.is_personal else Reading(unclarity, leans, opening, worth)
            )
        return found


def is_taken_back(topic: Topic, index: int) -> bool:
    """Whether its source goes straight on to say that it is false. Alone, it would pass for the source's view."""
    following = topic.sentences[index + 1 : index + 2]
    return any(own.position and _REBUTTAL.match(own.words.text) for own in following)


def is_caption(sentence: Parsed) -> bool:
    """A photo caption tells a past moment in the present tense: "Kell, left, arrives at the court on May 2, 2026"."""
    root, lowers = sentence.root, sentence.lowers
    is_present = any(sentence.tags[word] in ("VBZ", "VBP") for word in [root, *sentence.children(root, "auxpass")])
    is_simple = not sentence.children(root, "ccomp", "xcomp", "aux", "attr", "acomp")
    if is_present and is_simple and (lowers[root] == "pictured" or _has_a_full_date(lowers[root:])):
        return True
    return not _PLACES_IN_A_PHOTO.isdisjoint(lowers) and any(
        lowers[word] in _PLACES_IN_A_PHOTO and lowers[word - 1] + lowers[word + 1] in (",,", "()")
        for word in range(1, sentence.size - 1)
    )


def _has_a_full_date(lowers: Sequence[str]) -> bool:
    return any(
        lower in MONTHS and any(len(own) == 4 and own.isdigit() for own in lowers[word + 2 : word + 4])
        for word, lower in enumerate(lowers)
    )
