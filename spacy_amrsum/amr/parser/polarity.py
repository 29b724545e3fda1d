"""Making a graph's negations agree with its words, since a wrong one reverses the meaning."""

from collections.abc import Sequence
from operator import attrgetter

from spacy_amrsum.amr.graph import Edge, Graph, Node
from spacy_amrsum.amr.parse import Syntax
from spacy_amrsum.amr.parser.lexicon import Entry, split_sense
from spacy_amrsum.amr.parser.morphology import NEGATIONS

# "Must not" and "may not" negate the verb. "Cannot" negates the possibility.
_NEGATED_MODALS = frozenset(["can", "ca", "could"])


def mend_polarity(graph: Graph, entries: Sequence[Entry], syntax: Syntax) -> Graph:
    """The word "unfair" is `fair` with a polarity or `unfair` without, and "not" belongs to its own clause."""
    minuses = {index for index, node in enumerate(graph.nodes) if node.label == "-" and node.kind == "constant"}
    marks = {graph.nodes[edge.target].start: edge for edge in graph.edges if edge.target in minuses} if minuses else {}
    if not marks and not any(map(attrgetter("positives"), entries)):
        return graph
    nodes, edges, spurious = list(graph.nodes), list(graph.edges), set()
    concepts: dict[int, int] = {}
    for index, node in enumerate(graph.nodes):
        if node.kind == "concept" and node.label in entries[node.start].concepts:
            concepts.setdefault(node.start, index)
    for word, index in concepts.items():
        entry, label = entries[word], nodes[index].label
        if label in entry.positives and word not in marks and all(edge.source != index for edge in marks.values()):
            edges.append(Edge(index, "polarity", len(nodes)))
            nodes.append(Node("-", "constant", word, word + 1))
        elif word in marks and entry.lower not in NEGATIONS and split_sense(label)[0] == entry.lower:
            if entry.positives:
                nodes[index] = nodes[index]._replace(label=entry.positives[0])
            elif marks[word].source == index:
                spurious.add(marks[word].target)
    for word, edge in marks.items():
        if entries[word].lower in ("not", "n't", "never") and syntax.deps[word] == "neg":
            owner = _negated_by(word, entries, syntax, concepts)
            is_free = all(other[:2] != (owner, "polarity") for other in edges)
            # The network knows better where the syntax points at a neighbour, as with "not think".
            if owner is not None and is_free and abs(nodes[edge.source].start - word) > abs(nodes[owner].start - word):
                edges[edges.index(edge)] = edge._replace(source=owner)
    mended = Graph(nodes, edges, graph.top)
    return mended.subgraph(set(range(len(nodes))) - spurious, graph.top) if spurious else mended


def _negated_by(word: int, entries: Sequence[Entry], syntax: Syntax, concepts: dict[int, int]) -> int | None:
    if word - 1 in concepts and entries[word - 1].lower in _NEGATED_MODALS:
        return concepts[word - 1]
    return concepts.get(syntax.heads[word])
