"""Pairs of clauses that may be rival accounts of one event: of its date, of who did it, or of whether it happened.

Two clauses are a pair if their predicates are alike, and one of those three things differs. Most such pairs are about
two events, and a network tells which are not by how much of the rest agrees.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from spacy_amrsum.amr.numbers import MONTHS
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.classifier import Table
from spacy_amrsum.facts.disagreements.clauses import Clause, clause_of, is_verb, noun_phrase, own_words
from spacy_amrsum.facts.disagreements.neighbours import mutual_neighbours, told_first
from spacy_amrsum.facts.echoes import is_denial
from spacy_amrsum.facts.mentions import is_negated
from spacy_amrsum.facts.overlap import BagMaker
from spacy_amrsum.facts.quantities import YEAR
from spacy_amrsum.facts.stories import Stories
from spacy_amrsum.facts.time import day_words
from spacy_amrsum.salience.phrases import Floats, Ints
from spacy_amrsum.text.dates import WEEKDAYS
from spacy_amrsum.text.stems import stem
from spacy_amrsum.text.topic import Topic

Subject = Literal["date", "who", "denial"]

# By judgment: they only bound the number of pairs that the network sees.
_NEIGHBOURS, _LIKE_SENTENCES, _LIKE_CLAUSES = 3, 0.7, 0.85
_DENYING = frozenset(map(stem, "deny dispute reject refute dismiss doubt untrue false".split()))
_AFFIRMING = frozenset(map(stem, "evidence proof sign indication true believe think".split()))
"""The first kind of word denies the clause under it, and the second does so when it is negated itself."""


class Date(NamedTuple):
    words: range
    fields: Mapping[str, int]
    """As many of the year, month, day and weekday as the text and its source's date give."""


class Statement(NamedTuple):
    sentence: int
    clause: Clause
    denier: int | None
    """The word above the clause that denies it: "denied", or the "evidence" of "no evidence that"."""
    is_denied: bool
    date: Date | None


class Rivals(NamedTuple):
    subject: Subject
    one: Statement
    other: Statement
    values: tuple[range, range]
    """The words of each that differ."""

    @property
    def sides(self) -> Iterator[tuple[Statement, range]]:
        return zip((self.one, self.other), self.values, strict=True)


def like_sentences(stories: Stories, wanted: Collection[int] | None = None) -> Ints:
    """Two rows of sentences from two sources that share many words. One of each pair is wanted."""
    topic = stories.topic
    bags = BagMaker(stories.phrases)((index, range(len(own.words))) for index, own in enumerate(topic.sentences))
    sources = np.array([sentence.source for sentence in topic.sentences])
    is_usable = np.isin(np.arange(len(sources)), list(told_first(topic)))

    def likeness(rows: Ints) -> Floats:
        cosines = bags.likeness(rows)
        return np.where((sources[rows, None] != sources) & is_usable & (cosines >= _LIKE_SENTENCES), cosines, 0)

    rows = (
        np.flatnonzero(is_usable) if wanted is None else np.array([i for i in wanted if is_usable[i]], dtype=np.int64)
    )
    return mutual_neighbours(likeness, rows, len(sources), _NEIGHBOURS)


