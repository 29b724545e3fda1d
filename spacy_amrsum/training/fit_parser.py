"""The long training run of the parser or its teacher, on prepared arrays.

It imports torch and no spaCy, so it runs on a GPU machine that has nothing else:
`python -m spacy_amrsum.training.fit_parser --help`.
"""

import json
from pathlib import Path

import numpy as np
import torch
import typer
from torch import Tensor

from spacy_amrsum.amr.parser import labels
from spacy_amrsum.amr.parser.learn import Batch, Corpus, Learner, teach
from spacy_amrsum.amr.parser.network import Network, Sizes
from spacy_amrsum.amr.parser.storage import pack, unpack
from spacy_amrsum.training.read_context import Context
from spacy_amrsum.training.runs import Run, batches

START = "start.safetensors"
"""Weights to go on from, if the prepared folder has them."""
_WEIGHTS = ("weights", "teaching_weights")
_SYNTAX_SHARE = 0.5
"""How much less often a teacher with context sees sentences without a graph: syntax comes easily to it."""
_SWAPPED_SHARE = 0.12
_SWAP_CHOICES = 12
_SWAP_VOCABULARY = 20_000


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
        return self.corpus.batch(sentences, torch.where(swapped, other, types))


def _start_embeddings(network: Network, corpus: Corpus, vectors: Tensor) -> None:
    centred = vectors - vectors.mean(0)
    axes = torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -network.sizes.embedding :]
    reduced = torch.nn.functional.pad(centred @ axes, (0, network.sizes.embedding - axes.shape[1]))
    table = network.get_parameter("front.words.weight").data
    ids = corpus.arrays["rows"][:, labels.WORD].long()
    means = (
        torch.zeros_like(table).index_add_(0, ids, reduced) / ids.bincount(minlength=len(table)).clamp(min=1)[:, None]
    )
    table[1:] = means[1:] * (0.35 / means.std())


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
    context: bool = False,
    dropout: float = 0.15,
    labelled_share: float = 0.12,
    gpu_id: int = -1,
    seed: int = 0,
    start: str = "",
    last: bool = False,
) -> None:
    """Train for STEPS batches of WORDS words, or for SECONDS if that is set and comes first.

    With --encoder alone, fine-tune that pretrained model as a teacher. With --teacher too, train the
    small network on that teacher's predictions, in all but LABELLED_SHARE of the steps. --vectors takes
    only a pretrained model's word vectors, and then a --teacher is a small network itself.
    --context is the route for a CPU: the teacher is the small network, reading what read_context stored.
    --start names weights to go on from. --last weighs the corpora by their last_weight and last_teaching.
    A run that was stopped continues from its last checkpoint.
    """
    torch.manual_seed(seed)
    torch.set_float32_matmul_precision("high")
    device = "cpu" if gpu_id < 0 else f"cuda:{gpu_id}"
    arrays = dict(np.load(prepared / "arrays.npz"))
    inventory = json.loads((prepared / "inventory.json").read_text("utf-8"))
    corpus = Corpus(arrays, device)
    network = Network(inventory, Sizes(dropout=dropout)).to(device)
    large = swapper = stored = None
    if last and not np.any(arrays.get("last_weights", 0)):
        raise typer.BadParameter(f"no corpus of {prepared} has a last_weight in its config", param_hint="--last")
    weights, teaching_weights = (torch.from_numpy(arrays["last_" * last + name]) for name in _WEIGHTS)
    if context:
        stored = Context(prepared, corpus.lengths)
        reader = Network(inventory, Sizes(dropout=dropout, context=len(stored.mean))).to(device)
        teaching_weights = teaching_weights * stored.read
        if teacher:
            large = reader.eval()
        else:
            network, weights = (
                reader,
                weights * stored.read * (corpus.arrays["edge_counts"].cpu() > 0).float().clamp(min=_SYNTAX_SHARE),
            )
    elif encoder or vectors:
        from spacy_amrsum.amr.parser.teacher import SIZES, Pretrained

        front = Pretrained(encoder or vectors, json.loads((prepared / "types.json").read_text("utf-8"))).to(device)
        _start_embeddings(network, corpus, front.type_vectors())
        if teacher:
            large = (Network(inventory, SIZES, front) if encoder else Network(inventory, Sizes())).to(device).eval()
            swapper = Swapper(corpus, front.type_vectors())
        elif encoder:
            network = Network(inventory, SIZES, front).to(device)
    if large:
        large.load_state_dict(unpack(Path(teacher).read_bytes()))
    if start or ((prepared / START).exists() and (teacher or not encoder)):
        network.load_state_dict(network.state_dict() | unpack(Path(start or prepared / START).read_bytes()))

    learner = Learner(network, encoder_share)
    run = Run(output, network, learner.optimizer)
    labelled = batches(corpus.lengths, weights, words)
    unlabelled = batches(corpus.lengths, teaching_weights, words)
    for rate in run.rates(steps, seconds, seed):
        taught = large is not None and float(torch.rand(())) > labelled_share
        sentences = next(unlabelled if taught else labelled)
        if taught and swapper:
            batch = swapper(sentences, strength=2 * float(torch.rand(())))
        else:
            batch = corpus.batch(sentences)
        if stored and (taught or not large):
            batch = batch._replace(context=stored(sentences).to(device))
        if large and taught:
            batch = batch._replace(styles=None)
            targets = teach(large, batch)
        else:
            targets = corpus.targets(network, batch, sentences)
        run.report(learner.step(batch, targets, learn_rate * rate))
    output.write_bytes(pack(network.state_dict()))
    run.finish()


if __name__ == "__main__":
    typer.run(fit)
