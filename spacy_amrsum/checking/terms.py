"""A sentence as the check sees it: its terms, how close they stand, and the roles that link them.

A *term* is a content word, a word of a name, a date or a figure. It has the keys that it `states`, and those that it
`bears_out`. One term says the same as another if the second bears out a key that the first states.
"""

from collections.abc import Iterator
from datetime import date
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.amr.parser.morphology import IRREGULAR, NEGATIONS
from spacy_amrsum.amr.places import LOOKED_UP
from spacy_amrsum.checking.stance import STANCES, affirmed, clause_of, opens_a_clause, stance_of
from spacy_amrsum.checking.values import values_in
from spacy_amrsum.facts.quantities import Quantity
from spacy_amrsum.facts.time import day_words
from spacy_amrsum.salience.embeddings import word_vectors
from spacy_amrsum.salience.phrases import Floats, Ints
from spacy_amrsum.text.stems import stem

NAMES, VALUES, WORDS = ("person", "body", "place"), ("day", "year", "figure"), ("verb", "noun", "quality")
KINDS = (*NAMES, *VALUES, *WORDS)
_NAME_KINDS = {"PERSON": "person", **dict.fromkeys(["GPE", "LOC", "NORP", "FAC"], "place")}
_WORD_KINDS = {"V": "verb", "N": "noun", "J": "quality", "R": "quality", "C": "quality", "F": "noun"}
"""By the first letter of the tag."""
_EMPTY_WORDS = NEGATIONS | frozenset(
    "be is are was were been being 's 're have has had having do does did one also mr. mrs. ms. mr mrs ms".split()
)
_SHORT_NAMES = {"america": "US", "britain": "UK"}
"""Countries whose initials are those of another of their names."""
_SYNTAX_ROLES = {"nsubj": "agent", "dobj": "patient", "nsubjpass": "patient", "poss": "owner", "nummod": "count"}
ROLES = ("agent", "patient", "owner", "count", "ARG0", "ARG1", "ARG2", "other")

# Steps in the syntax tree. By judgment: the network learns what each closeness is worth.
_SHORT_STEP = 0.3
"""To a function word, or between two nouns that stand for one thing or share one role."""
_LONG_STEP = 3.0
"""Into another clause, which a writer may have taken from another source."""
_STEP_IN_LINE = 1.6
"""From one term to the next in the text, which mends some of the parser's mistakes."""
_DECAY = 0.6
_NEIGHBOURS = 10


class Term(NamedTuple):
    start: int
    end: int
    kind: str
    states: frozenset[str]
    bears_out: frozenset[str]
    unit: int
    """The first word of the name that it is part of, or else its own."""
    quantity: Quantity | None = None


@lru_cache(maxsize=50_000)
def keys_of_word(text: str) -> frozenset[str]:
    """Its stem, and those of its other forms: "fled" is "flee", and "Finns" is "Finland"."""
    lower = text.lower().replace("’", "'")
    forms = [lower.replace(".", "") or lower, *IRREGULAR.get(lower, ()), *LOOKED_UP.get(lower, "").split()[-1:]]
    return frozenset(map(stem, forms))


def acronym(text: str) -> str | None:
    letters = text.replace(".", "")
    if letters.isupper() and letters.isalpha() and len(letters) > 1:
        return letters
    return _SHORT_NAMES.get(LOOKED_UP.get(text.lower(), text).lower())