class StatementPairs:
    def __init__(self, stories: Stories, parsed: Mapping[int, Parsed]) -> None:
        self.stories, self.topic, self.phrases, self.parsed = stories, stories.topic, stories.phrases, parsed
        self._make_bags = BagMaker(self.phrases)

    def rivals(self, sentences: Ints) -> list[Rivals]:
        """The earlier statement comes first in each."""
        statements = {
            index: list(_statements(self.parsed[index], self.topic)) for index in set(sentences.ravel().tolist())
        }
        found = [
            rivals
            for pair in sentences.T.tolist()
            for one, other in product(*(statements[i] for i in (pair[::-1] if self.topic.is_later(*pair) else pair)))
            for rivals in self._differences(one, other)
        ]
        rests = self._make_bags((s.sentence, self._rest(s, own.subject, v)) for own in found for s, v in own.sides)
        first = 2 * np.arange(len(found))
        likeness = rests.cosines(first, first + 1) + rests.found_in(first, first + 1)[0]
        return [own for own, cosine in zip(found, likeness, strict=True) if cosine >= _LIKE_CLAUSES]

    def are_parallel(self, rivals: Rivals) -> bool:
        """Whether the two say the same but for the value. In real news, clauses that are only much alike are nearly
        always of two things: "the earlier studies" and "a study", or "other apartments" and the suspect's.
        """
        for (own, value), rival in zip(rivals.sides, (rivals.other, rivals.one), strict=True):
            sentence, stems = self.parsed[own.sentence], self.phrases.words_of(own.sentence)
            # One negation more or less, and the parser has most likely hung one on the wrong verb.
            if not own.is_denied and rivals.subject == "denial" and any(map(is_denial, sentence.lowers)):
                return False
            named = (word for word in self._rest(own, rivals.subject, value) if sentence.tags[word][0] in "NJ")
            if not {stems[word] for word in named} <= {-1, *self.phrases.words_of(rival.sentence)}:
                return False
        return True

    def _rest(self, statement: Statement, subject: Subject, value: range) -> list[int]:
        """What must agree: the clause and its parties, without the value and any negation."""
        sentence, clause = self.parsed[statement.sentence], statement.clause
        under = [own for word in sentence.children(clause.verb, "xcomp", "ccomp") for own in own_words(sentence, word)]
        words = {*clause.words, *under, *own_words(sentence, clause.agent), *own_words(sentence, clause.patient)}
        left_out = {word for word in words if is_denial(sentence.lowers[word])} if subject == "denial" else set(value)
        return sorted(words - left_out)

    def _differences(self, one: Statement, other: Statement) -> Iterator[Rivals]:
        if one.is_denied != other.is_denied and self._is_a_claim(one) and self._is_a_claim(other):
            yield Rivals("denial", one, other, (self._whole(one), self._whole(other)))
        if one.is_denied or other.is_denied:
            return
        if one.date and other.date and _are_other_days(one.date.fields, other.date.fields):
            yield Rivals("date", one, other, (one.date.words, other.date.words))
        for role in ("agent", "patient"):
            ours, theirs = (self._party(own, getattr(own.clause, role)) for own in (one, other))
            if ours and theirs and self._stems(one, ours).isdisjoint(self._stems(other, theirs)):
                # An object is a party only to one verb, as in "blamed the rebels" and "blamed the army".
                verbs = {self.phrases.words_of(own.sentence)[own.clause.verb] for own in (one, other)}
                if role == "agent" or len(verbs) == 1:
                    yield Rivals("who", one, other, (ours, theirs))

    def _is_a_claim(self, statement: Statement) -> bool:
        """A dated noun is none, and nor is "urged people not to panic"."""
        sentence, verb = self.parsed[statement.sentence], statement.clause.verb
        is_infinitive = any(sentence.tags[word] == "TO" for word in sentence.children(verb, "aux"))
        return is_verb(sentence, verb) and not (is_infinitive and is_negated(sentence, verb))

    def _party(self, statement: Statement, noun: int | None) -> range | None:
        sentence = self.parsed[statement.sentence]
        if noun is None or not sentence.tags[noun].startswith("NN"):
            return None
        return range(min(noun_phrase(sentence, noun)), noun + 1)

    def _stems(self, statement: Statement, words: range) -> set[int]:
        return set(self.phrases.words_of(statement.sentence)[words.start : words.stop]) - {-1}

    def _whole(self, statement: Statement) -> range:
        """A clause from its subject on, with the words that deny it."""
        sentence, clause = self.parsed[statement.sentence], statement.clause
        words = [*clause.words, *own_words(sentence, statement.denier)]
        words = [word for word in words if sentence.is_word(word) and sentence.deps[word] not in ("mark", "cc")]
        last = max(words, default=clause.verb)
        # It runs on to the next mark, in case the parser has hung its last words elsewhere.
        end = next((word for word in range(last, sentence.size) if not sentence.is_word(word)), sentence.size)
        return range(min(words, default=clause.verb), max(end, last + 1))

    def compared(self, rivals: Sequence[Rivals]) -> Table:
        statements = [statement for own in rivals for statement in (own.one, own.other)]
        values = [value for own in rivals for value in own.values]
        subjects = [own.subject for own in rivals for _ in range(2)]
        parts = [self._parts(*own) for own in zip(statements, values, subjects, strict=True)]
        make_bags, sentences = self._make_bags, [statement.sentence for statement in statements]
        bags = {
            name: make_bags(zip(sentences, (part[name] for part in parts), strict=True), name in ("act", "times"))
            for name in parts[0]
        }
        first = np.arange(0, len(statements), 2)
        columns = {n: own for name, bag in bags.items() for n, own in bag.compared(name, first, first + 1).items()}
        marks = Table.of_rows([self._marks(own) for own in rivals], np.zeros(0))
        columns |= dict(zip(marks.names, marks.values.T, strict=True))
        acts = bags["act"].means
        return Table.of_columns(columns, acts[first] + acts[first + 1])

    def _parts(self, statement: Statement, value: range, subject: Subject) -> dict[str, Sequence[int]]:
        sentence, clause = self.parsed[statement.sentence], statement.clause
        agent, patient = own_words(sentence, clause.agent), own_words(sentence, clause.patient)
        under = sentence.phrase(clause.verb) or clause.words
        rest = {
            "act": clause.predicate,
            "agent": agent,
            "patient": patient,
            "heads": [word for word in (clause.agent, clause.patient) if word is not None],
            "circumstances": [w for w in under if w not in agent and w not in patient and w not in clause.predicate],
            "clause": self._rest(statement, subject, value),
            "names": [w for w in (*under, *agent, *patient) if sentence.ents[w][2:] in ("PERSON", "ORG", "GPE", "LOC")],
            "times": [
                word for word in clause.words if sentence.ents[word][2:] == "DATE" and sentence.tags[word] != "DT"
            ],
            "sentence": range(sentence.size),
        }
        left_out = range(0) if subject == "denial" else value
        return {"value": value} | {name: [w for w in words if w not in left_out] for name, words in rest.items()}

    def _marks(self, rivals: Rivals) -> dict[str, float]:
        topic, stories, (subject, one, other, values) = self.topic, self.stories, rivals
        pair = one.sentence, other.sentence
        found = {
            subject: 1.0,
            f"{subject}: is later": topic.is_later(*pair[::-1]),
            "days apart": np.log1p(abs(topic.age(pair[0]) - topic.age(pair[1]))) / 3,
            "other events": stories.are_other_events(*pair),
            "stories' likeness": 2 * stories.likeness(topic.sentences[pair[0]].source, topic.sentences[pair[1]].source),
        }
        for side, own, value, rival in (("first", one, values[0], other), ("second", other, values[1], one)):
            sentence, verb = self.parsed[own.sentence], own.clause.verb
            helpers = sentence.children(verb, "aux", "mark", "neg", "advmod")
            labels = [
                f"{subject}: verb {sentence.tags[verb]}",
                f"{subject}: clause {sentence.deps[verb]}",
                *(f"{subject}: helper {sentence.lowers[w]}" for w in helpers if sentence.lowers[w] in topic.stop_words),
                *[f"{side} is denied", f"denied by a word above {own.denier is not None}"] * own.is_denied,
                *[f"{subject}: is quoted"] * (verb in sentence.quoted),
            ]
            if subject != "denial":
                head = sentence.head_of(value)
                labels += [f"{subject}: {sentence.ents[head][2:]} {sentence.tags[head]}", f"role {sentence.deps[head]}"]
                # A source that knows of both mostly has two names for one party, or two steps of one story.
                known = stories.words(topic.sentences[rival.sentence].source)
                labels += [f"{subject}: the other source has it"] * (sentence.texts[head] in known)
                labels += [f"{subject}: the other sentence has it"] * (
                    sentence.texts[head] in self.parsed[rival.sentence].texts
                )
            if subject == "date" and own.date and (today := topic.exact_day(own.sentence)):
                labels += ["is the day of writing"] * (own.date.fields.get("weekday") == today.weekday())
            for label in labels:
                found[label] = found.get(label, 0.0) + 0.5
        return found


