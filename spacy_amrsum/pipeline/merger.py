"""The `amr_graph_merger` component."""

from collections.abc import Sequence

from spacy_amrsum.amr.merge import merge
from spacy_amrsum.pipeline.stage import Stage
from spacy_amrsum.pipeline.state import CLUSTERER, MERGER, State


class AmrGraphMerger(Stage):
    """Makes one connected source graph of each cluster's sentence graphs."""

    def __init__(self, name: str, careful: bool) -> None:
        super().__init__(name)
        self.careful = careful

    def run(self, states: Sequence[State]) -> None:
        for state in states:
            state.require(CLUSTERER, self.name)
            entities = state.entities
            state.source_graphs = [
                merge((entities.parsed[index] for index in cluster), entities, self.careful)
                for cluster in state.clusters
            ]
            state.finish(MERGER)
