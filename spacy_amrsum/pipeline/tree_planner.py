"""The paper's planner, as a `Planner` for `amr_graph_extractor`."""

from collections.abc import Sequence

from spacy_amrsum.paper.planner import TrainingPair, TreePlanner, tree_scores
from spacy_amrsum.pipeline.gold import Gold
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.selection.candidates import SummaryGraph


class PaperPlanner:
    shipped = "paper"

    def __init__(self, trees: TreePlanner) -> None:
        self.trees, self.model = trees, trees.model

    def __call__(self, state: State) -> list[SummaryGraph]:
        return self.trees(state.phrases, state.source_graphs)

    def oracle(self, state: State, gold: Gold) -> list[SummaryGraph]:
        return self.trees.oracle(self.training_data(state, gold))

    def training_data(self, state: State, gold: Gold) -> list[TrainingPair]:
        return self.trees.training_pairs(state.phrases, state.source_graphs, gold.graphs)

    def learn(self, batch: Sequence[list[TrainingPair]]) -> float:
        return self.trees.learn([pair for pairs in batch for pair in pairs])

    def score(self, state: State, graphs: Sequence[SummaryGraph], gold: Gold) -> list[dict[str, float]]:
        return tree_scores(graphs, state.source_graphs, gold.graphs)
