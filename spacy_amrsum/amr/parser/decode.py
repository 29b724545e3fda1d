"""From the network's scores to graphs and syntax that are always well formed."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_amrsum.amr.graph import Edge, Graph, Node, quote
from spacy_amrsum.amr.numbers import constant_at
from spacy_amrsum.amr.parse import Parse, Syntax, Tokens
from spacy_amrsum.amr.parser import labels
from spacy_amrsum.amr.parser.conventions import follow_conventions
from spacy_amrsum.amr.parser.lexicon import CONSTANTS, Entry, Lexicon
from spacy_amrsum.amr.parser.polarity import mend_polarity
from spacy_amrsum.amr.parser.trees import BARRED, grow_trees
from spacy_amrsum.amr.places import look_up
from spacy_amrsum.text.words import join_words

Array = NDArray[Any]

_EXTRA_EDGE_LOGIT = 1.0
_MARK_ROLES = {"-": "polarity", "+": "polite", "imperative": "mode", "expressive": "mode"}
_NUMBERED = ("op", "snt")
_ONCE = ("unit", "value", "day", "month", "year", "weekday")
_ANY_ARGUMENT = "0123456789"


class Prediction(NamedTuple):
    """The network's outputs for one padded batch."""

    lexical: Array
    templates: Array
    node_words: Array
    node_slots: Array
    node_counts: Array
    pairs: Array
    tops: Array
    earlier: Array
    later: Array
    tags: Array
    ents: Array
    heads: Array
    deps: Array


