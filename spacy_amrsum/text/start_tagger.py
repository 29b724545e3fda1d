"""A small convolutional network that tells, from words alone, where a sentence starts. It is run by numpy.

It was fitted on ordinary text whose capitals and punctuation had been taken away (`training/fit_sentences.py`).
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load, save

from spacy_amrsum.classifier import Floats

FORMAT = 1
FILE = "start_tagger.safetensors"
SHIPPED = Path(__file__).parents[1] / "weights" / "sentences"
DILATIONS = (1, 2, 4, 1)
"""How far apart each layer's three inputs are. Together they see eight words on either side."""
_DIGITS = re.compile(r"\d+")


def is_spoken(word: str) -> bool:
    return word[0].isalnum() or word[-1].isalnum()


def spoken_form(word: str) -> str:
    """What is left of a word in a transcript. All numbers are alike."""
    return _DIGITS.sub("0", word.lower().replace("’", "'").replace(".", ""))


def ending(form: str) -> str:
    """Stands for a rare word, since it hints at the word's class."""
    return "-" + form[-2:]


@dataclass(frozen=True, eq=False)
class StartTagger:
    rows: Mapping[str, int]
    """The embedding of each common form and each ending. Row 0 is for anything else."""
    arrays: Mapping[str, Floats]

    def __call__(self, forms: Sequence[str]) -> Floats:
        """For each word, the log-odds that a sentence starts with it."""
        hidden = self.arrays["embedding"][embedding_rows(self.rows, forms)] @ self.arrays["projection"]
        for layer, gap in enumerate(DILATIONS):
            padded = np.pad(hidden, ((gap, gap), (0, 0)))
            window = np.hstack([padded[: -2 * gap], hidden, padded[2 * gap :]])
            hidden = hidden + (window @ self.arrays[f"weights{layer}"] + self.arrays[f"bias{layer}"]).clip(min=0)
        logits: Floats = hidden @ self.arrays["output"] + self.arrays["output_bias"]
        return logits

    def to_bytes(self) -> bytes:
        header = json.dumps({"format": FORMAT, "forms": list(self.rows)}).encode()
        arrays = {name: np.ascontiguousarray(array, dtype=np.float16) for name, array in self.arrays.items()}
        return save({"header": np.frombuffer(header, dtype=np.uint8), **arrays})

    @classmethod
    def from_bytes(cls, data: bytes) -> "StartTagger":
        arrays = load(data)
        forms = json.loads(arrays.pop("header").tobytes())["forms"]
        return cls(numbered(forms), {name: array.astype(np.float32) for name, array in arrays.items()})


def numbered(forms: Sequence[str]) -> dict[str, int]:
    return {form: row for row, form in enumerate(forms, 1)}


def embedding_rows(rows: Mapping[str, int], forms: Sequence[str]) -> list[int]:
    return [rows.get(form) or rows.get(ending(form), 0) for form in forms]


@cache
def shipped_tagger() -> StartTagger:
    return StartTagger.from_bytes((SHIPPED / FILE).read_bytes())
