"""The parts of a clause, by its syntax: what is done, by whom and to whom."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.text.words import join_words

_OTHER_CLAUSES = frozenset(["advcl", "relcl", "acl", "ccomp", "parataxis", "appos"])
_COMPLEMENTS = ("prt", "acomp", "oprd", "attr")


class Clause(NamedTuple):
    verb: int
    predicate: list[int]
    """The verb, and the words that complete it: "left ... dead", "is unsafe"."""
    agent: int | None
    patient: int | None
    words: list[int]
    """Its own words, without those of the clauses under it."""


def is_verb(sentence: Parsed, word: int) -> bool:
    return word == sentence.root or (
        sentence.tags[word].startswith("VB") and sentence.deps[word] not in ("aux", "auxpass", "amod", "compound")
    )


def own_words(sentence: Parsed, head: int | None) -> list[int]:
    """The words under a head, as far as the next clause or apposition."""
    found = [] if head is None else [head]
    for word in found:
        found += (child for child in sentence.below[word] if not _opens_another(sentence, child))
    return sorted(found)


def _opens_another(sentence: Parsed, word: int) -> bool:
    dep = sentence.deps[word]
    return dep in _OTHER_CLAUSES or (dep == "conj" and is_verb(sentence, word))


def clause_of(sentence: Parsed, verb: int) -> Clause:
    def first(*deps: str) -> int | None:
        return next(iter(sentence.children(verb, *deps)), None)

    subject = next(_subjects(sentence, verb), None)
    by = next((noun for word in sentence.children(verb, "agent") for noun in sentence.children(word, "pobj")), None)
    is_passive = first("auxpass", "nsubjpass", "agent") is not None or (
        sentence.tags[verb] == "VBN" and first("aux", "dobj") is None
    )
    agent, patient = (by, subject) if is_passive else (subject, first("dobj", "attr"))
    return Clause(verb, [verb, *sentence.children(verb, *_COMPLEMENTS)], agent, patient, own_words(sentence, verb))


def _subjects(sentence: Parsed, verb: int) -> Iterator[int]:
    """A clause without a subject of its own has the noun that it describes, or the subject of a verb above it."""
    own = sentence.subject(verb)
    if own is not None and sentence.tags[own] not in ("WDT", "WP"):
        yield own
    if sentence.deps[verb] in ("relcl", "acl"):
        yield sentence.heads[verb]
    yield from (word for above in sentence.ancestors(verb) if (word := sentence.subject(above)) is not None)


def clause_at(sentence: Parsed, word: int) -> Clause:
    return clause_of(sentence, next(own for own in (word, *sentence.ancestors(word)) if is_verb(sentence, own)))


def noun_phrase(sentence: Parsed, noun: int | None) -> list[int]:
    """A noun with the words before it that say which: "top sustained winds"."""
    found = [] if noun is None else [noun]
    for word in found:
        found += sentence.children(word, "compound", "amod", "nmod")
    return sorted(found)


def words_text(sentence: Parsed, words: Iterable[int]) -> str:
    kept = [word for word in words if sentence.is_word(word) or sentence.texts[word] == "-"]
    texts = [
        sentence.lowers[w] if w == 0 and not sentence.tags[w].startswith("NNP") else sentence.texts[w] for w in kept
    ]
    return join_words(texts, [sentence.spaces[word] or word + 1 not in kept for word in kept]).strip("- ")