def _statements(sentence: Parsed, topic: Topic) -> Iterator[Statement]:
    dates = list(_dates(sentence, dict(day_words(sentence, topic.exact_day(sentence.index)))))
    # "Friday's attack" and "the feast on Saturday" date a noun, which then stands for the event.
    owners = {_dated_word(sentence, own.words): own for own in reversed(dates)}
    for word in range(sentence.size):
        if is_verb(sentence, word):
            denier = _denier(sentence, word)
            is_denied = is_negated(sentence, word) != (denier is not None)
            yield Statement(sentence.index, clause_of(sentence, word), denier, is_denied, owners.get(word))
        elif word in owners:
            yield Statement(
                sentence.index, Clause(word, [word], None, None, own_words(sentence, word)), None, False, owners[word]
            )


def _dated_word(sentence: Parsed, words: range) -> int:
    above = (word for word in sentence.ancestors(sentence.head_of(words)) if word not in words)
    return next(
        (w for w in above if sentence.tags[w][:2] in ("VB", "NN") and sentence.ents[w][2:] != "TIME"), sentence.root
    )


def _denier(sentence: Parsed, verb: int) -> int | None:
    if sentence.deps[verb] not in ("ccomp", "xcomp", "acl", "pcomp"):
        return None
    head = sentence.heads[verb]
    # In "denied reports that" and "is not true that", the word that counts is beside the one that has the clause.
    above = sentence.ancestors(head)[:1] if sentence.deps[head] in ("dobj", "attr", "acomp") else []
    nearby = [*above, head, *sentence.children(head, "acomp", "dobj", "attr")]
    stems = {stem(sentence.lowers[word]) for word in nearby}
    if stems.isdisjoint(_AFFIRMING | _DENYING) or stems.isdisjoint(_DENYING) != any(
        is_negated(sentence, w) for w in nearby
    ):
        return None
    return nearby[0]


