"""Run a frozen pretrained encoder once over the parser's sentences, so that a CPU can train a teacher.

`python -m spacy_amrsum.training.read_context --help`. A run that was stopped, or is given more
raw words, goes on where it left off.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import torch
import typer
from numpy.typing import NDArray
from torch import Tensor

from spacy_amrsum.errors import AmrsumError

CONTEXT = "context.npy"
"""A vector for each word of the corpus. The rows of unread sentences take no room on disk."""
READ = "read.npy"
"""Whether each sentence has its vectors."""
_BATCH_WORDS = 800
_CHUNK = 2000
_MIXED_LAYERS = 4
_SAMPLE = 20_000
_SCALE = 0.15


def _open(path: Path, dtype: type, shape: tuple[int, ...]) -> NDArray[Any]:
    return np.lib.format.open_memmap(path, "r+" if path.exists() else "w+", dtype, shape)


class Context:
    """The vectors that `read_context` stored."""

    def __init__(self, prepared: Path, lengths: Tensor) -> None:
        if not (prepared / READ).exists():
            raise AmrsumError(f"{prepared} has no stored vectors: run spacy_amrsum.training.read_context first")
        self.vectors = np.load(prepared / CONTEXT, "r")
        self.read = torch.from_numpy(np.load(prepared / READ))
        self.lengths, self.starts = lengths, lengths.cumsum(0) - lengths
        known = self.read.repeat_interleave(lengths).nonzero()[:_SAMPLE, 0]
        # A few of a transformer's dimensions are far larger than the rest.
        self.deviation, self.mean = torch.std_mean(torch.from_numpy(self.vectors[known.numpy()]).float(), 0)

    def __call__(self, sentences: Tensor) -> Tensor:
        lengths = self.lengths[sentences, None]
        places = self.starts[sentences, None] + torch.arange(int(lengths.max())).minimum(lengths - 1)
        return (torch.from_numpy(self.vectors[places.numpy()]).float() - self.mean) / self.deviation * _SCALE


@torch.no_grad()
def read_context(prepared: Path, encoder: str = "FacebookAI/roberta-base", layers: int = 8, raw_words: int = 0) -> None:
    """Read the labelled sentences, then RAW_WORDS words of raw text, with the first LAYERS layers of ENCODER."""
    from spacy_amrsum.amr.parser.learn import Corpus
    from spacy_amrsum.amr.parser.teacher import Pretrained

    arrays = dict(np.load(prepared / "arrays.npz"))
    corpus, lengths = Corpus(arrays), arrays["lengths"].astype(np.int64)
    front = Pretrained(encoder, json.loads((prepared / "types.json").read_text("utf-8")), layers).eval()
    context = _open(prepared / CONTEXT, np.float16, (int(lengths.sum()), front.encoder.config.hidden_size))
    read = _open(prepared / READ, np.bool_, lengths.shape)

    raw = np.flatnonzero((arrays["weights"] == 0) & (arrays["teaching_weights"] > 0))
    raw = raw[np.random.default_rng(0).permutation(len(raw))]
    wanted = np.concatenate([np.flatnonzero(arrays["weights"]), raw[lengths[raw].cumsum() <= raw_words]])
    wanted, starts = wanted[~read[wanted]], lengths.cumsum() - lengths
    for first in range(0, len(wanted), _CHUNK):
        chunk = wanted[first : first + _CHUNK]
        chunk = chunk[lengths[chunk].argsort()]
        for group in np.split(chunk, np.flatnonzero(np.diff(lengths[chunk].cumsum() // _BATCH_WORDS)) + 1):
            batch = corpus.batch(torch.from_numpy(group))
            # The middle layers know most about syntax and roles.
            vectors = front.read_layers(batch.types, batch.lengths)[-_MIXED_LAYERS:].mean(0)
            for sentence, rows in zip(group, vectors.numpy(), strict=True):
                context[starts[sentence] : starts[sentence] + lengths[sentence]] = rows[: lengths[sentence]]
            read[group] = True
        typer.echo(f"read {first + len(chunk)} of {len(wanted)} sentences", err=True)


if __name__ == "__main__":
    typer.run(read_context)
