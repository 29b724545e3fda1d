"""The `amr_graph_extractor` component."""

from collections.abc import Callable, Iterable, Sequence
from statistics import mean
from typing import Any

from spacy.language import Language
from spacy.training import Example

from spacy_amrsum.pipeline.gold import with_gold
from spacy_amrsum.pipeline.planners import Plan, Planner
from spacy_amrsum.pipeline.stage import Files, TrainableStage
from spacy_amrsum.pipeline.state import EXTRACTOR, MERGER, State


class AmrGraphExtractor(TrainableStage):
    """Scores the source graphs' nodes and edges, and decodes the summary graphs. It writes no text."""

    def __init__(self, name: str, planner: Planner, weights: str | None) -> None:
        super().__init__(name, planner.model, weights)
        self.planner, self.shipped = planner, planner.shipped
        self._training_data: dict[str, Any] = {}

    def infer(self, states: Sequence[State]) -> list[Plan]:
        self.ready()
        for state in states:
            state.require(MERGER, self.name)
        return [self.planner(state) for state in states]

    def record(self, states: Sequence[State], predictions: Iterable[Plan]) -> None:
        for state, plan in zip(states, predictions, strict=True):
            state.summary_graphs, state.facts = plan
            state.finish(EXTRACTOR)

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        if not self.has_weights:
            self.planner.initialize()
            self.has_weights = True

    def learn(self, examples: Sequence[Example], drop: float) -> float:
        batch = []
        for doc, gold in with_gold(examples):
            if gold.key not in self._training_data:
                state = State.load(doc)
                state.require(MERGER, self.name)
                self._training_data[gold.key] = self.planner.training_data(state, gold)
            batch.append(self._training_data[gold.key])
        return self.planner.learn(batch) if batch else 0.0

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        rows = []
        for doc, gold in with_gold(examples):
            state = State.load(doc)
            rows += self.planner.score(state, state.summary_graphs, gold)
        return {name: mean(row[name] for row in rows) for name in (rows[0] if rows else ())}

    def dump(self) -> Files:
        return self.planner.dump()

    def restore(self, files: Files) -> None:
        self.planner.restore(files)
