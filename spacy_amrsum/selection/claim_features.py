"""What shows whether a claim is one of a story's key facts.

The features are its words' own weights, its support, its place in its article, its graph, and the part that it plays
in the story: what, when, where, who, why. The harm and the response show in its predicate's word vector.
"""

from collections import defaultdict
from itertools import groupby
from math import log, log1p
from statistics import median

import numpy as np

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.classifier import Floats
from spacy_amrsum.facts.facts import Claim, Facts
from spacy_amrsum.facts.mentions import Mention
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.salience.pooling import pooled_vectors

_DEPS = ("ROOT", "ccomp", "conj", "advcl", "relcl", "acl", "appos")
_TAGS = ("VBD", "VBN", "VBG", "VBZ", "VB")
_ENTITIES = ("DATE", "GPE", "PERSON", "ORG", "CARDINAL", "MONEY", "NORP")
_ROLES = ("ARG0", "ARG1", "time", "location", "purpose", "manner")
_MEASURES = 31
_VECTOR_WIDTH = 32
"""The word vectors' first parts vary most, and a few hundred topics could not teach the use of more."""
WIDTH = _MEASURES + len(_DEPS) + len(_TAGS) + len(_ENTITIES) + len(_ROLES) + 2 * _VECTOR_WIDTH


def claim_features(survey: Survey, entities: Entities, facts: Facts, chances: Floats) -> Floats:
    """A row for each claim. `chances` has each phrase's chance of being in a summary."""
    phrases, topic = survey.phrases, survey.topic
    content, chance_of = _content(survey, facts), chances[: phrases.singles].tolist()
    # A claim has so few words that plain lists are quicker than arrays.
    weights = [[chance_of[stem] for stem in own] or [0.0] for own in content]
    # A word that nearly every summary has, such as the story's place, is said anyway. The others are this claim's own.
    own_weights = [sum([chance * (1 - chance) for chance in own]) for own in weights]
    sentence_weights: dict[int, float] = defaultdict(float)
    for claim, weight in zip(facts.claims, own_weights, strict=True):
        sentence_weights[claim.sentence] += weight
    matched, source_count = match_totals(facts), len(set(survey.stories.originals))
    of_facts = [
        _of_fact(survey, [facts.claims[n] for n in group], [own_weights[n] for n in group], source_count)
        for group in facts.groups
    ]
    fact_of, rows, heads = facts.fact_of(), [], []
    causes = {
        index: {node.start for node in sentence.graph.nodes if node.label == "cause-01" and node.start < node.end}
        for index, sentence in entities.parsed.items()
    }
    days = sorted({source.day for source in topic.sources if source.day})
    for number, (claim, stems, own) in enumerate(zip(facts.claims, content, weights, strict=True)):
        sentence, day = entities.parsed[claim.sentence], topic.day(claim.sentence)
        mention = Mention(sentence, claim.head, claim.words, claim.borrowed)
        head, quantities = phrases.words_of(claim.sentence)[claim.head], survey.figures.within(claim)
        kinds, roles = {sentence.ents[word][2:] for word in claim.words}, {role for role, _ in mention.roles}
        tags = {sentence.tags[word] for word in claim.words}
        measures = {
            "total weight": log1p(sum(own)),
            "own weight": own_weights[number],
            "mean weight": 3 * sum(own) / len(own),
            "least weight": 3 * min(own),
            "most weight": max(own),
            "median weight": 3 * median(own),
            "predicate's weight": 2 * chance_of[head] if head in stems else 0.0,
            "sentence's weight": 8 * sentence_weights[claim.sentence] / sentence.size,
            "length": log(len(claim.words)) - 2,
            "content words": log1p(len(stems)) - 1.5,
            "matches": log1p(matched[number]),
            "is in a lead": sentence.sentence.position == 0,
            "position": log1p(sentence.sentence.position) / 2,
            "place in its sentence": claim.head / sentence.size,
            "lateness": days.index(day) / (len(days) - 1) if day and len(days) > 1 else 0.5,
            "sources": log(min(len(topic.sources), 10)) / 2,
            "is main": claim.is_main,
            "is negated": mention.is_negated,
            "is quoted": claim.head in sentence.quoted,
            "is modal": "MD" in tags,
            "has a pronoun": "PRP" in tags,
            "gives a cause": not causes[claim.sentence].isdisjoint(claim.words),
            "quantities": min(len(quantities), 3) / 2,
            "has a lower bound": any(quantity.bound == "at least" for quantity in quantities),
            **of_facts[fact_of[number]],
        }
        heads.append([head])
        rows.append(
            [
                *measures.values(),
                *map(sentence.deps[claim.head].__eq__, _DEPS),
                *map(sentence.tags[claim.head].__eq__, _TAGS),
                *map(kinds.__contains__, _ENTITIES),
                *map(roles.__contains__, _ROLES),
            ]
        )
    vectors = np.split(pooled_vectors(phrases.keys, heads + content)[:, :_VECTOR_WIDTH], 2)
    return np.hstack([np.array(rows, dtype=np.float32).reshape(-1, WIDTH - 2 * _VECTOR_WIDTH), *vectors])


def word_weights(survey: Survey, facts: Facts, chances: Floats) -> list[float]:
    """Before the extractor has weighed them, each claim weighs what its content words do on average."""
    chance_of: list[float] = chances[: survey.phrases.singles].tolist()
    return [sum([chance_of[stem] for stem in own]) / max(len(own), 1) for own in _content(survey, facts)]


def match_totals(facts: Facts) -> list[float]:
    """For each claim, how many others are expected to say the same."""
    totals = [0.0] * len(facts.claims)
    for one, other, chance in facts.matches:
        totals[one] += chance
        totals[other] += chance
    return totals


def _content(survey: Survey, facts: Facts) -> list[list[int]]:
    """The stems of each claim's content words."""
    is_stop, found = survey.phrases.is_stop.tolist(), []
    for index, claims in groupby(facts.claims, lambda claim: claim.sentence):
        stems = survey.phrases.words_of(index)
        found += [sorted({s for word in own.words if (s := stems[word]) >= 0 and not is_stop[s]}) for own in claims]
    return found


def _of_fact(survey: Survey, claims: list[Claim], own_weights: list[float], source_count: int) -> dict[str, float]:
    sentences = [survey.topic.sentences[claim.sentence] for claim in claims]
    sources = {survey.stories.originals[sentence.source] for sentence in sentences}
    positions = [sentence.position for sentence in sentences]
    return {
        "support": log(min(len(sources), 10)),
        "share of the sources": 2 * len(sources) / source_count,
        "mentions": log(min(len(claims), 12)) / 2,
        "leads": log1p(min(positions.count(0), 6)),
        "earliest": 1 / (1 + min(positions)),
        "share that are main": sum(claim.is_main for claim in claims) / len(claims),
        "fact's own weight": sum(own_weights) / len(own_weights),
    }
