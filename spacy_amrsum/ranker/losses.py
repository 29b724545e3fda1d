"""The ranker's three losses: for single sentences, for the order of candidates, and for the topic's vector.

The *oracle* is the set of source sentences that best matches the reference summaries. The pairwise loss is 0 once the
scores put the candidates in the order of their ROUGE, with room to spare:

>>> rouge = torch.tensor([0.3, 0.1])
>>> pairwise_loss(torch.tensor([1.0, 0.0]), rouge, margin=0.5).item()
0.0
>>> pairwise_loss(torch.tensor([0.0, 1.0]), rouge, margin=0.5).item()
1.5
"""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cosine_similarity, relu


def sentence_loss(logits: Tensor, oracle: list[int]) -> Tensor:
    """The oracle's sentences should have a probability of 1, and all others 0."""
    targets = torch.zeros_like(logits)
    targets[oracle] = 1.0
    return binary_cross_entropy_with_logits(logits, targets)


def pairwise_loss(scores: Tensor, rouge: Tensor, margin: float) -> Tensor:
    """A candidate must outscore each worse one, by a margin that grows with the gap in rank."""
    ranks = (rouge[None] > rouge[:, None]).sum(1)
    gaps = ranks[None] - ranks[:, None]
    shortfalls = relu(scores[None] - scores[:, None] + margin * gaps)[gaps > 0]
    return shortfalls.sum() / max(len(shortfalls), 1)


def global_loss(topic: Tensor, oracle: Tensor) -> Tensor:
    """Draws the topic's vector to the oracle's, so that it can stand in for the oracle in prediction."""
    return 1 - cosine_similarity(topic, oracle, 0)
