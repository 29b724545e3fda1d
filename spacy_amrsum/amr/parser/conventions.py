"""AMR's fixed forms for quarters, percentages and web addresses, which are too rare for the network to learn."""

from collections.abc import Sequence

from spacy_amrsum.amr.graph import Edge, Graph

_QUARTERS = ("1", "2", "3", "4")


def follow_conventions(graph: Graph, lowers: Sequence[str]) -> Graph:
    if {"ordinal-entity", "percentage-entity"}.isdisjoint([node.label for node in graph.nodes]):
        return graph
    nodes, edges = list(graph.nodes), list(graph.edges)
    for number, (source, role, target) in enumerate(graph.edges):
        value = nodes[target]
        if value.kind != "constant":
            continue
        if nodes[source].label == "ordinal-entity" and value.label in _QUARTERS:
            word = value.end + (list(lowers[value.end : value.end + 1]) == ["-"])
            if list(lowers[word : word + 1]) == ["quarter"]:
                return follow_conventions(_as_quarter(Graph(nodes, edges, graph.top), source, target, word), lowers)
        elif nodes[source].label == "percentage-entity":
            if value.label.startswith(('"http', '"www.')):
                nodes[source] = nodes[source]._replace(label="url-entity")
            if role == "quant" and all(edge[:2] != (source, "value") for edge in edges):
                edges[number] = Edge(source, "value", target)
    return Graph(nodes, edges, graph.top)


def _as_quarter(graph: Graph, ordinal: int, value: int, word: int) -> Graph:
    """ "Second quarter" is `date-entity :quarter 2`. The nodes of the word "quarter" become part of that."""
    nodes = list(graph.nodes)
    nodes[ordinal] = nodes[ordinal]._replace(label="date-entity")
    merged = {index for index, node in enumerate(nodes) if node.start == word and node.kind == "concept"}
    edges: dict[tuple[int, int], Edge] = {}
    for source, role, target in graph.edges:
        source, target = (ordinal if node in merged else node for node in (source, target))
        if source != target:
            edge = Edge(source, "quarter" if target == value else "time" if role == "ord" else role, target)
            edges.setdefault((min(source, target), max(source, target)), edge)
    top = ordinal if graph.top in merged else graph.top
    return Graph(nodes, list(edges.values()), top).subgraph(set(range(len(nodes))) - merged, top)
