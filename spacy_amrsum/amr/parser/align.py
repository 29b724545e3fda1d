"""Put each node of a training graph on a word.

Spelling settles most nodes. Nodes that AMR adds by convention, such as `date-entity`, go to the word
of the node that they wrap. Expectation maximization pairs the rest with the words still free, which
is how `possible-01` finds "can".
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import cache
from os.path import commonpath
from typing import NamedTuple

from spacy_amrsum.amr.graph import Graph
from spacy_amrsum.amr.numbers import constant_at, is_number
from spacy_amrsum.amr.parse import Annotated
from spacy_amrsum.amr.parser import labels
from spacy_amrsum.amr.parser.lexicon import CONSTANTS, Lexicon, flags_of, fold, split_sense
from spacy_amrsum.amr.parser.morphology import NEGATIONS
from spacy_amrsum.amr.places import LOOKED_UP

_WRAPPED_ROLES = {
    "have-org-role-91": ("ARG2", "ARG3", "ARG1"),
    "have-rel-role-91": ("ARG2", "ARG3"),
    "have-degree-91": ("ARG2", "ARG3"),
    "have-quant-91": ("ARG3", "ARG2"),
    "date-entity": ("weekday", "month", "year", "time", "dayperiod", "quarter", "season", "decade", "day"),
    "ordinal-entity": ("value",),
    "monetary-quantity": ("quant", "unit"),
    "multiple": ("op1",),
}
_WRAPPERS = frozenset(["person", "thing", "government-organization"])
_EM_ROUNDS = 5
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")


class Anchor(NamedTuple):
    start: int
    end: int
    lexical: bool
    """Whether the node is the word's own, and not one of its template."""
    looked_up: bool = False


class _Option(NamedTuple):
    score: float
    anchor: Anchor


class _Alignment:
    def __init__(self, sentence: Annotated, graph: Graph) -> None:
        self.graph = graph
        self.texts = sentence.texts
        self.lowers = [fold(text) for text in sentence.texts]
        self.linked = graph.neighbours()
        self.anchors: dict[int, Anchor] = {}

    def taken(self) -> set[int]:
        return {i for a in self.anchors.values() if a.lexical for i in range(a.start, a.end)}

    def distance(self, node: int, word: int) -> float:
        """How far a word is from the words of the node's nearest placed neighbours."""
        ring, seen = {node}, {node}
        gaps: list[int] = []
        for _ in range(3):
            ring = {other for index in ring for other in self.linked[index]} - seen
            seen |= ring
            gaps += [abs(self.anchors[other].start - word) for other in ring if other in self.anchors]
            if len(gaps) > 1:
                break
        return (min(gaps) + sum(gaps) / len(gaps)) / 2 if gaps else 3.0

    def assign(self, options: dict[int, list[_Option]]) -> None:
        """Give nodes their best free words. Later rounds know where the neighbours went."""
        unsure = [node for node, choices in options.items() if len(choices) > 1]
        for _ in range(3 if unsure else 1):
            ranked = sorted(
                (0.25 * math.log1p(self.distance(node, anchor.start)) - score, node, anchor)
                for node, choices in options.items()
                for score, anchor in choices
            )
            for node in options:
                self.anchors.pop(node, None)
            taken = self.taken()
            for _, node, anchor in ranked:
                words = range(anchor.start, anchor.end)
                if node not in self.anchors and taken.isdisjoint(words):
                    self.anchors[node] = anchor
                    taken.update(words)

    def follow(self, node: int, leaders: Sequence[int]) -> bool:
        leader = next((other for other in leaders if other in self.anchors), None)
        if leader is not None:
            start = self.anchors[leader].start
            self.anchors[node] = Anchor(start, start + 1, False)
        return leader is not None

    def children(self, node: int, roles: Sequence[str]) -> list[int]:
        return [t for wanted in roles for s, r, t in self.graph.edges if s == node and r == wanted]

    def open_concepts(self) -> list[int]:
        nodes = enumerate(self.graph.nodes)
        return [i for i, node in nodes if node.kind == "concept" and i not in self.anchors]


def align(sentences: Sequence[Annotated], lexicon: Lexicon) -> list[dict[int, Anchor]]:
    """For each sentence with a graph, the anchors of its nodes. A node that fits nowhere has none."""
    derivable = cache(lexicon.derivable)
    alignments = [_Alignment(s, s.graph) for s in sentences if s.graph is not None]
    for alignment in alignments:
        _by_spelling(alignment, derivable)
        _wrappers(alignment)
    _by_cooccurrence(alignments)
    for alignment in alignments:
        _wrappers(alignment)
        _by_neighbours(alignment)
        _marks(alignment)
    return [alignment.anchors for alignment in alignments]


