"""Fits the classifiers on differences: which figures and statements are rivals, and what is new beside seen sources."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_amrsum.facts.disagreements.figure_pairs import FigurePairs
from spacy_amrsum.facts.disagreements.statements import Rivals, StatementPairs, like_sentences
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.text.sources import join_sources
from spacy_amrsum.text.words import text_of
from spacy_amrsum.training.fit_classifier import Schedule
from spacy_amrsum.training.label_rows import Rows, is_held_out, ranking_quality, save
from spacy_amrsum.training.labels import LabelledCorpus, Labels, place_of, word_at

# Each was chosen on the held-out fifth of the labels.
_SCHEDULES = {
    "rival_figures": Schedule(networks=6, steps=3000, weight_decay=0.3, fewest_rows=40),
    "rival_statements": Schedule(networks=3, width=24, steps=2000, vector_dropout=0.5, weight_decay=0.3),
    "novelty": Schedule(networks=4, width=16, steps=1500, vector_dropout=0.6),
}
_LEAST_CHANCE = 0.01
"""Half of what a summary parses, since the network for words has seen these topics, and is too sure of them."""
_USUAL_PAIRS = 100
"""A topic with more pairs than this counts for no more, or a few topics full of figures would drown the rest."""


def fit_differences(output: Path, labels: Path, corpora: list[Path], steps: int = 0) -> None:
    """Write the three classifiers to OUTPUT. Each is scored on a fifth of the topics, then fitted on all."""
    readers = {
        "rival_figures": ("quantities", add_figures),
        "rival_statements": ("statements", add_statements),
        "novelty": ("novelty", add_novelty),
    }
    for name, (file, add) in readers.items():
        rows, corpus = Rows(), LabelledCorpus(corpora, labels / f"{file}.jsonl")
        for topic, state, own in corpus:
            add(rows, corpus, state, own, is_held_out(topic))
        schedule = replace(_SCHEDULES[name], steps=steps or _SCHEDULES[name].steps)
        classifier, table, targets = rows.fit(schedule, with_held_out=False)
        scores = {"auc": ranking_quality(classifier(table)[:, 0], targets[:, 0])}
        save(rows.fit(schedule, with_held_out=True)[0], output / f"{name}.safetensors", scores)


def add_figures(rows: Rows, corpus: LabelledCorpus, state: State, labels: Labels, held: bool) -> None:
    """The targets: that two amounts are one measure, that they are rivals, and that the later is an update."""
    topic, figures = state.topic, state.survey.figures
    if len(figures.quantities) < 2:
        return
    pairs, groups = FigurePairs(figures), labels["groups"]
    shown = {tuple(place) for place in labels.get("shown", ())}
    is_shown = np.array([not shown or place_of(topic, *own[:2]) in shown for own in figures.quantities])
    # A label may stand on the bound or on the number.
    owners = {(q.sentence, w): n for n, q in enumerate(figures.quantities) for w in range(max(q.start - 1, 0), q.end)}
    found = ((word_at(topic, place), number) for number, group in enumerate(groups) for place in group["quantities"])
    group_of = {owners[word]: number for word, number in found if word in owners}
    neighbours = np.stack(figures.measures.bags["measure"].neighbours(3))
    near = neighbours[:, [pairs.amounts[a].is_near(pairs.amounts[b]) for a, b in neighbours.T.tolist()]]
    verdicts = {
        frozenset(owners.get(word_at(topic, place) or (-1, -1)) for place in own): kind
        for kind, *own in labels.get("pairs", ())
    }
    candidates = np.hstack([pairs.promising(pairs.rivals(), least=_LEAST_CHANCE), near])
    is_known = is_shown[candidates].all(0) | np.array(
        [frozenset(own) in verdicts for own in candidates.T.tolist()], dtype=bool
    )
    if not (candidates := candidates[:, is_known]).size:
        return
    places = [place_of(topic, *figures.quantities[number][:2]) for number in set(candidates.ravel().tolist())]
    first, second, table = pairs.compared(candidates, corpus.parsed(topic, places))
    targets, has_kind = [], []
    for one, other in zip(first.tolist(), second.tolist(), strict=True):
        is_same = one in group_of and group_of[one] == group_of.get(other)
        kind = groups[group_of[one]].get("kind") if is_same else "C"
        if verdict := verdicts.get(frozenset([one, other])):
            is_same, kind = verdict != "N", verdict.replace("N", "C")
        targets.append((is_same, kind != "C" and not pairs.amounts[one].is_near(pairs.amounts[other]), kind == "U"))
        has_kind.append(kind in ("U", "D"))
    weights = np.array([(1, 1, is_rival and known) for (_, is_rival, _), known in zip(targets, has_kind, strict=True)])
    rows.add(table, targets, held, weights * min(_USUAL_PAIRS / len(targets), 1) ** 0.5)


def add_statements(rows: Rows, corpus: LabelledCorpus, state: State, labels: Labels, held: bool) -> None:
    """The targets: that two statements are rivals, and that the later is an update."""
    topic, sentences = state.topic, like_sentences(state.survey.stories)
    verdicts = {}
    for subject, verdict, *places in labels["pairs"]:
        if all(words := [word_at(topic, place) for place in places]):
            verdicts[subject, frozenset(word for word in words if word)] = verdict
    if not labels.get("is_complete"):
        labelled = {frozenset(sentence for sentence, _ in words) for _, words in verdicts}
        sentences = sentences[:, [frozenset(pair) in labelled for pair in sentences.T.tolist()]]
    parsed = corpus.parsed(topic, [place_of(topic, index, 0) for index in set(sentences.ravel().tolist())])
    pairs = StatementPairs(state.survey.stories, parsed)

    def verdict_on(rivals: Rivals) -> str | None:
        """A label stands on a value or on the article before it, and a denial's on its verb or a helper of that."""
        sides = [
            {
                (own.sentence, word)
                for word in (own.clause.words if rivals.subject == "denial" else range(value.start - 1, value.stop))
            }
            for own, value in rivals.sides
        ]
        keys = ((rivals.subject, frozenset([one, other])) for one in sides[0] for other in sides[1])
        return next((verdicts[key] for key in keys if key in verdicts), "N" if labels.get("is_complete") else None)

    if found := [(own, verdict) for own in pairs.rivals(sentences) if (verdict := verdict_on(own))]:
        targets = [(verdict in "UD", verdict == "U") for _, verdict in found]
        rows.add(pairs.compared([own for own, _ in found]), targets, held, [(1, real) for real, _ in targets])


def add_novelty(rows: Rows, corpus: LabelledCorpus, state: State, labels: Labels, held: bool) -> None:
    text = text_of(state.doc)
    sources = [{"text": text[own.start : own.end], **own.meta} for own in state.topic.sources]
    later = sorted({source for source, *_ in labels["excerpts"]})
    doc = join_sources(corpus.nlp, [sources[n] for n in later], seen=[sources[n] for n in labels["seen"]])
    state, excerpts, targets = State.load(doc), [], []
    for source, start, end, verdict in labels["excerpts"]:
        first, last = (word_at(state.topic, (later.index(source), offset)) for offset in (start, end - 1))
        if first and last and first[0] == last[0]:
            excerpts.append((first[0], range(first[1], last[1] + 1)))
            targets.append(verdict == 2)
    if excerpts and state.survey.seen:
        rows.add(state.survey.seen.features(excerpts), targets, held)