class Terms:
    def __init__(self, sentence: Parsed, today: date | None = None) -> None:
        """`today` is the day on which the sentence was written."""
        self.sentence = sentence
        self.all = sorted(_terms(sentence, today), key=lambda term: term.start)
        self.heads = [sentence.head_of(range(term.start, term.end)) for term in self.all]
        self.heads = [own if t.start <= own < t.end else t.start for own, t in zip(self.heads, self.all, strict=True)]
        self.kinds = np.array([KINDS.index(term.kind) for term in self.all], dtype=np.int64)
        self.units = np.array([term.unit for term in self.all], dtype=np.int64)
        self.vectors = word_vectors(sentence.texts[term.start] for term in self.all)
        self.is_word = self.kinds >= KINDS.index(WORDS[0])
        self.are_one_name = self.units[:, None] == self.units
        self.stances = {
            kind: np.array([[head in words for head in self.heads] for words in stance_of(sentence, kind)], dtype=bool)
            for kind in STANCES
        }
        """A row for each field of `Stance`."""

    def __len__(self) -> int:
        return len(self.all)

    @cached_property
    def closeness(self) -> Floats:
        """For each two terms, 1 if one hangs on the other, and less with each step. It is 0 within one name."""
        places = np.unique(self.units, return_inverse=True)[1]
        pauses = np.cumsum([tag in (",", ":", "CC") for tag in self.sentence.tags])[self.heads]
        along = _STEP_IN_LINE * places + _LONG_STEP * pauses
        distances = np.minimum(self._in_tree(), np.abs(along[:, None] - along))
        closeness: Floats = (_DECAY ** (distances - 1).clip(min=0) * (places[:, None] != places)).astype(np.float32)
        return closeness

    def _in_tree(self) -> Floats:
        sentence, size = self.sentence, self.sentence.size
        unit_of = {word: term.unit for term in self.all for word in range(term.start, term.end)}
        steps, paths = np.ones(size, dtype=np.float32), np.eye(size, dtype=np.float32)
        clauses = [word for word in range(size) if opens_a_clause(sentence, word)]
        for word, (head, dep) in enumerate(zip(sentence.heads, sentence.deps, strict=True)):
            paths[word, sentence.ancestors(word)] = 1
            if word not in unit_of or dep == "appos" or (dep == "conj" and sentence.tags[word][0] == "N"):
                steps[word] = _SHORT_STEP
            elif unit_of[word] == unit_of.get(head):
                steps[word] = 0
        steps[clauses] = _LONG_STEP
        depths = paths @ steps
        distances = depths[:, None] + depths - 2 * (paths * steps) @ paths.T
        direct: Floats = distances[np.ix_(self.heads, self.heads)]
        # A subject is close to each of its verbs, though those are far from each other.
        for verb in clauses:
            if (subject := _borrowed_subject(sentence, verb)) is not None:
                through = (distances[self.heads, subject] + _LONG_STEP * (1 - paths[self.heads, subject]))[:, None]
                through = through + 1 + distances[self.heads, verb]
                direct = np.minimum(direct, np.minimum(through, through.T))
        return direct

    @cached_property
    def clauses(self) -> list[str]:
        """The text of each term's clause, with the subject that it borrows."""
        sentence, texts = self.sentence, {}
        owners = [clause_of(sentence, word) for word in range(sentence.size)]
        for verb in {owners[head] for head in self.heads}:
            subject = None if verb == sentence.root else _borrowed_subject(sentence, verb)
            borrowed = () if subject is None else [w for w in sentence.phrase(subject) or () if w <= subject]
            words = sorted({*borrowed, *(word for word, owner in enumerate(owners) if owner == verb)})
            texts[verb] = " ".join(sentence.texts[word] for word in words)
        return [texts[owners[head]] for head in self.heads]

    @cached_property
    def neighbours(self) -> tuple[Ints, Floats]:
        """For each term, the same number of its closest others, and how close they are."""
        order = np.argsort(-self.closeness, axis=1, kind="stable")[:, :_NEIGHBOURS]
        padding = ((0, 0), (0, _NEIGHBOURS - order.shape[1]))
        return np.pad(order, padding), np.pad(np.take_along_axis(self.closeness, order, 1), padding)

    @cached_property
    def links(self) -> Ints:
        """Rows of a term, the term that it has a role under, and that role's place in `ROLES`."""
        members: dict[int, list[int]] = {}
        for number, term in enumerate(self.all):
            members.setdefault(term.unit, []).append(number)
        at = {word: members[term.unit] for term in self.all for word in range(term.start, term.end)}
        found = {
            (filler, head, ROLES.index(role))
            for below, above, role in (*_syntax_links(self.sentence), *_graph_links(self.sentence, self.heads))
            for filler in at.get(below, ())
            for head in at.get(above, ())
            if self.units[filler] != self.units[head]
        }
        return np.array(sorted(found), dtype=np.int64).reshape(-1, 3)


