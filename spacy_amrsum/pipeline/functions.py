"""The registered functions that a config can swap. Each imports its code when it is called."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

from spacy.util import registry

from spacy_amrsum.errors import AmrsumError

Function = TypeVar("Function", bound=Callable[..., Any])
_WINDOW = 500
"""Characters. A word piece has at least one, so such a window fits in a transformer's 512."""


def _registered(name: str) -> Callable[[Function], Function]:
    decorator: Callable[[Function], Function] = registry.misc(f"spacy_amrsum.{name}.v1")
    return decorator


def _at_least_one(**settings: float) -> None:
    for name, value in settings.items():
        if value < 1:
            raise AmrsumError(f"{name} must be at least 1, not {value}")


@_registered("TfIdfCosine")
def tf_idf_cosine() -> Any:
    from spacy_amrsum.salience.vectors import tf_idf_cosines

    return tf_idf_cosines


@_registered("SalientClusters")
def salient_clusters(sentences: int = 32, cluster_size: int = 4) -> Any:
    from spacy_amrsum.salience.clustering import SalientClusters

    _at_least_one(sentences=sentences, cluster_size=cluster_size)
    return SalientClusters(sentences, cluster_size)


@_registered("LargestClusters")
def largest_clusters(clusters: int = 5, sentences: int = 5, cluster_size: int = 12) -> Any:
    from spacy_amrsum.salience.clustering import LargestClusters

    _at_least_one(clusters=clusters, sentences=sentences, cluster_size=cluster_size)
    return LargestClusters(clusters, sentences, cluster_size)


@_registered("EmbeddedParser")
def embedded_parser() -> Any:
    from spacy_amrsum.amr.parser.embedded import EmbeddedParser

    return EmbeddedParser()


@_registered("BeamDecoder")
def beam_decoder(width: int = 4) -> Any:
    from spacy_amrsum.selection.decoders import BeamDecoder

    _at_least_one(width=width)
    return BeamDecoder(width)


@_registered("ExactDecoder")
def exact_decoder(node_limit: int = 200) -> Any:
    from spacy_amrsum.selection.decoders import ExactDecoder

    _at_least_one(node_limit=node_limit)
    return ExactDecoder(node_limit)


@_registered("TreeDecoder")
def tree_decoder(max_nodes: int = 15, node_limit: int = 200) -> Any:
    from spacy_amrsum.paper.decoder import TreeDecoder

    _at_least_one(max_nodes=max_nodes, node_limit=node_limit)
    return TreeDecoder(max_nodes, node_limit)


@_registered("CoveragePlanner")
def coverage_planner(
    decoder: Any = None, relation_share: float = 0.9, compress: bool = True, fuse: bool = True, judge: Any = None
) -> Any:
    from spacy_amrsum.pipeline.planners import CoveragePlanner

    return CoveragePlanner(decoder or beam_decoder(), relation_share, compress, fuse, judge or learned_judge())


@_registered("LearnedJudge")
def learned_judge(weights: str = "default", threshold: float | None = None) -> Any:
    from spacy_amrsum.edits.judge import THRESHOLD, LearnedJudge

    return LearnedJudge(weights, THRESHOLD if threshold is None else threshold)


@_registered("TreePlanner")
def tree_planner(decoder: Any = None, loss: Any = None, events: list[str] | None = None) -> Any:
    from spacy_amrsum.paper.planner import TreePlanner
    from spacy_amrsum.pipeline.tree_planner import PaperPlanner

    lowered = {event.lower() for event in events or ()}
    return PaperPlanner(TreePlanner(decoder or tree_decoder(), loss or ramp_loss(), lowered))


@_registered("PerceptronLoss")
def perceptron_loss(cost_augmented: bool = False) -> Any:
    from spacy_amrsum.paper import losses

    return losses.hinge_loss if cost_augmented else losses.perceptron_loss


@_registered("RampLoss")
def ramp_loss() -> Any:
    from spacy_amrsum.paper import losses

    return losses.ramp_loss


@_registered("SourceWords")
def source_words() -> Any:
    from spacy_amrsum.pipeline.realizer import from_source_words

    return from_source_words


@_registered("AmrlibParser")
def amrlib_parser(directory: str, batch_size: int = 16, beams: int = 1) -> Any:
    from spacy_amrsum.amr.amrlib_parser import AmrlibParser

    _at_least_one(batch_size=batch_size, beams=beams)
    return AmrlibParser(directory, batch_size, beams)


@_registered("AmrlibGenerator")
def amrlib_generator(directory: str, batch_size: int = 8, beams: int = 4) -> Any:
    from spacy_amrsum.pipeline.generator import GeneratedWords
    from spacy_amrsum.writing.amrlib.generation import Generator

    _at_least_one(batch_size=batch_size, beams=beams)
    return GeneratedWords(Generator(directory, batch_size, beams))


@_registered("ChatWriter")
def chat_writer(
    model: str,
    url: str,
    timeout: float | int = 180,
    retries: int = 2,
    concurrency: int = 4,
    extract_ratio: float | int = 7,
    options: dict[str, Any] | None = None,
) -> Any:
    from spacy_amrsum.pipeline.writer import ChatWriter
    from spacy_amrsum.writing.chat.client import ChatClient

    _at_least_one(concurrency=concurrency, extract_ratio=extract_ratio)
    return ChatWriter(ChatClient(model, url, timeout, retries, concurrency, options or {}), extract_ratio)


def _encoder(kind: str, *arguments: Any) -> Any:
    """Every summarizer's config names an encoder, so torch is imported only once the ranker asks for it."""
    return getattr(import_module("spacy_amrsum.ranker.encoders"), kind)(*arguments)


@_registered("OwnEncoder")
def own_encoder(
    name: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    frozen: bool = True,
    characters: int = _WINDOW,
) -> Any:
    _at_least_one(characters=characters)
    return partial(_encoder, "OwnEncoder", name, frozen, characters)


@_registered("SharedEncoder")
def shared_encoder(upstream: str = "*") -> Any:
    return partial(_encoder, "SharedEncoder", upstream)


def source_windows(characters: int = _WINDOW) -> Any:
    """spacy-transformers finds this span getter by its entry point."""
    from spacy_amrsum.ranker.windows import SourceWindows

    _at_least_one(characters=characters)
    return SourceWindows(characters)


@_registered("GraphAttention")
def graph_attention(
    width: int = 256,
    heads: int = 8,
    layers: int = 2,
    feed_forward: int = 1024,
    theta: float = 0.85,
    beta: float = 0.15,
    sigma: float = 0.5,
    bias: str = "cited",
    margin: float = 0.01,
    coverage: bool = True,
) -> Any:
    from spacy_amrsum.ranker.settings import BIASES, Settings

    _at_least_one(width=width, heads=heads, layers=layers, feed_forward=feed_forward)
    if width % heads or sigma <= 0 or bias not in BIASES:
        raise AmrsumError(f"heads must divide width, sigma must be above 0, and bias must be {' or '.join(BIASES)}")
    return Settings(width, heads, layers, feed_forward, theta, beta, sigma, bias, margin, coverage)
