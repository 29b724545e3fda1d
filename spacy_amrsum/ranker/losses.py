"""The ranker's three losses."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cosine_similarity, relu


def sentence_loss(logits: Tensor, oracle: list[int]) -> Tensor:
    wanted = torch.zeros_like(logits)
    wanted[oracle] = 1.0
    return binary_cross_entropy_with_logits(logits, wanted)


def pairwise_loss(scores: Tensor, rouge: Tensor, margin: float) -> Tensor:
    """A candidate must outscore each worse one, by a margin that grows with the gap in rank."""
    ranks = (rouge[None] > rouge[:, None]).sum(1)
    gaps = ranks[None] - ranks[:, None]
    shortfalls = relu(scores[None] - scores[:, None] + margin * gaps)[gaps > 0]
    return shortfalls.sum() / max(len(shortfalls), 1)


def global_loss(topic: Tensor, oracle: Tensor) -> Tensor:
    return 1 - cosine_similarity(topic, oracle, 0)
