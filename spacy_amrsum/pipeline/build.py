"""The ready-made pipelines behind `summarize` and the commands."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import spacy
from spacy.language import Language

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.pipeline import factories  # noqa: F401  (registers them)
from spacy_amrsum.pipeline.views import SentenceGraph
from spacy_amrsum.text.sources import as_one_sentence


@lru_cache(maxsize=4)
def default_pipeline(lang: str, method: str) -> Language:
    try:
        nlp = spacy.blank(lang)
    except ImportError as error:
        raise AmrsumError(f"cannot make a pipeline for the language {lang!r}: {error}") from error
    nlp.add_pipe("amr_summarizer", config={"method": method})
    return nlp


def parse_lines(lines: Iterable[str], weights: str = "default") -> Iterator[SentenceGraph]:
    """The graph of each line that is not blank."""
    nlp = spacy.blank("en")
    nlp.add_pipe("amr_annotator", config={"weights": weights})
    graphs = (doc[:]._.amr for doc in nlp.pipe(as_one_sentence(nlp.tokenizer(line)) for line in lines))
    return (graph for graph in graphs if graph is not None)
