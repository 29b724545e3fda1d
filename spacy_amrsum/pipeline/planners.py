"""What `amr_graph_extractor` needs of a planner, and the default one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

import numpy as np

from spacy_amrsum.metrics.rouge import rouge
from spacy_amrsum.pipeline.gold import Gold
from spacy_amrsum.pipeline.realizer import from_source_words
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.salience import model as salience
from spacy_amrsum.salience import networks
from spacy_amrsum.selection import graph_features
from spacy_amrsum.selection.candidates import SummaryGraph
from spacy_amrsum.selection.decoders import CoverageDecoder
from spacy_amrsum.selection.graph_features import GraphConcepts
from spacy_amrsum.selection.objective import Objective
from spacy_amrsum.selection.search import select
from spacy_amrsum.selection.variants import EditedSentences
from spacy_amrsum.writing.realize import arrange


class Planner(Protocol):
    shipped: str
    model: networks.Network

    def __call__(self, state: State) -> list[SummaryGraph]: ...

    def training_data(self, state: State, gold: Gold) -> Any:
        """All that `learn` needs of one topic. It is worked out once."""

    def learn(self, batch: Sequence[Any]) -> float:
        """Add the gradient to the model, and return the loss."""

    def score(self, state: State, graphs: Sequence[SummaryGraph], gold: Gold) -> list[dict[str, float]]:
        """Rows of scores, to be averaged over the corpus."""


class CoveragePlanner:
    """Decodes all clusters together, among the subgraphs that the realizer can say."""

    shipped = "extractor"

    def __init__(self, decoder: CoverageDecoder, relation_share: float, compress: bool, fuse: bool) -> None:
        self.decoder, self.relation_share, self.compress, self.fuse = decoder, relation_share, compress, fuse
        self.model = networks.mlp(graph_features.WIDTH, 32)

    def __call__(self, state: State) -> list[SummaryGraph]:
        if not state.source_graphs or not len(state.phrases):
            return []
        variants = EditedSentences(state.entities, self.compress, self.fuse)
        arranged = partial(arrange, topic=state.topic, entities=state.entities)
        chosen = select(self.objective(state), variants, state.pool, state.budget, self.decoder, arranged)
        cluster_of = {index: number for number, cluster in enumerate(state.clusters) for index in cluster}
        graphs = []
        for candidate, prominence, score in chosen:
            cluster = cluster_of[candidate.sentence]
            nodes, edges = candidate.subgraph(state.source_graphs[cluster])
            graphs.append(SummaryGraph(cluster, nodes, edges, score, candidate.sentence, candidate.edits, prominence))
        return graphs

    def objective(self, state: State) -> Objective:
        """The network corrects the clusterer's logits by what the graphs show, and weighs their relations."""
        phrases, concepts = state.phrases, _concepts(state)
        logits, factors = state.phrase_salience()
        refined = concepts.offsets + networks.predict(self.model, concepts.features)
        logits[concepts.numbers[~concepts.is_relation]] = refined[~concepts.is_relation]
        relations = (
            self.relation_share
            * networks.sigmoid(refined[concepts.is_relation])
            * factors[phrases.find(concepts.relation_keys >> 31)]
        )
        weights = np.concatenate([salience.phrase_weights(phrases, logits, factors, for_graphs=True), relations])
        return Objective(phrases, weights, concepts.relations)

    def training_data(self, state: State, gold: Gold) -> tuple[Any, ...]:
        concepts = _concepts(state)
        found, keys = np.sort(np.array(gold.relations, dtype=np.int64)), concepts.relation_keys
        counts = np.searchsorted(found, keys, "right") - np.searchsorted(found, keys)
        all_shares = np.concatenate([state.phrases.shares(gold.references), counts / len(gold.references)])
        shares = all_shares[concepts.numbers]
        return concepts.features, concepts.offsets, shares, np.full(len(shares), gold.weight)

    def learn(self, batch: Sequence[tuple[Any, ...]]) -> float:
        return networks.learn_shares(self.model, *(np.concatenate(column) for column in zip(*batch, strict=True)))

    def score(self, state: State, graphs: Sequence[SummaryGraph], gold: Gold) -> list[dict[str, float]]:
        planned = replace(state, summary_graphs=graphs)
        text = " ".join(sentence.text for sentence in from_source_words(planned).sentences)
        words = planned.budget.words(planned.topic.word_count)
        return [{"plan_rouge_2": rouge(text, gold.references, words)["rouge-2"].f}]


def _concepts(state: State) -> GraphConcepts:
    return GraphConcepts(state.phrases, state.phrase_salience()[0], state.entities.parsed, state.source_graphs)
