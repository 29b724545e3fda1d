"""The paper's last step: a model writes a sentence from each summary graph. It can invent, so each is checked."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any

from spacy_amrsum.amr.amrlib_models import check_directory, load_model
from spacy_amrsum.amr.graph import Graph, to_one_line
from spacy_amrsum.amr.parsed import Parsed, oriented
from spacy_amrsum.amr.parser.lexicon import split_sense
from spacy_amrsum.writing.amrlib.chunks import Chunk, chunks_of
from spacy_amrsum.writing.amrlib.guidance import Guide, constraint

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

    def __call__(self, graphs: Sequence[Graph], wordings: Sequence[Parsed]) -> list[list[tuple[str, ...]]]:
        """For each graph, its offers, the likeliest first. An offer has a sentence for each part of the graph.

        `wordings` has each graph in its sources' words, which give the phrases, the tense and the number.
        """
        tokenizer = self.inference.tokenizer

        def survives(word: str) -> bool:
            return bool(tokenizer.decode(tokenizer(word)["input_ids"], skip_special_tokens=True).strip() == word)

        jobs, layout = [], []
        for graph, wording in zip(graphs, wordings, strict=True):
            stand_ins = _stand_ins(graph, wording, survives)
            graph = tagged(graph, wording) if self.reads_tags else graph
            nodes = [n._replace(label=_replaced(n.label, stand_ins)) if n.kind == "name" else n for n in graph.nodes]
            parts = list(split(graph._replace(nodes=nodes)))
            chunks = [Chunk(_replaced(text, stand_ins), needed) for text, needed in chunks_of(wording, len(parts) > 1)]
            jobs += [(part, chunks) for part in parts]
            layout.append((len(parts), {stand_in: word for word, stand_in in stand_ins.items()}))
        batches = (jobs[first : first + self.batch_size] for first in range(0, len(jobs), self.batch_size))
        beams = chain.from_iterable(map(self._generate, batches))
        found = []
        for count, originals in layout:
            offers = dict.fromkeys(zip(*islice(beams, count), strict=False))
            found.append([tuple(_replaced(text, originals) for text in offer) for offer in offers if all(offer)])
        return found

    def _generate(self, jobs: Sequence[tuple[Graph, Sequence[Chunk]]]) -> list[list[str]]:
        """The beams for each graph of one batch. A graph that is too long for the model has none."""
        inference, model = self.inference, self.inference.model
        allowed = constraint([Guide(chunks, inference.tokenizer) for _, chunks in jobs])
        # amrlib passes none of its caller's options on to transformers.
        model.generate = partial(model.generate, prefix_allowed_tokens_fn=allowed)
        try:
            outputs, clipped = inference.generate([to_one_line(graph) for graph, _ in jobs])
        finally:
            del model.generate
        groups = (inference.get_ans_group(outputs, row) for row in range(len(jobs)))
        return [
            [] if is_clipped else [text.strip() for text in own]
            for own, is_clipped in zip(groups, clipped, strict=True)
        ]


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


def _stand_ins(graph: Graph, wording: Parsed, survives: Callable[[str], bool]) -> dict[str, str]:
    """For each word of a name that the tokenizer would mangle, a word that the sentence does not have."""
    words = dict.fromkeys(word for node in graph.nodes if node.kind == "name" for word in node.label.split())
    free = [name for name in _STAND_INS if not any(name in word for word in (*words, *wording.texts))]
    return dict(zip((word for word in words if not survives(word)), free, strict=False))


def _replaced(text: str, words: Mapping[str, str]) -> str:
    # The longest goes first, since one word may be part of another.
    for word in sorted(words, key=len, reverse=True):
        text = text.replace(word, words[word])
    return text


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
