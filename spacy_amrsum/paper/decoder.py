"""The paper's decoder: the best tree under ROOT with at most L nodes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy_amrsum.amr.merge import ROOT
from spacy_amrsum.salience.phrases import Floats

Links = Sequence[tuple[int, int]]


class Tree(NamedTuple):
    """Indexes into a source graph. ROOT is not among the nodes."""

    nodes: list[int]
    edges: list[int]

    def score(self, node_scores: Floats, edge_scores: Floats) -> float:
        return float(node_scores[self.nodes].sum() + edge_scores[self.edges].sum())


def _tree(links: Links, edges: Sequence[int]) -> Tree:
    return Tree(sorted(links[edge][1] for edge in edges), sorted(edges))


def greedy_tree(links: Links, node_scores: Floats, edge_scores: Floats, max_nodes: int) -> Tree:
    reached, taken, totals = {ROOT}, list[int](), [0.0]
    while len(taken) < max_nodes:
        frontier = [
            (node_scores[t] + edge_scores[e], -e) for e, (s, t) in enumerate(links) if s in reached and t not in reached
        ]
        if not frontier:
            break
        gain, edge = max(frontier)
        taken.append(-edge)
        reached.add(links[-edge][1])
        totals.append(totals[-1] + float(gain))
    return _tree(links, taken[: totals.index(max(totals))])


@dataclass(frozen=True)
class TreeDecoder:
    max_nodes: int = 15
    node_limit: int = 200

    def __call__(self, links: Links, node_scores: Floats, edge_scores: Floats) -> Tree:
        import networkx

        from spacy_amrsum.selection.solver import Program

        program = Program(self.node_limit)
        # A node is in the tree exactly when one edge into it is, so edges carry both scores.
        flags = [program.flag(float(node_scores[t] + edge_scores[e])) for e, (_, t) in enumerate(links)]
        into = defaultdict(list)
        for edge, (_, target) in enumerate(links):
            into[target].append(edge)
        program.at_most(self.max_nodes, [(flag, 1) for flag in flags])
        for edges in into.values():
            program.at_most(1, [(flags[edge], 1) for edge in edges])
        for edge, (source, target) in enumerate(links):
            if source != ROOT:
                parents = [(flags[other], -1) for other in into[source] if links[other][0] != target]
                program.at_most(0, [(flags[edge], 1), *parents])
        # Where the graph has cycles, depths that grow along chosen edges keep the tree on ROOT.
        for component in networkx.strongly_connected_components(networkx.DiGraph(list(links))):
            size = min(len(component), self.max_nodes)
            depths = {node: program.number(size - 1) for node in sorted(component) if len(component) > 2}
            for flag, (source, target) in zip(flags, links, strict=True):
                if source in depths and target in depths:
                    program.at_most(size - 1, [(depths[source], 1), (depths[target], -1), (flag, size)])
        found = [greedy_tree(links, node_scores, edge_scores, self.max_nodes)]
        if links and (edges_chosen := program.solve(flags)) is not None:
            found.insert(0, _tree(links, edges_chosen))
        return max(found, key=lambda tree: tree.score(node_scores, edge_scores))
