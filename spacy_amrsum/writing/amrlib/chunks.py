"""A wording in the pieces that a paraphrase may move, with the spare words that those moves need."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.text.dates import WEEKDAYS
from spacy_amrsum.text.words import join_words
from spacy_amrsum.writing.amrlib.paraphrase import describes_a_person, is_movable, is_someones

MARKS = (",", "'s", "'")
_JOINERS = frozenset([*MARKS, *"the a an that of by on was were".split()])


class Chunk(NamedTuple):
    text: str
    is_needed: bool


class _Move(NamedTuple):
    phrases: list[range | None]
    """What comes apart from its neighbours."""
    spare: tuple[str, ...] = ()


def chunks_of(wording: Parsed, is_split: bool = False) -> list[Chunk]:
    """If the wording's graph is split into claims, each claim's sentence takes the chunks that it needs."""
    size = wording.size - (wording.texts[-1] == ".")
    moves = [*_of_clauses(wording, is_split), *_of_nouns(wording)]
    edges = {edge for move in moves for phrase in move.phrases if phrase for edge in (phrase.start, phrase.stop)}
    commas = {word for word in range(size) if wording.texts[word] == "," and edges & {word, word + 1}}
    edges |= commas | {word + 1 for word in commas}
    breaks = sorted({0, size, *(edge for edge in edges if 0 < edge < size and _can_break(wording, edge))})
    texts = [*wording.texts]
    is_name = wording.tags[0].startswith("NNP") or wording.ents[0][2:] in ("NORP", "ORG", "GPE", "PERSON")
    if (texts[0] == "The" or not is_name) and texts[0] != "I" and texts[0] == texts[0].capitalize():
        texts[0] = texts[0].lower()
    runs = [join_words(texts[start:end], wording.spaces[start:end]) for start, end in pairwise(breaks)]
    own = [
        Chunk(plain, False) if (plain := run.replace("’", "'")) in _JOINERS else Chunk(run, not is_split)
        for run in runs
    ]
    return own + [Chunk(text, False) for move in moves for text in move.spare]


def _can_break(wording: Parsed, edge: int) -> bool:
    before = wording.texts[:edge]
    is_parted = wording.spaces[edge - 1] or wording.texts[edge] == "," or wording.tags[edge] == "POS"
    return is_parted and before.count("(") == before.count(")") and wording.texts[edge] != "("


def _alone(*words: int) -> list[range | None]:
    return [range(word, word + 1) for word in words]


def _of_clauses(wording: Parsed, is_split: bool) -> Iterator[_Move]:
    """The moves in the main clause, and in the clauses that it reports."""
    verbs = [wording.root]
    if is_split:
        verbs += wording.children(wording.root, "conj")
        yield _Move([*map(wording.phrase, wording.children(wording.root, "cc", "conj"))])
    for verb in verbs:
        yield _Move([*map(wording.phrase, wording.children(verb, "nsubj", "nsubjpass"))])
        for clause in wording.children(verb, "ccomp"):
            verbs.append(clause)
            that = [word for word in wording.children(clause, "mark") if wording.lowers[word] == "that"]
            yield _Move([wording.phrase(clause), *_alone(*that)], ("that", ","))
        for word in wording.below[verb]:
            if is_movable(wording, word):
                yield _Move([wording.phrase(word)], (",",))
                if wording.lowers[word] in WEEKDAYS:
                    yield _Move([], ("on",))
                elif wording.lowers[word] == "on" and any(lower in WEEKDAYS for lower in wording.lowers[word:][:2]):
                    yield _Move(_alone(word))
        for agent in wording.children(verb, "agent"):
            yield _Move([wording.phrase(agent), *_alone(agent, *wording.children(verb, "auxpass"))])
        if wording.tags[verb] == "VBD":
            yield from (_Move([wording.phrase(w)], ("was", "were", "by")) for w in wording.children(verb, "dobj"))


def _article(word: str) -> tuple[str, ...]:
    """The indefinite article, where the spelling tells which."""
    if word.isupper() or re.match(r"[hu\d]|eu|one", word, re.IGNORECASE):
        return ()
    return ("an",) if word[0].lower() in "aeio" else ("a",)


def _of_nouns(wording: Parsed) -> Iterator[_Move]:
    for word, (head, dep) in enumerate(zip(wording.heads, wording.deps, strict=True)):
        if describes_a_person(wording, word) and (name := wording.entity_at(head)):
            phrases = [wording.phrase(head), range(name.start, name.end), *_alone(*wording.children(word, "det"))]
            opening = wording.texts[(wording.phrase(word) or [word])[0]]
            yield _Move(phrases, () if dep == "appos" else (*_article(opening), ",", ","))
        elif dep == "poss" and is_someones(wording, head, word):
            yield _Move([wording.phrase(word), *_alone(word + 1), range(word + 2, head + 1)], ("the", "of"))
        elif dep == "pobj" and wording.lowers[head] == "of" and is_someones(wording, wording.heads[head], word):
            articles = wording.children(wording.heads[head], "det")
            yield _Move([wording.phrase(word), *_alone(head, *articles)], ("'s",))
