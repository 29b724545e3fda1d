"""Fits the classifiers on facts: which mentions, sentences and quantities match, and how a sentence reads."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.classifier import Table
from spacy_amrsum.facts.facts import find_facts
from spacy_amrsum.facts.matching import mention_pairs
from spacy_amrsum.facts.measures import Measures
from spacy_amrsum.facts.mentions import Mention, mentions_of
from spacy_amrsum.facts.repeats import sentence_pairs
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.selection.clarity_features import ClarityFeatures
from spacy_amrsum.training.fit_classifier import Schedule
from spacy_amrsum.training.label_rows import Rows, is_held_out, ranking_quality, save
from spacy_amrsum.training.labels import LabelledCorpus, Labels, place_of, word_at

# Each was chosen on the held-out fifth of the labels.
_SCHEDULES = {
    "mentions": Schedule(networks=3, steps=4000, vector_dropout=0.6),
    "repeats": Schedule(networks=3, width=16, steps=2000),
    "measures": Schedule(networks=3, steps=5000, vector_dropout=0.4),
    "clarity": Schedule(steps=2500, feature_dropout=0.2, weight_decay=0.5),
}
_MOST_WORTH = 3
_USUAL_PAIRS = 400
"""A topic with more pairs than this counts for no more, or a few topics full of figures would drown the rest."""


def fit_facts(output: Path, labels: Path, corpora: list[Path], steps: int = 0) -> None:
    """Write the four classifiers to OUTPUT. Each is scored on a fifth of the topics, then fitted on all."""
    rows = {name: Rows() for name in _SCHEDULES}
    corpus = LabelledCorpus(corpora, labels / "facts.jsonl")
    for name, state, own in corpus:
        parsed = corpus.parsed(state.topic, own["sentences"])
        mentions = [mention for sentence in parsed.values() for mention in mentions_of(sentence)]
        if len(parsed) > 1 and len(mentions) > 1:
            groups = _groups_of(state, mentions, own)
            first, second, tables = zip(*mention_pairs(state.phrases, mentions), strict=True)
            pairs = np.concatenate(first), np.concatenate(second), Table.stacked(tables)
            _add_pairs(rows["mentions"], pairs, groups, is_held_out(name))
            _add_repeats(rows["repeats"], state, mentions, groups, is_held_out(name))
        _add_sentences(rows["clarity"], state, parsed, own, is_held_out(name))
    for name, state, own in LabelledCorpus(corpora, labels / "quantities.jsonl"):
        _add_quantities(rows["measures"], state, own, is_held_out(name))
    rated = LabelledCorpus(corpora, labels / "sentences.jsonl")
    for name, state, own in rated:
        _add_sentences(rows["clarity"], state, rated.parsed(state.topic, own["sentences"]), own, is_held_out(name))
    for name, schedule in _SCHEDULES.items():
        schedule = replace(schedule, steps=steps or schedule.steps)
        classifier, table, targets = rows[name].fit(schedule, with_held_out=False)
        chances = classifier(table)
        scores = {f"auc {n}": ranking_quality(chances[:, n], targets[:, n]) for n in range(targets.shape[1])[:3]}
        save(rows[name].fit(schedule, with_held_out=True)[0], output / f"{name}.safetensors", scores)


def _add_pairs(rows: Rows, pairs: tuple[np.ndarray, np.ndarray, Table], groups: list[set[int]], held: bool) -> None:
    first, second, table = pairs
    targets = [not groups[one].isdisjoint(groups[other]) for one, other in zip(first, second, strict=True)]
    rows.add(table, targets, held, (_USUAL_PAIRS / max(len(targets), _USUAL_PAIRS / 25)) ** 0.5)


def _groups_of(state: State, mentions: list[Mention], labels: Labels) -> list[set[int]]:
    owners = {(own.sentence.index, word): number for number, own in enumerate(mentions) for word in own.words}
    groups: list[set[int]] = [set() for _ in mentions]
    for group, places in enumerate(labels["same"]):
        for found in (found for place in places if (found := word_at(state.topic, place)) in owners):
            groups[owners[found]].add(group)
    return groups


def _add_repeats(rows: Rows, state: State, mentions: list[Mention], groups: list[set[int]], held: bool) -> None:
    """A sentence repeats another if half of its words are in claims that the other makes too."""
    claims: dict[int, list[tuple[int, set[int]]]] = defaultdict(list)
    for mention, own in zip(mentions, groups, strict=True):
        claims[mention.sentence.index].append((len(mention.words), own))

    def repeats(one: int, other: int) -> bool:
        told = set[int]().union(*(own for _, own in claims[other]))
        return 2 * sum(size for size, own in claims[one] if own & told) >= sum(size for size, _ in claims[one])

    sentences = list(claims)
    first, second, table = sentence_pairs(state.phrases, sentences)
    pairs = [(sentences[one], sentences[other]) for one, other in zip(first, second, strict=True)]
    rows.add(table, [repeats(*pair) or repeats(*pair[::-1]) for pair in pairs], held)


def _add_quantities(rows: Rows, state: State, labels: Labels, held: bool) -> None:
    topic, shown = state.topic, {tuple(place) for place in labels.get("shown", ())}
    quantities = [q for q in state.survey.figures.quantities if not shown or place_of(topic, *q[:2]) in shown]
    # A label may stand on the bound or on the number.
    owners = {(q.sentence, word): n for n, q in enumerate(quantities) for word in range(max(q.start - 1, 0), q.end)}
    groups: list[set[int]] = [set() for _ in quantities]
    for group, own in enumerate(labels["groups"]):
        for found in (found for place in own["quantities"] if (found := word_at(topic, place)) in owners):
            groups[owners[found]].add(group)
    if len(quantities) > 1:
        measures = Measures(state.phrases, quantities)
        _add_pairs(rows, measures.compared(measures.pairs()), groups, held)


def _add_sentences(rows: Rows, state: State, parsed: dict[int, Parsed], labels: Labels, held: bool) -> None:
    features = ClarityFeatures(state.survey.stories, find_facts(state.phrases, parsed.values()))
    found = [(at[0], own[2:]) for own in labels["sentences"] if (at := word_at(state.topic, own))]
    # Each sentence is seen with its parse and without, as the methods see it.
    seen = [((index, own, ()), marks) for index, marks in found for own in (parsed[index], None)]
    if seen:
        table = features.table(sentence for sentence, _ in seen)
        # Only some sentences have a worth after their letter.
        targets = [
            (letter != "U", letter in "OA", letter == "O", sum(worth) / _MOST_WORTH) for _, (letter, *worth) in seen
        ]
        rows.add(table, targets, held, [(1, 1, 1, len(worth)) for _, (_, *worth) in seen])
