"""The embedded parser outside a pipeline, for sentences that are in no Doc."""

from collections.abc import Callable, Sequence

import spacy

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.amr.parser.embedded import EmbeddedParser
from spacy_amrsum.pipeline.stage import read_weights
from spacy_amrsum.text.plain import words_of
from spacy_amrsum.text.sentences import Sentence


def load_parser(weights: str) -> EmbeddedParser:
    parser = EmbeddedParser()
    parser.from_files(read_weights(weights, "parser"))
    return parser


def sentence_reader() -> Callable[[Sequence[str]], list[Parsed]]:
    """Parses loose sentences with the shipped parser. An empty one is left out."""
    nlp, parser = spacy.blank("en"), load_parser("default")

    def read(texts: Sequence[str]) -> list[Parsed]:
        words = [own for text in texts if len(own := words_of(nlp, text))]
        return [Parsed(0, Sentence(0, 0, own), parse) for own, parse in zip(words, parser(words), strict=True)]

    return read
