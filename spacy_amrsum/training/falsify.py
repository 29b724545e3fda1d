"""False sentences made from true ones, each by one small change of the kind that a writer gets wrong."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from spacy_amrsum.amr.numbers import MONTHS
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.amr.parser.morphology import IRREGULAR
from spacy_amrsum.checking.stance import DENYING, form_of, is_hedge, is_negation
from spacy_amrsum.checking.terms import keys_of_word
from spacy_amrsum.checking.values import Value, values_in
from spacy_amrsum.text.dates import WEEKDAYS
from spacy_amrsum.text.words import join_words

_NAMED = ("PERSON", "ORG", "GPE", "NORP", "LOC", "FAC")
_COUNTS = "two three four five six seven eight nine ten eleven twelve".split()
_MONTHS = [name.title() for name in list(MONTHS)[:12]]
_FACTORS = (0.3, 0.5, 0.7, 1.4, 2, 3, 10)
_AFFIRMING = ("confirm", "accept", "admit", "approve", "support", "manage", "agree")
_ASSERTING = ("prove", "establish", "confirm", "show", "conclude")
_FROM_THE_TOPIC = 0.7
"""A writer's wrong name or figure is more often another one of the sources' than an invented one. By judgment."""
_LONGEST_PHRASE = 12


class Change(NamedTuple):
    start: int
    end: int
    text: str
    """What takes the place of those words."""


class Falsified(NamedTuple):
    kind: str
    text: str


Options = Iterator[list[Change]]


class Stock:
    """The names, figures and phrases of some sentences, to be put where they do not belong."""

    def __init__(self, sentences: Sequence[Parsed]) -> None:
        self.texts: dict[str, list[str]] = defaultdict(list)
        for sentence in sentences:
            for kind, start, end in _names(sentence):
                self.texts[kind].append(_text(sentence, start, end))
            for value in values_in(sentence.texts):
                self.texts[value.kind].append(_text(sentence, value.start, value.end))
            for word, dep in enumerate(sentence.deps):
                phrase = sentence.phrase(word) if dep in ("prep", "advcl", "amod", "compound", "conj") else None
                is_clause = sentence.tags[word][0] == "V" and bool(sentence.below[word])
                if phrase and len(phrase) <= _LONGEST_PHRASE and (dep != "conj" or is_clause):
                    self.texts[dep].append(_text(sentence, phrase.start, phrase.stop))


class Falsifier:
    def __init__(self, topic: Stock, elsewhere: Stock, random: Random) -> None:
        self.topic, self.elsewhere, self.random = topic, elsewhere, random
        self.kinds: dict[str, Callable[[Parsed], Options]] = {
            "name": self._names,
            "places": _changed_places,
            "roles": _changed_roles,
            "figure": self._figures,
            "time": self._times,
            "negation": self._negations,
            "denial": self._denials,
            "hedge": self._hedges,
            "added": self._additions,
        }

    def __call__(self, sentence: Parsed) -> Iterator[Falsified]:
        """One of each kind that the sentence allows."""
        for kind, options_of in self.kinds.items():
            if options := list(options_of(sentence)):
                yield Falsified(kind, _changed(sentence, self.random.choice(options)))

    def _other(self, kind: str, from_the_topic: float = _FROM_THE_TOPIC) -> str:
        stock = self.topic if self.random.random() < from_the_topic else self.elsewhere
        return self.random.choice(stock.texts[kind] or [""])

    def _names(self, sentence: Parsed) -> Options:
        for kind, start, end in _names(sentence):
            if (other := self._other(kind)) and _are_apart(other, sentence.sentence.words.text):
                yield [Change(start, end, other)]

    def _figures(self, sentence: Parsed) -> Options:
        for value in (own for own in values_in(sentence.texts) if own.kind == "figure"):
            other = self._other("figure", 1.0) if self.random.random() < 0.4 else self._scaled(sentence, value)
            if other and [own.key for own in values_in(other.split())] != [value.key]:
                yield [Change(value.start, value.end, other)]

    def _scaled(self, sentence: Parsed, value: Value) -> str:
        digits, rest = sentence.texts[value.start].replace(",", ""), sentence.texts[value.start + 1 : value.end]
        if not digits.isdecimal():
            return self.random.choice(_COUNTS)
        return " ".join([f"{round(int(digits) * self.random.choice(_FACTORS)) or 2:,}", *rest])

    def _times(self, sentence: Parsed) -> Options:
        step = self.random.choice([-3, -2, -1, 1, 2, 3])
        for value in (own for own in values_in(sentence.texts) if own.kind != "figure"):
            for word in range(value.start, value.end):
                lower = sentence.lowers[word]
                if lower.isdecimal() and int(lower) + step > 0:
                    yield [Change(word, word + 1, str(int(lower) + step))]
                elif lower in MONTHS:
                    yield [Change(word, word + 1, _MONTHS[(MONTHS[lower] - 1 + step) % 12])]
                elif lower in WEEKDAYS:
                    yield [Change(word, word + 1, WEEKDAYS[(WEEKDAYS.index(lower) + step) % 7].title())]

    def _negations(self, sentence: Parsed) -> Options:
        """A "not" is put in."""
        for verb, tag in enumerate(sentence.tags):
            if tag[0] != "V" or sentence.deps[verb] not in ("ROOT", "ccomp", "conj") or sentence.children(verb, "neg"):
                continue
            helpers = sentence.children(verb, "aux", "auxpass")
            if helpers or sentence.lowers[verb] in ("is", "are", "was", "were"):
                after = [*helpers, verb][0] + 1
                yield [Change(after, after, "not")]
            elif tag in ("VBD", "VBZ", "VBP"):
                lower = sentence.lowers[verb]
                negated = f"did not {IRREGULAR[lower][0]}" if tag == "VBD" and lower in IRREGULAR else f"never {lower}"
                yield [Change(verb, verb + 1, negated)]

    def _denials(self, sentence: Parsed) -> Options:
        """A negation is taken out."""
        for word, lower in enumerate(sentence.lowers):
            if is_negation(sentence, word):
                instead = {"without": "with", "nobody": "people", "nothing": "much", "none": "some", "cannot": "can"}
                yield [Change(word, word + 1, instead.get(lower, ""))]
            elif form_of(lower) in DENYING and sentence.tags[word][0] == "V":
                yield [Change(word, word + 1, _inflected(self.random.choice(_AFFIRMING), sentence.tags[word]))]

    def _hedges(self, sentence: Parsed) -> Options:
        for word in (word for word in range(sentence.size) if is_hedge(sentence, word)):
            tag, following = sentence.tags[word], sentence.lowers[word + 1 : word + 2]
            if tag == "MD":
                yield [Change(word, word + 1, "" if following == ["have"] else "will")]
            elif sentence.deps[word] in ("advmod", "amod"):
                yield [Change(word, word + 1, "")]
            elif tag[0] == "V" and sentence.children(word, "ccomp"):
                yield [Change(word, word + 1, _inflected(self.random.choice(_ASSERTING), tag))]
            elif tag[0] == "V" and following == ["to"] and sentence.tags[word + 2 : word + 3] == ["VB"]:
                first = min([word, *sentence.children(word, "aux", "auxpass")])
                yield [Change(first, word + 3, _inflected(sentence.lowers[word + 2], "VBD"))]

    def _additions(self, sentence: Parsed) -> Options:
        for word, tag in enumerate(sentence.tags):
            phrase = sentence.phrase(word) if sentence.deps[word] in ("dobj", "pobj", "nsubj", "ROOT") else None
            if phrase is None:
                continue
            kinds = ["advcl", "conj", "prep"] if word == sentence.root else ["prep", "prep", "amod", "compound"]
            kind = self.random.choice(kinds)
            text = self._other(kind, 1 - _FROM_THE_TOPIC)
            if not text or not _are_apart(text, sentence.sentence.words.text):
                continue
            text = text[0].lower() + text[1:] if kind in ("prep", "advcl") else text
            if kind in ("amod", "compound"):
                if tag in ("NN", "NNS"):
                    yield [Change(word, word, text)]
            else:
                yield [Change(phrase.stop, phrase.stop, f"and {text}" if kind == "conj" else text)]


def _changed_places(sentence: Parsed) -> Options:
    """Two names or figures of one kind."""
    figures = [("figure", value.start, value.end) for value in values_in(sentence.texts) if value.kind == "figure"]
    for one, other in combinations(sorted([*_names(sentence), *figures], key=lambda thing: thing[1]), 2):
        # Those of one list could change places and stay true.
        if one[0] == other[0] and not {",", "and", "or", "-"}.issuperset(sentence.lowers[one[2] : other[1]]):
            yield from _swapped(sentence, range(*one[1:]), range(*other[1:]))


def _changed_roles(sentence: Parsed) -> Options:
    """A subject and its object."""
    for verb in range(sentence.size):
        roles = sentence.children(verb, "nsubj", "dobj")
        phrases = [sentence.phrase(word) for word in roles if sentence.tags[word][0] == "N"]
        if len(phrases) == 2 and phrases[0] and phrases[1]:
            yield from _swapped(sentence, phrases[0], phrases[1])


def _swapped(sentence: Parsed, first: range, second: range) -> Options:
    one, other = _text(sentence, first.start, first.stop), _text(sentence, second.start, second.stop)
    if _are_apart(one, other) and first.stop <= second.start and max(len(first), len(second)) <= _LONGEST_PHRASE:
        yield [Change(first.start, first.stop, other), Change(second.start, second.stop, one)]


def _names(sentence: Parsed) -> list[tuple[str, int, int]]:
    named = (entity for entity in sentence.entities if entity.kind in _NAMED)
    return [(kind, start + (sentence.lowers[start] == "the" and end > start + 1), end) for kind, start, end in named]


def _text(sentence: Parsed, start: int, end: int) -> str:
    return join_words(sentence.texts[start:end], sentence.spaces[start:end])


def _are_apart(one: str, other: str) -> bool:
    """Whether two texts share no word that is long or capitalized."""
    first, second = (
        {key for word in text.split() if len(word) > 4 or not word.islower() for key in keys_of_word(word.strip(",."))}
        for text in (one, other)
    )
    return first.isdisjoint(second)


def _inflected(verb: str, tag: str) -> str:
    """As a regular verb. The check reads stems, so "builded" does no harm."""
    ending = {"VBD": "ed", "VBN": "ed", "VBG": "ing", "VBZ": "s"}.get(tag, "")
    return (verb.removesuffix("e") if ending in ("ed", "ing") else verb) + ending


def _changed(sentence: Parsed, changes: Sequence[Change]) -> str:
    text, at = "", 0
    for start, end, new in changes:
        text = f"{text}{_text(sentence, at, start)}".rstrip() + " " * bool(start)
        is_glued = end < sentence.size and sentence.lowers[end] in (",", ".", ";", "'s", "-")
        text, at = text + new + " " * (bool(new) and not is_glued), end
    return text + _text(sentence, at, sentence.size)
