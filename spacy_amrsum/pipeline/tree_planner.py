"""The paper's planner, as a `Planner` for `amr_graph_extractor`."""

from collections.abc import Sequence

from spacy_amrsum.paper.planner import TrainingPair, TreePlanner, tree_scores
from spacy_amrsum.pipeline.gold import Gold
from spacy_amrsum.pipeline.planners import PLANNER_FILE, Plan
from spacy_amrsum.pipeline.stage import Files
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.salience import networks
from spacy_amrsum.selection.candidates import SummaryGraph


class PaperPlanner:
    shipped = "paper"

    def __init__(self, trees: TreePlanner) -> None:
        self.trees, self.model = trees, trees.model

    def __call__(self, state: State) -> Plan:
        return Plan(self.trees(state.phrases, state.source_graphs), state.facts)

    def initialize(self) -> None:
        self.model.initialize()

    def oracle(self, state: State, gold: Gold) -> list[SummaryGraph]:
        return self.trees.oracle(self.training_data(state, gold))

    def training_data(self, state: State, gold: Gold) -> list[TrainingPair]:
        return self.trees.training_pairs(state.phrases, state.source_graphs, gold.graphs)

    def learn(self, batch: Sequence[list[TrainingPair]]) -> float:
        return self.trees.learn([pair for pairs in batch for pair in pairs])

    def score(self, state: State, graphs: Sequence[SummaryGraph], gold: Gold) -> list[dict[str, float]]:
        return tree_scores(graphs, state.source_graphs, gold.graphs)

    def dump(self) -> Files:
        return {PLANNER_FILE: networks.to_bytes(self.model)}

    def restore(self, files: Files) -> None:
        networks.from_bytes(self.model, files[PLANNER_FILE])
