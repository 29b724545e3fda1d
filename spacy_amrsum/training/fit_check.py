"""Fits the network that doubts a term, on true sentences and subtly false copies of them.

Model-written pairs teach it best. The rules in `falsify.py` make more, from the sources' own sentences, and from the
references of a topic that has no such pairs.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np
import spacy
from numpy.typing import NDArray

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.checking.alignment import Alignment
from spacy_amrsum.checking.doubts import are_lacking
from spacy_amrsum.checking.features import term_features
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
from spacy_amrsum.training.falsify import Falsifier, Stock
from spacy_amrsum.training.fit_classifier import Schedule, fit_classifier
from spacy_amrsum.training.label_rows import is_held_out, ranking_quality, save
from spacy_amrsum.training.labels import Labels, read_labels

Item = TypeVar("Item")

_SCHEDULE = Schedule(networks=6, steps=2500, weight_decay=0.3, feature_dropout=0.1, vector_dropout=0.1)
_REFERENCE_SENTENCES, _SOURCE_SENTENCES = 3, 3
"""Of each topic. A source's own sentences stand for a writer who copies, as small models do."""
_STOCK_SENTENCES = 40
_MOST_FALSIFIED = 2
"""False copies that rules make of one sentence."""
_WRITTEN_WEIGHT = 3
"""How many times a model-written pair counts. With those alone, it misses plain faults in a copied sentence."""
_FALSE_SHARE = 0.15
"""All the false sentences together weigh this much beside all the true terms."""


class Sample(NamedTuple):
    """A true sentence with all its terms, or a false one with those of which at least one is at fault."""

    topic: str
    is_false: bool
    table: Table


def fit_check(output: Path, claims: Path, corpora: list[Path], steps: int = 0) -> None:
    """Write the check's classifier to OUTPUT. It is scored on a fifth of the topics, then fitted on all."""
    samples = list(corpus_samples(corpora, read_labels(claims), load_parser("default")))
    schedule = replace(_SCHEDULE, steps=steps or _SCHEDULE.steps)
    held_out = [own for own in samples if is_held_out(own.topic)]
    classifier = fit_samples([own for own in samples if not is_held_out(own.topic)], schedule)
    chances = np.array([classifier(own.table).max() for own in held_out])
    scores = {"auc": ranking_quality(chances, np.array([float(own.is_false) for own in held_out]))}
    save(fit_samples(samples, schedule), output / "doubts.safetensors", scores)


def fit_samples(samples: Sequence[Sample], schedule: Schedule) -> Classifier:
    """The terms that may be at fault in a false sentence share its weight."""
    if not any(own.is_false for own in samples):
        raise AmrsumError("these corpora have too few sentences to make false ones of")
    table, sizes = Table.stacked([own.table for own in samples]), [len(own.table.values) for own in samples]
    is_false = np.repeat([own.is_false for own in samples], sizes)
    false_weight = _FALSE_SHARE * (~is_false).sum() / sum(own.is_false for own in samples)
    weights = np.where(is_false, false_weight / np.repeat(sizes, sizes), 1.0)
    return fit_classifier(table, is_false[:, None].astype(np.float32), weights[:, None], schedule)


def corpus_samples(corpora: Sequence[Path], labels: Mapping[str, Labels], parse: ParseWords) -> Iterator[Sample]:
    nlp, random, elsewhere = spacy.blank("en"), Random(0), Stock([])

    def parsed(texts: Sequence[str]) -> list[Parsed]:
        sentences = [Sentence(0, 0, words_of(nlp, text)) for text in texts]
        parses = parse([own.words for own in sentences]) if sentences else []
        return [Parsed(0, own, found) for own, found in zip(sentences, parses, strict=True)]

    def some(items: Sequence[Item], count: int) -> list[Item]:
        return random.sample(items, min(count, len(items)))

    for line in (line for corpus in corpora for line in read_topics(corpus)):
        if line.error:
            raise AmrsumError(line.error)
        topic = Topic.of(join_sources(nlp, line.fields["sources"]))
        reader = SourceReader(topic, parse)
        claims = labels.get(str(line.id), {}).get("claims", ())
        for claim in claims:
            true, false = parsed([claim["true"], claim["false"]])
            yield from list(_samples(str(line.id), reader, true, [false])) * _WRITTEN_WEIGHT
        own = reader.parsed(some(range(len(topic.sentences)), _STOCK_SENTENCES))
        written = [sentence for text in line.fields.get("references", ()) for sentence in sentences_of(nlp, text)]
        texts = [sentence.words.text for sentence in some(written, 0 if claims else _REFERENCE_SENTENCES)]
        falsify = Falsifier(stock := Stock(own), elsewhere, random)
        for true in parsed([*texts, *(one.sentence.words.text for one in own[:_SOURCE_SENTENCES])]):
            copies = parsed([one.text for one in some(list(falsify(true)), _MOST_FALSIFIED)])
            yield from _samples(str(line.id), reader, true, copies)
        elsewhere = stock


def _samples(topic: str, reader: SourceReader, true: Parsed, false: Sequence[Parsed]) -> Iterator[Sample]:
    aligned = Alignment(Terms(true), reader)
    # What the sources lack altogether is flagged with no network, and a sentence with it cannot be taken for true.
    if not aligned.places or are_lacking(aligned).any():
        return
    yield Sample(topic, False, term_features(aligned))
    for changed in (Alignment(Terms(sentence), reader) for sentence in false):
        if changed.places and not are_lacking(changed).any() and (rows := at_fault(aligned.terms, changed.terms)).any():
            yield Sample(topic, True, term_features(changed).rows(rows))


def at_fault(true: Terms, false: Terms) -> NDArray[np.bool_]:
    """The terms that are new or have moved, and those that are no longer denied or hedged as they were."""
    blocks = SequenceMatcher(None, true.sentence.lowers, false.sentence.lowers, autojunk=False).get_matching_blocks()
    kept = {word for _, start, size in blocks for word in range(start, start + size)}
    found = np.array([not kept.issuperset(range(term.start, term.end)) for term in false.all], dtype=bool)
    for kind in STANCES:
        before = set(zip((term.states for term in true.all), true.stances[kind][0], strict=True))
        after = zip((term.states for term in false.all), false.stances[kind][0], strict=True)
        found |= np.array([own not in before for own in after], dtype=bool)
    return found