class Decoder:
    def __init__(self, lexicon: Lexicon, score_roles: Callable[[Array], Array]) -> None:
        self.lexicon = lexicon
        self.score_roles = score_roles
        self.roles = lexicon.roles
        self.once = {role for role in self.roles if role.startswith("ARG") or role in _ONCE}
        # A row of `bars` says which roles a node may give. Nodes with the same arguments share a row.
        arguments = sorted({"", _ANY_ARGUMENT, *lexicon.frames.values()})
        self.frame_rows = {frame: arguments.index(digits or _ANY_ARGUMENT) for frame, digits in lexicon.frames.items()}
        self.leaf_row = len(arguments)
        self.bars = np.array(
            [
                [BARRED * (r == "name" or (r[:3] == "ARG" and r[3:] not in digits)) for r in self.roles]
                for digits in arguments
            ]
            + [[2 * BARRED] * len(self.roles)],
            dtype=np.float32,
        )

    def __call__(self, sentences: Sequence[Tokens], entries: Sequence[Sequence[Entry]], out: Prediction) -> list[Parse]:
        columns = [
            array.tolist() for array in (out.lexical, out.templates, out.node_words, out.node_slots, out.node_counts)
        ]
        lowers = [[entry.lower for entry in own] for own in entries]
        nodes = [self._nodes(*row) for row in zip(sentences, entries, lowers, *columns, strict=True)]
        rows = np.full(out.tops.shape, -1)
        for index, found in enumerate(nodes):
            rows[index, : len(found)] = [
                self.frame_rows.get(node.label, 0) if node.kind == "concept" else self.leaf_row for node in found
            ]
        tops = np.where((rows >= 0) & (rows != self.leaf_row), out.tops, BARRED).argmax(1)
        edges = self._edges(nodes, rows, tops, out)
        graphs = [_finish(*row) for row in zip(sentences, nodes, edges, tops.tolist(), strict=True)]
        graphs = list(map(follow_conventions, graphs, lowers))
        analyses = zip(graphs, entries, self.syntax(entries, out), strict=True)
        return [Parse(mend_polarity(graph, own, syntax), syntax, sure) for graph, own, (syntax, sure) in analyses]

    def _nodes(
        self,
        sentence: Tokens,
        entries: Sequence[Entry],
        lowers: Sequence[str],
        lexical: list[int],
        templates: list[int],
        words: list[int],
        slots: list[int],
        count: int,
    ) -> list[Node]:
        nodes = []
        for word, slot in zip(words[:count], slots[:count], strict=True):
            choice, end = lexical[word], word + 1
            if slot:
                label = self.lexicon.templates[templates[word]][slot - 1]
                nodes.append(Node(label, "constant" if label in CONSTANTS else "concept", word, end))
            elif choice >= labels.KINDS:
                nodes.append(Node(entries[word].concepts[choice - labels.KINDS], "concept", word, end))
            elif choice == labels.NUMBER:
                label, end = constant_at(lowers, word)
                nodes.append(Node(label, "constant", word, end))
            else:
                while end < len(entries) and lexical[end] == labels.INSIDE_NAME:
                    end += 1
                name = join_words(sentence.texts[word:end], sentence.spaces[word:end])
                nodes.append(Node(look_up(name) if choice == labels.LOOKED_UP_NAME else name, "name", word, end))
        return nodes

    def _links(self, rows: Array, tops: Array, pairs: Array) -> tuple[Array, Array, Array]:
        """The linked pairs, likeliest first: a spanning tree, a parent for each leaf, and re-entrancies."""
        inner, leaves = (rows >= 0) & (rows != self.leaf_row), rows == self.leaf_row
        upper = np.less.outer(*map(np.arange, pairs.shape[1:]))
        scores = np.where(upper, pairs, pairs.transpose(0, 2, 1))
        parents = grow_trees(scores, tops, inner)
        parents = np.where(leaves, np.where(inner[:, None, :], scores, BARRED).argmax(2), parents)
        linked = (scores > _EXTRA_EDGE_LOGIT) & inner[:, None, :] & inner[:, :, None]
        np.put_along_axis(linked, parents[..., None], True, axis=2)
        linked &= inner.any(1)[:, None, None]
        owners, first, second = np.nonzero((linked | linked.transpose(0, 2, 1)) & upper)
        order = np.argsort(-pairs[owners, first, second], kind="stable")
        return owners[order], first[order], second[order]

    def _edges(self, nodes: list[list[Node]], rows: Array, tops: Array, out: Prediction) -> list[list[Edge]]:
        owners, first, second = self._links(rows, tops, out.pairs)
        scores = self.score_roles(out.earlier[owners, first] + out.later[owners, second])
        scores[:, 0::2] += self.bars[rows[owners, first]]
        scores[:, 1::2] += self.bars[rows[owners, second]]
        edges: list[list[Edge]] = [[] for _ in nodes]
        filled = set()
        links = zip(owners.tolist(), first.tolist(), second.tolist(), scores.argmax(1).tolist(), strict=True)
        for link, (owner, one, other, label) in enumerate(links):
            while True:
                source, target = (other, one) if label & 1 else (one, other)
                role, node = self.roles[label >> 1], nodes[owner][target]
                if node.kind != "concept":
                    role = "name" if node.kind == "name" else _MARK_ROLES.get(node.label, role)
                if role not in self.once or (owner, source, role) not in filled:
                    break
                scores[link, label] = BARRED
                label = int(scores[link].argmax())
            filled.add((owner, source, role))
            edges[owner].append(Edge(source, role, target))
        return edges

    def syntax(self, entries: Sequence[Sequence[Entry]], out: Prediction) -> list[tuple[Syntax, list[float]]]:
        lengths = [len(sentence) for sentence in entries]
        members = np.arange(out.heads.shape[1]) < np.array(lengths)[:, None]
        roots = np.where(members, out.heads.diagonal(axis1=1, axis2=2), -1).argmax(1)
        # Measured against each word's best head, a tree of best heads is found whenever there is one.
        heads = grow_trees((out.heads / out.heads.max(2, keepdims=True)).transpose(0, 2, 1), roots, members)
        confidence = np.take_along_axis(out.heads, heads[..., None], 2)[..., 0].astype(float).round(2)
        root_label = self.lexicon.deps.index("ROOT")
        out.deps[..., root_label] = BARRED
        deps = out.deps.argmax(2)
        deps[np.arange(len(roots)), roots] = root_label
        lexicon = self.lexicon
        tables = zip(lengths, *(a.tolist() for a in (out.tags, heads, deps, out.ents, confidence)), strict=True)
        return [
            (
                Syntax(
                    [lexicon.tags[i] for i in tags[:n]],
                    parents[:n],
                    [lexicon.deps[i] for i in relations[:n]],
                    [lexicon.ents[i] for i in ents[:n]],
                ),
                sure[:n],
            )
            for n, tags, parents, relations, ents, sure in tables
        ]


def _finish(sentence: Tokens, nodes: list[Node], edges: list[Edge], top: int) -> Graph:
    if not nodes or nodes[top].kind != "concept":
        return _without_concepts(sentence, nodes)
    edges.sort()
    finished, said, doubled = [], set(), set()
    counts: dict[tuple[int, str], int] = {}
    for edge in edges:
        source, role, target = edge
        if role in _NUMBERED:
            counts[source, role] = number = counts.get((source, role), 0) + 1
            edge = Edge(source, f"{role}{number}", target)
        elif nodes[target].kind == "constant":
            # PENMAN cannot hold the same attribute twice.
            if (source, role, nodes[target].label) in said:
                doubled.add(target)
            said.add((source, role, nodes[target].label))
        finished.append(edge)
    graph = Graph(nodes, finished, top)
    return graph.subgraph(set(range(len(nodes))) - doubled, top) if doubled else graph


def _without_concepts(sentence: Tokens, leaves: list[Node]) -> Graph:
    """A graph for a bare name, number or symbol."""
    size = len(sentence.texts)
    if len(leaves) == 1 and leaves[0].kind == "name":
        return Graph([Node("thing", "concept", 0, size), leaves[0]], [Edge(0, "name", 1)], 0)
    value = Node(quote(join_words(sentence.texts, sentence.spaces)), "constant", 0, size)
    return Graph([Node("string-entity", "concept", 0, size), value], [Edge(0, "value", 1)], 0)
