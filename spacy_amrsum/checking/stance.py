"""Which words of a sentence are denied, and which are only said to be possible, planned or alleged.

English marks both with a small set of words. A mark's *scope* is the word that it hangs on, and what completes that
word: in "Kell refused to close the school, and left", closing and the school are denied, and leaving is not. A parser
often gets a scope wrong, so the check also asks whether there is any such mark in the clause.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.amr.parser.morphology import NEGATIONS, without_negation
from spacy_amrsum.text.stems import stem


def form_of(lower: str) -> str:
    """A word's stem. An adverb keeps its ending, since "likely" hedges, and "like" does not."""
    return lower if lower.endswith("ly") else stem(lower)


def _forms(words: str) -> frozenset[str]:
    return frozenset(map(form_of, words.split()))


DENYING = _forms("deny denial refuse refusal reject fail failure doubt lack unable oppose")
"""Words that say no to their complement."""
HEDGING = _forms(
    """may might could if whether possible possibly probably perhaps likely potential potentially apparently reportedly
    allegedly allege allegation accuse suspect believe think thought speculate suggest seem appear claim fear hope
    expect predict plan propose promise consider intend aim want seek sought attempt urge threaten"""
)
"""Words after which their complement need not have happened."""
_WEAK_MARKS = {
    "negation": _forms("nor unless little few hardly decline dismiss against stop prevent ban"),
    "hedge": _forms("would should can try charge sue argue warn risk estimate demand ask face"),
}
"""These often do a mark's work, and often do not. They have no scope, but a clause with one is not taken for plain."""
_COMPLETING = frozenset("dobj xcomp ccomp acomp attr oprd pcomp pobj".split())
_MODIFYING = frozenset("neg aux det advmod amod mark preconj".split())
_ARGUMENTS = frozenset("nsubj nsubjpass dobj attr".split())


class Stance(NamedTuple):
    in_scope: set[int]
    in_clause: set[int]
    """The words of each clause that has a mark, or a weak one."""
    in_odd_clause: set[int]
    """Those of each clause with an odd number of marks."""


def opens_a_clause(sentence: Parsed, word: int) -> bool:
    dep, is_verb = sentence.deps[word], sentence.tags[word][0] == "V"
    # The parser takes the clause before a semicolon for a reported one.
    is_run_on = dep == "ccomp" and ";" in sentence.texts[word : sentence.heads[word]]
    return is_run_on or (is_verb and dep in ("conj", "advcl", "parataxis", "relcl"))


def is_negation(sentence: Parsed, word: int) -> bool:
    """The "nor" after a "neither" adds no second negation, and "not only" is none."""
    lower, following = sentence.lowers[word], sentence.lowers[word + 1 : word + 2]
    return lower in NEGATIONS and lower not in ("nor", "unless") and following not in (["only"], ["just"])


def affirmed(sentence: Parsed, word: int) -> str | None:
    """ "Safe", for an "unsafe" that the graph negates. "Inform" only looks like such a word."""
    base = without_negation(sentence.lowers[word]) if sentence.tags[word][0] in "JR" else None
    node = sentence.node_at(word) if base else None
    return base if any(own == node and role == "polarity" for own, role, _ in sentence.graph.edges) else None


def is_denial(sentence: Parsed, word: int) -> bool:
    return is_negation(sentence, word) or form_of(sentence.lowers[word]) in DENYING or bool(affirmed(sentence, word))


def is_hedge(sentence: Parsed, word: int) -> bool:
    return form_of(sentence.lowers[word]) in HEDGING and not sentence.tags[word].startswith("NNP")


_MARKS: dict[str, Callable[[Parsed, int], bool]] = {"negation": is_denial, "hedge": is_hedge}
STANCES = tuple(_MARKS)


def stance_of(sentence: Parsed, kind: str) -> Stance:
    marks = [word for word in range(sentence.size) if _MARKS[kind](sentence, word)]
    in_scope: set[int] = set()
    for mark in marks:
        # Two negations cancel out, and two hedges do not.
        in_scope = in_scope ^ _scope(sentence, mark) if kind == "negation" else in_scope | _scope(sentence, mark)
    weak = [word for word, lower in enumerate(sentence.lowers) if form_of(lower) in _WEAK_MARKS[kind]]
    clauses = [clause_of(sentence, word) for word in range(sentence.size)] if marks or weak else []
    marked, counts = {clauses[word] for word in (*marks, *weak, *in_scope)}, Counter(clauses[word] for word in marks)
    in_clause = {word for word, clause in enumerate(clauses) if clause in marked}
    return Stance(in_scope, in_clause, {word for word in in_clause if counts[clauses[word]] % 2})


def clause_of(sentence: Parsed, word: int) -> int:
    return next((own for own in (word, *sentence.ancestors(word)) if opens_a_clause(sentence, own)), sentence.root)


def _scope(sentence: Parsed, mark: int) -> set[int]:
    if affirmed(sentence, mark):
        return {mark}
    top = sentence.heads[mark] if sentence.deps[mark] in _MODIFYING else mark
    tops = {top}
    # "No one died" and "it harmed nobody" deny the verb.
    if sentence.lowers[mark] in NEGATIONS and sentence.deps[top] in _ARGUMENTS:
        tops.add(sentence.heads[top])
    # "Accused of theft", "a plan to build"
    own = sentence.children(mark, "prep", "acl") if top == mark else []
    return {mark, *(word for above in (*tops, *own[:1]) for word in _completing(sentence, above))}


def _completing(sentence: Parsed, word: int) -> Iterator[int]:
    waiting = [word]
    for above in waiting:
        # A verb that "and" joins on has the same "not" or "may", unless it has a subject or a helper of its own.
        joined = [own for own in sentence.children(above, "conj") if not sentence.children(own, "nsubj", "aux")]
        is_but = any(sentence.lowers[own] == "but" for own in sentence.children(above, "cc"))
        is_bare = sentence.tags[above] not in ("VBD", "VBZ", "VBP") and not is_but
        waiting += [*sentence.children(above, *_COMPLETING), *(joined if is_bare else ())]
        yield above
