"""The sentence encoder in torch: a BERT whose blocks can be made narrower, and its export to ONNX.

Teacher and student are both a `Network`. The texts of a batch have one length, so nothing here knows of padding.
"""

import copy
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from scipy.cluster.vq import kmeans2, vq
from torch import Tensor, nn
from torch.nn import functional

from spacy_amrsum.amr.parser.export import trace
from spacy_amrsum.salience.encoder import MOST_TOKENS

_CODES, _NUMBERS_PER_CODE = 256, 2
"""A byte stands for two numbers of a token's vector."""
# By judgment.
_CODEBOOK_SAMPLE, _CODEBOOK_ROUNDS = 100_000, 20
_RIDGE = 1e-3
"""Added to a least-squares problem's diagonal, as a share of its mean."""
_KEPT_PER_ROUND = 0.8
"""Removing a unit changes what the others are worth, so they go a few at a time."""


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], weight.shape[0])
    layer.load_state_dict({"weight": weight, "bias": bias})
    return layer


class CodedEmbedding(nn.Module):
    """A table of token vectors in four bits a number, by vector quantization. Training leaves it as it is."""

    codes: Tensor
    codebook: Tensor
    scales: Tensor

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        scales = table.std(1, keepdim=True).clamp(min=1e-8)
        parts = (table / scales).view(-1, _NUMBERS_PER_CODE)
        sample = parts[torch.randperm(len(parts))[:_CODEBOOK_SAMPLE]].numpy()
        codebook = kmeans2(sample, sample[:_CODES], _CODEBOOK_ROUNDS, minit="matrix")[0]
        self.register_buffer("codes", torch.from_numpy(vq(parts.numpy(), codebook)[0]).byte().view(len(table), -1))
        self.register_buffer("codebook", torch.from_numpy(codebook))
        self.register_buffer("scales", scales)

    def forward(self, tokens: Tensor) -> Tensor:
        return self.codebook[self.codes[tokens].long()].flatten(-2) * self.scales[tokens]


class Block(nn.Module):
    """Half a transformer layer. Its *units* are attention heads if it has a `head_width`, and else neurons."""

    def __init__(self, inputs: Sequence[nn.Linear], output: Any, head_width: int = 0) -> None:
        super().__init__()
        self.input = _linear(torch.cat([part.weight for part in inputs]), torch.cat([part.bias for part in inputs]))
        self.output, self.norm, self.head_width = output.dense, output.LayerNorm, head_width

    def features(self, states: Tensor) -> Tensor:
        if not self.head_width:
            return functional.gelu(self.input(states))
        heads = self.output.in_features // self.head_width
        parts = self.input(states).unflatten(-1, (3 * heads, self.head_width)).transpose(1, 2)
        query, key, value = parts.split(heads, 1)
        attention = (query @ key.transpose(2, 3) * self.head_width**-0.5).softmax(-1)
        attended: Tensor = (attention @ value).transpose(1, 2).flatten(2)
        return attended

    def before_norm(self, states: Tensor) -> Tensor:
        summed: Tensor = states + self.output(self.features(states))
        return summed

    def forward(self, states: Tensor) -> Tensor:
        normed: Tensor = self.norm(self.before_norm(states))
        return normed

    def prune(self, share: float, states: Sequence[Tensor], wanted: Sequence[Tensor]) -> None:
        """Keep this share of the units, and refit the output so that `before_norm(states)` is nearest to `wanted`.

        The units that go are those whose loss the others can best make up for: Hassibi and Stork's Optimal Brain
        Surgeon (1993).
        """
        features = torch.cat([functional.pad(self.features(own), (0, 1), value=1).flatten(0, 1) for own in states])
        targets = torch.cat([(goal - own).flatten(0, 1) for goal, own in zip(wanted, states, strict=True)])
        gram, moments = (features.T @ features).double(), (features.T @ targets).double()
        gram += _RIDGE * gram.diag().mean() * torch.eye(len(gram))
        width = self.output.in_features
        units = torch.arange(width).view(-1, self.head_width or 1)
        count = max(round(share * len(units)), 1)
        while True:
            columns = functional.pad(units.flatten(), (0, 1), value=width)  # the last is the bias
            inverse = torch.linalg.inv(gram[columns][:, columns])
            solution = inverse @ moments[columns]
            if len(units) == count:
                break
            losses = (solution.square().sum(1) / inverse.diag())[:-1].view(units.shape).sum(1)
            units = units[losses.topk(max(count, int(_KEPT_PER_ROUND * len(units)))).indices]
        rows = torch.arange(self.input.out_features).view(-1, width)[:, units.flatten()].flatten()
        self.input = _linear(self.input.weight[rows], self.input.bias[rows])
        self.output = _linear(solution[:-1].T, solution[-1])


class Network(nn.Module):
    def __init__(self, bert: Any) -> None:
        """`bert` is a `transformers.BertModel`."""
        super().__init__()
        embeddings = bert.embeddings
        self.tokens, self.norm = embeddings.word_embeddings, embeddings.LayerNorm
        positions = embeddings.position_embeddings.weight[:MOST_TOKENS] + embeddings.token_type_embeddings.weight[0]
        self.positions = nn.Parameter(positions)
        self.blocks = nn.ModuleList()
        for layer in bert.encoder.layer:
            heads = layer.attention.self
            self.blocks.append(
                Block([heads.query, heads.key, heads.value], layer.attention.output, heads.attention_head_size)
            )
            self.blocks.append(Block([layer.intermediate.dense], layer.output))

    def embed(self, tokens: Tensor) -> Tensor:
        states: Tensor = self.norm(self.tokens(tokens) + self.positions[: tokens.shape[1]])
        return states

    def states(self, tokens: Tensor) -> list[Tensor]:
        """The tokens' vectors after each layer."""
        states = [self.embed(tokens)]
        for block in self.blocks:
            states.append(block(states[-1]))
        return states[2::2]

    def forward(self, tokens: Tensor) -> Tensor:
        return pooled(self.states(tokens)[-1])


def pooled(states: Tensor) -> Tensor:
    return functional.normalize(states.mean(1))


@torch.no_grad()
def pruned(teacher: Network, batches: Sequence[Tensor], heads: float, neurons: float) -> Network:
    """A copy with these shares of the units. Each block is fitted to make up for the errors of those before it."""
    student = copy.deepcopy(teacher)
    student.tokens = CodedEmbedding(teacher.tokens.weight.detach())
    taught, own = [teacher.embed(tokens) for tokens in batches], [student.embed(tokens) for tokens in batches]
    for whole, block in zip(teacher.blocks, student.blocks, strict=True):
        assert isinstance(whole, Block) and isinstance(block, Block)
        wanted = [whole.before_norm(states) for states in taught]
        # Pruning the last layer's heads took all-MiniLM-L6-v2's vectors seven times as far off as any other layer's.
        if block is not student.blocks[-2]:
            block.prune(heads if block.head_width else neurons, own, wanted)
        taught, own = [whole.norm(states) for states in wanted], [block(states) for states in own]
    return student


def export(network: Network) -> bytes:
    """As ONNX, with the matrices in 8 bits."""
    model = trace(network.eval(), (torch.ones(1, 3, dtype=torch.int64),), {"tokens": 2}, ["vectors"])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "network.onnx"
        # Seven-bit weights cannot overflow on processors without VNNI.
        quantize_dynamic(
            onnx.load_from_string(model),
            path,
            ["MatMul"],
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
        )
        return path.read_bytes()
