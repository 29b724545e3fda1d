"""From annotated sentences to a lexicon and to the arrays that the network learns from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from os.path import commonpath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_amrsum.amr.graph import Graph
from spacy_amrsum.amr.parse import Annotated
from spacy_amrsum.amr.parser import labels
from spacy_amrsum.amr.parser.align import Anchor, align
from spacy_amrsum.amr.parser.lexicon import CONSTANTS, SYMBOL, Lexicon, flags_of, fold, needs_of, split_sense

Arrays = dict[str, NDArray[Any]]
Anchors = dict[int, Anchor]

_MOST_WORDS = 32_000
_MOST_TEMPLATES = 640
_MOST_SEEN = 12
_SMALL_CORPUS = 1000
_NEEDED_ROLES = ["mod", "name", "polarity", "quant", "mode", "polite"]


def role_family(role: str) -> str:
    """`op` for `op2`: the decoder numbers operands by the order of their words."""
    family = role.rstrip("0123456789")
    return family if family in ("op", "snt") else role


def learn_lexicon(lexicon: Lexicon, sentences: Sequence[Annotated]) -> tuple[Lexicon, list[Anchors]]:
    """The lexicon extended by these sentences, and the alignments of those that have graphs.

    A lexicon that has inventories keeps them, so it still fits its network.
    """
    lexicon = _with_concepts(lexicon, sentences)
    anchors = align(sentences, lexicon)
    lexicon = _with_seen(lexicon, sentences, anchors)
    return lexicon if lexicon.roles else _with_inventories(lexicon, sentences, anchors), anchors


def _with_concepts(lexicon: Lexicon, sentences: Sequence[Annotated]) -> Lexicon:
    """The lexicon, able to derive the concepts of these graphs too."""
    counts = Counter(
        node.label.lower() for s in sentences if s.graph for node in s.graph.nodes if node.kind == "concept"
    )
    floor = 1 if len(sentences) < _SMALL_CORPUS else 2
    usable = [concept for concept, n in counts.items() if n >= floor and SYMBOL.fullmatch(concept)]
    # A frame that PropBank's list lacks may be newer than it, or a silver parser's invention.
    frames = {concept: "" for concept in usable if split_sense(concept)[1] and counts[concept] >= 2 * floor - 1}
    plain = sorted({*lexicon.plain, *(concept for concept in usable if not split_sense(concept)[1])})
    return replace(lexicon, frames=lexicon.frames | {f: "" for f in frames if f not in lexicon.frames}, plain=plain)


def _with_seen(lexicon: Lexicon, sentences: Sequence[Annotated], anchors: Sequence[Anchors]) -> Lexicon:
    """The lexicon, offering for each word what it stood for in these graphs."""
    pairs: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence, graph, placed in _graphs(sentences, anchors):
        for index, anchor in placed.items():
            node = graph.nodes[index]
            if anchor.lexical and node.kind == "concept" and SYMBOL.fullmatch(node.label):
                pairs[fold(sentence.texts[anchor.start])][node.label.lower()] += 1
    seen = dict(lexicon.seen)
    for word, counts in pairs.items():
        # A pair seen once would always be right in training, and the network would trust it blindly.
        floor = max(1 if len(anchors) < _SMALL_CORPUS else 2, counts.total() / 300)
        common = [concept for concept, count in counts.most_common() if count >= floor]
        if merged := list(dict.fromkeys([*seen.get(word, ()), *common]))[:_MOST_SEEN]:
            seen[word] = merged
    return replace(lexicon, seen=seen)


def _with_inventories(lexicon: Lexicon, sentences: Sequence[Annotated], anchors: Sequence[Anchors]) -> Lexicon:
    """The lexicon with the words and labels that a new network will have parameters for."""
    floor = 1 if len(anchors) < _SMALL_CORPUS else 4
    templates: Counter[tuple[str, ...]] = Counter()
    concepts: Counter[str] = Counter()
    roles: Counter[str] = Counter()
    for _, graph, placed in _graphs(sentences, anchors):
        for nodes in _template_nodes(graph, placed).values():
            if len(nodes) <= labels.TEMPLATE_SLOTS:
                templates[tuple(_label(graph, node) for node in nodes)] += 1
        concepts.update(node.label.lower() for node in graph.nodes if node.kind == "concept")
        roles.update(role_family(edge.role) for edge in graph.edges if SYMBOL.fullmatch(edge.role))
    kept = [[], *(list(t) for t, count in templates.most_common(_MOST_TEMPLATES - 1) if count >= floor)]
    words = Counter(fold(text) for sentence in sentences for text in sentence.texts)
    syntax = [sentence.syntax for sentence in sentences if sentence.syntax]
    return replace(
        lexicon,
        words=[word for word, count in words.most_common(_MOST_WORDS) if count >= floor],
        concepts=sorted({c for c, n in concepts.items() if n >= floor} | {c for t in kept for c in t}),
        templates=kept,
        roles=sorted(
            {role for role, n in roles.items() if n >= 3 * floor - 2 and role != "instance"} | {*_NEEDED_ROLES}
        ),
        tags=sorted({"NN", *(tag for s in syntax for tag in s.tags)}),
        deps=sorted({"ROOT", "dep", *(dep for s in syntax for dep in s.deps)}),
        ents=sorted({"O", *(ent for s in syntax for ent in s.ents)}),
    )


def _graphs(sentences: Sequence[Annotated], anchors: Sequence[Anchors]) -> Iterable[tuple[Annotated, Graph, Anchors]]:
    graphed = [(sentence, sentence.graph) for sentence in sentences if sentence.graph is not None]
    return ((s, graph, placed) for (s, graph), placed in zip(graphed, anchors, strict=True))


def _label(graph: Graph, node: int) -> str:
    return graph.nodes[node].label.strip('"').lower()


def _template_nodes(graph: Graph, anchors: Anchors) -> dict[int, list[int]]:
    """For each word, the nodes of its template, in a fixed order."""
    named = {source for source, role, _ in graph.edges if role == "name"}
    by_word = defaultdict(list)
    for node in sorted(anchors, key=lambda node: (_label(graph, node), node not in named)):
        label = _label(graph, node)
        fits = label in CONSTANTS if graph.nodes[node].kind == "constant" else SYMBOL.fullmatch(label)
        if not anchors[node].lexical and fits:
            by_word[anchors[node].start].append(node)
    return by_word


def encode(lexicon: Lexicon, sentences: Sequence[Annotated], anchors: Sequence[Anchors]) -> tuple[Arrays, list[str]]:
    """Flat arrays with one entry a word, sentence or edge, and the distinct words that `types` indexes.

    A label of -1 is not known.
    """
    types: dict[str, int] = {}
    columns: dict[str, list[Any]] = defaultdict(list)
    indexes = {
        name: {label: i for i, label in enumerate(getattr(lexicon, name))} for name in ("tags", "deps", "ents", "roles")
    }
    templates = {tuple(template): index for index, template in enumerate(lexicon.templates)}
    remaining = iter(anchors)
    for sentence in sentences:
        unknown = [-1] * len(sentence.texts)
        columns["lengths"].append(len(unknown))
        columns["types"] += [types.setdefault(text, len(types)) for text in sentence.texts]
        syntax = sentence.syntax
        columns["heads"] += syntax.heads if syntax else unknown
        for name in ("tags", "deps", "ents"):
            columns[name] += [indexes[name].get(label, -1) for label in getattr(syntax, name)] if syntax else unknown
        lexical, chosen, edges, top = unknown, unknown, [], -1
        if sentence.graph is not None:
            lexical, chosen, order = _nodes(lexicon, templates, sentence, sentence.graph, next(remaining))
            edges, top = _edges(sentence.graph, order, indexes["roles"]), order.get(sentence.graph.top, -1)
        columns["lexical"] += lexical
        columns["templates"] += chosen
        columns["edges"] += edges
        columns["edge_counts"].append(len(edges))
        columns["tops"].append(top)
    arrays: Arrays = {n: np.array(v, dtype=np.int32 if n == "types" else np.int16) for n, v in columns.items()}
    arrays["edges"] = arrays["edges"].reshape(-1, 3)
    rows = b"".join(lexicon.entry(word).row for word in types)
    arrays["rows"] = np.frombuffer(rows, dtype=np.int32).reshape(-1, labels.ROW).copy()
    return arrays, list(types)


def _nodes(
    lexicon: Lexicon, templates: dict[tuple[str, ...], int], sentence: Annotated, graph: Graph, anchors: Anchors
) -> tuple[list[int], list[int], dict[int, int]]:
    """Each word's lexical choice and template, and the place of each node that they can express."""
    lexical = [labels.NOTHING] * len(sentence.texts)
    chosen = [0] * len(sentence.texts)
    slots = {}
    for index, (start, end, own, looked_up) in anchors.items():
        node = graph.nodes[index]
        if not own:
            continue
        if node.kind == "name":
            first = labels.LOOKED_UP_NAME if looked_up else labels.NAME
            lexical[start:end] = [first] + [labels.INSIDE_NAME] * (end - start - 1)
        elif node.kind == "constant":
            lexical[start] = labels.NUMBER
        elif offered := lexicon.entry(sentence.texts[start]).concepts:
            wanted = node.label.lower() + "$"
            nearest = max(offered, key=lambda concept: len(commonpath([concept + "$", wanted])))
            lexical[start] = labels.KINDS + offered.index(nearest)
        else:
            continue
        slots[index] = (start, 0)
    for word, nodes in _template_nodes(graph, anchors).items():
        flags = flags_of(fold(sentence.texts[word]))
        sizes = range(min(len(nodes), labels.TEMPLATE_SLOTS), 0, -1)
        for size in sizes:
            subsets = {tuple(_label(graph, node) for node in s): s for s in combinations(nodes[:8], size)}
            if known := [t for t in subsets if t in templates and not needs_of(t) & ~flags]:
                template = min(known, key=templates.__getitem__)
                chosen[word] = templates[template]
                slots |= {node: (word, slot) for slot, node in enumerate(subsets[template], 1)}
                break
    return lexical, chosen, {node: place for place, node in enumerate(sorted(slots, key=slots.__getitem__))}


def _edges(graph: Graph, order: dict[int, int], roles: dict[str, int]) -> list[tuple[int, int, int]]:
    """Each pair of linked nodes, the earlier first, with its role doubled, plus one if it points back."""
    pairs: dict[tuple[int, int], int] = {}
    for source, role, target in graph.edges:
        if source in order and target in order and role_family(role) in roles:
            first, second = sorted((order[source], order[target]))
            pairs.setdefault((first, second), 2 * roles[role_family(role)] + (first != order[source]))
    return [(*pair, label) for pair, label in pairs.items()]
