"""Pairs of amounts from two sources, and what shows whether they are rival figures for one measure.

`facts/measures.py` compares amounts by the words around them, which is enough to keep a doubtful figure out of a
summary. To tell a user that two sources differ takes more, so the syntax is read too.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import log1p

import numpy as np

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.classifier import Table, shipped
from spacy_amrsum.facts.disagreements.clauses import clause_at
from spacy_amrsum.facts.disagreements.counted import counted_noun, harm_of, parts_around
from spacy_amrsum.facts.disagreements.neighbours import blocks, mutual_neighbours, passage_of, told_first
from spacy_amrsum.facts.figures import Figures
from spacy_amrsum.facts.overlap import BagMaker
from spacy_amrsum.facts.quantities import Quantity
from spacy_amrsum.facts.units import in_base_unit
from spacy_amrsum.salience.phrases import Floats, Ints

_NEIGHBOURS, _WORTH_PARSING = 12, 0.02
"""By judgment: they only bound the number of pairs that are parsed."""


class FigurePairs:
    """An amount is known by its place in `figures.quantities`."""

    def __init__(self, figures: Figures) -> None:
        self.figures, self.topic = figures, figures.topic
        sentences = self.topic.sentences
        self.amounts = [in_base_unit(sentences[own.sentence].words.texts, own) for own in figures.quantities]
        self._of_source: dict[tuple[int, str], list[int]] = defaultdict(list)
        for number, amount in enumerate(self.amounts):
            self._of_source[sentences[amount.quantity.sentence].source, amount.dimension].append(number)

    def rivals(self, wanted: Collection[int] | None = None) -> Ints:
        """Two rows of amounts that differ and stand among like words. One of each pair is in a wanted sentence."""
        topic, amounts, firsts = self.topic, self.amounts, told_first(self.topic)
        usable = [n for n, own in enumerate(amounts) if own.quantity.sentence in firsts and self._stands_alone(n)]
        if len(usable) < 2:
            return np.zeros((2, 0), dtype=np.int64)
        sentences = np.array([amounts[number].quantity.sentence for number in usable])
        sources = np.array([topic.sentences[index].source for index in sentences])
        values = np.array([amounts[number].value for number in usable])
        dimensions = np.unique([amounts[number].dimension for number in usable], return_inverse=True)[1]
        means = self.figures.measures.bags["measure"].means[usable]

        def likeness(rows: Ints) -> Floats:
            may_differ = (sources[rows, None] != sources) & (values[rows, None] != values)
            return np.where(may_differ & (dimensions[rows, None] == dimensions), means[rows] @ means.T + 1, 0)

        rows = np.arange(len(usable)) if wanted is None else np.flatnonzero(np.isin(sentences, list(wanted)))
        pairs = np.array(usable)[mutual_neighbours(likeness, rows, len(usable), _NEIGHBOURS)]
        return pairs[:, [not amounts[one].is_near(amounts[other]) for one, other in pairs.T.tolist()]]

    def promising(self, pairs: Ints, least: float = _WORTH_PARSING) -> Ints:
        """Those whose words alone give them this chance of being one measure."""
        chances = (shipped("measures")(self.figures.measures.compared(block)[2])[:, 0] for block in blocks(pairs))
        return pairs[:, np.concatenate([np.zeros(0), *chances]) >= least]

    def _stands_alone(self, number: int) -> bool:
        """Not so the end of a range, "20 to 30", or a conversion, "(30 kilometers)"."""
        quantities = self.figures.quantities
        own = quantities[number]
        texts = self.topic.sentences[own.sentence].words.texts
        for other in (quantities[n] for n in self.figures.of_sentence[own.sentence] if abs(n - number) == 1):
            left, right = sorted((own, other))
            between = texts[left.end : right.start]
            if between in (["to"], ["or"], ["-"]) and texts[left.start - 1] != "from":
                return False
            if (between, texts[left.start - 1]) == (["and"], "between"):
                return False
            if own is right and between[-1:] == ["("] and len(between) <= 5:
                return False
        return True

    def compared(self, pairs: Ints, parsed: Mapping[int, Parsed]) -> tuple[Ints, Ints, Table]:
        """The pairs with the earlier first, and their features. `parsed` has their sentences."""
        figures, quantities = self.figures, self.figures.quantities
        first, second, by_words = figures.measures.compared(pairs)
        used, places = np.unique([first, second], return_inverse=True)
        one, other = places.reshape(2, -1)
        own = [quantities[number] for number in used.tolist()]
        parts = [parts_around(parsed[quantity.sentence], quantity) for quantity in own]
        make_bags, sentences = BagMaker(figures.phrases), [quantity.sentence for quantity in own]
        bags = {
            name: make_bags(zip(sentences, (part[name] for part in parts), strict=True), name in ("counted", "act"))
            for name in parts[0]
        }
        columns = dict(zip(by_words.names, by_words.values.T, strict=True))
        columns |= {n: column for name, bag in bags.items() for n, column in bag.compared(name, one, other).items()}
        columns |= self._of_amounts(first.tolist(), second.tolist())
        harms = np.array([harm_of(parsed[quantity.sentence], quantity) for quantity in own])
        is_harm = (harms[one] != "") & (harms[other] != "")
        columns |= {
            "same harm": is_harm & (harms[one] == harms[other]),
            "other harms": is_harm & (harms[one] != harms[other]),
            "one harm": ~is_harm & (harms[one] != harms[other]),
        }
        columns |= self._of_competitors(first, second)
        lacking = [
            self._lacking(sentences[a], parts[a], sentences[b])
            for a, b in zip(np.r_[one, other], np.r_[other, one], strict=True)
        ]
        for name in lacking[0]:
            both = np.array([row[name] for row in lacking]).reshape(2, -1)
            columns |= {f"{name}: least": both.min(0), f"{name}: most": both.max(0)}
        marks = Table.of_rows([_marks(parsed[q.sentence], q, self.topic.stop_words) for q in own], np.zeros(0))
        for name, column in zip(marks.names, marks.values.T, strict=True):
            columns |= {f"one {name}": column[one] != column[other], f"both {name}": column[one] * column[other]}
        means = bags["counted"].means + bags["act"].means
        vectors = np.hstack([by_words.vectors, means[one] + means[other], np.abs(means[one] - means[other])])
        return first, second, Table.of_columns(columns, vectors)

    def _lacking(self, index: int, parts: Mapping[str, Sequence[int]], other: int) -> dict[str, float]:
        """How many words of each part the other's sentence lacks, and its source. "Chatfield has 1,870 students" is no
        rival to a figure for Columbine, if the source of that figure never names Chatfield beside it.
        """
        phrases, sentence = self.figures.phrases, self.topic.sentences[other]
        stems, texts = phrases.words_of(index), self.topic.sentences[index].words.texts
        scopes = {"sentence": set(phrases.words_of(other))}
        scopes["passage"] = set[int]().union(*map(phrases.words_of, passage_of(self.topic, other)))
        known, found = self.figures.stories.words(sentence.source), dict[str, float]()
        for name in ("counted", "phrase", "owner", "other party", "clause", "clause's names", "clause's times"):
            words = [word for word in parts[name] if stems[word] >= 0 and not phrases.is_stop[stems[word]]]
            found |= {
                f"{name} not in the {scope}": log1p(sum(stems[w] not in own for w in words))
                for scope, own in scopes.items()
            }
            found[f"{name} not in the source"] = log1p(sum(texts[word] not in known for word in words))
        return found

    def _of_competitors(self, first: Ints, second: Ints) -> dict[str, Floats]:
        """Whether the other's source has an amount that suits this one better, or that bears its figure out."""
        bags, rows = self.figures.measures.bags, []
        for one, other in zip(np.r_[first, second].tolist(), np.r_[second, first].tolist(), strict=True):
            ours, theirs = self.amounts[one], self.amounts[other]
            source = self._of_source[self.topic.sentences[theirs.quantity.sentence].source, ours.dimension]
            others = np.array([n for n in source if n != one and self.amounts[n].value != theirs.value], dtype=np.int64)
            likeness = sum(bags[name].means[[other, *others]] @ bags[name].means[one] for name in ("close", "measure"))
            margins = np.asarray(likeness)[1:] - np.asarray(likeness)[0]
            is_near = np.array([ours.is_near(self.amounts[number]) for number in others], dtype=bool)
            is_beside = np.isin(others, self.figures.of_sentence[theirs.quantity.sentence])
            groups = {
                "source": margins,
                "sentence": margins[is_beside],
                "same figure": margins[is_near],
                "same figure beside": margins[is_near & is_beside],
            }
            rows.append({name: own.max(initial=-1) + 1 for name, own in groups.items()})
        both = {name: np.array([row[name] for row in rows]).reshape(2, -1) for name in rows[0]}
        return {
            f"competitor, {name}: {end.__name__}": end(own, axis=0)
            for name, own in both.items()
            for end in (np.min, np.max)
        }

    def _of_amounts(self, first: Sequence[int], second: Sequence[int]) -> dict[str, Sequence[bool]]:
        amounts, stories = (
            [(self.amounts[a], self.amounts[b]) for a, b in zip(first, second, strict=True)],
            self.figures.stories,
        )
        sentences = [(one.quantity.sentence, other.quantity.sentence) for one, other in amounts]
        return {
            "compatible": [one.allows(other) for one, other in amounts],
            "near": [one.is_near(other) for one, other in amounts],
            "same dimension": [one.dimension == other.dimension for one, other in amounts],
            "is a count": [not one.dimension for one, _ in amounts],
            "is a time": [one.dimension == "time" for one, _ in amounts],
            "is later": [self.topic.is_later(other, one) for one, other in sentences],
            "other events": [stories.are_other_events(*pair) for pair in sentences],
            "one story": [stories.are_one(*pair) for pair in sentences],
        }


def _marks(sentence: Parsed, quantity: Quantity, stop_words: Collection[str]) -> dict[str, float]:
    """The small words and the syntax that make an amount a part, a forecast, a rate or a total."""
    noun, clause = counted_noun(sentence, quantity), clause_at(sentence, quantity.end - 1)
    near = range(max(quantity.start - 3, 0), min(quantity.end + 4, sentence.size))
    small = [
        w for w in near if sentence.tags[w][:2] not in ("NN", "VB", "CD") and not quantity.start <= w < quantity.end
    ]
    labels = [
        f"role {sentence.deps[noun]}",
        f"verb {sentence.tags[clause.verb]}",
        f"clause {sentence.deps[clause.verb]}",
        f"entity {sentence.ents[quantity.end - 1][2:]}",
        *(f"helper {sentence.lowers[word]}" for word in sentence.children(clause.verb, "aux", "mark", "neg")),
        *(
            f"{'before' if w < quantity.start else 'after'} {sentence.lowers[w]}"
            for w in small
            if sentence.texts[w] in stop_words
        ),
    ]
    return dict.fromkeys(labels, 1.0)
