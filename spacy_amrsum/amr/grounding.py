"""Aligning another parser's graph with its sentence, and telling whether it is that sentence's graph at all."""

import re
from itertools import chain
from unicodedata import normalize

from spacy_amrsum.amr.graph import Graph, Node
from spacy_amrsum.amr.numbers import constant_at, is_number
from spacy_amrsum.amr.parse import Annotated, Parse, Tokens
from spacy_amrsum.amr.parser.align import Anchor, align_one
from spacy_amrsum.amr.parser.lexicon import CONSTANTS, Lexicon
from spacy_amrsum.amr.places import look_up
from spacy_amrsum.text.words import join_words

_LEAST_COVERED = 0.7
_LEAST_FOUNDED = 0.75
_LONGEST_GAP = 4
"""This many content words in a row with no node mean that a clause is missing."""
_LONGEST_NAME = 12
_PLAIN_NEGATIONS = frozenset(["not", "n't", "n’t", "never"])


def bare(text: str) -> str:
    """The letters and digits that survive any model's tokenizer."""
    return re.sub(r"[\W_]", "", normalize("NFKD", text)).casefold()


def grounded(graph: Graph, sentence: Tokens, own: Parse, lexicon: Lexicon) -> Graph | None:
    """The graph with each node on its words. None if it is empty, cut short, or says what the sentence does not.

    `own` is the embedded parser's reading, which shows the words that should have nodes.
    """
    anchors, spelled = align_one(Annotated(sentence.texts, sentence.spaces, graph), lexicon)
    lowers = [text.lower() for text in sentence.texts]
    nodes = [_placed(graph, index, anchors, sentence) for index in range(len(graph.nodes))]
    numbers = {constant_at(lowers, word)[0].strip('"') for word, lower in enumerate(lowers) if is_number(lower)}
    numbers |= {digits.lstrip("0") or "0" for lower in lowers for digits in re.findall(r"\d+", lower)}
    for index, node in enumerate(nodes):
        if node.kind == "name":
            if not (name := _as_written(node, sentence)):
                return None
            nodes[index] = name
            spelled.add(index)
        elif node.kind == "constant" and not _is_founded(node.label.strip('"'), index in anchors, numbers, lowers):
            return None
    is_negated = any(node[:2] == ("-", "constant") for node in nodes)
    if not is_negated and any(
        node[:2] == ("-", "constant") and lowers[node.start] in _PLAIN_NEGATIONS for node in own.graph.nodes
    ):
        return None
    return Graph(nodes, graph.edges, graph.top) if _is_whole(nodes, spelled, own) else None


def _placed(graph: Graph, index: int, anchors: dict[int, Anchor], sentence: Tokens) -> Node:
    """A node that fits no word goes with its parent."""
    parents = (source for source, _, target in graph.edges if target == index)
    anchor = next((anchors[node] for node in (index, *parents) if node in anchors), Anchor(0, 0, False))
    return graph.nodes[index]._replace(start=anchor.start, end=anchor.end)


def _as_written(name: Node, sentence: Tokens) -> Node | None:
    """The name on the words that spell it. A graph may repeat a name, or give "the Democrats" as "Democrat"."""
    wanted, size = bare(name.label), len(sentence.texts)
    starts = (start for start in range(size) if bare(sentence.texts[start]))
    others = ((start, end) for start in starts for end in range(start + 1, min(start + _LONGEST_NAME, size) + 1))
    for start, end in chain([(name.start, name.end)], others):
        written = join_words(sentence.texts[start:end], sentence.spaces[start:end])
        if wanted and wanted == bare(written):
            return name._replace(label=written, start=start, end=end)
        is_plural = written[:1].isupper() and f"{wanted}s" == bare(written)
        if wanted and (is_plural or wanted == bare(look_up(written))):
            return name._replace(start=start, end=end)
    return None


def _is_founded(value: str, is_anchored: bool, numbers: set[str], lowers: list[str]) -> bool:
    if value == "-":
        return is_anchored
    return value in CONSTANTS or value in numbers or bare(value) in map(bare, lowers)


def _is_whole(nodes: list[Node], spelled: set[int], own: Parse) -> bool:
    wanted = sorted({node.start for node in own.graph.nodes if own.syntax.tags[node.start][0] in "NVJC"})
    covered = {word for index in spelled for word in range(nodes[index].start, nodes[index].end)}
    pattern = "".join("+" if word in covered else "-" for word in wanted)
    # AMR's own concepts, such as `have-org-role-91`, and the types of names stand for no word.
    by_convention = {node.label for node in own.graph.nodes} | {"person", "thing"}
    typed = {(node.start, node.end > node.start) for node in nodes if node.kind == "name"}
    founded = sum(
        index in spelled
        or node.kind != "concept"
        or node.label in by_convention
        or node.label.endswith(("-91", "-entity", "-quantity"))
        or (node.start, True) in typed
        for index, node in enumerate(nodes)
    )
    return (
        bool(spelled)
        and pattern.count("+") >= _LEAST_COVERED * len(pattern)
        and "-" * _LONGEST_GAP not in pattern
        and founded >= _LEAST_FOUNDED * len(nodes)
    )
