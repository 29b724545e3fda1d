"""The sentences that a summary may take: those that answer its query, and that the reader has not seen."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_amrsum.facts.seen import NEW, Seen
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.salience import model as salience
from spacy_amrsum.salience import search
from spacy_amrsum.salience.phrases import Floats, Phrases

# By judgment.
_SEEN_ODDS = 0.5
"""A phrase that the reader has seen still says what a sentence is about, so it keeps half of its odds."""
_FIRST_JUDGED, _ENOUGH_NEW = 100, 0.5
"""Sentences are judged from the most salient down, a hundred at a time, until half as many as that are new."""


class Wanted(NamedTuple):
    logits: Floats
    query_factors: Floats
    """With `logits`, one value for each phrase."""
    is_wanted: NDArray[np.bool_]
    """One value for each sentence."""
    notes: list[str]
    """Why none is."""


def wanted_sentences(survey: Survey, logits: Floats, query: str, words: int) -> Wanted:
    """`words` is the budget."""
    phrases, seen = survey.phrases, survey.seen
    factors: Floats = np.ones(len(phrases))
    is_wanted = np.ones(len(phrases.lengths), dtype=bool)
    if query and len(phrases):
        relevance = search.relevance(phrases, query)
        is_wanted = relevance > 0
        if not is_wanted.any():
            return Wanted(logits, factors, is_wanted, [f"nothing in the sources answers the query {query!r}"])
        # If the best answer has an outdated figure, the sentence with the latest answers too, however it is worded.
        is_wanted[survey.figures.latest([int(relevance.argmax())])] = True
        factors = search.query_factors(phrases, query, relevance)
    if seen and len(phrases):
        logits = logits + np.log(_SEEN_ODDS) * seen.has(phrases.keys)
        scores = salience.sentence_scores(phrases, salience.phrase_weights(phrases, logits, factors))
        order = [i for i in np.argsort(-scores, kind="stable").tolist() if is_wanted[i] and not seen.has_sentence(i)]
        is_wanted = np.isin(np.arange(len(is_wanted)), _new_sentences(phrases, seen, order, words))
        if not is_wanted.any():
            return Wanted(logits, factors, is_wanted, ["nothing is new: the sources tell only what was seen"])
    return Wanted(logits, factors, is_wanted, [])


def _new_sentences(phrases: Phrases, seen: Seen, order: list[int], words: int) -> list[int]:
    found: list[int] = []
    for start in range(0, len(order), _FIRST_JUDGED):
        block = order[start : start + _FIRST_JUDGED]
        chances = seen.novelty([(index, range(phrases.lengths[index])) for index in block])
        found += [index for index, chance in zip(block, chances.tolist(), strict=True) if chance >= NEW]
        if len(found) >= _ENOUGH_NEW * max(words, _FIRST_JUDGED):
            break
    return found
