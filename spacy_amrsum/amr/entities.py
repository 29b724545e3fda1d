"""Which mentions are of one entity. A link is made only where there is no rival reading."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from spacy_amrsum.amr.parsed import Entity, Parsed
from spacy_amrsum.salience.embeddings import word_vectors
from spacy_amrsum.text.abbreviations import TITLES
from spacy_amrsum.text.hints import NO_HINTS, Hints
from spacy_amrsum.text.marks import is_balanced
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.text.words import join_words, places_of

NAMED_KINDS = frozenset(["PERSON", "ORG", "GPE", "LOC", "FAC", "EVENT", "PRODUCT"])
_MOSTLY_MENS, _MOSTLY_WOMENS = -0.05, 0.25
"""Names that either may have, such as Jean, Andrea and Kim, lie between these."""
MALE, FEMALE = frozenset(["he", "him", "his", "himself"]), frozenset(["she", "her", "hers", "herself"])
HONORIFICS = frozenset("Mr. Mrs. Ms. Mr Mrs Ms Miss Dr. Dr".split())
_PARTICLES = frozenset("abu al bin da de del della der di du el la le mac st. van von".split())
_SUFFIXES = frozenset(["Jr.", "Sr.", "II", "III", "Inc.", "Corp.", "Co.", "Ltd."])
_SURNAME = "_surname_"
"""Is put in the place of a surname, since compiling a pattern for each one takes longer than searching."""
_FAMILY = re.compile(rf"\b(?:Mrs\.? {_SURNAME}\b|{_SURNAME}(?:e?s\b| family| brothers))")
PERSON_NOUNS = frozenset(
    """man woman boy girl child baby son daughter father mother brother sister husband wife friend
    suspect victim gunman driver pilot judge lawyer attorney doctor patient student teacher soldier
    officer official spokesman spokeswoman president minister leader chief director governor mayor
    senator king queen prince pope owner worker witness teenager teen defendant prosecutor person
    candidate chairman coach player actor actress singer author boyfriend girlfriend""".split()
)


_NO_GIVEN_NAMES = PERSON_NOUNS | frozenset(
    """miss sir lord lady sheriff deputy detective sergeant captain general colonel professor secretary commissioner
    justice chancellor bishop congressman congresswoman monday tuesday wednesday thursday friday saturday sunday
    yesterday today meanwhile""".split()
)


class Mention(NamedTuple):
    sentence: int
    start: int
    end: int
    kind: str
    text: str
    entity: str
    """The entity's fullest name, which is the same for all its mentions."""

    @property
    def words(self) -> range:
        return range(self.start, self.end)


def _name_words(parsed: Parsed, start: int, end: int) -> tuple[int, int]:
    """Without an article, and with all of a hyphenated name, whatever part of it the parser marked."""
    texts, spaces = parsed.texts, parsed.spaces
    while start > 1 and texts[start - 1] == "-" and not any(spaces[start - 2 : start]) and texts[start - 2].istitle():
        start -= 2
    while (
        end < parsed.size - 1 and texts[end] == "-" and not any(spaces[end - 1 : end + 1]) and texts[end + 1].istitle()
    ):
        end += 2
    return start + (parsed.lowers[start] == "the" and end - start > 1), end


def is_surname(name: str) -> bool:
    """One word, or one after particles, as in "Van der Berg"."""
    return all(part.lower() in _PARTICLES for part in name.split()[:-1])


def _given_name(texts: list[str], surname: int) -> str:
    return next((text for text in reversed(texts[:surname]) if text.lower() not in _PARTICLES), "")


def _surname(name: str) -> str:
    return next((part for part in reversed(name.split()) if part not in _SUFFIXES), name)


def _initials(name: str) -> str:
    return "".join(part[0] for part in name.split() if part[0].isupper())


def bearers(topic: Topic, source: int, surname: str) -> list[tuple[int, int]]:
    """The sentence and word of each place where a source has a capitalized word before a surname."""
    return [
        (index, word)
        for index in topic.sentences_of[source]
        if surname in (texts := topic.sentences[index].words.texts)
        for word in places_of({surname}, texts)
        if word
        and (given := _given_name(texts, word))[:1].isupper()
        and given.rstrip(".") not in TITLES
        and given.lower() not in topic.stop_words
        and given.lower() not in _NO_GIVEN_NAMES
    ]


