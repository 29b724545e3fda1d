"""The long training run of the parser or its teacher, on prepared arrays.

It imports torch and no spaCy, so it runs on a GPU machine that has nothing else:
`python -m spacy_amrsum.training.fit_parser --help`.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
import typer
from safetensors.torch import load_file, save_file
from torch import Tensor

from spacy_amrsum.amr.parser import labels
from spacy_amrsum.amr.parser.learn import Batch, Corpus, Learner, teach
from spacy_amrsum.amr.parser.network import Network, Sizes
from spacy_amrsum.amr.parser.storage import pack, unpack

START = "start.safetensors"
"""Weights to go on from, if the prepared folder has them."""
_CHECKPOINT_SECONDS = 120
_REPORT_STEPS = 500
_WARM_UP = 0.05
_SWAPPED_SHARE = 0.12
_SWAP_CHOICES = 12
_SWAP_VOCABULARY = 20_000


def batches(lengths: Tensor, weights: Tensor, words: int) -> Iterator[Tensor]:
    """Endless batches of sentences of like length. A sentence comes up `weight` times an epoch."""
    while True:
        repeats = (weights + torch.rand(len(weights))).long()
        drawn = torch.repeat_interleave(repeats)
        drawn = drawn[(lengths[drawn] + 3 * torch.rand(len(drawn))).argsort()]
        # Short sentences count as longer, so that they do not make up huge batches.
        groups = (lengths[drawn] + 4).cumsum(0) // words
        epoch = drawn.split(groups.unique_consecutive(return_counts=True)[1].tolist())
        yield from (epoch[index] for index in torch.randperm(len(epoch)))


class Swapper:
    """Makes new sentences for the teacher to label, by swapping words for ones with similar vectors."""

    def __init__(self, corpus: Corpus, vectors: Tensor) -> None:
        self.corpus = corpus
        counts = torch.bincount(corpus.arrays["types"], minlength=len(vectors))
        common = counts.argsort(descending=True, stable=True)[:_SWAP_VOCABULARY]
        unit = torch.nn.functional.normalize(vectors - vectors.mean(0))
        shapes = corpus.arrays["rows"][:, labels.AFFIX_COLUMNS.start]
        nearest = []
        for part in torch.arange(len(unit), device=unit.device).split(4096):
            likeness = unit[part] @ unit[common].T + 0.15 * (shapes[part, None] == shapes[common])
            nearest.append(common[likeness.topk(min(_SWAP_CHOICES, len(common))).indices])
        self.nearest = torch.cat(nearest)
        # Function words and punctuation hold a sentence together.
        self.chance = _SWAPPED_SHARE * (counts.sum() / 1000 / counts.clamp(min=1)).clamp(max=1.0)

    def __call__(self, sentences: Tensor, strength: float) -> Batch:
        types = self.corpus.batch(sentences).types
        other = self.nearest[types, torch.randint_like(types, self.nearest.shape[1])]
        swapped = torch.rand(types.shape, device=types.device) < self.chance[types] * strength
        return self.corpus.batch(sentences, torch.where(swapped, other, types))._replace(styles=None)


def _start_embeddings(network: Network, corpus: Corpus, vectors: Tensor) -> None:
    centred = vectors - vectors.mean(0)
    axes = torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -network.sizes.embedding :]
    reduced = centred @ axes
    table = network.get_parameter("front.words.weight").data
    ids = corpus.arrays["rows"][:, labels.WORD].long()
    means = (
        torch.zeros_like(table).index_add_(0, ids, reduced) / ids.bincount(minlength=len(table)).clamp(min=1)[:, None]
    )
    table[1:] = means[1:] * (0.35 / means.std())


def _save_checkpoint(path: Path, learner: Learner, step: int, progress: float) -> None:
    state = {f"network.{name}": tensor.clone() for name, tensor in learner.network.state_dict().items()}
    for index, moments in learner.optimizer.state_dict()["state"].items():
        state |= {f"{index}.{name}": tensor for name, tensor in moments.items()}
    save_file({**state, "run.at": torch.tensor([step, progress])}, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def _load_checkpoint(path: Path, learner: Learner) -> tuple[int, float]:
    parts: dict[str, dict[str, Tensor]] = defaultdict(dict)
    for key, tensor in load_file(path).items():
        owner, _, name = key.partition(".")
        parts[owner][name] = tensor
    learner.network.load_state_dict(parts.pop("network"))
    step, progress = parts.pop("run")["at"].tolist()
    moments = {int(index): state for index, state in parts.items()}
    learner.optimizer.load_state_dict({**learner.optimizer.state_dict(), "state": moments})
    return int(step), progress


def fit(
    prepared: Path,
    output: Path,
    steps: int = 10_000,
    seconds: float = 0.0,
    words: int = 2000,
    learn_rate: float = 0.003,
    encoder: str = "",
    encoder_share: float = 0.1,
    teacher: str = "",
    vectors: str = "",
    dropout: float = 0.15,
    labelled_share: float = 0.12,
    gpu_id: int = -1,
    seed: int = 0,
) -> None:
    """Train for STEPS batches of WORDS words, or for SECONDS if that is set and comes first.

    With --encoder alone, fine-tune that pretrained model as a teacher. With --teacher too, train the
    small network on that teacher's predictions, in all but LABELLED_SHARE of the steps. --vectors takes
    only a pretrained model's word vectors, and then a --teacher is a small network itself.
    A run that was stopped continues from its last checkpoint.
    """
    torch.manual_seed(seed)
    torch.set_float32_matmul_precision("high")
    device = "cpu" if gpu_id < 0 else f"cuda:{gpu_id}"
    arrays = dict(np.load(prepared / "arrays.npz"))
    inventory = json.loads((prepared / "inventory.json").read_text("utf-8"))
    corpus = Corpus(arrays, device)
    network = Network(inventory, Sizes(dropout=dropout)).to(device)
    large = swapper = None
    if encoder or vectors:
        from spacy_amrsum.amr.parser.teacher import SIZES, Pretrained

        front = Pretrained(encoder or vectors, json.loads((prepared / "types.json").read_text("utf-8"))).to(device)
        _start_embeddings(network, corpus, front.type_vectors())
        if teacher:
            large = (Network(inventory, SIZES, front) if encoder else Network(inventory, Sizes())).to(device).eval()
            large.load_state_dict(unpack(Path(teacher).read_bytes()))
            swapper = Swapper(corpus, front.type_vectors())
        elif encoder:
            network = Network(inventory, SIZES, front).to(device)
    if (prepared / START).exists() and (teacher or not encoder):
        network.load_state_dict(unpack((prepared / START).read_bytes()))

    learner = Learner(network, encoder_share)
    checkpoint = output.with_suffix(".checkpoint")
    output.parent.mkdir(parents=True, exist_ok=True)
    step, resumed = _load_checkpoint(checkpoint, learner) if checkpoint.exists() else (0, 0.0)
    torch.manual_seed(seed + step)
    labelled = batches(corpus.lengths, torch.from_numpy(arrays["weights"]), words)
    unlabelled = batches(corpus.lengths, torch.from_numpy(arrays["teaching_weights"]), words)
    began = saved = time.monotonic()
    recent = []
    while (
        progress := max(step / steps if steps else 1, resumed + (time.monotonic() - began) / seconds if seconds else 0)
    ) < 1:
        if large and swapper and float(torch.rand(())) > labelled_share:
            batch = swapper(next(unlabelled), strength=2 * float(torch.rand(())))
            targets = teach(large, batch)
        else:
            sentences = next(labelled)
            batch = corpus.batch(sentences)
            targets = corpus.targets(network, batch, sentences)
        rate = learn_rate * min(progress / _WARM_UP + 0.01, 1.0, (1 - progress) / 0.8)
        recent.append(learner.step(batch, targets, rate))
        step += 1
        if step % _REPORT_STEPS == 0:
            means = (f"{name} {torch.stack([parts[name] for parts in recent]).mean():.3f}" for name in recent[0])
            typer.echo(f"step {step} ({progress:.0%}): {', '.join(means)}", err=True)
            recent = []
        if time.monotonic() - saved > _CHECKPOINT_SECONDS:
            _save_checkpoint(checkpoint, learner, step, progress)
            saved = time.monotonic()
    output.write_bytes(pack(network.state_dict()))
    checkpoint.unlink(missing_ok=True)
    typer.echo(f"wrote {output} after {step} steps", err=True)


if __name__ == "__main__":
    typer.run(fit)
