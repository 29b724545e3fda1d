"""The source sentences that a chat model gets to read: those that tell the best facts, each fact once."""

from collections import defaultdict
from collections.abc import Collection, Mapping

import numpy as np

from spacy_amrsum.amr.entities import subject_pronoun
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.text.scripts import count_words

_LENGTH_SMOOTHING = 8
"""Added to a sentence's words when its weight is divided by them, so that scraps do not win. As the clusterer's."""


def best_facts_sentences(facts: Facts, parsed: Mapping[int, Parsed], pool: Collection[int], words: int) -> list[int]:
    """Sentences of the pool with at most `words` words in all, though never none, in their sources' order."""
    fact_of, tells = facts.fact_of(), _facts_told(facts)
    claims = {index: own for index, own in facts.of_sentences().items() if index in pool}
    stated = {index: sorted({fact_of[claim] for claim in own}) for index, own in claims.items()}
    lengths = {index: count_words(sentence.sentence.words.text) for index, sentence in parsed.items()}
    weights, chosen = np.array(facts.weights, dtype=float), set[int]()
    while stated:
        best = max(stated, key=lambda index: weights[stated[index]].sum() / (lengths[index] + _LENGTH_SMOOTHING))
        own, added = stated.pop(best), _with_antecedent(parsed, best) - chosen
        if (cost := sum(lengths[index] for index in added)) <= words or not chosen:
            chosen, words = chosen | added, words - cost
            for fact in own:
                for other, chance in tells[fact].items():
                    weights[other] *= 1 - chance
    return sorted(chosen)


def _facts_told(facts: Facts) -> list[dict[int, float]]:
    """For each fact, the chance that a reader of it learns each other one."""
    fact_of = facts.fact_of()
    tells: list[dict[int, float]] = [defaultdict(float, {fact: 1.0}) for fact in range(len(facts.groups))]
    for *claims, chance in facts.matches:
        one, other = (fact_of[int(claim)] for claim in claims)
        tells[one][other] = tells[other][one] = max(tells[one][other], chance)
    return tells


def _with_antecedent(parsed: Mapping[int, Parsed], index: int) -> set[int]:
    """Without the sentence before it, a model would give a "she" to whoever came last in the extract."""
    is_leaning = parsed[index].sentence.position and subject_pronoun(parsed[index]) is not None
    return {index, index - 1} if is_leaning and index - 1 in parsed else {index}
