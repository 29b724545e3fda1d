"""The small networks that are fitted on labels: one hidden layer over named features, run by numpy alone.

A row's features are a mapping such as `{"dep=appos": 1.0, "length": 0.4}`, and may go on with word vectors. The
network keeps the names that it was fitted on, so a feature that it never saw counts for nothing.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, count, repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load, save

from spacy_amrsum.errors import AmrsumError

Floats = NDArray[np.floating[Any]]
FORMAT = 1
_SHIPPED = Path(__file__).parent / "weights" / "classifiers"


class Table(NamedTuple):
    names: Sequence[str]
    values: Floats
    """A row for each item, and a column for each name."""
    vectors: Floats

    @classmethod
    def of_columns(cls, columns: Mapping[str, Any], vectors: Floats | None = None) -> "Table":
        values = np.array(list(columns.values()), dtype=np.float32).T
        return cls(list(columns), values, values[:, :0] if vectors is None else vectors)

    @classmethod
    def of_rows(cls, rows: Sequence[Mapping[str, float]], vectors: Floats) -> "Table":
        names = list(chain.from_iterable(rows))
        columns = dict(zip(dict.fromkeys(names), count()))
        values = np.zeros((len(rows), len(columns)), dtype=np.float32)
        owners = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
        places = np.fromiter(map(columns.__getitem__, names), np.int64)
        values[owners, places] = np.fromiter(chain.from_iterable(row.values() for row in rows), float)
        return cls(list(columns), values, vectors)

    @classmethod
    def stacked(cls, tables: Sequence["Table"]) -> "Table":
        columns = {name: place for place, name in enumerate(dict.fromkeys(n for own in tables for n in own.names))}
        values, start = np.zeros((sum(len(own.values) for own in tables), len(columns)), dtype=np.float32), 0
        for own in tables:
            values[start : start + len(own.values), [columns[name] for name in own.names]] = own.values
            start += len(own.values)
        return cls(list(columns), values, np.vstack([own.vectors for own in tables]))

    def rows(self, wanted: NDArray[np.bool_]) -> "Table":
        return Table(self.names, self.values[wanted], self.vectors[wanted])


@dataclass(frozen=True, eq=False)
class Classifier:
    names: Sequence[str]
    hidden_weights: Floats
    """A row for each name, then for each part of the vectors."""
    hidden_bias: Floats
    output_weights: Floats
    output_bias: Floats

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}

    def __call__(self, table: Table) -> Floats:
        """For each row, the chance of each thing that the network was fitted to tell."""
        rows = np.fromiter(map(self._rows.get, table.names, repeat(-1)), np.int64)
        weights = self.hidden_weights.take(rows, 0)
        weights[rows < 0] = 0
        hidden = table.values @ weights + self.hidden_bias
        hidden += table.vectors @ self.hidden_weights[len(self.names) :]
        logits = hidden.clip(min=0) @ self.output_weights + self.output_bias
        chances: Floats = 1 / (1 + np.exp(-logits.clip(-30, 30)))
        return chances

    def to_bytes(self) -> bytes:
        header = json.dumps({"format": FORMAT, "names": list(self.names)}).encode()
        layers = (self.hidden_weights, self.hidden_bias, self.output_weights, self.output_bias)
        arrays = {str(place): np.ascontiguousarray(layer, dtype=np.float16) for place, layer in enumerate(layers)}
        return save({"header": np.frombuffer(header, dtype=np.uint8), **arrays})

    @classmethod
    def from_bytes(cls, data: bytes) -> "Classifier":
        arrays = load(data)
        header = json.loads(arrays["header"].tobytes())
        if header["format"] > FORMAT:
            raise AmrsumError("these weights were saved by a later spacy-amrsum: upgrade to open them")
        return cls(header["names"], *(arrays[str(place)].astype(np.float32) for place in range(4)))


@cache
def shipped(name: str) -> Classifier:
    return Classifier.from_bytes((_SHIPPED / f"{name}.safetensors").read_bytes())
