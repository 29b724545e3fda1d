"""The shape of the ranker's network."""

from typing import NamedTuple

BIASES = ("cited", "printed")
SENTENCE_FEATURES = 10
CANDIDATE_FEATURES = 3


class Settings(NamedTuple):
    width: int
    heads: int
    layers: int
    feed_forward: int
    theta: float
    """The weight of tf-idf similarity across the topic."""
    beta: float
    """The weight of tf-idf similarity within a source."""
    sigma: float
    bias: str
    """`printed` is the paper's 1 - G². `cited` is (1 - G)², as in the work that it takes the bias from."""
    margin: float
    coverage: bool
    """Whether position and coverage weights are inputs, and the coverage decoder's answers are candidates."""
