"""A topic's sentence together with its parse, and ways to walk its syntax and graph."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from spacy_amrsum.amr.graph import Graph
from spacy_amrsum.amr.parse import Parse
from spacy_amrsum.text.sentences import Sentence
from spacy_amrsum.text.words import quotations

_SINGLE_QUOTES = frozenset("'‘’")


class Entity(NamedTuple):
    kind: str
    start: int
    end: int


class Parsed:
    def __init__(self, index: int, sentence: Sentence, parse: Parse) -> None:
        self.index, self.sentence = index, sentence
        self.graph, self.confidence = parse.graph, parse.confidence
        self.tags, self.heads, self.deps, self.ents = parse.syntax
        self.texts, self.spaces = sentence.words.texts, sentence.words.spaces
        self.lowers = list(map(str.lower, self.texts))
        if "’" in "".join(self.texts):
            self.lowers = [lower.replace("’", "'") for lower in self.lowers]
        self.size = len(self.texts)
        flags = [dep != "punct" or text[0].isalnum() for text, dep in zip(self.texts, self.deps, strict=True)]
        self.is_word: Callable[[int], bool] = flags.__getitem__
        """Whether the word at a place is more than punctuation."""
        self.root = self.deps.index("ROOT")
        self.below: list[list[int]] = [[] for _ in self.texts]
        for word, head in enumerate(self.heads):
            if head != word:
                self.below[head].append(word)

    def children(self, word: int, *deps: str) -> list[int]:
        found = []
        for child in self.below[word]:  # quicker than a comprehension, for the one or two that most words have
            if self.deps[child] in deps:
                found.append(child)
        return found

    def subject(self, verb: int) -> int | None:
        return next(iter(self.children(verb, "nsubj", "nsubjpass")), None)

    def ancestors(self, word: int) -> list[int]:
        found = []
        while self.heads[word] != word:
            word = self.heads[word]
            found.append(word)
        return found

    @cached_property
    def depths(self) -> list[int]:
        """How many ancestors each word has."""
        found, waiting = [0] * self.size, [self.root]
        for word in waiting:
            found[word] = found[self.heads[word]] + (word != self.root)
            waiting += self.below[word]
        return found

    def phrase(self, word: int) -> range | None:
        """The words that a word heads, without punctuation at the ends. None if they have a gap."""
        under = [word]
        for index in under:
            under += self.below[index]
        words = list(filter(self.is_word, under)) or [word]
        span = range(min(words), max(words) + 1)
        return span if sum(map(self.is_word, span)) <= len(words) else None

    @cached_property
    def quotes(self) -> list[tuple[int, int]]:
        return (
            [(-1, self.size + 1)] if self.sentence.quoted else quotations(self.sentence.words) + self._single_quotes()
        )

    def _single_quotes(self) -> list[tuple[int, int]]:
        found, opened = [], None
        for word, text in () if _SINGLE_QUOTES.isdisjoint(self.texts) else enumerate(self.texts):
            if text in ("'", "‘") and not self.spaces[word] and (word == 0 or self.spaces[word - 1]):
                opened = word
            elif text in ("'", "’") and opened is not None and self.tags[word] != "POS":
                found.append((opened, word + 1))
                opened = None
        return found if opened is None else [*found, (opened, self.size + 1)]

    @cached_property
    def quoted(self) -> frozenset[int]:
        return frozenset(word for start, end in self.quotes for word in range(start, end))

    @cached_property
    def entities(self) -> list[Entity]:
        found: list[Entity] = []
        for word, label in enumerate(self.ents):
            if label[0] == "I" and found and found[-1].end == word and found[-1].kind == label[2:]:
                found[-1] = Entity(label[2:], found[-1].start, word + 1)
            elif label != "O":
                found.append(Entity(label[2:], word, word + 1))
        # OntoNotes puts a possessive mark inside a name.
        return [
            e._replace(end=e.end - 1) if self.tags[e.end - 1] == "POS" and e.end - e.start > 1 else e for e in found
        ]

    def entity_at(self, word: int) -> Entity | None:
        return next((entity for entity in self.entities if entity.start <= word < entity.end), None)

    def head_of(self, words: range) -> int:
        return next((word for word in reversed(words) if self.heads[word] not in words), self.root)

    @cached_property
    def linked(self) -> list[list[int]]:
        return self.graph.neighbours()

    @cached_property
    def roles(self) -> list[list[tuple[str, int]]]:
        """For each node, its roles and the nodes that fill them."""
        found: list[list[tuple[str, int]]] = [[] for _ in self.graph.nodes]
        for source, role, target in self.graph.edges:
            found[source].append((role, target))
        return found

    @cached_property
    def _nodes_of_words(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for index, (_, _, start, end) in enumerate(self.graph.nodes):
            for word in range(start, end):
                found.setdefault(word, []).append(index)
        return found

    def nodes_in(self, words: Collection[int]) -> set[int]:
        return {index for index, node in enumerate(self.graph.nodes) if node.start in words and node.start < node.end}

    def node_at(self, word: int) -> int | None:
        """The concept that the graph says most about, of those that a word stands for."""
        nodes, found = self.graph.nodes, self._nodes_of_words.get(word, ())
        if not found:
            return None
        if names := [index for index in found if nodes[index].kind == "name"]:
            return self.linked[names[0]][0]
        concepts = [index for index in found if nodes[index].kind == "concept"]
        if len(concepts) == 1:
            return concepts[0]
        return max(concepts, key=lambda index: (nodes[index].label == "person", len(self.linked[index])), default=None)

    def reachable(self, start: int, allowed: Collection[int]) -> set[int]:
        found, waiting, linked = {start}, [start], self.linked
        for node in waiting:
            for other in linked[node]:
                if other in allowed and other not in found:
                    found.add(other)
                    waiting.append(other)
        return found

    def graph_without(self, dropped: Iterable[int]) -> tuple[set[int], int] | None:
        """The nodes left when words go, and their top. None if the graph would fall apart."""
        nodes = self.graph.nodes
        left = set(range(len(nodes))) - self.nodes_in(set(dropped))
        top = self.graph.top
        if top not in left:
            heirs = [other for other in self.linked[top] if other in left and nodes[other].kind == "concept"]
            if not heirs:
                return None
            top = max(heirs, key=lambda other: (nodes[other].start == self.root, len(self.linked[other])))
        if self.reachable(top, left) == left:
            return left, top
        # An "and" that loses one side may still be what holds the other side to the rest.
        left |= {
            index for index, node in enumerate(nodes) if node.label == "and" and not left.isdisjoint(self.linked[index])
        }
        top = self.graph.top if self.graph.top in left else top
        return (left, top) if self.reachable(top, left) == left else None


def oriented(graph: Graph, linked: list[list[int]] | None = None) -> tuple[list[int], list[tuple[int, str, int]]]:
    """Each node's depth below the top, and the edges pointing away from it, inverted where need be."""
    linked, depths = linked or graph.neighbours(), {graph.top: 0}
    waiting = [graph.top]
    for node in waiting:
        for other in linked[node]:
            if other not in depths:
                depths[other] = depths[node] + 1
                waiting.append(other)
    depth = [depths.get(index, 0) for index in range(len(graph.nodes))]
    return depth, [(s, r, t) if depth[s] <= depth[t] else (t, f"{r}-of", s) for s, r, t in graph.edges]