def subject_pronoun(parsed: Parsed) -> int | None:
    """The sentence's first "he" or "she" outside quotes, if it is a main subject with nobody before it."""
    if "he" not in parsed.lowers and "she" not in parsed.lowers:
        return None
    for word, lower in enumerate(parsed.lowers):
        if word in parsed.quoted:
            continue
        if parsed.ents[word].endswith("PERSON") or lower in PERSON_NOUNS or lower in MALE | FEMALE:
            is_subject = lower in ("he", "she") and word == parsed.subject(parsed.root) and parsed.spaces[word]
            return word if is_subject else None
    return None


def context_needed(topic: Topic, parsed: Mapping[int, Parsed], hints: Hints = NO_HINTS) -> set[int]:
    """Other sentences that say who the people in these are."""
    needed = set()
    for index, sentence in parsed.items():
        if sentence.sentence.position and (pronoun := subject_pronoun(sentence)) is not None:
            needed.add(index - 1)
            needed.update(_chained(topic, sentence, pronoun, hints)[:1])
        for kind, start, end in sentence.entities:
            if kind in ("PERSON", "ORG") and end - start == 1 and sentence.texts[start].istitle():
                needed.update(place for place, _ in bearers(topic, sentence.sentence.source, sentence.texts[start])[:1])
    return needed - set(parsed)


def _chained(topic: Topic, sentence: Parsed, pronoun: int, hints: Hints) -> list[int]:
    """The earlier sentences of its source in which a coreference component found the same person."""
    chain = hints.chains.get(sentence.sentence.words.starts[pronoun], ())
    return [
        index
        for index in (range(sentence.index - sentence.sentence.position, sentence.index) if chain else ())
        if any(
            topic.sentences[index].words.starts[0] <= start < topic.sentences[index].words.ends[-1]
            for start, _ in chain
        )
    ]


def _named(sentence: Parsed, hints: Hints) -> Iterator[tuple[Entity, str]]:
    """The parser's entities, and other components' that have an id or that the parser missed. Each with its id."""
    words, given = sentence.sentence.words, []
    for start, offset in enumerate(words.starts if hints.entities else ()):
        if offset in hints.entities:
            stop, label, identity = hints.entities[offset]
            entity = Entity(label if label in NAMED_KINDS else "ORG", start, bisect_left(words.starts, stop))
            is_missed = all(sentence.ents[w] == "O" and sentence.tags[w] == "NNP" for w in range(start, entity.end))
            if identity or (is_missed and label in NAMED_KINDS):
                given.append((entity, identity))
    own = [(e, "") for e in sentence.entities if all(e.end <= g.start or g.end <= e.start for g, _ in given)]
    return iter(sorted(own + given, key=lambda pair: pair[0].start))


