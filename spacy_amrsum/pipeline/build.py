"""The ready-made pipelines behind `summarize` and the commands."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import spacy
from spacy.language import Language

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.pipeline.factories import function
from spacy_amrsum.pipeline.views import SentenceGraph
from spacy_amrsum.text.sources import as_one_sentence

_MOST_NEW_STRINGS = 150_000
"""A pipeline remembers every word that it has seen, so a long job makes a new one now and then."""
_WRITER_POOL = 64
"""Sentences, and twice the default's, so that the writer's extract is a choice among them and not all of them."""


class Recipe(NamedTuple):
    lang: str | None = None
    method: str | None = None
    pipeline: str | None = None
    amrlib_parser: str | None = None
    amrlib_generator: str | None = None
    encoder: str | None = None
    writer: str | None = None
    writer_url: str | None = None


def pipeline_for(recipe: Recipe) -> Language:
    # Thinc keeps this choice in a context variable, which another thread or the next Dask task does not have.
    if recipe.method == "ranker" or recipe.amrlib_parser or recipe.amrlib_generator:
        spacy.prefer_gpu()
    nlp, strings = _built(recipe)
    if len(nlp.vocab.strings) - strings <= _MOST_NEW_STRINGS:
        return nlp
    _built.cache_clear()
    return _built(recipe)[0]


@lru_cache(maxsize=4)
def _built(recipe: Recipe) -> tuple[Language, int]:
    if (recipe.writer is None) != (recipe.writer_url is None):
        raise AmrsumError("give --writer and --writer-url together: nothing is sent to a server that you did not name")
    if recipe.writer and recipe.amrlib_generator:
        raise AmrsumError("give --writer or --amrlib-generator, not both")
    nlp = _load(recipe.pipeline) if recipe.pipeline else blank(recipe.lang or "en")
    if recipe.pipeline and recipe.lang not in (None, nlp.lang):
        raise AmrsumError(f"{recipe.pipeline} is a pipeline for {nlp.lang!r}, not {recipe.lang!r}")
    if not any("doc._.summary" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        summarizer: Any = nlp.add_pipe("amr_summarizer", config=_config(recipe))
        needs = {"amrlib_parser": "amr", "amrlib_generator": "amr", "encoder": "ranker", "writer": "amr"}
        for name in (name for name, method in needs.items() if getattr(recipe, name) and method != summarizer.method):
            raise AmrsumError(f"--{name.replace('_', '-')} is for the method {needs[name]}, not {summarizer.method}")
    elif given := [
        name for name in ("method", "amrlib_parser", "amrlib_generator", "encoder", "writer") if getattr(recipe, name)
    ]:
        raise AmrsumError(f"{recipe.pipeline} has a summarizer of its own: leave out --{given[0].replace('_', '-')}")
    return nlp, len(nlp.vocab.strings)


def _config(recipe: Recipe) -> dict[str, Any]:
    config: dict[str, Any] = {"method": recipe.method or "auto"}
    if recipe.amrlib_parser:
        config["annotator"] = {"parser": function("AmrlibParser", directory=recipe.amrlib_parser)}
    if recipe.amrlib_generator:
        config["realizer"] = {"realizer": function("AmrlibGenerator", directory=recipe.amrlib_generator)}
    if recipe.writer is not None:
        config["clusterer"] = {"selector": function("SalientClusters", sentences=_WRITER_POOL)}
        config["realizer"] = {"realizer": function("ChatWriter", model=recipe.writer, url=recipe.writer_url)}
    if recipe.encoder:
        config["ranker"] = {"encoder": function("OwnEncoder", name=recipe.encoder)}
    return config


def blank(lang: str) -> Language:
    if lang == "en":
        from spacy_amrsum.text.english import QuickEnglish

        return QuickEnglish()
    # We segment Vietnamese words ourselves, many times faster than pyvi does.
    config = {"nlp": {"tokenizer": {"use_pyvi": False}}} if lang == "vi" else {}
    try:
        return spacy.blank(lang, config=config)
    except ImportError as error:
        raise AmrsumError(f"cannot make a pipeline for the language {lang!r}: {error}") from error


def _load(name: str) -> Language:
    try:
        return spacy.load(name)
    except OSError as error:
        raise AmrsumError(f"{name} is neither an installed spaCy pipeline nor a pipeline's folder") from error


def parse_lines(
    lines: Iterable[str], weights: str = "default", amrlib_parser: str | None = None
) -> Iterator[SentenceGraph]:
    """The graph of each line that is not blank."""
    config: dict[str, Any] = {"weights": weights}
    if amrlib_parser:
        spacy.prefer_gpu()
        config["parser"] = function("AmrlibParser", directory=amrlib_parser)
    nlp = blank("en")
    nlp.add_pipe("amr_annotator", config=config)
    for doc in nlp.pipe(as_one_sentence(nlp.tokenizer(line)) for line in lines):
        if (graph := doc[:]._.amr) is not None:
            # Other tools join graphs to their sentences by this line, so it is not the cleaned words.
            graph.metadata["snt"] = doc.text
            yield graph
