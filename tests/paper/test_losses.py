import numpy as np
import pytest

from spacy_amrsum.paper import losses
from spacy_amrsum.paper.decoder import TreeDecoder


@pytest.mark.parametrize("loss", [losses.perceptron_loss, losses.hinge_loss, losses.ramp_loss])
def test_each_loss_learns_the_gold_tree(loss):
    links = [(0, 1), (1, 2), (1, 3), (0, 4), (4, 2)]
    gold = np.array([0, 1, 0, 1, 0, 1, 0, 1, 0, 0], dtype=float)
    scores = np.array([0, -1, 1, 0, 1, 0, 0, 0, 0.5, 0.5])

    def decode(values):
        return TreeDecoder(2)(links, values[:5], values[5:])

    assert decode(scores).nodes == [2, 4]
    for _ in range(20):
        scores = scores - 0.3 * loss(decode, scores, gold, 5).gradient
    assert decode(scores) == ([1, 3], [0, 2])