def align_one(sentence: Annotated, lexicon: Lexicon) -> tuple[dict[int, Anchor], set[int]]:
    """A lone graph's anchors, and the nodes that their words spell or are known to stand for."""
    assert sentence.graph is not None
    alignment = _Alignment(sentence, sentence.graph)
    _by_spelling(
        alignment, cache(lambda lower: dict.fromkeys(lexicon.seen.get(lower, ()), 0) | lexicon.derivable(lower))
    )
    spelled = set(alignment.anchors)
    _wrappers(alignment)
    _by_neighbours(alignment)
    _marks(alignment)
    return alignment.anchors, spelled


def _by_spelling(alignment: _Alignment, derivable: Callable[[str], dict[str, int]]) -> None:
    lowers = alignment.lowers
    numbers = {i: constant_at(lowers, i) for i, lower in enumerate(lowers) if is_number(lower)}
    options = {}
    for index, node in enumerate(alignment.graph.nodes):
        if node.kind == "name":
            options[index] = _name_options(node.label, alignment)
        elif node.kind == "constant":
            options[index] = _number_options(node.label.strip('"'), numbers, lowers)
        elif not alignment.children(index, ["name"]) or node.label not in _WRAPPERS:
            options[index] = _concept_options(node.label.lower(), lowers, derivable)
            if names := alignment.children(index, ["name"]):
                # "The city of Rome" has a word for `city`; a "city" far from "Rome" is another one.
                near = [o.anchor.start for o in _name_options(alignment.graph.nodes[names[0]].label, alignment)]
                options[index] = [
                    _Option(o.score - 1, o.anchor)
                    for o in options[index]
                    if o.score > 3 and any(abs(o.anchor.start - start) < 5 for start in near)
                ]
    alignment.assign(options)


def _concept_options(concept: str, lowers: Sequence[str], derivable: Callable[[str], dict[str, int]]) -> list[_Option]:
    stem, sense = split_sense(concept)
    if sense == 91 or (stem.endswith(("-entity", "-quantity", "-organization")) and stem[0] != "p"):
        return []
    first, *rest = stem.split("-")
    options = []
    for index, lower in enumerate(lowers):
        shared = len(commonpath([lower, first])) if lower[0] == first[:1] else 0
        if concept in derivable(lower):
            score = 4.0 if lower == stem or shared >= len(first) - 1 else 3.8
        elif rest and rest[0] in lowers[index + 1 : index + 3] and shared >= max(2, len(first) - 1):
            score = 3.5
        elif shared >= 4 and shared >= 0.6 * min(len(first), len(lower)):
            score = 2.0 + shared / max(len(first), len(lower))
        else:
            continue
        options.append(_Option(score, Anchor(index, index + 1, True)))
    return options


def _number_options(value: str, numbers: dict[int, tuple[str, int]], lowers: Sequence[str]) -> list[_Option]:
    digits = value.replace(".", "").strip("0")
    options = []
    for index, (constant, end) in numbers.items():
        found = constant.strip('"')
        if found == value:
            score = 3.0 if lowers[index] in ("a", "an", "per", "each", "every") else 4.2
        elif (len(digits) > 1 and lowers[index][0].isdigit()) or (value[:1].isdigit() and end > index + 1):
            # Silver graphs often garble a figure, and the text is right.
            score = 3 * SequenceMatcher(None, digits, found.replace(".", "").strip("0")).ratio()
        else:
            continue
        if score >= 1.8:
            options.append(_Option(score + 0.1 * (end - index), Anchor(index, end, True)))
    return options


def _name_options(name: str, alignment: _Alignment) -> list[_Option]:
    wanted = _NOT_ALPHANUMERIC.sub("", name.lower())
    bare = [_NOT_ALPHANUMERIC.sub("", lower) for lower in alignment.lowers]
    options = []
    guesses = []
    for start in (index for index, text in enumerate(bare) if text):
        before = ""
        for end in range(start + 1, min(len(bare), start + 12) + 1):
            spelled = before + bare[end - 1]
            other = LOOKED_UP.get(alignment.lowers[end - 1])
            score = 4.5 + 0.3 * (end - start)
            if bare[end - 1] and spelled == wanted:
                options.append(_Option(score, Anchor(start, end, True)))
            elif other and before + other.lower().replace(" ", "") == wanted:
                options.append(_Option(score, Anchor(start, end, True, looked_up=True)))
            elif bare[end - 1] and not (alignment.texts[start].islower() or alignment.texts[end - 1].islower()):
                guesses.append((spelled, Anchor(start, end, True)))
            before = spelled
            if len(before) > len(wanted) + 4:
                break
    if options:
        return options
    ratios = ((SequenceMatcher(None, wanted, spelled).ratio(), anchor) for spelled, anchor in guesses)
    return [_Option(5 * ratio - 0.5, anchor) for ratio, anchor in ratios if ratio >= 0.55]


