"""The `amr_summarizer` component: the five stages as one."""

from collections.abc import Iterable
from typing import Any, Self

from spacy.tokens import Doc
from spacy.training import Example

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.pipeline.clusterer import SentenceClusterer
from spacy_amrsum.pipeline.realizer import extract_sentences
from spacy_amrsum.pipeline.stage import Files, Stage
from spacy_amrsum.planning.coverage import CoverageDecoder
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.summary.types import Summary
from spacy_amrsum.text.store import KEY, stored

METHODS = ("auto", "amr", "extractive")


def resolve_method(method: str, lang: str) -> str:
    if method not in METHODS:
        raise AmrsumError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
    if method == "amr" and lang != "en":
        raise AmrsumError(f"method 'amr' is for English: use 'extractive' for {lang!r}")
    return method if method != "auto" else "amr" if lang == "en" else "extractive"


class AmrSummarizer(Stage):
    def __init__(self, name: str, method: str, stages: dict[str, Stage], decoder: CoverageDecoder) -> None:
        """`stages` are named as in the config. `decoder` serves the extractive method."""
        super().__init__(name)
        self.method, self.stages, self.decoder = method, stages, decoder

    def __call__(self, doc: Doc, budget: Budget | None = None, query: str | None = None) -> Doc:
        clusterer, *rest = self.stages.values()
        assert isinstance(clusterer, SentenceClusterer)
        clusterer(doc, budget, query)
        if self.method == "extractive":
            return extract_sentences(doc, self.decoder)
        for stage in rest:
            stage(doc)
        return doc

    def summarize(
        self,
        doc: Doc,
        *,
        query: str | None = None,
        max_words: int | None = None,
        max_sentences: int | None = None,
        ratio: float | None = None,
    ) -> Summary:
        """Another summary of a Doc, reusing its graphs. `doc._.summary` stays as it was."""
        budget = Budget(max_words, max_sentences, ratio)
        before = stored(doc)
        try:
            summary: Summary = self(doc, budget if budget.given() else None, query)._.summary
        finally:
            if "summary" in before:
                doc.user_data[KEY] = before | {key: value for key, value in stored(doc).items() if key == "parses"}
        return summary

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return self.stages["realizer"].score(examples)

    def load(self) -> None:
        for stage in self._used().values():
            stage.load()

    def _used(self) -> dict[str, Stage]:
        return {name: stage for name, stage in self.stages.items() if self.method == "amr" or name == "clusterer"}

    def to_files(self) -> Files:
        inner = {
            f"{name}/{file}": data for name, stage in self._used().items() for file, data in stage.to_files().items()
        }
        return super().to_files() | inner

    def from_files(self, files: Files) -> Self:
        for name, stage in self._used().items():
            if own := {file.partition("/")[2]: data for file, data in files.items() if file.startswith(f"{name}/")}:
                stage.from_files(own)
        return self
