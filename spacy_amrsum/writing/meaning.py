"""The graph of what a written sentence says."""

from collections.abc import Mapping

from spacy_amrsum.amr.graph import Edge, Graph, Node
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.fusion.donors import grafted_nodes
from spacy_amrsum.selection.draft import Draft, Edit
from spacy_amrsum.text.words import join_words
from spacy_amrsum.writing.wording import dropped_words


def graph_of(draft: Draft, parsed: Mapping[int, Parsed]) -> Graph:
    """The sentence's own graph, less the nodes of dropped words, plus those of words taken in."""
    sentence = parsed[draft.sentence]
    nodes, edges = list(sentence.graph.nodes), list(sentence.graph.edges)
    cut = dropped_words([edit for edit in draft.edits if edit.kind in ("cut", "aside")])
    kept, top = sentence.graph_without(cut) or (set(range(len(nodes))), sentence.graph.top)
    for edit in draft.edits:
        if edit.kind == "shorten":
            host = sentence.node_at(edit.end)
            if host is not None:
                names = {other for other in sentence.linked[host] if nodes[other].kind == "name"}
                left = kept - (sentence.nodes_in(range(edit.start, edit.end)) - {host, top} - names)
                kept = left if sentence.reachable(top, left) == left else kept
                _rename(
                    nodes,
                    edges,
                    kept,
                    host,
                    _words(sentence, range(edit.end, max([edit.end + 1, *(nodes[n].end for n in names)]))),
                )
    for edit in draft.edits:
        host = sentence.node_at(edit.shared[0]) if edit.donor >= 0 and edit.taken else None
        if host is not None and host in kept:
            _graft(nodes, edges, kept, host, parsed[edit.donor], edit)
    for joint in [node for node in kept if nodes[node].label == "and" and nodes[node].start in cut]:
        sides = [t for s, role, t in edges if s == joint and role.startswith("op") and t in kept]
        if len(sides) == 1 and nodes[sides[0]].kind == "concept":
            moved = (Edge(sides[0] if s == joint else s, role, sides[0] if t == joint else t) for s, role, t in edges)
            edges, kept = [edge for edge in moved if edge.source != edge.target], kept - {joint}
            top = sides[0] if top == joint else top
    return Graph(nodes, list(dict.fromkeys(edges)), top).subgraph(kept, top)


def _words(sentence: Parsed, words: range) -> str:
    return join_words(sentence.texts[words.start : words.stop], sentence.spaces[words.start : words.stop])


def _rename(nodes: list[Node], edges: list[Edge], kept: set[int], host: int, name: str) -> None:
    names = [target for source, _, target in edges if source == host and nodes[target].kind == "name"]
    if names:
        nodes[names[0]] = Node(name, "name")
    else:
        nodes[host] = Node("person")
        kept.add(len(nodes))
        edges.append(Edge(host, "name", len(nodes)))
        nodes.append(Node(name, "name"))


def _graft(nodes: list[Node], edges: list[Edge], kept: set[int], host: int, donor: Parsed, edit: Edit) -> None:
    """Add the nodes of an edit's words."""
    if edit.kind == "name":
        entity = donor.entity_at(edit.shared[1])
        start = max(entity.start if entity else 0, edit.taken[0])
        _rename(nodes, edges, kept, host, _words(donor, range(start, edit.taken[-1] + 1)))
        edit = edit._replace(taken=[word for word in edit.taken if word < start])
    found = grafted_nodes(donor, edit)
    if found is None:
        return
    anchor, taken = found
    places = {anchor: host}
    for node in sorted(taken):
        places[node] = len(nodes)
        kept.add(len(nodes))
        nodes.append(donor.graph.nodes[node])
    if anchor in taken:  # the description is itself the entity's concept, as "lawyer" may be
        edges.append(Edge(host, "mod", places[anchor]))
    edges += [Edge(places[s], role, places[t]) for s, role, t in donor.graph.edges if s in places and t in places]
