"""Merging the graphs of a cluster's sentences into one source graph."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.amr.graph import Graph
from spacy_amrsum.amr.parsed import Parsed, oriented

ROOT = 0
# These say nothing alone, so two of them are the same only if all that is said of them is.
_EMPTY = frozenset("person thing and or he she it they we i you this that multi-sentence".split())
_SINGLE_VALUED = frozenset("ARG0 ARG1 ARG2 ARG3 ARG4 location time quant value ord poss mod op1".split())
_NOTHING = frozenset[str]()


class Origin(NamedTuple):
    """A node of one sentence's graph, and its words."""

    sentence: int
    node: int
    start: int
    end: int
    depth: int


class SourceNode(NamedTuple):
    label: str
    kind: str
    """`root`, `concept`, `constant`, `entity` or `date`."""
    origins: list[Origin]


class SourceEdge(NamedTuple):
    source: int
    target: int
    roles: list[str]
    origins: list[tuple[int, int, int]]
    """For each role, its sentence, and the first words of its two ends."""


class SourceGraph(NamedTuple):
    """Every node can be reached from node `ROOT`. A role that points back towards it ends in `-of`."""

    nodes: Sequence[SourceNode]
    edges: Sequence[SourceEdge]

    @classmethod
    def from_plain(cls, plain: Sequence[Any]) -> "SourceGraph":
        nodes = [SourceNode(label, kind, [Origin(*o) for o in origins]) for label, kind, origins in plain[0]]
        return cls(
            nodes, [SourceEdge(s, t, list(roles), [tuple(o) for o in origins]) for s, t, roles, origins in plain[1]]
        )


class Collapsed(NamedTuple):
    """A sentence's graph in which each name and date is one node."""

    labels: list[str]
    kinds: list[str]
    owners: list[int]
    """For each node, the node that swallowed it, or itself."""


def collapse(graph: Graph) -> Collapsed:
    labels = [node.label for node in graph.nodes]
    kinds: list[str] = [node.kind for node in graph.nodes]
    owners = list(range(len(labels)))
    linked = graph.neighbours() if "date-entity" in labels else []
    parts = (edge for edge in graph.edges if kinds[edge.target] == "name" or labels[edge.source] == "date-entity")
    for source, role, target in sorted(parts, key=lambda edge: edge.role):
        if kinds[target] == "name":
            labels[source] = f"{labels[source]} {labels[target]}" if kinds[source] == "entity" else labels[target]
            kinds[source], owners[target] = "entity", source
        elif graph.nodes[source].label == "date-entity" and len(linked[target]) == 1 and target != graph.top:
            labels[source] += f" :{role} {labels[target]}"
            kinds[source], owners[target] = "date", source
    return Collapsed(labels, kinds, owners)


def with_entities(sentence: Parsed, entities: Entities) -> Collapsed:
    """The collapsed graph, with each mention under its entity's fullest name."""
    collapsed = collapse(sentence.graph)
    named = [
        (mention.end - 1, mention) for mention in entities.mentions[sentence.index] if mention.entity != mention.text
    ]
    for word, mention in [*named, *filter(None, [entities.pronouns.get(sentence.index)])]:
        node = sentence.node_at(word)
        if node is not None and collapsed.owners[node] == node:
            collapsed.labels[node], collapsed.kinds[node] = mention.entity, "entity"
    return collapsed


def _particulars(graph: Graph, collapsed: Collapsed) -> list[dict[str, frozenset[str]]]:
    """For each node, what singles it out: its polarity, and the names, dates and numbers under each role."""
    labels, kinds, owners = collapsed
    edges = [edge for edge in graph.edges if owners[edge.target] == edge.target]
    # A node's values are the names, dates and numbers that it is, or that hang straight from it.
    values = [
        _NOTHING if kind == "concept" else frozenset([label.lower()]) for label, kind in zip(labels, kinds, strict=True)
    ]
    for source, _, target in edges:
        if kinds[source] == "concept" and kinds[target] != "concept":
            values[source] |= values[target]
    found = [{"polarity": _NOTHING} for _ in labels]
    for node, role, child in edges:
        if _is_empty(labels[node]) or role == "polarity":
            found[node][role] = found[node].get(role, _NOTHING) | values[child] | {labels[child]}
        elif role in _SINGLE_VALUED and values[child]:
            found[node][role] = found[node].get(role, _NOTHING) | values[child]
    return found


def _is_empty(label: str) -> bool:
    return label in _EMPTY or label.endswith(("-91", "-quantity", "-entity"))


def merge(sentences: Iterable[Parsed], entities: Entities, careful: bool = True) -> SourceGraph:
    """Nodes with the same label become one. If `careful`, not where the sentences tell them apart."""
    nodes = [SourceNode("ROOT", "root", [])]
    facts: list[dict[str, frozenset[str]]] = [{}]
    by_label: dict[tuple[str, str], list[int]] = defaultdict(list)
    edges: dict[tuple[int, int], SourceEdge] = {}

    def link(source: int, role: str, target: int, origin: tuple[int, int, int]) -> None:
        if source != target:
            if edge := edges.get((source, target)):
                edge.roles.append(role)
                edge.origins.append(origin)
            else:
                edges[source, target] = SourceEdge(source, target, [role], [origin])

    def fits(merged: int, known: dict[str, frozenset[str]], sentence: int) -> bool:
        label, kind, origins = nodes[merged]
        if not careful or kind in ("entity", "date"):
            return True
        if kind == "constant" or any(origin.sentence == sentence for origin in origins):
            return False
        if _is_empty(label):
            return len(known) > 1 and known == facts[merged]
        return all(facts[merged].get(role, values) == values for role, values in known.items())

    for sentence in sentences:
        graph = sentence.graph
        collapsed = labels, kinds, owners = with_entities(sentence, entities)
        depths, links = oriented(graph, sentence.linked)
        places = {}
        for index, known in enumerate(_particulars(graph, collapsed)):
            if owners[index] == index:
                twins = by_label[labels[index].lower(), kinds[index]]
                for place in twins:
                    if fits(place, known, sentence.index):
                        break
                else:
                    place = len(nodes)
                    nodes.append(SourceNode(labels[index], kinds[index], []))
                    facts.append({})
                    twins.append(place)
                facts[place] |= known
                places[index] = place
        for index, (node, owner) in enumerate(zip(graph.nodes, owners, strict=True)):
            nodes[places[owner]].origins.append(Origin(sentence.index, index, node.start, node.end, depths[owner]))
        first_word = graph.nodes[graph.top].start
        link(ROOT, "top", places[graph.top], (sentence.index, first_word, first_word))
        for source, role, target in links:
            origin_words = (sentence.index, graph.nodes[source].start, graph.nodes[target].start)
            link(places[owners[source]], role, places[owners[target]], origin_words)
    return SourceGraph(nodes, list(edges.values()))
