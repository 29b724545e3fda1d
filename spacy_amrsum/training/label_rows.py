"""Labelled rows from many topics: fitting a classifier on them, and scoring it on topics that are held out."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from zlib import crc32

import numpy as np
import typer
from numpy.typing import ArrayLike, NDArray

from spacy_amrsum.classifier import Classifier, Floats, Table
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.training.fit_classifier import Schedule, fit_classifier

_FOLDS = 5


def is_held_out(name: str) -> bool:
    """A fifth of the names, and always the same ones."""
    return crc32(name.encode()) % _FOLDS == 0


@dataclass
class Rows:
    tables: list[Table] = field(default_factory=list)
    targets: list[Floats] = field(default_factory=list)
    weights: list[Floats] = field(default_factory=list)
    held_out: list[NDArray[np.bool_]] = field(default_factory=list)

    def add(self, table: Table, targets: ArrayLike, held_out: ArrayLike, weights: ArrayLike = 1.0) -> None:
        if count := len(table.values):
            self.tables.append(table)
            self.targets.append(np.array(targets, dtype=np.float32).reshape(count, -1))
            self.weights.append(np.broadcast_to(np.array(weights, dtype=np.float32), self.targets[-1].shape))
            self.held_out.append(np.broadcast_to(np.array(held_out, dtype=bool), count))

    def fit(self, schedule: Schedule, with_held_out: bool) -> tuple[Classifier, Table, Floats]:
        """The classifier, and the held-out rows that have a first label, with their targets."""
        if not self.tables:
            raise AmrsumError("none of the labels is of a topic in these corpora")
        table, targets, weights = Table.stacked(self.tables), np.vstack(self.targets), np.vstack(self.weights)
        held_out = np.concatenate(self.held_out)
        used, scored = ~held_out | with_held_out, held_out & (weights[:, 0] > 0)
        return (
            fit_classifier(table.rows(used), targets[used], weights[used], schedule),
            table.rows(scored),
            targets[scored],
        )


def ranking_quality(chances: Floats, targets: Floats) -> float:
    """The area under the ROC curve: how often a true row has a higher chance than a false one."""
    false = np.sort(chances[targets == 0])
    return round(
        float(np.searchsorted(false, chances[targets == 1]).sum()) / max(len(false) * int(targets.sum()), 1), 3
    )


def save(classifier: Classifier, output: Path, scores: dict[str, float]) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(classifier.to_bytes())
    typer.echo(json.dumps({"file": output.name, **scores}))
