"""Batches, losses and the optimizer step, for labelled sentences and for a teacher's predictions."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from spacy_amrsum.amr.parser.network import Network, Nodes, NodeScores, within

_SYNTAX_WEIGHTS = {"tags": 0.2, "ents": 0.2, "heads": 0.6, "deps": 0.4}


class Batch(NamedTuple):
    rows: Tensor
    lengths: Tensor
    types: Tensor
    styles: Tensor | None
    context: Tensor | None = None


class Targets(NamedTuple):
    """What to condition on, and what to predict: class numbers (-1 if unknown) or distributions."""

    lexical: Tensor
    heads: Tensor
    nodes: Nodes
    linked: Tensor
    """The sentence and the two nodes of each pair whose role is scored."""
    outputs: dict[str, Tensor]


class Corpus:
    """The arrays of `targets.encode`, on a device."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]], device: str = "cpu") -> None:
        self.arrays = {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}
        self.lengths = torch.from_numpy(arrays["lengths"]).long()
        self._starts = {
            name: self.arrays[name].long().cumsum(0) - self.arrays[name] for name in ("lengths", "edge_counts")
        }
        self.device = device

    def _padded(self, name: str, sentences: Tensor, counted_by: str = "lengths") -> Tensor:
        sentences = sentences.to(self.device)
        counts = self.arrays[counted_by][sentences]
        longest = self.lengths[sentences.cpu()].max() if counted_by == "lengths" else counts.max()
        steps = torch.arange(int(longest), device=self.device)
        real = steps < counts[:, None]
        values = self.arrays[name][(self._starts[counted_by][sentences, None] + steps) * real].long()
        return values.masked_fill(~real.view(*real.shape, *[1] * (values.dim() - 2)), -1)

    def batch(self, sentences: Tensor, types: Tensor | None = None) -> Batch:
        types = self._padded("types", sentences).clamp(min=0) if types is None else types
        styles = self.arrays["styles"][sentences.to(self.device)].long() if "styles" in self.arrays else None
        return Batch(self.arrays["rows"][types].long(), self.lengths[sentences], types, styles)

    def targets(self, network: Network, batch: Batch, sentences: Tensor) -> Targets:
        outputs = {name: self._padded(name, sentences) for name in ("lexical", "templates", *_SYNTAX_WEIGHTS)}
        lexical = outputs["lexical"].clamp(min=0)
        nodes = network.list_nodes(batch.rows, batch.lengths, lexical, outputs["templates"].clamp(min=0))
        edges = self._padded("edges", sentences, "edge_counts")
        owners, places = (edges[..., 0] >= 0).nonzero(as_tuple=True)
        first, second, outputs["roles"] = edges[owners, places].unbind(1)
        outputs["pairs"] = torch.zeros(*nodes.words.shape, nodes.words.shape[1], device=self.device)
        outputs["pairs"][owners, first, second] = 1.0
        outputs["tops"] = self.arrays["tops"][sentences.to(self.device)].long()
        return Targets(lexical, outputs["heads"].clamp(min=0), nodes, torch.stack([owners, first, second]), outputs)


def _real_pairs(nodes: Nodes) -> Tensor:
    real = within(nodes.counts, nodes.words)
    return (real[:, :, None] & real[:, None, :]).triu(1)


def _role_scores(network: Network, scores: NodeScores, linked: Tensor) -> Tensor:
    roles: Tensor = network.role_head(scores.earlier[linked[0], linked[1]] + scores.later[linked[0], linked[2]])
    return roles


@torch.no_grad()
def teach(teacher: Network, batch: Batch) -> Targets:
    words = teacher.read_words(batch.rows, batch.lengths, batch.types, context=batch.context)
    lexical, heads = teacher.choose_lexical(words), words.heads.argmax(2)
    templates = teacher.score_templates(batch.rows, words, lexical)
    nodes = teacher.list_nodes(batch.rows, batch.lengths, lexical, templates.argmax(2))
    scores = teacher.read_nodes(words, nodes)
    pairs = scores.pairs.sigmoid() * _real_pairs(nodes)
    linked = (pairs > 0.25).nonzero().T
    real = within(batch.lengths, batch.rows)[..., None]
    logits = {
        "lexical": words.lexical,
        "templates": templates,
        "tags": words.tags,
        "ents": words.ents,
        "heads": words.heads,
        "deps": teacher.score_deps(words, heads),
    }
    outputs = {name: values.softmax(2) * real for name, values in logits.items()}
    outputs |= {
        "pairs": pairs,
        "tops": scores.tops.softmax(1) * (nodes.counts > 0)[:, None],
        "roles": _role_scores(teacher, scores, linked).softmax(1),
    }
    return Targets(lexical, heads, nodes, linked, outputs)


def losses(network: Network, batch: Batch, targets: Targets) -> dict[str, Tensor]:
    """Each part's loss, per word of the batch."""
    words = network.read_words(batch.rows, batch.lengths, batch.types, batch.styles, batch.context)
    scores = network.read_nodes(words, targets.nodes)
    logits = {
        "lexical": words.lexical,
        "templates": network.score_templates(batch.rows, words, targets.lexical),
        "tags": words.tags,
        "ents": words.ents,
        "heads": words.heads,
        "deps": network.score_deps(words, targets.heads),
        "tops": scores.tops,
        "roles": _role_scores(network, scores, targets.linked),
    }
    parts = {}
    for name, values in logits.items():
        wanted = targets.outputs[name]
        wanted = wanted.flatten(0, -2) if wanted.is_floating_point() else wanted.flatten()
        parts[name] = cross_entropy(values.flatten(0, -2), wanted, ignore_index=-1, reduction="sum")
    parts["pairs"] = binary_cross_entropy_with_logits(
        scores.pairs, targets.outputs["pairs"], _real_pairs(targets.nodes).float(), reduction="sum"
    )
    size = int(batch.lengths.sum())
    return {name: part * (_SYNTAX_WEIGHTS.get(name, 1.0) / size) for name, part in parts.items()}


class Learner:
    def __init__(self, network: Network, encoder_share: float = 0.1) -> None:
        """A pretrained encoder learns at `encoder_share` of the rate of the other layers."""
        self.network = network
        groups: dict[tuple[float, float], list[Tensor]] = {}
        for name, parameter in network.named_parameters():
            share = encoder_share if name.startswith("front.encoder.") else 1.0
            groups.setdefault((share, 0.03 * (parameter.dim() > 1)), []).append(parameter)
        self.optimizer = torch.optim.AdamW(
            [{"params": group, "share": share, "weight_decay": decay} for (share, decay), group in groups.items()],
            betas=(0.9, 0.98),
            fused=True,
        )

    def step(self, batch: Batch, targets: Targets, learn_rate: float) -> dict[str, Tensor]:
        self.network.train()
        for group in self.optimizer.param_groups:
            group["lr"] = learn_rate * group["share"]
        parts = losses(self.network, batch, targets)
        self.optimizer.zero_grad()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        self.optimizer.step()
        return {name: part.detach() for name, part in parts.items()}
