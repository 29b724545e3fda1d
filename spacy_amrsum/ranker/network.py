"""The ranker's layers, in torch.

A topic is a graph whose nodes are its sentences and whose edges are their tf-idf similarities. The graph encoder is a
transformer over the sentences' vectors, with a bias that makes each attend most to those that resemble it. It gives
each sentence a logit, and the topic a vector. A second encoder of the same design reads only a candidate summary's
sentences, and a candidate scores by how close its vector is to the topic's.

Attributes' names are the keys of saved weights, so they must stay.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, layer_norm, scaled_dot_product_attention

from spacy_amrsum.ranker.settings import CANDIDATE_FEATURES, SENTENCE_FEATURES, Settings

# All by judgment.
_MASKED = -1e4
"""A logit that softmax turns into 0, for padding. With minus infinity, a row of nothing but padding would give NaN."""
_DROPOUT = 0.1
_INITIAL_LOGIT = -2.5
"""An untrained network gives each sentence a probability near 8%, since a summary takes few of them."""
_FEATURE_INPUT_SCALE = 3
"""Keeps the few features from being drowned by the encoder's many dimensions."""
_FEATURE_WEIGHT_SCALE = 20.0
"""Adam moves a weight by about its learning rate a step, which is too slow for those that score features directly."""


class Encoded(NamedTuple):
    """A padded batch of topics."""

    states: Tensor
    """A vector for each sentence."""
    bias: Tensor
    """What is added to the attention between each two sentences."""
    logits: Tensor
    """Whether each sentence belongs in the summary."""
    topics: Tensor
    """A vector for each topic."""


class GraphLayer(nn.Module):
    """A pre-norm transformer layer whose attention takes a bias."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        width, self.heads = settings.width, settings.heads
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Dropout(_DROPOUT), nn.Linear(width, 3 * width))
        self.mix = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(width, width))
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width),
            nn.Dropout(_DROPOUT),
            nn.Linear(width, settings.feed_forward),
            nn.ReLU(),
            nn.Dropout(_DROPOUT),
            nn.Linear(settings.feed_forward, width),
        )

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        # Each is (topics, heads, sentences, width of a head).
        queries, keys, values = self.project(states).unflatten(2, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        attended = scaled_dot_product_attention(queries, keys, values, bias[:, None])
        states = states + self.mix(attended.transpose(1, 2).flatten(2))
        result: Tensor = states + self.feed_forward(states)
        return result


class Pooling(nn.Module):
    """Each head takes its own weighted mean of the sentences."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.scores, self.values = nn.Linear(settings.width, settings.heads), nn.Linear(settings.width, settings.width)
        self.mix = nn.Linear(settings.width, settings.width)

    def forward(self, states: Tensor, is_sentence: Tensor) -> Tensor:
        shares = self.scores(states).masked_fill(~is_sentence[..., None], _MASKED).softmax(1)
        values = self.values(states).unflatten(2, (shares.shape[2], -1))
        pooled: Tensor = self.mix((values * shares[..., None]).sum(1).flatten(1))
        return pooled


class GraphEncoder(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.layers = nn.ModuleList(GraphLayer(settings) for _ in range(settings.layers))
        self.norm, self.pooling = nn.LayerNorm(settings.width), Pooling(settings)

    def forward(self, states: Tensor, bias: Tensor, is_sentence: Tensor) -> tuple[Tensor, Tensor]:
        """Each node's state, and the graph's vector."""
        bias = bias.masked_fill(~is_sentence[:, None], _MASKED)
        for layer in self.layers:
            states = layer(states, bias)
        states = self.norm(states)
        return states, self.pooling(states, is_sentence)


class Network(nn.Module):
    def __init__(self, inputs: int, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.dropout, self.read = nn.Dropout(_DROPOUT), nn.Linear(inputs, settings.width)
        self.graph, self.subgraph = GraphEncoder(settings), GraphEncoder(settings)
        self.select = nn.Linear(settings.width, 1)
        nn.init.constant_(self.select.bias, _INITIAL_LOGIT)
        if settings.coverage:
            self.read_features = nn.Linear(len(SENTENCE_FEATURES), settings.width)
            self.sentence_weights = nn.Parameter(torch.zeros(len(SENTENCE_FEATURES)))
            self.candidate_weights = nn.Parameter(torch.zeros(len(CANDIDATE_FEATURES)))

    def gaussian(self, similarity: Tensor) -> Tensor:
        """The log of a Gaussian: 0 for identical sentences, and lower the less alike they are."""
        distance = 1 - similarity**2 if self.settings.bias == "printed" else (1 - similarity) ** 2
        return -distance / (2 * self.settings.sigma**2)

    def forward(self, vectors: Tensor, features: Tensor, similarity: Tensor, sources: Tensor) -> Encoded:
        """`sources` has each sentence's source, and -1 for padding."""
        within_source = similarity * (sources[:, :, None] == sources[:, None, :])
        bias = self.settings.theta * self.gaussian(similarity) + self.settings.beta * self.gaussian(within_source)
        states = self.read(self.dropout(layer_norm(vectors, vectors.shape[2:])))
        if self.settings.coverage:
            states = states + _FEATURE_INPUT_SCALE * self.read_features(features)
        states, topics = self.graph(states, bias, sources >= 0)
        logits = self.select(self.dropout(states))[..., 0]
        if self.settings.coverage:
            logits = logits + _FEATURE_WEIGHT_SCALE * features @ self.sentence_weights
        return Encoded(states, bias, logits, topics)

    def encode_candidates(self, encoded: Encoded, owners: Tensor, members: Tensor) -> Tensor:
        """`owners` has each candidate's topic, and `members` its sentences, padded with -1."""
        rows, topic = members.clamp(min=0), owners[:, None]
        bias = encoded.bias[topic[..., None], rows[:, :, None], rows[:, None, :]]
        vectors: Tensor = self.subgraph(encoded.states[topic, rows], bias, members >= 0)[1]
        return vectors

    def score_candidates(self, encoded: Encoded, owners: Tensor, vectors: Tensor, features: Tensor) -> Tensor:
        """The paper ranks by similarity to the oracle, which prediction lacks. The topic's vector stands in for it."""
        similarity = cosine_similarity(vectors, encoded.topics[owners])
        return (
            similarity + _FEATURE_WEIGHT_SCALE * features @ self.candidate_weights
            if self.settings.coverage
            else similarity
        )
