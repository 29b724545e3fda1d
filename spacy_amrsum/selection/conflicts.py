"""The constraints: candidates that must not stand in one summary, since they repeat a fact or give rival figures."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from spacy_amrsum.classifier import shipped
from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.facts.figures import Figures
from spacy_amrsum.facts.repeats import sentence_pairs
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.salience.vectors import SentenceVectors
from spacy_amrsum.selection.candidates import Candidate

_LIKELY_REPEAT = 0.25
"""The chance from which two claims are kept out of one summary. Another sentence can mostly take the place of one."""
_REPEATED_SENTENCE = 0.2
"""The same for two whole sentences."""
_SAME_WORDS = 0.42
"""The cosine from which two sentences repeat each other, in a language that the network does not know."""


def conflicts(survey: Survey, facts: Facts | None, candidates: Sequence[Candidate]) -> list[set[int]]:
    """Numbers for each candidate, such that two candidates conflict when they share one."""
    about_sentences = _repeated_sentences(survey, sorted({own.sentence for own in candidates}))
    about_claims = _repeated_claims(facts) if facts else {}
    claims_of = facts.of_sentences() if facts else {}
    undated = {own.sentence for own in candidates if not own.dates}
    numbers: dict[Hashable, int] = {}
    found = []
    for candidate in candidates:
        keys: list[Hashable] = [("sentence", candidate.sentence), *about_sentences[candidate.sentence]]
        for claim in candidate.claims(facts, claims_of) if facts else ():
            keys += about_claims[claim]
        for number in quantities_of(candidate, survey.figures):
            keys += [("figure", *sorted((number, other))) for other in survey.figures.same_measure(number)]
            keys.append(("figure", number))
        # A date is given once, but for a sentence that cannot do without it.
        keys += [day for day in candidate.dates if candidate.sentence in undated]
        found.append({numbers.setdefault(key, len(numbers)) for key in keys})
    return found


def quantities_of(candidate: Candidate, figures: Figures) -> Iterator[int]:
    for index in candidate.sentences:
        yield from (n for n in figures.of_sentence[index] if (index, figures.quantities[n].end - 1) in candidate.said)


def _repeated_claims(facts: Facts) -> dict[int, list[Hashable]]:
    keys: dict[int, list[Hashable]] = {claim: [("fact", fact)] for claim, fact in facts.fact_of().items()}
    for one, other, chance in facts.matches:
        if chance >= _LIKELY_REPEAT and keys[one][0] != keys[other][0]:
            keys[one].append(("claims", one, other))
            keys[other].append(("claims", one, other))
    return keys


def _repeated_sentences(survey: Survey, sentences: Sequence[int]) -> dict[int, list[Hashable]]:
    phrases, keys = survey.phrases, defaultdict[int, list[Hashable]](list)
    if len(sentences) < 2:
        return keys
    if survey.topic.lang == "en":
        first, second, table = sentence_pairs(phrases, sentences)
        pairs = np.column_stack([first, second])[shipped("repeats")(table)[:, 0] >= _REPEATED_SENTENCE]
    else:
        cosines = SentenceVectors(phrases, np.ones(phrases.singles)).cosines(sentences)
        pairs = np.argwhere(np.triu(cosines > _SAME_WORDS, 1))
    for one, other in np.array(sentences)[pairs].tolist():
        if not (survey.stories.are_other_events(one, other) or survey.figures.has_moved(one, other)):
            keys[one].append(("sentences", one, other))
            keys[other].append(("sentences", one, other))
    return keys
