"""Cited multi-document summaries through Abstract Meaning Representation, as spaCy components."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from spacy_amrsum import telemetry

if TYPE_CHECKING:
    from spacy_amrsum.api import cite, summarize
    from spacy_amrsum.briefing.digest import Digest, digest
    from spacy_amrsum.briefing.grouping import group
    from spacy_amrsum.errors import AmrsumError, WriterError
    from spacy_amrsum.pipeline.factories import set_extensions
    from spacy_amrsum.pipeline.gold import sentence_example, topic_example
    from spacy_amrsum.summary.types import Citation, CitedValue, Disagreement, Fact, Summary, SummarySentence
    from spacy_amrsum.text.sources import join_sources

# Every way in, a worker's or a training script's too, imports this module before any of our others.
telemetry.turn_off()

__version__ = "0.3.0"
__all__ = [
    "AmrsumError",
    "Citation",
    "CitedValue",
    "Digest",
    "Disagreement",
    "Fact",
    "Summary",
    "SummarySentence",
    "WriterError",
    "cite",
    "digest",
    "group",
    "join_sources",
    "sentence_example",
    "set_extensions",
    "summarize",
    "topic_example",
]

_MODULES = {
    "group": "briefing.grouping",
    **dict.fromkeys(["Digest", "digest"], "briefing.digest"),
    **dict.fromkeys(["cite", "summarize"], "api"),
    **dict.fromkeys(["AmrsumError", "WriterError"], "errors"),
    "set_extensions": "pipeline.factories",
    "join_sources": "text.sources",
    **dict.fromkeys(["sentence_example", "topic_example"], "pipeline.gold"),
    **dict.fromkeys(["Citation", "CitedValue", "Disagreement", "Fact", "Summary", "SummarySentence"], "summary.types"),
}


def __getattr__(name: str) -> Any:
    """Names load on first use, so that `amrsum --help` need not import spaCy."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
