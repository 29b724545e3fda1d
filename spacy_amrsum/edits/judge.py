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
from spacy_amrsum.edits.drop_features import VECTOR_WIDTH, drop_features, drop_vectors
from spacy_amrsum.edits.insertion_features import insertion_features
from spacy_amrsum.edits.types import Drop, Edit
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.salience.embeddings import word_vectors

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
    word_rows = {index: word_vectors(parsed[index].texts) for index in {index for index, _ in cases}}
    rows, vectors = [], np.zeros((len(cases), VECTOR_WIDTH), dtype=np.float32)
    for row, (index, edit) in enumerate(cases):
        if isinstance(edit, Drop):
            rows.append(drop_features(parsed[index], edit))
            vectors[row] = drop_vectors(parsed[index], edit, word_rows[index])
        else:
            rows.append(insertion_features(parsed, index, edit))
    return Table.of_rows(rows, vectors)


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
        is_readable = [not _has_unknown_word(parsed[index], edit) for index, edit in cases]
        return safe_chances(self.network, edit_table(cases, parsed)) * np.array(is_readable, dtype=np.float32)


def _has_unknown_word(sentence: Parsed, edit: Edit) -> bool:
    """A dropped word that has no vector could mean anything, such as "apocryphal". A name cannot."""
    texts = sentence.texts[edit.start : edit.end] if isinstance(edit, Drop) else []
    return not word_vectors(text for text in texts if text.isalpha() and text.islower()).any(1).all()


def safe_chances(network: Classifier, table: Table) -> Floats:
    chances: Floats = network(table)[:, : len(VERDICTS)].prod(1)
    return chances
