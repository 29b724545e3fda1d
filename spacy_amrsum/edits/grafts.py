"""The two fusions. One gives an event its date, place or toll, and the other says who someone is.

Both need more than a shared name: another mention of the same fact, or a source that tells the same story.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from spacy_amrsum.amr.entities import HONORIFICS, Entities, is_surname
from spacy_amrsum.amr.entities import Mention as Name
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.dates import date_text
from spacy_amrsum.edits.guards import scope_of
from spacy_amrsum.edits.meaning import grafted_nodes
from spacy_amrsum.edits.names import can_lend, is_one_person, title_of
from spacy_amrsum.edits.types import Excerpt, Graft, Text
from spacy_amrsum.facts.facts import Claim, Facts
from spacy_amrsum.facts.mentions import is_report
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.facts.time import day_words, is_past_event, verb_of
from spacy_amrsum.salience.embeddings import word_vectors
from spacy_amrsum.text.stems import stem

_SURE_MATCH = 0.7
_SAME_EVENT_DAYS = 10
"""A source written longer after an event, and giving no time, may well be telling of the next such event."""
_LONGEST = 12
_SAME_ROLE = 0.6
"""The cosine from which two nouns, such as "lawyer" and "attorney", can describe one person."""


class EventDetails:
    def __init__(self, entities: Entities, survey: Survey, facts: Facts) -> None:
        self.parsed, self.topic, self.figures = entities.parsed, entities.topic, survey.figures
        self.stories = survey.stories
        self._matches: dict[Claim, list[Claim]] = defaultdict(list)
        self._main: dict[int, Claim] = {}
        fact_of = facts.fact_of()
        sure = [match for match in facts.matches if match[2] >= _SURE_MATCH and fact_of[match[0]] == fact_of[match[1]]]
        for *pair, _ in sorted(sure, key=lambda match: -match[2]):
            one, other = (facts.claims[number] for number in pair)
            self._matches[one].append(other)
            self._matches[other].append(one)
        for claim in facts.claims:
            if claim.is_main:
                self._main.setdefault(claim.sentence, claim)

    def __call__(self, sentence: Parsed) -> Iterator[Graft]:
        claim = self._main.get(sentence.index)
        if claim and self._matches[claim] and self._is_plain_event(claim):
            twins = [
                twin
                for twin in self._matches[claim]
                if self._is_plain_event(twin) and self.stories.are_one(claim.sentence, twin.sentence)
            ]
            for find in (self._dates, self._places, self._tolls):
                yield from filter(None, [next(find(sentence, claim, twins), None)])

    def _is_plain_event(self, claim: Claim) -> bool:
        sentence = self.parsed[claim.sentence]
        is_past = claim.head not in sentence.quoted and is_past_event(sentence, claim.head)
        return is_past and scope_of(sentence, claim.head) is None

    def _dates(self, sentence: Parsed, claim: Claim, twins: Sequence[Claim]) -> Iterator[Graft]:
        """The date opens the sentence, where it can only be the first clause's. The twins must agree on it."""
        subject = sentence.subject(claim.head)
        if subject is None or (sentence.phrase(subject) or [1])[0] or _has_a_time(sentence):
            return
        found = [
            (day, twin)
            for twin in twins
            for word, day in day_words(self.parsed[twin.sentence], self.topic.exact_day(twin.sentence))
            if day
            and verb_of(self.parsed[twin.sentence], word) == twin.head
            and _is_on(self.parsed[twin.sentence], word)
        ]
        written = self.topic.exact_day(sentence.index)
        if len({day for day, _ in found}) == 1 and written and 0 <= (written - found[0][0]).days <= _SAME_EVENT_DAYS:
            (text, attributes), twin = date_text(found[0][0]), found[0][1]
            yield Graft(0, claim.head, ("on", *text), twin.sentence, twin.head, attributes)

    def _places(self, sentence: Parsed, claim: Claim, twins: Sequence[Claim]) -> Iterator[Graft]:
        at = _after_clause(sentence, claim)
        if at is None or _has(sentence, range(sentence.size), "GPE", "LOC", "FAC"):
            return
        for twin in twins:
            donor = self.parsed[twin.sentence]
            for word in donor.children(twin.head, "prep"):
                if donor.lowers[word] in ("in", "near", "off") and _has(
                    donor, donor.children(word, "pobj"), "GPE", "LOC"
                ):
                    yield from _borrowing(donor, word, at, claim.head, twin.head)

    def _tolls(self, sentence: Parsed, claim: Claim, twins: Sequence[Claim]) -> Iterator[Graft]:
        """A toll changes its speaker if either sentence has one, so neither may."""
        at, figures = sentence.size - 1, self.figures
        if claim.head != sentence.root or sentence.texts[at] != "." or _is_attributed(sentence):
            return
        own = set(figures.of_sentence[sentence.index])
        for twin in twins:
            donor = self.parsed[twin.sentence]
            for word in donor.children(twin.head, "advcl") if twin.head == donor.root else ():
                phrase = donor.phrase(word) or range(0)
                counts = [n for n in figures.of_sentence[donor.index] if figures.quantities[n].start in phrase]
                is_new = not any(figures.replacements(n) or own & figures.same_measure(n).keys() for n in counts)
                if counts and is_new and donor.tags[phrase[0]] == "VBG" and not _is_attributed(donor):
                    yield from _borrowing(donor, word, at, claim.head, twin.head, before=(",",))


