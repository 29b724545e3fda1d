"""Structured losses. Each is the score of one tree less the score of another, which it returns."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from spacy_amrsum.paper.decoder import Tree
from spacy_amrsum.salience.phrases import Floats

Decode = Callable[[Floats], Tree]
"""From the scores of all nodes, then all edges, to the best tree."""


class Comparison(NamedTuple):
    loss: float
    gradient: Floats
    """Of the loss, by each score."""


StructuredLoss = Callable[[Decode, Floats, Floats, int], Comparison]


def indicator(tree: Tree, size: int, node_count: int) -> Floats:
    chosen = np.zeros(size)
    chosen[[*tree.nodes, *(node_count + edge for edge in tree.edges)]] = 1
    return chosen


def costs(gold: Floats) -> Floats:
    """What choosing each part adds to the number of disagreements with the gold graph."""
    return 1 - 2 * gold


def perceptron_loss(decode: Decode, scores: Floats, gold: Floats, node_count: int) -> Comparison:
    gradient = indicator(decode(scores), len(scores), node_count) - gold
    return Comparison(float(scores @ gradient), gradient)


def hinge_loss(decode: Decode, scores: Floats, gold: Floats, node_count: int) -> Comparison:
    """The perceptron's loss with cost-augmented decoding."""
    gradient = indicator(decode(scores + costs(gold)), len(scores), node_count) - gold
    return Comparison(float((scores + costs(gold)) @ gradient), gradient)


def ramp_loss(decode: Decode, scores: Floats, gold: Floats, node_count: int) -> Comparison:
    """Compares two trees that can be decoded, so it copes with a gold graph that cannot."""
    feared, hoped = (indicator(decode(scores + sign * costs(gold)), len(scores), node_count) for sign in (1, -1))
    disagreements = np.abs(feared - gold).sum() + np.abs(hoped - gold).sum()
    return Comparison(float(scores @ (feared - hoped) + disagreements), feared - hoped)
