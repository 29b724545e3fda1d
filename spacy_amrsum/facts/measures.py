"""Which quantities measure the same thing: the same thing counted, in the same event.

"Killing four people" and "the death toll rose to 31" can be one measure. The injured are another, and so are the dead
of a wreck in 1987. A network tells them apart by the words around each quantity, so that it needs no parser, and no
list of the things that news counts.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import islice, takewhile
from math import log1p
from typing import NamedTuple

import numpy as np

from spacy_amrsum.classifier import Table
from spacy_amrsum.facts.overlap import BagMaker
from spacy_amrsum.facts.quantities import YEAR, Quantity, is_revised
from spacy_amrsum.facts.stories import places
from spacy_amrsum.salience.phrases import Floats, Ints, Phrases
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.text.words import places_of

_FEWEST_NEIGHBOURS, _MOST_NEIGHBOURS = 20, 200
"""Each source may give the measure once or twice, so a quantity is compared with twice as many, within these."""
_BREAKS = frozenset([",", ";", ":", "—", "(", ")", "and", "but", "when", "after", "as", "while", "including"])
"""What a quantity counts is seldom on the far side of one of these."""


class Context(NamedTuple):
    """The words around "80" in "Troops found the bodies of 80 young miners in Orvale"."""

    unit: list[int]
    """young miners"""
    before: list[int]
    """bodies"""
    after: list[int]
    """Orvale"""
    subject: list[int]
    """Troops, found"""


class Measures:
    def __init__(self, phrases: Phrases, quantities: Sequence[Quantity]) -> None:
        topic, make_bags = phrases.topic, BagMaker(phrases)
        sentences = [quantity.sentence for quantity in quantities]
        texts = [topic.sentences[index].words.texts for index in sentences]
        self.contexts = contexts = [
            _context(own, quantity, make_bags.is_content(quantity.sentence))
            for own, quantity in zip(texts, quantities, strict=True)
        ]
        groups: dict[str, Sequence[Sequence[int]]] = {
            "measure": [[word for part in context for word in part] for context in contexts],
            "close": [[*context.before, *context.unit, *context.after[:1]] for context in contexts],
            "unit": [context.unit for context in contexts],
            "verb": [[*own.before, *own.unit[1:], *own.after[:1], *own.subject] for own in contexts],
            "sentence": [range(len(own)) for own in texts],
            "names": [[word for word, text in enumerate(own) if word and text[0].isupper()] for own in texts],
            "places": [places(own) for own in texts],
        }
        self.bags = {name: make_bags(zip(sentences, words, strict=True)) for name, words in groups.items()}
        leads = [index - topic.sentences[index].position for index in sentences]
        lead_bags = make_bags((lead, range(len(topic.sentences[lead].words))) for lead in dict.fromkeys(leads))
        self._leads = lead_bags.means[np.unique(leads, return_inverse=True)[1]]
        self._neighbours = min(max(2 * len(topic.sources), _FEWEST_NEIGHBOURS), _MOST_NEIGHBOURS)
        self._values = np.array([quantity.value for quantity in quantities])
        self._days = np.array([(when := topic.when(index)) and when.middle for index in sentences], dtype=float)
        self._labels = {
            "sentence": np.array(sentences),
            "source": np.array([topic.sentences[index].source for index in sentences]),
            "unit": np.array([quantity.unit for quantity in quantities]),
            "year": np.array([next(filter(YEAR.fullmatch, own), "") for own in texts]),
        }
        self._value_numbers = np.unique(self._values, return_inverse=True)[1]
        self._given = self._labels["source"] * len(quantities) + self._value_numbers
        main_story = lead_bags.means.mean(0)
        self._traits = _traits(topic, quantities) | {"centrality": self.bags["sentence"].means @ main_story}
        self._unity = float(np.linalg.norm(main_story))

    def pairs(self, wanted: Sequence[int] | None = None) -> Ints:
        """The pairs worth comparing that have a wanted quantity, as two rows."""
        return np.stack(self.bags["measure"].neighbours(self._neighbours, wanted))

    def compared(self, pairs: Ints) -> tuple[Ints, Ints, Table]:
        """Each pair's earlier quantity, its later one, and their features. `pairs` has two rows."""
        values, sources = self._values, self._labels["source"]
        gaps = np.nan_to_num(self._days[pairs[1]] - self._days[pairs[0]])
        # Of two from one time, the smaller is taken as the earlier, so that the sources' order does not matter.
        is_reversed = np.where(gaps == 0, values[pairs[1]] - values[pairs[0]], gaps) < 0
        first, second = np.where(is_reversed, pairs[::-1], pairs)
        columns = {n: own for part, bags in self.bags.items() for n, own in bags.compared(part, first, second).items()}
        growth = np.log((values[second] + 1) / (values[first] + 1))
        # A source that gives both values most likely gives them for two things.
        gives_both = np.isin(sources[[first, second]] * len(values) + self._value_numbers[[second, first]], self._given)
        columns |= {
            "days apart": np.log1p(np.abs(gaps)) / 3,
            "same value": growth == 0,
            "near value": np.abs(growth) < 0.15,
            "growth": np.tanh(growth.clip(min=0) / 2),
            "shrinking": np.tanh(-growth.clip(max=0)),
            "first's source gives both": (growth != 0) & gives_both[0],
            "second's source gives both": (growth != 0) & gives_both[1],
            "leads' cosine": (self._leads[first] * self._leads[second]).sum(1),
            "unity of the leads": np.full(len(first), self._unity),
            "quantities in the topic": np.full(len(first), np.log(min(len(values), 200)) / 3),
        }
        for name, own in self._traits.items():
            columns |= {f"first {name}": own[first], f"second {name}": own[second]}
        columns |= {f"same {name}": labels[first] == labels[second] for name, labels in self._labels.items()}
        one, other = (self.bags["close"].means[side] + self.bags["verb"].means[side] for side in (first, second))
        return first, second, Table.of_columns(columns, np.hstack([one + other, 2 * one * other, np.abs(one - other)]))


