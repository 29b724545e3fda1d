"""An amrlib model as the parser. The embedded parser gives the syntax, and stands in where amrlib fails."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from unicodedata import combining, normalize

import penman

from spacy_amrsum.amr.amrlib_models import check_directory, load_model
from spacy_amrsum.amr.graph import Graph, from_tree
from spacy_amrsum.amr.grounding import grounded
from spacy_amrsum.amr.parse import Annotated, Parse, StandIn, Tokens
from spacy_amrsum.amr.parser.embedded import EmbeddedParser
from spacy_amrsum.amr.parser.lexicon import SYMBOL
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.text.words import join_words

_LONGEST_SENTENCE = 100
"""amrlib's models read no further than about this many words."""
_PLAIN_MARKS = str.maketrans("“”‘’–—", "\"\"''--")


@contextmanager
def quietly() -> Iterator[None]:
    """amrlib and penman log every flaw of every graph. We count the failures instead."""
    loggers = [logging.getLogger(name) for name in ("amrlib", "penman")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


class AmrlibParser(EmbeddedParser):
    def __init__(self, directory: str, batch_size: int, beams: int) -> None:
        super().__init__()
        check_directory(directory, "parser")
        self.directory, self.batch_size, self.beams = directory, batch_size, beams
        self.name = f"amrlib {directory} {beams}"

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {key: vars(self)[key] for key in ("directory", "batch_size", "beams", "name")}

    @cached_property
    def inference(self) -> Any:
        return load_model(self.directory, "parser", batch_size=self.batch_size, num_beams=self.beams)

    def __call__(self, sentences: Sequence[Tokens]) -> list[Parse]:
        inference = self.inference
        texts = [_for_the_model(sentence) for sentence in sentences]
        distinct = sorted(set(texts) - {""})
        with quietly():
            outputs = inference.parse_sents(distinct, add_metadata=False) if distinct else []
            graphs = dict(zip(distinct, map(_read, outputs), strict=True))
        parses = []
        for sentence, text, own in zip(sentences, texts, super().__call__(sentences), strict=True):
            graph = graphs.get(text)
            checked = graph and grounded(graph, sentence, own, self.lexicon)
            parses.append(own._replace(graph=checked) if checked else StandIn(*own))
        return parses

    def update(self, examples: Sequence[Annotated], learn_rate: float, drop: float) -> float:
        raise AmrsumError("an amrlib parser is trained by `spacy project run amrlib`, not by `spacy train`")


def _for_the_model(sentence: Tokens) -> str:
    """T5's tokenizer would read São as So. The graph gets the accents back from the sentence."""
    if len(sentence.texts) > _LONGEST_SENTENCE:
        return ""
    text = normalize("NFKD", join_words(sentence.texts, sentence.spaces).translate(_PLAIN_MARKS))
    return " ".join("".join(character for character in text if not combining(character)).split())


def _read(output: str | None) -> Graph | None:
    try:
        tree = penman.parse(output or "")
        graph = from_tree(tree) if tree.node[0] else None
    except (penman.PenmanError, KeyError, RecursionError):
        return None
    if graph is None or not all(node.kind != "concept" or SYMBOL.fullmatch(node.label) for node in graph.nodes):
        return None
    linked, reached = graph.neighbours(), [graph.top]
    for node in reached:
        reached += [other for other in dict.fromkeys(linked[node]) if other not in reached]
    leaves = all(node.kind == "concept" or len(linked[index]) == 1 for index, node in enumerate(graph.nodes))
    return graph if leaves and len(reached) == len(graph.nodes) else None
