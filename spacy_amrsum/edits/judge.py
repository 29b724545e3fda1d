"""The judge: the chance that an edit leaves a sentence true to its source, grammatical, and still making its point.

One small network tells all three. It was fitted on model-labelled edits, and on how people shorten sentences.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.classifier import Classifier, Floats, Table, shipped
from spacy_amrsum.edits.drop_features import VECTOR_GROUPS, drop_features, vector_groups
from spacy_amrsum.edits.insertion_features import insertion_features
from spacy_amrsum.edits.types import Drop, Edit
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.salience.embeddings import WIDTH, word_vectors
from spacy_amrsum.salience.phrases import word_keys
from spacy_amrsum.salience.pooling import pooled_vectors

Case = tuple[int, Edit]
"""A sentence, and one edit of it."""
THRESHOLD = 0.93
VERDICTS = "MGP"
"""The faults that the network's first outputs rule out: misleading, ungrammatical, pointless."""


class Judge(Protocol):
    threshold: float
    """An edit with a lower chance is not offered."""

    def __call__(self, cases: Sequence[Case], parsed: Mapping[int, Parsed]) -> Floats: ...


def edit_table(cases: Sequence[Case], parsed: Mapping[int, Parsed]) -> Table:
    rows = []
    places: dict[str, int] = {}
    groups: list[list[int]] = []
    for index, edit in cases:
        sentence = parsed[index]
        if isinstance(edit, Drop):
            rows.append(drop_features(sentence, edit))
            for group in vector_groups(sentence, edit):
                groups.append([places.setdefault(sentence.texts[word], len(places)) for word in group])
        else:
            rows.append(insertion_features(parsed, index, edit))
            groups += [[]] * VECTOR_GROUPS
    vectors = 2 * pooled_vectors(word_keys("en", places), groups)
    return Table.of_rows(rows, vectors.reshape(len(cases), VECTOR_GROUPS * WIDTH))


class LearnedJudge:
    def __init__(self, weights: str = "default", threshold: float = THRESHOLD) -> None:
        """`weights` is "default", or a file that the `judge` workflow wrote."""
        if not 0 <= threshold <= 1:
            raise AmrsumError(f"threshold must be from 0 to 1, not {threshold}")
        if weights != "default" and not Path(weights).is_file():
            raise AmrsumError(f"{weights} holds no judge: it must be a file that the judge workflow wrote")
        self.weights, self.threshold = weights, threshold

    @cached_property
    def network(self) -> Classifier:
        return shipped("judge") if self.weights == "default" else Classifier.from_bytes(Path(self.weights).read_bytes())

    def __call__(self, cases: Sequence[Case], parsed: Mapping[int, Parsed]) -> Floats:
        is_readable = _has_only_known_words(cases, parsed)
        return safe_chances(self.network, edit_table(cases, parsed)) * np.array(is_readable, dtype=np.float32)


def _has_only_known_words(cases: Sequence[Case], parsed: Mapping[int, Parsed]) -> list[bool]:
    """A dropped word that has no vector could mean anything, such as "apocryphal". A name cannot."""
    dropped = [parsed[index].texts[edit.start : edit.end] if isinstance(edit, Drop) else [] for index, edit in cases]
    words = list({text for texts in dropped for text in texts if text.isalpha() and text.islower()})
    unknown = {words[place] for place in np.flatnonzero(~word_vectors(words).any(1))}
    return [unknown.isdisjoint(texts) for texts in dropped]


def safe_chances(network: Classifier, table: Table) -> Floats:
    chances: Floats = network(table)[:, : len(VERDICTS)].prod(1)
    return chances
