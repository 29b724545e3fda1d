"""How well a summary graph matches a reference sentence's graph, by concepts and by pairs of them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from spacy_amrsum.amr.graph import Graph
from spacy_amrsum.amr.merge import ROOT, SourceGraph, collapse
from spacy_amrsum.amr.parsed import oriented
from spacy_amrsum.metrics.counts import Overlap


class Labels(NamedTuple):
    """As in Liu et al. (2015), edges carry no role, and the edge from ROOT counts."""

    nodes: frozenset[str]
    edges: frozenset[tuple[str, str]]

    @classmethod
    def of_sentence(cls, graph: Graph) -> "Labels":
        labels, _, owners = collapse(graph)
        named = [labels[owner].lower() for owner in owners]
        edges = {
            (named[source], named[target]) for source, _, target in oriented(graph)[1] if named[source] != named[target]
        }
        return cls(frozenset(named), frozenset({("ROOT", named[graph.top]), *edges}))

    @classmethod
    def of_subgraph(cls, graph: SourceGraph, nodes: Sequence[int], edges: Sequence[int]) -> "Labels":
        named = names_of(graph)
        pairs = ((named[graph.edges[edge].source], named[graph.edges[edge].target]) for edge in edges)
        return cls(frozenset(named[node] for node in nodes), frozenset(pairs))


def names_of(graph: SourceGraph) -> list[str]:
    return [node.label if index == ROOT else node.label.lower() for index, node in enumerate(graph.nodes)]


def graph_overlap(predicted: Labels, gold: Labels) -> tuple[Overlap, Overlap]:
    """For nodes, and for edges."""
    return Overlap.of(Counter(predicted.nodes), Counter(gold.nodes)), Overlap.of(
        Counter(predicted.edges), Counter(gold.edges)
    )
