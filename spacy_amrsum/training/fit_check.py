"""Fits the network that doubts a term. It needs no labels: references are taken for true, and falsified for false."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import spacy
from spacy.language import Language

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.checking.alignment import Alignment
from spacy_amrsum.checking.doubts import are_lacking
from spacy_amrsum.checking.features import FAULTS, suspects, term_features
from spacy_amrsum.checking.reading import ParseWords, SourceReader
from spacy_amrsum.checking.stance import STANCES
from spacy_amrsum.checking.terms import Terms
from spacy_amrsum.classifier import Classifier, Table
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.topics import read_topics
from spacy_amrsum.pipeline.reader import load_parser
from spacy_amrsum.text.plain import sentences_of, words_of
from spacy_amrsum.text.sentences import Sentence
from spacy_amrsum.text.sources import join_sources
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.training.falsify import Falsified, Falsifier, Stock
from spacy_amrsum.training.fit_classifier import Schedule, fit_classifier
from spacy_amrsum.training.label_rows import is_held_out, ranking_quality, save

_SCHEDULE = Schedule(networks=4, width=24, steps=2500)
"""Shorter and longer fits did as well."""
_REFERENCE_SENTENCES, _SOURCE_SENTENCES = 14, 5
"""Of each topic. A source's own sentences stand for a writer who copies, as small models do."""
_STOCK_SENTENCES = 40
_COMMON_KINDS = {"name": 0.5, "negation": 0.2, "added": 0.45, "places": 0.7, "roles": 0.6}
"""Nearly every sentence allows these, so only this share of them is used."""
_FAULTS_OF_KINDS = {
    **dict.fromkeys(("name", "figure", "time"), ("misplaced",)),
    **dict.fromkeys(("negation", "denial"), ("negation",)),
    "places": ("misplaced", "swapped"),
    "roles": ("swapped",),
    "hedge": ("hedge",),
    "added": ("added",),
}
_FALSE_SHARE = 0.15
"""All the false sentences together weigh this much beside all the true terms, so the chances are on one scale."""


class Sample(NamedTuple):
    """A true sentence with all its terms, or a false one with those of which at least one is at fault."""

    topic: str
    fault: str
    """The network that it is for."""
    is_false: bool
    table: Table


def fit_check(output: Path, corpora: list[Path], steps: int = 0) -> None:
    """Write the check's classifiers to OUTPUT. Each is scored on a fifth of the topics, then fitted on all."""
    every = list(corpus_samples(corpora, load_parser("default")))
    schedule = replace(_SCHEDULE, steps=steps or _SCHEDULE.steps)
    for fault in FAULTS:
        samples = [own for own in every if own.fault == fault]
        held_out = [own for own in samples if is_held_out(own.topic)]
        classifier = fit_samples([own for own in samples if not is_held_out(own.topic)], schedule)
        chances = np.array([classifier(own.table).max() for own in held_out])
        scores = {"auc": ranking_quality(chances, np.array([float(own.is_false) for own in held_out]))}
        save(fit_samples(samples, schedule), output / f"doubt_{fault}.safetensors", scores)


def fit_samples(samples: Sequence[Sample], schedule: Schedule) -> Classifier:
    """The terms that may be at fault in a false sentence share its weight."""
    if not any(own.is_false for own in samples):
        raise AmrsumError("these corpora have too few sentences to make false ones of every kind")
    table, sizes = Table.stacked([own.table for own in samples]), [len(own.table.values) for own in samples]
    is_false = np.repeat([own.is_false for own in samples], sizes)
    false_weight = _FALSE_SHARE * (~is_false).sum() / sum(own.is_false for own in samples)
    weights = np.where(is_false, false_weight / np.repeat(sizes, sizes), 1.0)
    return fit_classifier(table, is_false[:, None].astype(np.float32), weights[:, None], schedule)


def corpus_samples(corpora: Sequence[Path], parse: ParseWords) -> Iterator[Sample]:
    nlp, random, elsewhere = spacy.blank("en"), Random(0), Stock([])
    for line in (line for corpus in corpora for line in read_topics(corpus)):
        if line.error:
            raise AmrsumError(line.error)
        topic = Topic.of(join_sources(nlp, line.fields["sources"]))
        reader, indexes = SourceReader(topic, parse), range(len(topic.sentences))
        own = reader.parsed(random.sample(indexes, min(_STOCK_SENTENCES, len(indexes))))
        written = [sentence for text in line.fields.get("references", ()) for sentence in sentences_of(nlp, text)]
        written = random.sample(written, min(_REFERENCE_SENTENCES, len(written)))
        true = _parsed([*written, *(sentence.sentence for sentence in own[:_SOURCE_SENTENCES])], parse)
        falsify = Falsifier(stock := Stock(own), elsewhere, random)
        for sentence in true:
            false = [one for one in falsify(sentence) if random.random() < _COMMON_KINDS.get(one.kind, 1.0)]
            yield from _samples(str(line.id), reader, sentence, false, nlp, parse)
        elsewhere = stock


def _parsed(sentences: Sequence[Sentence], parse: ParseWords) -> list[Parsed]:
    parses = parse([own.words for own in sentences]) if sentences else []
    return [Parsed(0, Sentence(0, 0, own.words), found) for own, found in zip(sentences, parses, strict=True)]


def _samples(
    topic: str, reader: SourceReader, true: Parsed, false: Sequence[Falsified], nlp: Language, parse: ParseWords
) -> Iterator[Sample]:
    aligned = Alignment(Terms(true), reader)
    # A reference that has a name or figure which the sources lack cannot be taken for true.
    if not aligned.places or are_lacking(aligned).any():
        return
    for fault, table in term_features(aligned, FAULTS).items():
        if (rows := suspects(aligned.terms, fault)).any():
            yield Sample(topic, fault, False, table.rows(rows))
    sentences = _parsed([Sentence(0, 0, words_of(nlp, one.text)) for one in false], parse)
    for one, sentence in zip(false, sentences, strict=True):
        changed = Alignment(Terms(sentence), reader)
        # What the sources lack altogether is flagged with no network.
        if changed.places and not are_lacking(changed).any():
            for fault, table in term_features(changed, _FAULTS_OF_KINDS[one.kind]).items():
                if (rows := _at_fault(aligned.terms, changed.terms, one, fault) & suspects(changed.terms, fault)).any():
                    yield Sample(topic, fault, True, table.rows(rows))


def _at_fault(true: Terms, false: Terms, change: Falsified, fault: str) -> np.ndarray:
    """The new terms, and those that are no longer denied or hedged as they were."""
    words = false.sentence.sentence.words
    is_new = [
        any(words.starts[term.start] < end and start < words.ends[term.end - 1] for start, end in change.changed)
        for term in false.all
    ]
    if fault not in STANCES:
        return np.array(is_new, dtype=bool)
    before = set(zip((term.states for term in true.all), true.stances[fault][0], strict=True))
    after = zip((term.states for term in false.all), false.stances[fault][0], strict=True)
    return np.array([new or own not in before for new, own in zip(is_new, after, strict=True)], dtype=bool)