def _context(texts: Sequence[str], quantity: Quantity, is_content: Sequence[bool]) -> Context:
    breaks = [-1, *places_of(_BREAKS, map(str.lower, texts)), len(texts)]
    left = range(quantity.start - 1, breaks[bisect_left(breaks, quantity.start) - 1], -1)
    right = range(quantity.end, breaks[bisect_left(breaks, quantity.end)])
    unit = list(islice(takewhile(lambda word: is_content[word] or texts[word] == "-", right), 3))
    before, after = ([word for word in side if is_content[word]] for side in (left, right[len(unit) :]))
    return Context(unit, before[:1], after[:2], before[1:][-2:])


def _traits(topic: Topic, quantities: Sequence[Quantity]) -> dict[str, Floats]:
    rows, repeats = [], Counter((quantity.value, quantity.unit) for quantity in quantities)
    for quantity in quantities:
        sentence = topic.sentences[quantity.sentence]
        texts = sentence.words.texts
        rows.append(
            {
                "size": log1p(min(quantity.value, 1e6)) / 6,
                "is one": quantity.value == 1,
                "is a lower bound": quantity.bound == "at least",
                "is exact": quantity.bound == "exactly",
                "is money": quantity.is_money,
                "is a share": quantity.unit in ("%", "percent", "per"),
                "is in a compound": texts[quantity.end : quantity.end + 1] == ["-"],
                "is a part": texts[quantity.start - 1] == "including" or quantity.unit == "of",
                "is revised": is_revised(texts, quantity),
                "has a year": any(map(YEAR.fullmatch, texts)) or "ago" in texts,
                "earliness": 1 / (1 + sentence.position),
                "is repeated": 1 - 1 / repeats[quantity.value, quantity.unit],
            }
        )
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}
