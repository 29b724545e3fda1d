"""Which words of a sentence the sources do not bear out."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.checking.alignment import Alignment
from spacy_amrsum.checking.features import term_features
from spacy_amrsum.checking.index import ROUNDED, SourceIndex
from spacy_amrsum.checking.stance import is_negation
from spacy_amrsum.classifier import Table, shipped
from spacy_amrsum.salience.phrases import Ints

THRESHOLD = 0.5
"""The network's chance from which a term is doubted. Set on half of the topics of `tac2010-claims`."""
_GAP = re.compile(r"\.\.\.|…|\[.*?\]")
"""Where a quotation leaves words out, or puts its own in."""


def doubted_words(aligned: Alignment) -> set[int]:
    terms, sentence = aligned.terms, aligned.terms.sentence
    found = set(misquoted_words(sentence, aligned.index))
    if not len(terms):
        return found
    is_doubted = are_lacking(aligned)
    if aligned.places:
        table = term_features(aligned)
        is_doubted |= (shipped("doubts")(table)[:, 0] >= THRESHOLD) | _are_swapped(table, terms.units)
    for number in np.flatnonzero(np.isin(terms.units, terms.units[is_doubted])).tolist():
        term, head = terms.all[number], terms.heads[number]
        found.update(
            range(term.start, term.end), (word for word in sentence.below[head] if is_negation(sentence, word))
        )
    return found


def _are_swapped(table: Table, units: Ints) -> NDArray[np.bool_]:
    """Two parties that a source gives other roles under the same verb, by both its syntax and its graph. Writers seldom
    swap them so plainly, and the network has seen too few such sentences to be sure of one.
    """
    columns = [table.names.index(f"{group} role: changed") for group in ("syntax", "graph")]
    is_changed: NDArray[np.bool_] = table.values[:, columns].min(1) >= ROUNDED
    return is_changed & (len(set(units[is_changed].tolist())) > 1)


def are_lacking(aligned: Alignment) -> NDArray[np.bool_]:
    """The names, dates and figures that no source has. No company makes up for that."""
    terms = aligned.terms
    is_a_date_of_writing = np.array([aligned.index.written_then(term).any() for term in terms.all], dtype=bool)
    lacking: NDArray[np.bool_] = ~terms.is_word & (aligned.holders == 0) & ~is_a_date_of_writing
    return lacking


def misquoted_words(sentence: Parsed, index: SourceIndex) -> Iterator[int]:
    for start, end in sentence.quotes:
        words = range(max(start, 0), min(end, sentence.size))
        parts = _GAP.split(sentence.sentence.words[words.start : words.stop].text)
        if not all(index.has_quotation([part]) for part in parts):
            yield from words


def phrases_of(sentence: Parsed, words: Iterable[int], content: Iterable[int]) -> list[range]:
    """Runs of words. Two join if none of the `content` words and no comma stands between them."""
    breaks = {*content, *(word for word, text in enumerate(sentence.texts) if text in (",", ";"))}
    runs: list[range] = []
    for word in sorted(words):
        is_joined = runs and breaks.isdisjoint(range(runs[-1].stop, word))
        runs.append(range(runs.pop().start if is_joined else word, word + 1))
    return runs
