"""Fits a `Classifier`. Several small networks are fitted apart and then joined, since their mean errs less."""

from dataclasses import dataclass

import numpy as np

from spacy_amrsum.classifier import Classifier, Floats, Table
from spacy_amrsum.extras import needs_extra


@dataclass(frozen=True)
class Schedule:
    networks: int = 5
    width: int = 32
    steps: int = 1500
    batch_size: int = 256
    learn_rate: float = 0.004
    weight_decay: float = 0.1
    feature_dropout: float = 0.0
    vector_dropout: float = 0.4
    seed: int = 0
    fewest_rows: int = 8
    """A feature that fewer rows have would only help to learn those rows by heart."""


def fit_classifier(table: Table, targets: Floats, weights: Floats, schedule: Schedule) -> Classifier:
    """`targets` and `weights` have a column for each output. A weight of 0 stands for a missing label."""
    with needs_extra("train"):
        import torch
        from torch.nn.functional import binary_cross_entropy_with_logits, dropout

    torch.manual_seed(schedule.seed)
    common = sorted(
        np.flatnonzero((table.values != 0).sum(0) >= schedule.fewest_rows).tolist(), key=table.names.__getitem__
    )
    values, vectors, wanted, shares = (
        torch.tensor(array, dtype=torch.float32) for array in (table.values[:, common], table.vectors, targets, weights)
    )
    count, inputs, outputs = schedule.networks, len(common) + vectors.shape[1], targets.shape[1]
    shapes = [
        (inputs, count * schedule.width),
        (count * schedule.width,),
        (count, schedule.width, outputs),
        (count, 1, outputs),
    ]
    layers = [(0.05 * torch.randn(shape)).requires_grad_() for shape in shapes]
    optimizer = torch.optim.AdamW(layers, schedule.learn_rate, weight_decay=schedule.weight_decay)
    rates = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, schedule.steps)
    for _ in range(schedule.steps):
        rows = torch.randint(len(values), (schedule.batch_size,))
        parts = dropout(values[rows], schedule.feature_dropout), dropout(vectors[rows], schedule.vector_dropout)
        hidden = (torch.cat(parts, 1) @ layers[0] + layers[1]).relu().unflatten(1, (count, -1)).transpose(0, 1)
        logits = hidden @ layers[2] + layers[3]
        optimizer.zero_grad()
        binary_cross_entropy_with_logits(logits, wanted[rows].expand_as(logits), shares[rows]).backward()
        optimizer.step()
        rates.step()
    first, first_bias, output, output_bias = (layer.detach().numpy() for layer in layers)
    return Classifier(
        [table.names[column] for column in common],
        first,
        first_bias,
        np.concatenate(output) / count,
        output_bias.mean(0)[0],
    )