class Descriptions:
    def __init__(self, entities: Entities, survey: Survey) -> None:
        self.entities, self.survey = entities, survey
        self._of: dict[str, list[tuple[Name, int]]] = defaultdict(list)
        """For each full name, the mentions that have a title or an apposition, and that description's noun."""
        for index, names in entities.mentions.items():
            for name in (name for name in names if name.kind == "PERSON" and not is_surname(name.entity)):
                self._of[name.entity] += [(name, noun) for noun in description_nouns(entities.parsed[index], name)]

    def __call__(self, sentence: Parsed) -> Iterator[Graft]:
        firsts = {name.entity: name for name in reversed(self.entities.mentions[sentence.index])}
        for name in firsts.values():
            described = self._of.get(name.entity, [])
            if name.text == name.entity and _has_room(sentence, name) and described and self._agree(described):
                grafts = (
                    graft
                    for other, noun in described
                    if is_one_person(self.survey.stories, name, other)
                    for graft in self._grafts(sentence, name, other, noun)
                )
                yield from sorted(grafts, key=lambda graft: len(graft.donor_words))[:1]

    def _agree(self, described: Sequence[tuple[Name, int]]) -> bool:
        nouns = [self.entities.parsed[name.sentence].texts[noun] for name, noun in described]
        vectors = word_vectors(sorted({noun.lower() for noun in nouns}))
        return all(one @ other >= _SAME_ROLE for one, other in combinations(vectors, 2))

    def _grafts(self, sentence: Parsed, name: Name, other: Name, noun: int) -> Iterator[Graft]:
        donor = self.entities.parsed[other.sentence]
        # What is said inside a report is the speaker's claim, and would lose its speaker.
        if any(donor.deps[word] in ("ccomp", "xcomp") for word in donor.ancestors(noun)):
            return
        if stem(donor.texts[noun]) in map(stem, sentence.texts):
            return
        if noun > other.start and sentence.texts[name.end] not in ("'s", "’s"):
            yield from _borrowing(donor, noun, name.end, name.end - 1, other.end - 1, (",",), (",",))
        elif (title := title_of(donor, other)) and can_lend(self.entities, donor, title, sentence):
            text = (Excerpt(donor.index, title.start, title.stop),)
            yield Graft(name.start, name.end - 1, text, donor.index, other.end - 1)


def description_nouns(sentence: Parsed, name: Name) -> list[int]:
    """The nouns of a name's title and appositions."""
    title = [word for word in title_of(sentence, name)[-1:] if sentence.texts[word] not in HONORIFICS]
    appositions = sentence.children(sentence.head_of(name.words), "appos")
    return title + [word for word in appositions if sentence.tags[word] == "NN"]


def _has(sentence: Parsed, words: Sequence[int], *kinds: str) -> bool:
    return any(sentence.ents[word][2:] in kinds for word in words)


def _has_a_time(sentence: Parsed) -> bool:
    """The day of a closing "police said" is not the event's."""
    end = sentence.root if is_report(sentence, sentence.root) else sentence.size
    return _has(sentence, range(end), "DATE", "TIME") or any(word < end for word, _ in day_words(sentence, None))


def _is_on(sentence: Parsed, day: int) -> bool:
    """Whether the event was on the day, and not since, by or before it."""
    return all(sentence.lowers[word] == "on" for word in sentence.ancestors(day)[:2] if sentence.tags[word] == "IN")


def _is_attributed(sentence: Parsed) -> bool:
    return "according" in sentence.lowers or any(dep in ("ccomp", "parataxis") for dep in sentence.deps)


def _after_clause(sentence: Parsed, claim: Claim) -> int | None:
    """Where a phrase can go and belong to the claim's verb alone."""
    at = next((word for word in range(claim.head, sentence.size) if sentence.texts[word] in (",", ".")), None)
    is_simple = at is not None and not any(tag.startswith("VB") for tag in sentence.tags[claim.head + 1 : at])
    return at if is_simple else None


def _has_room(sentence: Parsed, name: Name) -> bool:
    head = sentence.head_of(name.words)
    is_bare = all(word in name.words or not sentence.is_word(word) for word in sentence.below[head])
    is_argument = sentence.deps[head] in ("nsubj", "nsubjpass", "dobj", "pobj")
    return is_bare and is_argument and name.end < sentence.size and name.start not in sentence.quoted


def _can_move(donor: Parsed, words: range) -> bool:
    """Pronouns and days mean what they do only in their own sentence."""
    leans = any(donor.tags[word].startswith("PRP") or donor.ents[word].endswith("DATE") for word in words)
    return len(words) <= _LONGEST and not leans and donor.quoted.isdisjoint(words)


def _borrowing(
    donor: Parsed, head: int, at: int, anchor: int, donor_anchor: int, before: Text = (), after: Text = ()
) -> Iterator[Graft]:
    phrase = donor.phrase(head)
    if phrase and _can_move(donor, phrase) and grafted_nodes(donor, donor_anchor, phrase) is not None:
        text = (*before, Excerpt(donor.index, phrase.start, phrase.stop), *after)
        yield Graft(at, anchor, text, donor.index, donor_anchor)
