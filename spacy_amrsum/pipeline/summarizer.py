"""The `amr_summarizer` component: a method's stages as one."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Self

from spacy.tokens import Doc
from spacy.training import Example

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.pipeline.clusterer import SentenceClusterer
from spacy_amrsum.pipeline.realizer import extract_sentences, score_summaries
from spacy_amrsum.pipeline.stage import Files, SavedStage, Stage, from_folder, into_folder, with_manifest
from spacy_amrsum.selection.decoders import CoverageDecoder
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.summary.types import Summary
from spacy_amrsum.text.store import KEY, RESULTS, store, stored

STAGES = {
    "amr": ("clusterer", "annotator", "merger", "extractor", "realizer"),
    "extractive": ("clusterer",),
    "ranker": ("clusterer", "ranker"),
}


def resolve_method(method: str, lang: str) -> str:
    if method not in ("auto", *STAGES):
        raise AmrsumError(f"method must be one of auto, {', '.join(STAGES)}, not {method!r}")
    if method == "amr" and lang != "en":
        raise AmrsumError(f"method 'amr' is for English: use 'extractive' or 'ranker' for {lang!r}")
    return method if method != "auto" else "amr" if lang == "en" else "extractive"


class AmrSummarizer(SavedStage):
    def __init__(self, name: str, method: str, stages: dict[str, Stage], decoder: CoverageDecoder) -> None:
        """`stages` are the method's, named as in the config. `decoder` serves the extractive method."""
        super().__init__(name)
        self.method, self.stages, self.decoder = method, stages, decoder

    def __call__(self, doc: Doc, budget: Budget | None = None, query: str | None = None) -> Doc:
        self.process([doc], budget, query)
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 8) -> Iterator[Doc]:
        return self.in_batches(stream, batch_size)

    def process(self, docs: Sequence[Doc], budget: Budget | None = None, query: str | None = None) -> None:
        clusterer, *rest = self.stages.values()
        assert isinstance(clusterer, SentenceClusterer)
        for doc in docs:
            self._set_aside_anothers(doc)
            clusterer.set_annotations([doc], clusterer.predict([doc], budget, query))
            if self.method == "extractive":
                extract_sentences(doc, self.decoder)
        for stage in rest:
            stage.process(docs)

    def _set_aside_anothers(self, doc: Doc) -> None:
        """An earlier summarizer's result stays in `doc._.summaries`."""
        data = stored(doc)
        others = {name: own for name, own in data.get("other_summaries", {}).items() if name != self.name}
        if "summary" in data and data.get("summarizer", self.name) != self.name:
            others[data["summarizer"]] = {key: data[key] for key in RESULTS if key in data}
        store(doc, summarizer=self.name, other_summaries=others or None)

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
                is_same_parser = before.get("parser") == stored(doc).get("parser")
                kept = {key: value for key, value in stored(doc).items() if key == "parses" and is_same_parser}
                doc.user_data[KEY] = before | kept
        return summary

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return score_summaries(examples)

    def _saved_stages(self, exclude: Collection[str]) -> dict[str, SavedStage]:
        return {
            name: stage for name, stage in self.stages.items() if isinstance(stage, SavedStage) and name not in exclude
        }

    def to_files(self, exclude: Collection[str] = ()) -> Files:
        files: Files = {}
        for name, stage in self._saved_stages(exclude).items():
            files |= into_folder(name, stage.to_files(exclude))
        return with_manifest(files)

    def from_files(self, files: Files, exclude: Collection[str] = ()) -> Self:
        for name, stage in self._saved_stages(exclude).items():
            stage.from_files(from_folder(name, files), exclude)
        return self
