"""The realizer that paraphrases with an amrlib generator, and keeps the source words where that fails."""

from functools import cached_property
from typing import Any

from spacy_amrsum.pipeline.checker import checker_of
from spacy_amrsum.pipeline.reader import sentence_reader
from spacy_amrsum.pipeline.realizer import Realized, from_source_words
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.writing.amrlib.generation import Generator
from spacy_amrsum.writing.amrlib.rewording import ParseTexts, reword


class GeneratedWords:
    def __init__(self, generator: Generator) -> None:
        self.generator = generator

    def __getstate__(self) -> dict[str, Any]:
        return {"generator": self.generator}

    @cached_property
    def _parse(self) -> ParseTexts:
        return sentence_reader()

    def __call__(self, state: State) -> Realized:
        sentences = from_source_words(state).sentences
        return Realized(*reword(sentences, checker_of(state), state.budget, self.generator, self._parse))
