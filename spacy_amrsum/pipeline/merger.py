"""The `amr_graph_merger` component."""

from collections.abc import Sequence

from spacy_amrsum.amr.merge import merge
from spacy_amrsum.facts.facts import find_facts
from spacy_amrsum.pipeline.stage import Stage
from spacy_amrsum.pipeline.state import CLUSTERER, MERGER, State
from spacy_amrsum.salience.networks import sigmoid
from spacy_amrsum.selection.claim_features import word_weights


class AmrGraphMerger(Stage):
    """Makes one connected source graph of each cluster's sentence graphs, and joins their claims into facts."""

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
            facts = find_facts(state.phrases, entities.parsed.values(), self.careful)
            state.facts = facts.weighed(word_weights(state.survey, facts, sigmoid(state.phrase_salience()[0])))
            state.finish(MERGER)
