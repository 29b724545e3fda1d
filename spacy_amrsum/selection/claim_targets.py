"""What the network for claims learns: how many of a topic's key facts each claim states, as a share of the most.

A key fact counts by the share of the references that state it. Labels say which claims state each. Without labels,
the references' own words do.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.salience.phrases import Floats, Phrases

MOST_KEY_FACTS = 3.0
_WORDS_A_FACT = 3.0
"""The words that references share with a claim, for each key fact that labels give it. Fitted on the labels."""


class KeyFacts(NamedTuple):
    sentences: Sequence[int]
    """Those that were read. Nothing is known of the others."""
    facts: Sequence[tuple[int, Sequence[Sequence[int]]]]
    """How many references state each, and the sentence and a word of each claim that does."""


def labelled_shares(facts: Facts, labels: KeyFacts, references: int) -> tuple[Floats, NDArray[np.bool_]]:
    """Each claim's target, and whether it has one."""
    owners = {(claim.sentence, word): number for number, claim in enumerate(facts.claims) for word in claim.words}
    counts, fact_of = np.zeros(len(facts.claims)), facts.fact_of()
    for stating, places in labels.facts:
        claims = sorted({owners[sentence, word] for sentence, word in places if (sentence, word) in owners})
        # Many facts name the story's place in passing. A summary gains that only once, so they share it.
        counts[claims] += stating / references / sqrt(max(len({fact_of[claim] for claim in claims}), 1))
    read = set(labels.sentences)
    return (counts / MOST_KEY_FACTS).clip(max=1), np.array([claim.sentence in read for claim in facts.claims], bool)


def reference_shares(phrases: Phrases, facts: Facts, references: Sequence[str]) -> Floats:
    """A reference that has a word or two of a claim does not state it, so the share that it has counts as well."""
    counts = np.zeros(len(facts.claims))
    found = np.array([phrases.shares([reference]) for reference in references])
    for number, claim in enumerate(facts.claims):
        stems = phrases.words_of(claim.sentence)
        content = list({stems[word] for word in claim.words if stems[word] >= 0 and not phrases.is_stop[stems[word]]})
        counts[number] = (found[:, content].sum(1) ** 2).mean() / max(len(content), 1)
    return (counts / _WORDS_A_FACT / MOST_KEY_FACTS).clip(max=1)
