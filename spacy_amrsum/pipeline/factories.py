"""The component factories and the Doc extensions.

spaCy imports this module whenever it makes a pipeline, so it imports the rest only when asked.
"""

from collections.abc import Callable
from copy import deepcopy
from importlib import import_module
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.pipeline import functions  # noqa: F401  (registers them)


class _View:
    """An extension's getter. Unlike a closure, it can be pickled for `n_process`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, owner: Doc | Span) -> Any:
        return getattr(import_module("spacy_amrsum.pipeline.views"), self.name)(owner)


def set_extensions() -> None:
    """Making a component calls this. Call it yourself to read stored Docs without one.

    It does not run on import: names such as `summary` stay free for users who never ask for ours.
    """
    for name in ("sentence_clusters", "source_graphs", "facts", "summary_graphs", "summary", "summaries"):
        Doc.set_extension(name, getter=_View(name), force=True)
    Span.set_extension("amr", getter=_View("amr_of"), force=True)


def function(name: str, /, **arguments: Any) -> dict[str, Any]:
    """The config of one of our registered functions."""
    return {"@misc": f"spacy_amrsum.{name}.v1", **arguments}


_REQUEST = {"max_words": None, "max_sentences": None, "ratio": None, "query": None}
_DEFAULTS: dict[str, dict[str, Any]] = {
    "clusterer": {
        "selector": function("SalientClusters"),
        "similarity": function("TfIdfCosine"),
        "seed": 0,
        "background": True,
        "weights": "default",
    },
    "annotator": {"parser": function("EmbeddedParser"), "weights": "default", "learn_rate": 0.001},
    "merger": {"careful": True},
    "extractor": {"planner": function("CoveragePlanner"), "weights": "default"},
    "realizer": {"realizer": function("SourceWords")},
    "ranker": {
        "encoder": function("OwnEncoder"),
        "network": function("GraphAttention"),
        "rank": True,
        "encoder_share": 0.05,
        "weights": "default",
    },
}


@Language.factory(
    "sentence_clusterer",
    default_config=_DEFAULTS["clusterer"] | _REQUEST,
    assigns=["doc._.sentence_clusters"],
    default_score_weights={"salience_fit": 1.0},
)
def make_clusterer(
    nlp: Language,
    name: str,
    selector: Any,
    similarity: Any,
    seed: int,
    background: bool,
    weights: str | None,
    max_words: int | None,
    max_sentences: int | None,
    ratio: float | int | None,
    query: str | None,
) -> Any:
    from spacy_amrsum.pipeline.clusterer import SentenceClusterer
    from spacy_amrsum.summary.budget import Budget

    set_extensions()
    budget = Budget(max_words, max_sentences, ratio)
    return SentenceClusterer(name, selector, similarity, seed, weights, budget, query, nlp.lang or "", background)


@Language.factory(
    "amr_annotator",
    default_config=_DEFAULTS["annotator"],
    assigns=["span._.amr"],
    default_score_weights={
        "smatch": 1.0,
        **{f"amr_{part}_f": 0.0 for part in ("concepts", "names", "negation", "reentrancy")},
    },
)
def make_annotator(nlp: Language, name: str, parser: Any, weights: str | None, learn_rate: float) -> Any:
    from spacy_amrsum.pipeline.annotator import AmrAnnotator

    set_extensions()
    return AmrAnnotator(name, parser, weights, learn_rate)


@Language.factory(
    "amr_graph_merger",
    default_config=_DEFAULTS["merger"],
    requires=["doc._.sentence_clusters", "span._.amr"],
    assigns=["doc._.source_graphs", "doc._.facts"],
)
def make_merger(nlp: Language, name: str, careful: bool) -> Any:
    from spacy_amrsum.pipeline.merger import AmrGraphMerger

    return AmrGraphMerger(name, careful)


@Language.factory(
    "amr_graph_extractor",
    default_config=_DEFAULTS["extractor"],
    requires=["doc._.source_graphs"],
    assigns=["doc._.summary_graphs"],
)
def make_extractor(nlp: Language, name: str, planner: Any, weights: str | None) -> Any:
    from spacy_amrsum.pipeline.extractor import AmrGraphExtractor

    return AmrGraphExtractor(name, planner, weights)


_WITH_TRANSFORMERS = "spacy-amrsum[transformers]"
_ROUGE: dict[str, float | None] = {"rouge_1": 0.0, "rouge_2": 1.0, "rouge_su4": 0.0}


@Language.factory(
    "amr_realizer",
    default_config=_DEFAULTS["realizer"],
    requires=["doc._.summary_graphs"],
    assigns=["doc._.summary"],
    default_score_weights=_ROUGE,
)
def make_realizer(nlp: Language, name: str, realizer: Any) -> Any:
    from spacy_amrsum.pipeline.realizer import AmrRealizer

    return AmrRealizer(name, realizer)


def _ranker(
    nlp: Language,
    name: str,
    encoder: Any,
    network: Any,
    rank: bool,
    encoder_share: float,
    weights: str | None,
    clusterer: Any = None,
) -> Any:
    from spacy_amrsum import __version__
    from spacy_amrsum.extras import needs_extra

    with needs_extra("transformers"):
        from spacy_amrsum.pipeline.ranker import SubgraphRanker
        from spacy_amrsum.ranker.model import RankerModel

    # `spacy package` would list this package alone, and the wheel's users would lack torch.
    requirements = nlp.meta.setdefault("requirements", [])
    if not any(own.startswith(_WITH_TRANSFORMERS) for own in requirements):
        requirements.append(f"{_WITH_TRANSFORMERS}>={__version__}")
    return SubgraphRanker(
        name, RankerModel(encoder(), network, encoder_share), rank, weights, nlp.lang or "", clusterer
    )


@Language.factory(
    "subgraph_ranker",
    default_config={**deepcopy(_DEFAULTS["ranker"]), "clusterer": deepcopy(_DEFAULTS["clusterer"]), **_REQUEST},
    assigns=["doc._.sentence_clusters", "doc._.summary"],
    default_score_weights=_ROUGE,
)
def make_ranker(
    nlp: Language,
    name: str,
    encoder: Any,
    network: Any,
    rank: bool,
    encoder_share: float,
    weights: str | None,
    clusterer: dict[str, Any],
    max_words: int | None,
    max_sentences: int | None,
    ratio: float | int | None,
    query: str | None,
) -> Any:
    _check_block(name, "clusterer", clusterer)
    request = {"max_words": max_words, "max_sentences": max_sentences, "ratio": ratio, "query": query}
    own = make_clusterer(nlp, f"{name}.clusterer", **clusterer | request)
    return _ranker(nlp, name, encoder, network, rank, encoder_share, weights, own)


def _check_block(name: str, stage: str, block: dict[str, Any]) -> None:
    if unknown := sorted(block.keys() - _DEFAULTS[stage].keys()):
        raise AmrsumError(f"{name}.{stage} has no setting {unknown[0]!r}: it has {', '.join(_DEFAULTS[stage])}")


_MAKERS: dict[str, Callable[..., Any]] = {
    "clusterer": make_clusterer,
    "annotator": make_annotator,
    "merger": make_merger,
    "extractor": make_extractor,
    "realizer": make_realizer,
    "ranker": _ranker,
}


@Language.factory(
    "amr_summarizer",
    default_config={**_REQUEST, "method": "auto", "decoder": function("BeamDecoder"), **deepcopy(_DEFAULTS)},
    assigns=[
        "doc._.sentence_clusters",
        "span._.amr",
        "doc._.source_graphs",
        "doc._.facts",
        "doc._.summary_graphs",
        "doc._.summary",
    ],
    default_score_weights=_ROUGE,
)
def make_summarizer(
    nlp: Language,
    name: str,
    max_words: int | None,
    max_sentences: int | None,
    ratio: float | int | None,
    query: str | None,
    method: str,
    decoder: Any,
    clusterer: dict[str, Any],
    annotator: dict[str, Any],
    merger: dict[str, Any],
    extractor: dict[str, Any],
    realizer: dict[str, Any],
    ranker: dict[str, Any],
) -> Any:
    from spacy_amrsum.pipeline.summarizer import STAGES, AmrSummarizer, resolve_method

    blocks = dict(zip(_MAKERS, (clusterer, annotator, merger, extractor, realizer, ranker), strict=True))
    for stage, block in blocks.items():
        _check_block(name, stage, block)
    request = {"max_words": max_words, "max_sentences": max_sentences, "ratio": ratio, "query": query}
    blocks["clusterer"] = clusterer | request
    method = resolve_method(method, nlp.lang or "")
    stages = {stage: _MAKERS[stage](nlp, f"{name}.{stage}", **blocks[stage]) for stage in STAGES[method]}
    return AmrSummarizer(name, method, stages, decoder)
