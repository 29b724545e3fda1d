"""The paper's last step: a model writes a sentence from each summary graph. It can invent, so each is checked."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

import penman

from spacy_amrsum.amr.amrlib_models import check_directory, load_model
from spacy_amrsum.amr.graph import Graph, to_tree
from spacy_amrsum.amr.parsed import Parsed, oriented
from spacy_amrsum.amr.parser.lexicon import split_sense

_DEEPEST = 6
_MOST_NODES = 28
_JOINTS = ("and", "multi-sentence")
_INFLECTIONS = frozenset("NN NNS VB VBD VBG VBN VBP VBZ JJ JJR JJS RB MD".split())
# Stand-ins that every tokenizer keeps, for the words of names that it would not.
_STAND_INS = "Baxter Dalton Fenton Garner Holden Kendall Lambert Morton Norris Palmer".split()


class Generator:
    def __init__(self, directory: str, batch_size: int, beams: int) -> None:
        # amrlib's first generator is the only one that was trained without tags.
        self.reads_tags = check_directory(directory, "generator") != "generate_t5"
        self.directory, self.batch_size, self.beams = directory, batch_size, beams

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "inference"}

    @cached_property
    def inference(self) -> Any:
        settings = {"batch_size": self.batch_size, "num_beams": self.beams, "num_ret_seq": self.beams}
        return load_model(self.directory, "generator", **settings)

    def __call__(self, graphs: Sequence[Graph], sources: Sequence[Parsed]) -> list[list[str]]:
        """For each graph, its wordings, the likeliest first. A graph that is too long for the model has none.

        `sources` has each graph in its sources' words, which give the tense and number.
        """
        inference, tokenizer = self.inference, self.inference.tokenizer

        def survives(word: str) -> bool:
            return bool(tokenizer.decode(tokenizer(word)["input_ids"], skip_special_tokens=True).strip() == word)

        if self.reads_tags:
            graphs = [tagged(graph, source) for graph, source in zip(graphs, sources, strict=True)]
        protected = [_protected(graph, survives) for graph in graphs]
        parts = [list(split(graph)) for graph, _ in protected]
        texts = [penman.format(to_tree(part), indent=None) for own in parts for part in own]
        outputs, clipped = inference.generate(texts) if texts else ([], [])
        found, first = [], 0
        for own, (_, originals) in zip(parts, protected, strict=True):
            numbers, first = range(first, first + len(own)), first + len(own)
            beams = range(0 if any(clipped[number] for number in numbers) else self.beams)
            wordings = [" ".join(outputs[number * self.beams + beam].strip() for number in numbers) for beam in beams]
            for stand_in, word in originals.items():
                wordings = [wording.replace(stand_in, word) for wording in wordings]
            found.append(list(dict.fromkeys(filter(None, map(str.strip, wordings)))))
        return found


def tagged(graph: Graph, sentence: Parsed) -> Graph:
    """A graph has no tense or number. amrlib's generators read them from tags on its concepts, as in `die-01~VBD`."""
    tags: dict[str, list[str]] = defaultdict(list)
    for node in sentence.graph.nodes:
        if node.kind == "concept" and node.start < node.end and sentence.tags[node.start] in _INFLECTIONS:
            tags[split_sense(node.label)[0]].append(sentence.tags[node.start])
    nodes = list(graph.nodes)
    for index, node in enumerate(nodes):
        if node.kind == "concept" and node.label not in _JOINTS and (own := tags[split_sense(node.label)[0]]):
            nodes[index] = node._replace(label=f"{node.label}~{own.pop(0)}")
    return graph._replace(nodes=nodes)


def _protected(graph: Graph, survives: Callable[[str], bool]) -> tuple[Graph, dict[str, str]]:
    """The graph with stand-ins in its names, and the word that each stands for."""
    words = dict.fromkeys(word for node in graph.nodes if node.kind == "name" for word in node.label.split())
    free = [name for name in _STAND_INS if not any(name in word for word in words)]
    stand_ins = dict(zip((word for word in words if not survives(word)), free, strict=False))
    nodes = [
        node._replace(label=" ".join(stand_ins.get(word, word) for word in node.label.split()))
        if node.kind == "name"
        else node
        for node in graph.nodes
    ]
    return graph._replace(nodes=nodes), {stand_in: word for word, stand_in in stand_ins.items()}


def split(graph: Graph) -> Iterator[Graph]:
    """A deep or large graph of several claims, as one graph for each. What they share goes with both."""
    claims = sorted((role, target) for source, role, target in graph.edges if source == graph.top)
    is_joined = graph.nodes[graph.top].label in _JOINTS and len(claims) > 1
    is_plain = all(role.startswith(("op", "snt")) and graph.nodes[t].kind == "concept" for role, t in claims)
    is_large = len(graph.nodes) > _MOST_NODES or max(oriented(graph)[0]) > _DEEPEST
    if not (is_joined and is_plain and is_large) or any(target == graph.top for _, _, target in graph.edges):
        yield graph
        return
    linked, tops = graph.neighbours(), [target for _, target in claims]
    for top in tops:
        own = [top]
        for node in own:
            own += [other for other in dict.fromkeys(linked[node]) if other not in (*own, *tops, graph.top)]
        yield from split(graph.subgraph(own, top))
