"""The `amr_summarizer` component: a method's stages as one."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Self

from spacy.tokens import Doc
from spacy.training import Example

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.pipeline.clusterer import SentenceClusterer
from spacy_amrsum.pipeline.realizer import extract_sentences, score_summaries
from spacy_amrsum.pipeline.stage import Files, SavedStage, Stage, from_folder, into_folder, states_of, with_manifest
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.pipeline.views import summary_of
from spacy_amrsum.selection.decoders import CoverageDecoder
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.summary.types import Summary

STAGES = {
    "amr": ("clusterer", "annotator", "merger", "extractor", "realizer"),
    "extractive": ("clusterer",),
    "ranker": ("clusterer", "ranker"),
}
_SUMMARY_FIELDS = ("summary", "sentence_scores", "source_graphs", "summary_graphs")
"""What a `Summary` and its report read of a state."""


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
        with states_of([doc]) as states:
            self.run(states, budget, query)
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 8) -> Iterator[Doc]:
        return self.in_batches(stream, batch_size)

    def run(self, states: Sequence[State], budget: Budget | None = None, query: str | None = None) -> None:
        clusterer, *rest = self.stages.values()
        assert isinstance(clusterer, SentenceClusterer)
        for state in states:
            self._set_aside_anothers(state)
            clusterer.record([state], clusterer.infer([state], budget, query))
            if self.method == "extractive":
                extract_sentences(state, self.decoder)
        for stage in rest:
            stage.run(states)

    def _set_aside_anothers(self, state: State) -> None:
        """An earlier summarizer's result stays in `doc._.summaries`."""
        others = {name: own for name, own in state.other_summaries.items() if name != self.name}
        if state.summary and state.summarizer and state.summarizer != self.name:
            others[state.summarizer] = state.to_plain(_SUMMARY_FIELDS)
        state.summarizer, state.other_summaries = self.name, others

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
        state = State.load(doc)
        had_summary, before = state.summary is not None, dict(doc.user_data)
        try:
            self.run([state], budget if budget.given() else None, query)
        finally:
            # New parses may stay, but not in place of those that the Doc's own summary rests on.
            if had_summary and any(doc.user_data.get(key) is not value for key, value in before.items()):
                doc.user_data.clear()
                doc.user_data.update(before)
        if not had_summary:
            state.save()
        return summary_of(state)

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
