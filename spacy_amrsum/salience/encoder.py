"""The sentence encoder: English texts as unit vectors, whose dot product tells how alike their meanings are.

It is a small transformer that imitates `all-MiniLM-L6-v2`, and `training/fit_encoder.py` makes it.

>>> twister, tornado, budget = encode(["A twister wrecked houses.", "Homes fell to a tornado.", "The budget passed."])
>>> bool(twister @ tornado > 0.5 > twister @ budget)
True
"""

import gzip
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from spacy_amrsum.salience.phrases import Floats

NETWORK, TOKENIZER = "network.onnx", "tokenizer.json.gz"
MOST_TOKENS = 128
"""The length that the teacher was trained on. The rest of a longer text is not read."""
_MOST_CHARACTERS = 16 * MOST_TOKENS
"""Tokens average five characters, so this cut only saves tokenizing what would not be read."""


class Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        # One text is too little work to share, and a process with a thread pool cannot fork.
        options.intra_op_num_threads = 1
        self._network = onnxruntime.InferenceSession(folder / NETWORK, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_buffer(gzip.decompress((folder / TOKENIZER).read_bytes()))
        self._width: int = self._vector("").size

    def __call__(self, texts: Sequence[str]) -> Floats:
        # One at a time: ONNX Runtime rounds to 8 bits by the range of its whole input, so that in a batch a text's
        # vector would depend on the others. No time goes on padding either.
        vectors = {text: self._vector(text) for text in set(texts)}
        return np.array([vectors[text] for text in texts], dtype=np.float32).reshape(-1, self._width)

    def _vector(self, text: str) -> Floats:
        # The tokenizer refuses half a surrogate pair, which JSON can hold.
        tokens = self._tokenizer.encode(text[:_MOST_CHARACTERS].encode(errors="ignore").decode()).ids
        vector: Floats = self._network.run(None, {"tokens": np.array([tokens], dtype=np.int64)})[0][0]
        return vector


@cache
def _shipped() -> Encoder:
    return Encoder(Path(__file__).parent.parent / "weights/encoder")


def encode(texts: Sequence[str]) -> Floats:
    """A unit vector for each text, in the teacher's space. The time that it takes grows with the words read."""
    return _shipped()(texts)
