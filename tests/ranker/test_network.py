import torch

from spacy_amrsum.pipeline.functions import graph_attention
from spacy_amrsum.ranker.network import Network


def test_the_biases():
    similarity = torch.tensor([0.0, 0.5, 1.0])
    for bias, expected in {"cited": [-2, -0.5, 0], "printed": [-2, -1.5, 0]}.items():
        assert Network(4, graph_attention(width=8, bias=bias)).gaussian(similarity).tolist() == expected
    network = Network(4, graph_attention(width=8, theta=0.0, beta=1.0, coverage=False))
    encoded = network(torch.ones(1, 3, 4), None, torch.ones(1, 3, 3), torch.tensor([[0, 0, 1]]))
    assert encoded.bias[0, 0].tolist() == [0, 0, -2]
