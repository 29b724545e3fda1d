"""The paper's planner: a linear model over binary features, and one tree for each cluster."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model

from spacy_amrsum.amr.graph import Graph
from spacy_amrsum.amr.merge import SourceGraph
from spacy_amrsum.metrics.graphs import Labels, graph_overlap, names_of
from spacy_amrsum.paper.decoder import Links, Tree, TreeDecoder
from spacy_amrsum.paper.features import COLUMNS, TreeFeatures
from spacy_amrsum.paper.losses import StructuredLoss, costs
from spacy_amrsum.salience import networks
from spacy_amrsum.salience.phrases import Floats, Ints, Phrases
from spacy_amrsum.selection.candidates import SummaryGraph


class Problem(NamedTuple):
    """One source graph. Its parts are its nodes, then its edges."""

    links: Links
    node_count: int
    parts: Ints
    columns: Ints
    """With `parts`, each feature that is set and the part that has it."""


TrainingPair = tuple[Problem, Floats]
"""A source graph, and which of its parts the gold graph has."""


class TreePlanner:
    def __init__(self, decoder: TreeDecoder, loss: StructuredLoss, events: Collection[str]) -> None:
        self.decoder, self.loss, self.events = decoder, loss, events
        self.model: Model[Any, Any] = networks.mlp(COLUMNS)

    def _problems(self, phrases: Phrases, graphs: Sequence[SourceGraph]) -> list[Problem]:
        features, problems = TreeFeatures(phrases, self.events), []
        for graph in graphs:
            rows = features(graph)
            parts = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
            problems.append(Problem([edge[:2] for edge in graph.edges], len(graph.nodes), parts, np.concatenate(rows)))
        return problems

    def _scores(self, problem: Problem) -> Floats:
        weights = self.model.ops.to_numpy(self.model.get_param("W"))[0]
        return np.bincount(problem.parts, weights[problem.columns]).astype(float)

    def _decode(self, problem: Problem, scores: Floats) -> Tree:
        return self.decoder(problem.links, scores[: problem.node_count], scores[problem.node_count :])

    def __call__(self, phrases: Phrases, graphs: Sequence[SourceGraph]) -> list[SummaryGraph]:
        trees = []
        for cluster, problem in enumerate(self._problems(phrases, graphs)):
            scores = self._scores(problem)
            tree = self._decode(problem, _filling(scores, problem.node_count))
            trees.append(SummaryGraph(cluster, *tree, round(tree.score(scores, scores[problem.node_count :]), 4)))
        return trees

    def oracle(self, pairs: Sequence[TrainingPair]) -> list[SummaryGraph]:
        """The trees nearest to the gold graphs: what the best possible weights would give."""
        return [
            SummaryGraph(cluster, *self._decode(problem, -costs(wanted)), 0.0)
            for cluster, (problem, wanted) in enumerate(pairs)
        ]

    def training_pairs(
        self, phrases: Phrases, graphs: Sequence[SourceGraph], gold: Sequence[Graph]
    ) -> list[TrainingPair]:
        wanted = [_wanted(graph, Labels.of_sentence(own)) for graph, own in zip(graphs, gold, strict=True)]
        return list(zip(self._problems(phrases, graphs), wanted, strict=True))

    def learn(self, pairs: Sequence[TrainingPair]) -> float:
        gradient, total = np.zeros(COLUMNS), 0.0
        for problem, wanted in pairs:

            def decode(scores: Floats, problem: Problem = problem) -> Tree:
                return self._decode(problem, _filling(scores, problem.node_count))

            loss, by_score = self.loss(decode, self._scores(problem), wanted, problem.node_count)
            gradient += np.bincount(problem.columns, by_score[problem.parts], COLUMNS)
            total += loss
        self.model.inc_grad("W", networks.on_device(self.model, gradient[None] / max(len(pairs), 1)))
        return total / max(len(pairs), 1)


def tree_scores(
    trees: Sequence[SummaryGraph], graphs: Sequence[SourceGraph], gold: Sequence[Graph]
) -> list[dict[str, float]]:
    """For each tree, the precision, recall and F1 of its nodes and of its edges."""
    rows = []
    for tree, own in zip(trees, gold, strict=False):
        overlaps = graph_overlap(
            Labels.of_subgraph(graphs[tree.cluster], tree.nodes, tree.edges), Labels.of_sentence(own)
        )
        rows.append(
            {
                f"{part}_{name}": value
                for part, overlap in zip(("node", "edge"), overlaps, strict=True)
                for name, value in (("p", overlap.precision), ("r", overlap.recall), ("f", overlap.f))
            }
        )
    return rows


def _filling(scores: Floats, node_count: int) -> Floats:
    """The scores, with nodes raised until every one pays. Else the safest tree would be an empty one."""
    raised = scores.copy()
    raised[:node_count] += 1 - scores[:node_count].min() - scores[node_count:].min(initial=0)
    return raised


def _wanted(graph: SourceGraph, gold: Labels) -> Floats:
    names = names_of(graph)
    edges = [(names[edge.source], names[edge.target]) in gold.edges for edge in graph.edges]
    return np.array([*(name in gold.nodes for name in names), *edges], dtype=float)
