"""The shape of the ranker's network, as `spacy_amrsum.GraphAttention.v1` configures it.

This module does not import torch, so a config can be checked without it. Greek names are the paper's.
"""

from typing import NamedTuple

BIASES = ("cited", "printed")

# The columns that `candidates.SentenceGraph` gives with `coverage`. Trained weights read them by position.
SENTENCE_FEATURES = (
    "log_position",
    "is_lead",
    "depth_in_source",
    "log_length",
    "opens_paragraph",
    "unclarity",
    "share_of_decoded_summaries",
    "weight_per_word",
    "log_weight_per_word",
    "covered_weight",
)
CANDIDATE_FEATURES = ("covered_weight", "length", "mean_sentence_probability")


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
    """The width of the Gaussian that turns a similarity G into a bias on attention."""
    bias: str
    """`printed` is the paper's 1 - G². `cited` is (1 - G)², as in the work that it takes the bias from."""
    margin: float
    """How far a candidate must outscore a worse one, for each rank between them."""
    coverage: bool
    """Whether position and coverage weights are inputs, and the coverage decoder's answers are candidates."""
