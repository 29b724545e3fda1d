import pytest
import torch

from spacy_amrsum.ranker import losses


def test_the_margin_grows_with_the_gap_in_rank():
    rouge = torch.tensor([0.3, 0.2, 0.1])
    assert losses.pairwise_loss(torch.tensor([0.9, 0.5, 0.1]), rouge, 0.1) == 0
    assert losses.pairwise_loss(torch.zeros(3), rouge, 0.1) == pytest.approx((0.1 + 0.1 + 0.2) / 3)
