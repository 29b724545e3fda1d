"""Fits the judge on labelled edits, and on the words that people drop when they shorten a sentence."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.drops import head_of
from spacy_amrsum.edits.guards import allowed_drops
from spacy_amrsum.edits.judge import THRESHOLD, VERDICTS, Case, edit_table, safe_chances
from spacy_amrsum.edits.propose import Proposer
from spacy_amrsum.edits.types import Drop, Graft, Rename
from spacy_amrsum.formats.topics import read_corpus
from spacy_amrsum.pipeline.reader import sentence_reader
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.training.fit_classifier import Schedule
from spacy_amrsum.training.label_rows import Rows, is_held_out, ranking_quality, save
from spacy_amrsum.training.labels import LabelledCorpus, Labels, place_of

_SCHEDULE = Schedule(networks=6, steps=2000, feature_dropout=0.3, vector_dropout=0.5, weight_decay=0.5)
"""Chosen on the held-out fifth of the labels."""
_COMPRESSION_WEIGHT = 0.5
_STAGES = ("sentence_clusterer", "amr_annotator", "amr_graph_merger")


def fit_judge(
    output: Path,
    labels: Path,
    corpora: list[Path],
    compressions: Annotated[list[Path] | None, typer.Option(help="Sentences, with shorter ones as references.")] = None,
    steps: int = 0,
) -> None:
    """Write the judge to OUTPUT. A fifth of the labels is held out, and scores it."""
    rows, corpus = Rows(), LabelledCorpus(corpora, labels / "edits.jsonl")
    stages = [corpus.nlp.create_pipe(name) for name in _STAGES]
    for name, state, own in corpus:
        parsed: Mapping[int, Parsed] = corpus.parsed(state.topic, own["drops"])
        labelled = [(parsed, list(_drops(state.topic, parsed, own)))]
        if own["insertions"]:
            labelled.append(_insertions(state, stages, own))
        for sentences, pairs in labelled:
            # Sentences that were written as hard cases have nothing to do with the others of their topic.
            names = [name if own.get("is_story", True) else f"{name} {index}" for (index, _), _ in pairs]
            targets = [[*(verdict != fault for fault in VERDICTS), 0] for _, verdict in pairs]
            table = edit_table([case for case, _ in pairs], sentences)
            rows.add(table, targets, list(map(is_held_out, names)), [1] * len(VERDICTS) + [0])
    for path in compressions or ():
        _add_compressions(rows, path)
    judge, table, held_out = rows.fit(replace(_SCHEDULE, steps=steps or _SCHEDULE.steps), with_held_out=False)
    chances, is_safe = safe_chances(judge, table), held_out[:, : len(VERDICTS)].all(1)
    is_drop = table.values[:, table.names.index("words left")] != 0
    scores = {"auc": ranking_quality(chances, is_safe.astype(float))}
    for kind, own in {"drops": is_drop, "insertions": ~is_drop}.items():
        accepted = own & (chances >= THRESHOLD)
        scores |= {f"safe {kind}": int((own & is_safe).sum()), f"safe {kind} accepted": int((accepted & is_safe).sum())}
        scores |= {
            f"{fault} {kind} accepted": int((held_out[accepted, n] == 0).sum()) for n, fault in enumerate(VERDICTS)
        }
    save(judge, output, scores)


def insertion_key(topic: Topic, index: int, edit: Rename | Graft) -> list[int]:
    """The place of the edit's anchor, and for a graft that of its donor's, and how many words it takes."""
    donor = (*place_of(topic, edit.donor, edit.donor_anchor), len(edit.donor_words)) if isinstance(edit, Graft) else ()
    return [*place_of(topic, index, edit.anchor), *donor]


def _drops(topic: Topic, parsed: Mapping[int, Parsed], labels: Labels) -> Iterator[tuple[Case, str]]:
    """The labelled drops that the rules still propose."""
    verdicts = {(source, start, end): verdict for source, start, end, verdict in labels["drops"]}
    for index, sentence in parsed.items():
        for drop in allowed_drops(sentence):
            (source, start), words = place_of(topic, index, drop.start), sentence.sentence.words
            if verdict := verdicts.get((source, start, start + words.ends[drop.end - 1] - words.starts[drop.start])):
                yield (index, drop), verdict


def _insertions(state: State, stages: list[Any], labels: Labels) -> tuple[Mapping[int, Parsed], list[tuple[Case, str]]]:
    for stage in stages:
        stage.run([state])
    verdicts = {tuple(key): verdict for *key, verdict in labels["insertions"]}
    proposer, parsed = Proposer(state.entities, state.survey, state.facts), state.entities.parsed
    edits = (
        (index, edit) for index in parsed for edit in proposer.proposals(parsed[index]) if not isinstance(edit, Drop)
    )
    keyed = (((index, edit), tuple(insertion_key(state.topic, index, edit))) for index, edit in edits)
    return parsed, [(case, verdicts[key]) for case, key in keyed if key in verdicts]


def _add_compressions(rows: Rows, path: Path) -> None:
    """People also keep words that are safe to drop, so their choice is an output of its own, and no verdict."""
    lines, read = [line.fields for line in read_corpus(path)], sentence_reader()
    texts = [source if isinstance(source := own["sources"][0], str) else source["text"] for own in lines]
    parsed, cases, dropped = dict(enumerate(read(texts))), list[Case](), list[bool]()
    for (index, sentence), own in zip(parsed.items(), lines, strict=True):
        matcher = SequenceMatcher(None, sentence.lowers, own["references"][0].lower().split(), autojunk=False)
        kept = {word for start, _, size in matcher.get_matching_blocks() for word in range(start, start + size)}
        for drop in allowed_drops(sentence):
            stays = {word in kept for word in range(drop.start, drop.end) if sentence.is_word(word)}
            if len(stays) == 1 and sentence.heads[head_of(sentence, drop)] in kept:
                cases.append((index, drop))
                dropped.append(stays == {False})
    targets = np.column_stack([np.zeros((len(cases), len(VERDICTS))), dropped])
    rows.add(edit_table(cases, parsed), targets, False, [0] * len(VERDICTS) + [_COMPRESSION_WEIGHT])
