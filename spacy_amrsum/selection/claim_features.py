"""What shows whether a claim is one of a story's key facts.

The features are its words' own weights, its support, its place in its article, its graph, and the part that it plays
in the story: what, when, where, who, why. The harm and the response show in its predicate's word vector.
"""

from collections import defaultdict

import numpy as np

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.classifier import Floats
from spacy_amrsum.facts.facts import Claim, Facts
from spacy_amrsum.facts.mentions import Mention
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.salience import embeddings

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
    content = [_content(survey, claim) for claim in facts.claims]
    weights = [chances[own] if own else np.zeros(1) for own in content]
    # A word that nearly every summary has, such as the story's place, is said anyway. The others are this claim's own.
    own_weights = np.array([(own * (1 - own)).sum() for own in weights])
    sentence_weights: dict[int, float] = defaultdict(float)
    for claim, weight in zip(facts.claims, own_weights.tolist(), strict=True):
        sentence_weights[claim.sentence] += weight
    matched = np.zeros(len(content))
    for one, other, chance in facts.matches:
        matched[[one, other]] += chance
    of_facts = [_of_fact(survey, [facts.claims[n] for n in group], own_weights[list(group)]) for group in facts.groups]
    fact_of, rows = facts.fact_of(), np.zeros((len(content), WIDTH), dtype=np.float32)
    days = sorted({source.day for source in topic.sources if source.day})
    for number, (claim, stems, own) in enumerate(zip(facts.claims, content, weights, strict=True)):
        sentence, day = entities.parsed[claim.sentence], topic.day(claim.sentence)
        mention = Mention(sentence, claim.head, claim.words, claim.borrowed)
        head, quantities = phrases.words_of(claim.sentence)[claim.head], survey.figures.within(claim)
        kinds, roles = {sentence.ents[word][2:] for word in claim.words}, {role for role, _ in mention.roles}
        measures = {
            "total weight": np.log1p(own.sum()),
            "own weight": own_weights[number],
            "mean weight": 3 * own.mean(),
            "least weight": 3 * own.min(),
            "most weight": own.max(),
            "median weight": 3 * np.median(own),
            "predicate's weight": 2 * chances[head] * (head in stems),
            "sentence's weight": 8 * sentence_weights[claim.sentence] / sentence.size,
            "length": np.log(len(claim.words)) - 2,
            "content words": np.log1p(len(stems)) - 1.5,
            "matches": np.log1p(matched[number]),
            "is in a lead": sentence.sentence.position == 0,
            "position": np.log1p(sentence.sentence.position) / 2,
            "place in its sentence": claim.head / sentence.size,
            "lateness": days.index(day) / (len(days) - 1) if day and len(days) > 1 else 0.5,
            "sources": np.log(min(len(topic.sources), 10)) / 2,
            "is main": claim.is_main,
            "is negated": mention.is_negated,
            "is quoted": claim.head in sentence.quoted,
            "is modal": any(sentence.tags[word] == "MD" for word in claim.words),
            "has a pronoun": any(sentence.tags[word] == "PRP" for word in claim.words),
            "gives a cause": any(sentence.graph.nodes[n].label == "cause-01" for n in sentence.nodes_in(claim.words)),
            "quantities": min(len(quantities), 3) / 2,
            "has a lower bound": any(quantity.bound == "at least" for quantity in quantities),
            **of_facts[fact_of[number]],
        }
        vectors = embeddings.vectors_of_keys(phrases.keys[[head, *stems]])[:, :_VECTOR_WIDTH]
        rows[number] = [
            *measures.values(),
            *(sentence.deps[claim.head] == dep for dep in _DEPS),
            *(sentence.tags[claim.head] == tag for tag in _TAGS),
            *(kind in kinds for kind in _ENTITIES),
            *(role in roles for role in _ROLES),
            *vectors[0].tolist(),
            *(vectors[1:].sum(0) / max(len(stems), 1) ** 0.5).tolist(),
        ]
    return rows


def word_weights(survey: Survey, facts: Facts, chances: Floats) -> list[float]:
    """Before the extractor has weighed them, each claim weighs what its content words do on average."""
    return [float(chances[own].mean()) if (own := _content(survey, claim)) else 0.0 for claim in facts.claims]


def _content(survey: Survey, claim: Claim) -> list[int]:
    stems = survey.phrases.words_of(claim.sentence)
    return sorted({stems[word] for word in claim.words if stems[word] >= 0 and not survey.phrases.is_stop[stems[word]]})


def _of_fact(survey: Survey, claims: list[Claim], own_weights: Floats) -> dict[str, float]:
    sentences = [survey.topic.sentences[claim.sentence] for claim in claims]
    sources = {survey.stories.originals[sentence.source] for sentence in sentences}
    return {
        "support": np.log(min(len(sources), 10)),
        "share of the sources": 2 * len(sources) / len(set(survey.stories.originals)),
        "mentions": np.log(min(len(claims), 12)) / 2,
        "leads": np.log1p(min(sum(sentence.position == 0 for sentence in sentences), 6)),
        "earliest": 1 / (1 + min(sentence.position for sentence in sentences)),
        "share that are main": sum(claim.is_main for claim in claims) / len(claims),
        "fact's own weight": float(own_weights.mean()),
    }
