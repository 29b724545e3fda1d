"""What `amr_graph_extractor` needs of a planner, and the default one."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from spacy_amrsum.amr.merge import SourceGraph
from spacy_amrsum.metrics.rouge import rouge
from spacy_amrsum.pipeline.gold import Gold
from spacy_amrsum.pipeline.workspace import Workspace
from spacy_amrsum.salience import model as salience
from spacy_amrsum.salience import networks
from spacy_amrsum.selection import graph_features
from spacy_amrsum.selection.decoders import CoverageDecoder
from spacy_amrsum.selection.draft import Draft, Plan
from spacy_amrsum.selection.graph_features import GraphConcepts
from spacy_amrsum.selection.selection import Selection
from spacy_amrsum.writing.writers import Rewriter

NAME = "amr_graph_extractor"


class Planner(Protocol):
    shipped: str
    model: networks.Network

    def __call__(self, work: Workspace) -> list[Plan]: ...

    def lesson(self, work: Workspace, gold: Gold) -> Any:
        """All that `learn` needs of one topic. It is worked out once."""

    def learn(self, lessons: Sequence[Any]) -> float:
        """Add the gradient to the model, and return the loss."""

    def score(self, work: Workspace, plans: Sequence[Plan], gold: Gold) -> list[dict[str, float]]:
        """Rows of scores, to be averaged over the corpus."""


class CoveragePlanner:
    """Decodes all clusters together, among the subgraphs that the realizer can say."""

    shipped = "extractor"

    def __init__(self, decoder: CoverageDecoder, relation_share: float, compress: bool, fuse: bool) -> None:
        self.decoder, self.relation_share, self.compress, self.fuse = decoder, relation_share, compress, fuse
        self.model = networks.mlp(graph_features.WIDTH, 32)

    def _concepts(self, work: Workspace, graphs: Sequence[SourceGraph]) -> GraphConcepts:
        return GraphConcepts(work.phrases, work.salience()[0], work.entities(NAME).parsed, graphs)

    def __call__(self, work: Workspace) -> list[Plan]:
        graphs, phrases = work.source_graphs(NAME), work.phrases
        if not graphs or not len(phrases):
            return []
        concepts = self._concepts(work, graphs)
        logits, factors = work.salience()
        refined = concepts.offsets + networks.predict(self.model, concepts.features)
        logits[concepts.numbers[~concepts.is_relation]] = refined[~concepts.is_relation]
        relations = (
            self.relation_share
            * networks.sigmoid(refined[concepts.is_relation])
            * factors[phrases.find(concepts.relation_keys >> 31)]
        )
        weights = np.concatenate([salience.phrase_weights(phrases, logits, factors, for_graphs=True), relations])
        writer = Rewriter(work.entities(NAME), self.compress, self.fuse)
        chosen = Selection(writer, phrases, weights, work.pool(NAME), work.budget, concepts.relations)(self.decoder)
        cluster_of = {index: number for number, cluster in enumerate(work.get("clusters", NAME)) for index in cluster}
        return [_plan(cluster_of[draft.sentence], graphs, draft, score) for draft, score in chosen]

    def lesson(self, work: Workspace, gold: Gold) -> tuple[Any, ...]:
        concepts = self._concepts(work, work.source_graphs(NAME))
        found = np.sort(np.array(gold.relations, dtype=np.int64))
        counts = np.searchsorted(found, concepts.relation_keys, "right") - np.searchsorted(
            found, concepts.relation_keys
        )
        shares = np.concatenate([work.phrases.shares(gold.references), counts / len(gold.references)])[concepts.numbers]
        return concepts.features, concepts.offsets, shares, np.full(len(shares), gold.weight)

    def learn(self, lessons: Sequence[tuple[Any, ...]]) -> float:
        return networks.learn_shares(self.model, *(np.concatenate(column) for column in zip(*lessons, strict=True)))

    def score(self, work: Workspace, plans: Sequence[Plan], gold: Gold) -> list[dict[str, float]]:
        text = " ".join(plan.draft.text for plan in plans if plan.draft)
        return [{"plan_rouge_2": rouge(text, gold.references, work.budget.words(work.topic.word_count))["rouge-2"].f}]


def _plan(cluster: int, graphs: Sequence[SourceGraph], draft: Draft, score: float) -> Plan:
    said = {(piece.sentence, piece.word) for piece in draft.pieces}
    said |= {(draft.sentence, edit.shared[0]) for edit in draft.edits if edit.kind == "name"}
    graph = graphs[cluster]
    nodes = [n for n, node in enumerate(graph.nodes) if any((o.sentence, o.start) in said for o in node.origins)]
    edges = [n for n, edge in enumerate(graph.edges) if any({(s, a), (s, b)} <= said for s, a, b in edge.origins)]
    return Plan(cluster, nodes, edges, score, draft)
