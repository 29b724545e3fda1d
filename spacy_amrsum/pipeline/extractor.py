"""The `amr_graph_extractor` component."""

from collections.abc import Callable, Iterable, Sequence
from statistics import mean
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_amrsum.pipeline.gold import with_gold
from spacy_amrsum.pipeline.planners import Planner
from spacy_amrsum.pipeline.stage import Files, TrainableStage
from spacy_amrsum.pipeline.workspace import Workspace
from spacy_amrsum.salience import networks
from spacy_amrsum.selection.draft import Plan
from spacy_amrsum.text.store import pack

_FILE = "planner.safetensors"


class AmrGraphExtractor(TrainableStage):
    """Scores the source graphs' nodes and edges, and decodes the summary graphs."""

    def __init__(self, name: str, planner: Planner, weights: str | None) -> None:
        super().__init__(name, planner.model, weights)
        self.planner, self.shipped = planner, planner.shipped
        self._training_data: dict[str, Any] = {}

    def predict(self, docs: Iterable[Doc]) -> list[list[Plan]]:
        self.ready()
        return [self.planner(Workspace.of(doc)) for doc in docs]

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[list[Plan]]) -> None:
        for doc, plans in zip(docs, scores, strict=True):
            Workspace.of(doc).set(summary_graphs=pack(plans))

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        if not self.has_weights:
            self.model.initialize()
            self.has_weights = True

    def learn(self, examples: Sequence[Example], drop: float) -> float:
        batch = []
        for doc, gold in with_gold(examples):
            if gold.key not in self._training_data:
                self._training_data[gold.key] = self.planner.lesson(Workspace.of(doc), gold)
            batch.append(self._training_data[gold.key])
        return self.planner.learn(batch) if batch else 0.0

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        rows = []
        for doc, gold in with_gold(examples):
            work = Workspace.of(doc)
            rows += self.planner.score(work, work.plans(self.name), gold)
        return {name: mean(row[name] for row in rows) for name in (rows[0] if rows else ())}

    def dump(self) -> Files:
        return {_FILE: networks.to_bytes(self.model)}

    def restore(self, files: Files) -> None:
        networks.from_bytes(self.model, files[_FILE])