def _dates(sentence: Parsed, days: Mapping[int, date | None]) -> Iterator[Date]:
    spans = [(start, end) for kind, start, end in sentence.entities if kind == "DATE"]
    for start, end in sorted(spans + [(word, word + 1) for word in days if sentence.ents[word][2:] != "DATE"]):
        fields: dict[str, int] = {}
        for word, lower in enumerate(sentence.lowers[start:end], start):
            if day := days.get(word):
                fields |= {"year": day.year, "month": day.month, "day": day.day, "weekday": day.weekday()}
            elif lower in WEEKDAYS:
                fields["weekday"] = WEEKDAYS.index(lower)
            elif lower in MONTHS and sentence.texts[word][0].isupper():
                fields["month"] = MONTHS[lower]
            elif YEAR.fullmatch(lower):
                fields["year"] = int(lower)
            elif lower.isdecimal() and any(own in MONTHS for own in sentence.lowers[start:end]):
                fields["day"] = int(lower)
        if fields:
            yield Date(range(start, end), fields)


def _are_other_days(one: Mapping[str, int], other: Mapping[str, int]) -> bool:
    """Two Mondays are not: either one was worked out wrongly, or the reader could not tell them apart."""
    shared = one.keys() & other.keys()
    return any(one[field] != other[field] for field in (shared & {"weekday"} or shared))
