"""An AMR graph whose nodes know their words, and its PENMAN form."""

import json
from collections import Counter, deque
from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

import penman
from penman.models.amr import model as amr_model

Kind = Literal["concept", "constant", "name"]


class Node(NamedTuple):
    label: str
    """A concept, a constant as PENMAN writes it, or the words of a name with spaces between."""
    kind: Kind = "concept"
    start: int = 0
    end: int = 0
    """The range of words that the node stands for. It is empty if the node is not aligned."""


class Edge(NamedTuple):
    source: int
    role: str
    """Without its colon, and never inverted."""
    target: int


class Graph(NamedTuple):
    """A connected graph. Constants and names are leaves."""

    nodes: Sequence[Node]
    edges: Sequence[Edge]
    top: int

    def neighbours(self) -> list[list[int]]:
        linked: list[list[int]] = [[] for _ in self.nodes]
        for source, _, target in self.edges:
            linked[source].append(target)
            linked[target].append(source)
        return linked

    def subgraph(self, keep: Collection[int], top: int) -> "Graph":
        """The nodes of `keep`, with their edges. The caller makes sure that they are connected."""
        index = {old: new for new, old in enumerate(sorted(keep))}
        edges = [Edge(index[s], r, index[t]) for s, r, t in self.edges if s in index and t in index]
        return Graph([self.nodes[old] for old in index], edges, index[top])

    @classmethod
    def from_plain(cls, plain: Sequence[Any]) -> "Graph":
        """The inverse of storing a graph as nested lists."""
        nodes, edges, top = plain
        return cls([Node(*node) for node in nodes], [Edge(*edge) for edge in edges], top)


def quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _unquoted(constant: str) -> str:
    """The inverse of `quote`. Other parsers write backslashes that escape nothing, and those stay."""
    try:
        return str(json.loads(constant, strict=False)) if constant.startswith('"') else constant
    except ValueError:
        return constant.strip('"')


def to_tree(graph: Graph, tokens: Sequence[int] | None = None) -> penman.Tree:
    """The graph laid out from its top. With `tokens`, an index for each word, nodes get alignments."""
    links: list[list[tuple[str, int, int]]] = [[] for _ in graph.nodes]
    for number, (source, role, target) in enumerate(graph.edges):
        links[source].append((f":{role}", target, number))
        links[target].append((amr_model.invert_role(f":{role}"), source, number))
    letters: Counter[str] = Counter()

    def mark(node: Node) -> str:
        if tokens is None or node.start == node.end:
            return ""
        return "~e." + ",".join(str(token) for token in tokens[node.start : node.end])

    def branch(concept: str, node: Node) -> tuple[str, list[Any]]:
        letter = concept[0] if "a" <= concept[0] <= "z" else "x"
        letters[letter] += 1
        variable = f"{letter}{letters[letter]}" if letters[letter] > 1 else letter
        return variable, [("/", concept + mark(node))]

    placed = {graph.top: branch(graph.nodes[graph.top].label, graph.nodes[graph.top])}
    written = set()
    # Following edges forwards first keeps inverted roles for where they are needed.
    forwards, backwards = deque([graph.top]), deque[int]()
    while forwards or backwards:
        inverted = not forwards
        index = backwards.popleft() if inverted else forwards.popleft()
        if not inverted:
            backwards.append(index)
        for role, other, number in sorted(links[index]):
            if number in written or (graph.edges[number].source != index) != inverted:
                continue
            written.add(number)
            node = graph.nodes[other]
            value: Any
            if other in placed:
                value = placed[other][0]
            elif node.kind == "constant":
                value = node.label + mark(node)
            elif node.kind == "name":
                value = branch("name", node)
                parts = enumerate(node.label.split(), 1)
                value[1].extend((f":op{n}", quote(part) + mark(node)) for n, part in parts)
            else:
                value = placed[other] = branch(node.label, node)
                forwards.append(other)
            placed[index][1].append((role, value))
    return penman.Tree(placed[graph.top])


def to_penman(graph: Graph, tokens: Sequence[int] | None = None) -> penman.Graph:
    return penman.interpret(to_tree(graph, tokens), amr_model)


def to_one_line(graph: Graph) -> str:
    return str(penman.format(to_tree(graph), indent=None))


def from_tree(tree: penman.Tree) -> Graph:
    """An unaligned graph from PENMAN, without wiki links, and with each name as one node."""
    parsed = penman.interpret(tree, amr_model)
    concepts = {variable: str(concept) for variable, _, concept in reversed(parsed.instances())}
    parts: dict[str, list[tuple[int, str]]] = {v: [] for v, c in concepts.items() if c == "name"}
    attributes = []
    for variable, role, value in parsed.attributes():
        if variable in parts and role.startswith(":op") and role[3:].isdigit():
            parts[variable].append((int(role[3:]), _unquoted(str(value))))
        elif value is not None and role != ":wiki":
            attributes.append((variable, role, str(value)))
    names = {v: " ".join(part for _, part in sorted(ops)) for v, ops in parts.items() if ops}
    names = {v: name for v, name in names.items() if name.strip() and v != parsed.top}
    index = {variable: number for number, variable in enumerate(concepts)}
    nodes = [Node(names[v], "name") if v in names else Node(c) for v, c in concepts.items()]
    edges = [
        Edge(index[source], role[1:], index[str(target)])
        for source, role, target in dict.fromkeys(parsed.edges())
        if source != target and source not in names
    ]
    for variable, role, value in dict.fromkeys(attributes):
        if variable not in names:
            edges.append(Edge(index[variable], role[1:], len(nodes)))
            nodes.append(Node(value, "constant"))
    return Graph(nodes, edges, index[str(parsed.top)])
