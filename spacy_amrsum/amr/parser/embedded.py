"""The embedded parser: batches sentences through ONNX Runtime, and decodes its scores."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import numpy as np

from spacy_amrsum.amr.graph import Edge, Graph, Node
from spacy_amrsum.amr.parse import Annotated, Parse, Syntax, Tokens
from spacy_amrsum.amr.parser import labels
from spacy_amrsum.amr.parser.decode import Decoder, Prediction
from spacy_amrsum.amr.parser.lexicon import Lexicon
from spacy_amrsum.extras import needs_extra

if TYPE_CHECKING:
    from spacy_amrsum.amr.parser.learn import Learner

LEXICON = "lexicon.json.gz"
FILES = (LEXICON, "network.onnx", "roles.onnx", "trainable.safetensors")
_BATCH_WORDS, _BATCH_STEP = 400, 6
"""Padding costs as much as words do, so batches are small. On the sentences of one topic, this many words were a
little quicker than 250 or 900, and so were multiples of six sentences."""
_WINDOW = 150
"""Longer sentences are parsed in parts, since the cost of pairs grows with the square of the length."""


class _Runtime:
    def __init__(self, files: dict[str, bytes]) -> None:
        import onnxruntime

        self.files = files
        options = onnxruntime.SessionOptions()
        # Batches are small, so threads gain little, and a process with a thread pool cannot fork.
        options.intra_op_num_threads = 1
        self.network, self.roles = (
            onnxruntime.InferenceSession(files[name], options, ["CPUExecutionProvider"])
            for name in ("network.onnx", "roles.onnx")
        )
        self.lexicon = Lexicon.from_bytes(files[LEXICON])
        self.decoder = Decoder(self.lexicon, lambda features: self.roles.run(None, {"features": features})[0])

    def parse(self, sentences: Sequence[Tokens], with_graphs: bool) -> list[Parse]:
        entries = [[self.lexicon.entry(text) for text in sentence.texts] for sentence in sentences]
        lengths = np.array([len(sentence) for sentence in entries], dtype=np.int64)
        rows = np.zeros((len(entries), lengths.max(), labels.ROW), dtype=np.int32)
        flat = np.frombuffer(b"".join([entry.row for sentence in entries for entry in sentence]), dtype=np.int32)
        rows[np.arange(rows.shape[1]) < lengths[:, None]] = flat.reshape(-1, labels.ROW)
        predicted = Prediction(*self.network.run(None, {"rows": rows, "lengths": lengths}))
        if with_graphs:
            return self.decoder(sentences, entries, predicted)
        return [Parse(Graph([Node("amr-empty")], [], 0), *own) for own in self.decoder.syntax(entries, predicted)]


_IN_USE: WeakValueDictionary[bytes, _Runtime] = WeakValueDictionary()
"""By their lexicon's file, which is far quicker to hash than the network's."""


def _runtime_for(files: dict[str, bytes]) -> _Runtime:
    """Parsers with the same weights share a runtime, since each takes a while to load and much memory."""
    runtime = _IN_USE.get(files[LEXICON])
    if runtime is None or runtime.files != files:
        runtime = _IN_USE[files[LEXICON]] = _Runtime(files)
    return runtime


class EmbeddedParser:
    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}
        self._runtime: _Runtime | None = None
        self._training: tuple[Lexicon, Learner] | None = None
        self._stale = False

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(EmbeddedParser()), "_files": self.to_files()}

    def __call__(self, sentences: Sequence[Tokens]) -> list[Parse]:
        return self._parses(sentences, with_graphs=True)

    def without_graphs(self, sentences: Sequence[Tokens]) -> list[Parse]:
        """Quicker, for a caller who reads only the syntax. Each graph is a placeholder."""
        return self._parses(sentences, with_graphs=False)

    def _parses(self, sentences: Sequence[Tokens], with_graphs: bool) -> list[Parse]:
        parts = [list(_windows(sentence)) for sentence in sentences]
        # Sources reprint one another, and the same words always get the same parse.
        distinct = sorted(dict.fromkeys(chain.from_iterable(parts)), key=lambda part: -len(part.texts))
        parsed: dict[Annotated, Parse] = {}
        while (start := len(parsed)) < len(distinct):
            steps = max(round(_BATCH_WORDS / _BATCH_STEP / len(distinct[start].texts)), 1)
            batch = distinct[start : start + steps * _BATCH_STEP]
            parsed.update(zip(batch, self._ready().parse(batch, with_graphs), strict=True))
        return [_join([parsed[part] for part in windows]) for windows in parts]

    @property
    def lexicon(self) -> Lexicon:
        return self._ready().lexicon

    def _ready(self) -> _Runtime:
        files = self.to_files()
        if self._runtime is None:
            self._runtime = _runtime_for(files)
            self._files = self._runtime.files  # one copy in memory
        return self._runtime

    def from_files(self, files: dict[str, bytes]) -> None:
        self._files = {name: files[name] for name in FILES}
        self._runtime, self._training, self._stale = None, None, False

    def to_files(self) -> dict[str, bytes]:
        if self._stale and self._training:
            from spacy_amrsum.amr.parser.export import export

            lexicon, learner = self._training
            self._files = {LEXICON: lexicon.to_bytes(), **export(learner.network)}
            self._runtime, self._stale = None, False
        return self._files

    def initialize(self, examples: Sequence[Annotated]) -> None:
        """Start from nothing, with inventories taken from the examples."""
        with needs_extra("train"):
            from spacy_amrsum.amr.parser.learn import Learner
            from spacy_amrsum.amr.parser.network import Network, Sizes
            from spacy_amrsum.amr.parser.targets import learn_lexicon
        lexicon, _ = learn_lexicon(Lexicon(), examples)
        self._training, self._stale = (lexicon, Learner(Network(lexicon.inventory(), Sizes()))), True

    def update(self, examples: Sequence[Annotated], learn_rate: float, drop: float) -> float:
        with needs_extra("train"):
            import torch

            from spacy_amrsum.amr.parser.align import align
            from spacy_amrsum.amr.parser.dropout import dropout_rate
            from spacy_amrsum.amr.parser.export import restore
            from spacy_amrsum.amr.parser.learn import Corpus, Learner
            from spacy_amrsum.amr.parser.targets import encode
        if self._training is None:
            lexicon = self.lexicon
            self._training = lexicon, Learner(restore(self._files, lexicon))
        lexicon, learner = self._training
        corpus = Corpus(encode(lexicon, examples, align(examples, lexicon))[0])
        everything = torch.arange(len(examples))
        batch = corpus.batch(everything)
        self._stale = True
        with dropout_rate(learner.network, drop):
            losses = learner.step(batch, corpus.targets(learner.network, batch, everything), learn_rate)
        return float(sum(losses.values()))


def _windows(sentence: Tokens) -> Iterator[Annotated]:
    size = len(sentence.texts)
    cuts = [0]
    while size - cuts[-1] > _WINDOW:
        latest = cuts[-1] + _WINDOW
        pauses = (i for i in range(latest, latest - _WINDOW // 2, -1) if sentence.texts[i - 1] in ".;:,")
        cuts.append(next(pauses, latest))
    for start, end in pairwise([*cuts, size] if size else []):
        yield Annotated(tuple(sentence.texts[start:end]), tuple(sentence.spaces[start:end]))


def _join(parts: Sequence[Parse]) -> Parse:
    """One parse from those of a sentence's windows."""
    if len(parts) == 1:
        return parts[0]
    nodes, edges = [Node("multi-sentence" if parts else "amr-empty")], []
    tags: list[str] = []
    heads: list[int] = []
    deps: list[str] = []
    ents: list[str] = []
    for number, (graph, syntax, _) in enumerate(parts, 1):
        first_node, first_word = len(nodes), len(tags)
        nodes += [node._replace(start=node.start + first_word, end=node.end + first_word) for node in graph.nodes]
        edges += [Edge(s + first_node, role, t + first_node) for s, role, t in graph.edges]
        edges.append(Edge(0, f"snt{number}", graph.top + first_node))
        tags += syntax.tags
        ents += syntax.ents
        heads += [head + first_word for head in syntax.heads]
        deps += syntax.deps
        if first_word:
            root = first_word + syntax.deps.index("ROOT")
            heads[root], deps[root] = deps.index("ROOT"), "dep"
    return Parse(Graph(nodes, edges, 0), Syntax(tags, heads, deps, ents), [0.0] * len(tags))