def _borrowed_subject(sentence: Parsed, verb: int) -> int | None:
    if sentence.deps[verb] == "relcl":
        return sentence.heads[verb]
    subjects = (own for above in (verb, *sentence.ancestors(verb)) if (own := sentence.subject(above)) is not None)
    return next(subjects, None) if sentence.subject(verb) is None else None


def _terms(sentence: Parsed, today: date | None) -> Iterator[Term]:
    days = {word: day for word, day in day_words(sentence, today) if day}
    taken = set[int]()
    for start, end, kind, key, bears_out, quantity in values_in(sentence.texts, today, days):
        if not sentence.ents[start].endswith("PERSON"):
            taken.update(range(start, end))
            yield Term(start, end, kind, frozenset([key]), bears_out, start, quantity)
    for word, (text, tag) in enumerate(zip(sentence.texts, sentence.tags, strict=True)):
        if word in taken or sentence.lowers[word] in _EMPTY_WORDS or not (text[0].isalnum() or text in "%$£€"):
            continue
        entity, keys = sentence.entity_at(word), keys_of_word(text)
        if text[0].isupper() and tag[0] in "NJ" and (entity or (word and tag.startswith("NNP"))):
            yield _name(sentence, word, keys)
        elif (tag[0] in _WORD_KINDS and tag not in ("CC", "RP")) or not text[0].isalnum():
            keys |= keys_of_word(affirmed(sentence, word) or text)
            yield Term(word, word + 1, _WORD_KINDS.get(tag[0], "noun"), keys, keys, word)


def _name(sentence: Parsed, word: int, keys: frozenset[str]) -> Term:
    """An acronym and its full name bear each other out. Two full names with the same initials do not."""
    kind, start, end = sentence.entity_at(word) or ("", word, word + 1)
    states, bears_out = set(keys), set(keys)
    if short := acronym(sentence.texts[word]):
        states |= {f"short {short}", f"full {short}"}
        bears_out.add(f"short {short}")
    initials = "".join(text[0] for text in sentence.texts[start:end] if text.istitle() and text != "The")
    if len(initials) > 1 and kind != "PERSON":
        states.add(f"short {initials}")
        bears_out.add(f"full {initials}")
    return Term(word, word + 1, _NAME_KINDS.get(kind, "body"), frozenset(states), frozenset(bears_out), start)


def _syntax_links(sentence: Parsed) -> Iterator[tuple[int, int, str]]:
    for word in range(sentence.size):
        first = word
        # "Kell and Voss" share a role, and so do "the mayor, Kell".
        while sentence.deps[first] in ("conj", "appos") and sentence.tags[first][0] == "N":
            first = sentence.heads[first]
        head, dep = sentence.heads[first], sentence.deps[first]
        if dep == "pobj":
            yield word, sentence.heads[head], "agent" if sentence.deps[head] == "agent" else "other"
        else:
            yield word, head, _SYNTAX_ROLES.get(dep, "other")
        is_joined_verb = sentence.deps[word] == "conj" and sentence.tags[word][0] == "V"
        if is_joined_verb and (subject := _borrowed_subject(sentence, word)) is not None:
            yield subject, word, _SYNTAX_ROLES.get(sentence.deps[subject], "other")


def _graph_links(sentence: Parsed, words: list[int]) -> Iterator[tuple[int, int, str]]:
    """The graph knows who does what where the syntax does not: in "Kell's attack", or "she agreed to leave"."""
    words_of: dict[int | None, list[int]] = {}
    for word in words:
        words_of.setdefault(sentence.node_at(word), []).append(word)
    edges = sentence.graph.edges
    for source, role, target in edges:
        if role in ROLES:
            joined = [part for whole, own, part in edges if whole == target and own.startswith("op")]
            fillers = (word for node in (target, *joined) for word in words_of.get(node, ()))
            yield from ((filler, head, role) for filler in fillers for head in words_of.get(source, ()))
