"""Applying edits to a sentence's graph."""

from collections.abc import Collection, Mapping, Sequence

from spacy_amrsum.amr.graph import Edge, Graph, Node
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.types import Edit, Excerpt, Graft, Rename, dropped_words, excerpts, replaced_words
from spacy_amrsum.text.words import join_words


def edited_graph(parsed: Mapping[int, Parsed], index: int, edits: Sequence[Edit]) -> Graph:
    """The sentence's own graph, less the nodes of dropped words, plus those of words taken in."""
    sentence, dropped = parsed[index], dropped_words(edits)
    graph = _GraphEditor(sentence, dropped)
    # Whether nodes can go is decided on the sentence's own graph, so they go before any are added.
    for edit in edits:
        if isinstance(edit, Rename) and _shortens(index, edit):
            graph.shorten(edit)
    for edit in edits:
        if isinstance(edit, Rename | Graft) and (host := sentence.node_at(edit.anchor)) in graph.kept:
            assert host is not None
            if isinstance(edit, Graft) and edit.attributes:
                graph.add_date(host, edit)
            elif isinstance(edit, Graft):
                graph.graft(host, parsed[edit.donor], edit.donor_anchor, edit.donor_words)
            elif not excerpts(edit.text):
                graph.describe(host, edit)
            elif not _shortens(index, edit):
                name = excerpts(edit.text)[0]
                graph.borrow_name(host, parsed[name.sentence], name)
    graph.remove_one_sided_ands(dropped)
    return Graph(graph.nodes, list(dict.fromkeys(graph.edges)), graph.top).subgraph(graph.kept, graph.top)


def grafted_nodes(donor: Parsed, anchor: int, words: Collection[int]) -> tuple[int, set[int]] | None:
    """The donor's node for its word `anchor`, and the nodes of `words`. None unless they all hang on that node."""
    node, nodes = donor.node_at(anchor), donor.nodes_in(set(words))
    if node is None or not nodes or donor.reachable(node, nodes) != nodes | {node}:
        return None
    return node, nodes


def _shortens(index: int, edit: Rename) -> bool:
    """Whether the new name is a part of the old one."""
    name = edit.text[0]
    return isinstance(name, Excerpt) and name.sentence == index and edit.start <= name.start < edit.end


def _words(sentence: Parsed, start: int, end: int) -> str:
    return join_words(sentence.texts[start:end], sentence.spaces[start:end])


class _GraphEditor:
    """Nodes are never deleted, only left out of `kept`, so that their numbers stay the same."""

    def __init__(self, sentence: Parsed, dropped: set[int]) -> None:
        self.sentence = sentence
        self.nodes, self.edges = list(sentence.graph.nodes), list(sentence.graph.edges)
        self.kept, self.top = sentence.graph_without(dropped) or (set(range(len(self.nodes))), sentence.graph.top)

    def _add(self, node: Node) -> int:
        self.nodes.append(node)
        self.kept.add(len(self.nodes) - 1)
        return len(self.nodes) - 1

    def _leave_out(self, nodes: set[int]) -> None:
        """Unless the graph would fall apart."""
        own = set(range(len(self.sentence.graph.nodes)))
        left = (self.kept & own) - (nodes - {self.top})
        if self.sentence.reachable(self.top, left) == left:
            self.kept = left | (self.kept - own)

    def _set_name(self, host: int, name: str, concept: str | None = "person") -> None:
        """A node that had no name, such as a pronoun's, becomes `concept`, if one is given."""
        names = [target for source, _, target in self.edges if source == host and self.nodes[target].kind == "name"]
        if names:
            self.nodes[names[0]] = Node(name, "name")
            self.kept.add(names[0])
        else:
            self.nodes[host] = Node(concept) if concept else self.nodes[host]
            self.edges.append(Edge(host, "name", self._add(Node(name, "name"))))

    def shorten(self, edit: Rename) -> None:
        sentence, start = self.sentence, excerpts(edit.text)[0].start
        if (host := sentence.node_at(edit.anchor)) is not None:
            names = {other for other in sentence.linked[host] if self.nodes[other].kind == "name"}
            self._leave_out(sentence.nodes_in(replaced_words(sentence.index, edit)) - {host} - names)
            self._set_name(host, _words(sentence, start, max([start + 1, *(self.nodes[n].end for n in names)])))

    def describe(self, host: int, edit: Rename) -> None:
        """Say a text of our own."""
        sentence = self.sentence
        replaced = sentence.nodes_in(range(edit.start, edit.end))
        # "Tuesday" is a `date-entity` with a weekday under it. The upper node is the one that stays.
        host = next((s for s, _, t in sentence.graph.edges if t == host and s in replaced & self.kept), host)
        self._leave_out(replaced - {host})
        for role, constant in edit.attributes:
            self.edges.append(Edge(host, role, self._add(Node(constant, "constant"))))
        if not edit.attributes:
            self._set_name(host, " ".join(map(str, edit.text)), concept=None)

    def add_date(self, event: int, edit: Graft) -> None:
        day = self._add(Node("date-entity"))
        self.edges.append(Edge(event, "time", day))
        self.edges += [Edge(day, role, self._add(Node(constant, "constant"))) for role, constant in edit.attributes]

    def borrow_name(self, host: int, donor: Parsed, name: Excerpt) -> None:
        """A title before the name comes along as nodes of its own."""
        entity = donor.entity_at(name.end - 1)
        start = max(entity.start if entity else 0, name.start)
        self._set_name(host, _words(donor, start, name.end))
        self.graft(host, donor, name.end - 1, range(name.start, start))

    def graft(self, host: int, donor: Parsed, donor_anchor: int, words: Collection[int]) -> None:
        if (found := grafted_nodes(donor, donor_anchor, words)) is None:
            return
        anchor, taken = found
        places = {anchor: host} | {node: self._add(donor.graph.nodes[node]) for node in sorted(taken)}
        if anchor in taken:  # the description is itself the entity's concept, as "lawyer" may be
            self.edges.append(Edge(host, "mod", places[anchor]))
        self.edges += [Edge(places[s], r, places[t]) for s, r, t in donor.graph.edges if s in places and t in places]

    def remove_one_sided_ands(self, dropped: set[int]) -> None:
        """Where an "and" went with one of its two sides, the other side takes its place."""
        nodes = self.nodes
        for joint in [node for node in self.kept if nodes[node].label == "and" and nodes[node].start in dropped]:
            sides = [t for s, role, t in self.edges if s == joint and role.startswith("op") and t in self.kept]
            if len(sides) == 1 and nodes[side := sides[0]].kind == "concept":
                moved = (Edge(side if s == joint else s, r, side if t == joint else t) for s, r, t in self.edges)
                self.edges = [edge for edge in moved if edge.source != edge.target]
                self.kept = self.kept - {joint}
                self.top = side if self.top == joint else self.top