class Entities:
    def __init__(self, topic: Topic, parsed: Mapping[int, Parsed], hints: Hints = NO_HINTS) -> None:
        self.topic, self.parsed, self.hints = topic, parsed, hints
        self._goes_by: dict[tuple[str, str], bool] = {}
        found: list[Mention] = []
        aliases: dict[str, list[int]] = defaultdict(list)
        for index, sentence in parsed.items():
            for (kind, *span), identity in _named(sentence, hints):
                start, end = _name_words(sentence, *span)
                is_new = not found or found[-1].sentence != index or found[-1].end <= start
                if kind in NAMED_KINDS and is_new and not sentence.texts[start].islower():
                    text = join_words(sentence.texts[start:end], sentence.spaces[start:end])
                    aliases[identity].append(len(found))
                    found.append(Mention(index, start, end, kind, text, text))
        for places in (places for identity, places in aliases.items() if identity):
            fullest = max(sorted(found[place].text for place in places), key=len)
            for place in places:
                found[place] = found[place]._replace(entity=fullest)
        self._longer: dict[str, list[Mention]] = defaultdict(list)
        for mention in sorted(found):
            if " " in mention.text and mention.kind in ("PERSON", "ORG"):
                self._longer[(_surname if mention.kind == "PERSON" else _initials)(mention.text)].append(mention)
        self.full_forms: dict[Mention, Mention] = {}
        """For a surname or an acronym, the mention in its source that spells it out."""
        self.mentions: dict[int, list[Mention]] = {index: [] for index in parsed}
        for mention in map(self._as_person, found):
            if mention.entity == mention.text and (full := self._full_form(mention)):
                mention = mention._replace(entity=full.text)
                self.full_forms[mention] = full
            self.mentions[mention.sentence].append(mention)
        self.pronouns: dict[int, tuple[int, Mention]] = {}
        """For a sentence, its subject pronoun and the mention that it stands for."""
        for index, sentence in parsed.items():
            word = subject_pronoun(sentence)
            if word is not None and (antecedent := self._antecedent(sentence, word)):
                self.pronouns[index] = (word, antecedent)

    def _as_person(self, mention: Mention) -> Mention:
        """A lone surname is easily taken for a firm's name, but not where its source has only a person by that name."""
        source = self.topic.sentences[mention.sentence].source
        people = [m for m in self._longer.get(mention.text, ()) if self.topic.sentences[m.sentence].source == source]
        is_person = mention.kind == "ORG" and people and all(m.kind == "PERSON" for m in people)
        sentence = self.parsed[mention.sentence]
        is_firm = not {"its", "it", "company", "inc.", "corp."}.isdisjoint(sentence.lowers)
        return mention._replace(kind="PERSON") if is_person and not is_firm else mention

    def at(self, sentence: int, word: int) -> Mention | None:
        return next((mention for mention in self.mentions[sentence] if mention.start <= word < mention.end), None)

    def is_ambiguous(self, mention: Mention) -> bool:
        """Whether a one-word name may be of someone whom the topic names in full, but we cannot say whom."""
        return is_surname(mention.entity) and mention.kind == "PERSON" and bool(self._first_names(mention))

    def is_shared_surname(self, mention: Mention) -> bool:
        """Whether a bare surname has several bearers in its source, as a father and his son may."""
        return self.is_ambiguous(mention) and len(self._first_names(mention)) > 1

    def goes_by(self, name: str, surname: str) -> bool:
        """Whether the sources call this person by the last word of their name alone."""
        before = name.split()[-2]
        # Every arrangement of a summary asks again, and the answer takes a pass over all the sources.
        if (before, surname) not in self._goes_by:
            self._goes_by[before, surname] = before.lower() not in _PARTICLES and self._prefers_last(before, surname)
        return self._goes_by[before, surname]

    def _prefers_last(self, before: str, surname: str) -> bool:
        as_last = as_first = 0
        for texts in (
            s.words.texts for s in self.topic.sentences if surname in s.words.texts or before in s.words.texts
        ):
            for left, text, right in zip([".", *texts], texts, [*texts[1:], "."], strict=False):
                as_last += text == surname and left != before and (left in HONORIFICS or not left[0].isupper())
                as_first += text == before and not right[0].isupper()
        # A firm such as Kell Pratt is "Kell" for short.
        return as_last > as_first

    def _first_names(self, mention: Mention) -> set[str]:
        source = self.topic.sentences[mention.sentence].source
        places = bearers(self.topic, source, mention.text.split()[-1])
        return {_given_name(self.topic.sentences[index].words.texts, word) for index, word in places}

    def _full_form(self, mention: Mention) -> Mention | None:
        if mention.kind not in (("PERSON",) if " " in mention.text else ("PERSON", "ORG")):
            return None
        sentence = self.parsed[mention.sentence]
        source = sentence.sentence.source
        longer = [m for m in self._longer.get(_surname(mention.text), ()) if m.kind == mention.kind]
        if " " in mention.text:  # a surname of two words, unless a third is a title that was taken for a name
            longer = [
                m
                for m in longer
                if m.text.endswith(f" {mention.text}") and m.text.split()[0].lower() not in _NO_GIVEN_NAMES
            ]
        nearby = [m for m in longer if self.topic.sentences[m.sentence].source == source]
        nearby.sort(key=lambda m: -len(m.text))
        if not nearby or not is_balanced(nearby[0].text) or not all(nearby[0].text.endswith(m.text) for m in nearby):
            return None
        if mention.kind == "PERSON":
            # "Mrs. Kell" is as likely to be his wife, and "the Kell family" or "Kell Street" is nobody.
            before = sentence.texts[mention.start - 1] if mention.start else ""
            is_modifier = sentence.deps[mention.start] in ("compound", "nmod")
            known = self.parsed[nearby[0].sentence].texts[max(nearby[0].start - 3, 0) : nearby[0].end]
            if before in ("Mrs.", "Mrs") or before.lower() == "the" or is_modifier:
                return None
            # "President Kell" is not the Neil Kell of the same article, unless he has that title there.
            has_title = before.istitle() and before not in HONORIFICS and sentence.tags[mention.start - 1] == "NNP"
            if has_title and before not in known:
                return None
            if not self._first_names(mention) <= set(known) or self._has_namesake(source, mention.text):
                return None
        return nearby[0]

    def _has_namesake(self, source: int, surname: str) -> bool:
        """Whether the source speaks of a family, whose members a surname does not tell apart."""
        sentences = (self.topic.sentences[index].words for index in self.topic.sentences_of[source])
        texts = (words.text for words in sentences if surname in " ".join(words.texts))
        return any(_FAMILY.search(text.replace(surname, _SURNAME)) for text in texts)

    def _antecedent(self, sentence: Parsed, pronoun: int) -> Mention | None:
        """Whom a coreference component names, if one has run. Else the only person in the sentence before."""
        if chain := self.hints.chains.get(sentence.sentence.words.starts[pronoun]):
            ends = {end for _, end in chain}
            named = [
                mention
                for index in _chained(self.topic, sentence, pronoun, self.hints)
                for mention in self.mentions.get(index, ())
                if mention.kind == "PERSON" and self.parsed[index].sentence.words.ends[mention.end - 1] in ends
            ]
            return named[0] if len({mention.entity for mention in named}) == 1 else None
        return self._only_person_before(sentence, pronoun)

    def _only_person_before(self, sentence: Parsed, pronoun: int) -> Mention | None:
        """That person must also be the subject."""
        before = self.parsed.get(sentence.index - 1)
        if before is None or not sentence.sentence.position or before.sentence.quoted:
            return None
        people = [mention for mention in self.mentions[before.index] if mention.kind == "PERSON"]
        subject = before.subject(before.root)
        if len({person.entity for person in people}) != 1 or subject is None:
            return None
        person = people[0]
        head = before.head_of(person.words)
        if subject not in person.words and not (before.deps[head] == "appos" and before.heads[head] == subject):
            return None
        described = before.phrase(subject) or range(0)
        others = (w for w, lower in enumerate(before.lowers) if lower in PERSON_NOUNS and w not in described)
        opposite = (
            FEMALE | {"mrs.", "ms.", "spokeswoman"} if sentence.lowers[pronoun] == "he" else MALE | {"mr.", "spokesman"}
        )
        if any(True for _ in others) or before.children(subject, "conj") or not opposite.isdisjoint(before.lowers):
            return None
        # "Kell said he was dead. He ..." may be about someone named earlier still.
        if any(lower in MALE | FEMALE for word, lower in enumerate(before.lowers) if word in before.quoted):
            return None
        if any(m.entity == person.entity for m in self.mentions[sentence.index]):
            return None
        return None if _seldom_goes_with(person.entity, sentence.lowers[pronoun]) else person


def _seldom_goes_with(name: str, pronoun: str) -> bool:
    """A given name's vector only ever rules a link out, which leaves the pronoun as its source wrote it."""
    direction = word_vectors(["she", "woman", "mrs"]).mean(0) - word_vectors(["he", "man", "mr"]).mean(0)
    leaning = float(word_vectors(name.split()[:1])[0] @ direction)
    return not is_surname(name) and (leaning > _MOSTLY_WOMENS if pronoun == "he" else leaning < _MOSTLY_MENS)