def _wrappers(alignment: _Alignment) -> None:
    graph = alignment.graph
    for _ in range(2):
        for index in alignment.open_concepts():
            label = graph.nodes[index].label
            roles = _WRAPPED_ROLES.get(label, ("unit", "quant") if label.endswith("-quantity") else ())
            leaders = alignment.children(index, ["name", *roles])
            if label in _WRAPPERS:
                above = [(s, r) for s, r, t in graph.edges if t == index and r[:3] in ("ARG", "man")]
                leaders += [
                    s
                    for s, _ in sorted(above, key=lambda e: _agent_rank(alignment, *e))
                    if _agent_rank(alignment, s, "") < 2
                ]
            if label in ("more", "most"):
                degrees = [s for s, r, t in graph.edges if t == index and r == "ARG3"]
                leaders += [adjective for degree in degrees for adjective in alignment.children(degree, ["ARG2"])]
            alignment.follow(index, leaders)


def _agent_rank(alignment: _Alignment, predicate: int, role: str) -> float:
    """How likely it is that a predicate's word is a noun for its argument, as "teacher" is."""
    anchor = alignment.anchors.get(predicate)
    if anchor is None:
        return 2
    if alignment.graph.nodes[predicate].label.endswith("-role-91"):
        return 0 + (role != "ARG0")
    word = alignment.lowers[anchor.start].rstrip("s")
    nominal = word.endswith(("er", "or", "ist", "ant", "ent", "ee", "ive", "ian", "ion", "man", "men"))
    return 0.5 if nominal else 2


def _by_cooccurrence(alignments: Sequence[_Alignment]) -> None:
    free: Counter[str] = Counter()
    problems = []
    for alignment in alignments:
        taken = alignment.taken()
        words = [index for index in range(len(alignment.lowers)) if index not in taken]
        free.update(alignment.lowers[index] for index in words)
        for node in alignment.open_concepts():
            label = alignment.graph.nodes[node].label
            if label not in _WRAPPERS and not alignment.children(node, ["name"]):
                near = [(i, (label, alignment.lowers[i]), 1 / (1 + alignment.distance(node, i))) for i in words]
                problems.append((alignment, node, near))
    strength: dict[tuple[str, str], float] = defaultdict(lambda: 0.05)
    for _ in range(_EM_ROUNDS):
        counts: dict[tuple[str, str], float] = defaultdict(float)
        for _, _, near in problems:
            total = 0.003 + sum(strength[pair] * closeness for _, pair, closeness in near)
            for _, pair, closeness in near:
                counts[pair] += strength[pair] * closeness / total
        strength = {pair: count / (free[pair[1]] + 1) for pair, count in counts.items()}
    options: dict[_Alignment, dict[int, list[_Option]]] = defaultdict(dict)
    for alignment, node, near in problems:
        options[alignment][node] = [
            _Option(0.3 * math.log(strength[pair]), Anchor(index, index + 1, True))
            for index, pair, closeness in near
            if strength[pair] * closeness > 0.004 and strength[pair] > 0.015
        ]
    for alignment, choices in options.items():
        alignment.assign(choices)


def _by_neighbours(alignment: _Alignment) -> None:
    edges = alignment.graph.edges
    for _ in range(3):
        for node in alignment.open_concepts():
            below = sorted((role, target) for source, role, target in edges if source == node)
            above = sorted((role, source) for source, role, target in edges if target == node)
            alignment.follow(node, [other for _, other in below + above])


def _marks(alignment: _Alignment) -> None:
    """Polarity, mode and the like. A negation with no negative word is left out."""
    used = set()
    for parent, _, node in alignment.graph.edges:
        label, kind = alignment.graph.nodes[node].label.strip('"'), alignment.graph.nodes[node].kind
        if kind != "constant" or label not in CONSTANTS or node in alignment.anchors:
            continue
        if parent not in alignment.anchors:
            continue
        word = alignment.anchors[parent].start
        flags = flags_of(alignment.lowers[word])
        if label == "-":
            stem = alignment.graph.nodes[parent].label[:3]
            affixed = flags & labels.MAY_NEGATE and (
                not alignment.lowers[word].startswith(stem) or "less" in alignment.lowers[word]
            )
            negations = [i for i, lower in enumerate(alignment.lowers) if lower in NEGATIONS]
            if not affixed:
                if not negations:
                    continue
                word = min(negations, key=lambda i: abs(i - word) * (2 if i > word else 1) + 5 * (i in used))
                used.add(word)
        elif label == "1" and not flags & labels.MAY_COUNT_ONE:
            continue
        alignment.anchors[node] = Anchor(word, word + 1, False)
