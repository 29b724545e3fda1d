"""Sentence vectors for the ranker, from spacy-transformers.

A transformer reads the text, and a sentence's vector is the mean of its tokens'. `OwnEncoder` holds its own
transformer, frozen or fine-tuned. `SharedEncoder` listens to a `transformer` component earlier in the pipeline.
"""

from collections.abc import Callable, MutableMapping, Sequence
from contextlib import nullcontext
from hashlib import sha256
from typing import Any, NamedTuple, Protocol

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy_transformers.architectures import transformer_listener_tok2vec_v1, transformer_tok2vec_v3
from spacy_transformers.span_getters import get_doc_spans
from thinc.api import Model, reduce_mean
from torch.overrides import TorchFunctionMode

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.ranker.windows import SourceWindows, windows
from spacy_amrsum.text.topic import Topic

_TUNED_FILE, _FINGERPRINT_FILE = "encoder.msgpack", "encoder.txt"
# By judgment.
_BATCH_WINDOWS = 16
_FINGERPRINT_TOKENS, _FINGERPRINT_TOLERANCE = 1000, 1e-3

Backprop = Callable[[Any], None]


class Wanted(NamedTuple):
    """The sentences of one topic that need vectors."""

    doc: Doc
    topic: Topic
    sentences: list[int]


class Encoder(Protocol):
    model: Model[Any, Any]
    learns: bool

    def __call__(self, batch: Sequence[Wanted], is_train: bool) -> tuple[Any, Backprop]:
        """A row for each wanted sentence, one topic after another."""

    def width(self, nlp: Language | None = None) -> int: ...
    def to_files(self) -> dict[str, bytes]: ...
    def from_files(self, files: dict[str, bytes]) -> None: ...


def _pooled(
    model: Model[Any, Any], batches: Sequence[Sequence[tuple[Doc, list[int]]]], shape: tuple[int, int], is_train: bool
) -> tuple[Any, Backprop]:
    """The mean of each row's tokens. Each Doc comes with the row of each token, or -1."""
    ops, (row_count, width) = model.ops, shape
    # One spare row at the end takes the tokens that are in no wanted sentence.
    sums, sizes, callbacks = ops.alloc2f(row_count + 1, width), np.zeros(row_count + 1), []
    for batch in batches:
        outputs, callback = model([doc for doc, _ in batch], is_train)
        token_rows: list[Any] = [np.array(rows, dtype=np.int32) % len(sizes) for _, rows in batch]
        for vectors, rows in zip(outputs, token_rows, strict=True):
            if len(rows):
                ops.scatter_add(sums, ops.asarray1i(rows), ops.as_contig(vectors))
                np.add.at(sizes, rows, 1)
        callbacks += [(callback, token_rows)] if is_train else []
    scale = ops.asarray2f(1 / sizes.clip(min=1)[:, None])

    def backprop(gradient: Any) -> None:
        padded = ops.xp.concatenate([gradient, ops.alloc2f(1, width)]) * scale
        for callback, token_rows in callbacks:
            callback([padded[ops.asarray1i(rows)] for rows in token_rows])

    return (sums * scale)[:-1], backprop


def _use_full_precision(model: Any) -> None:
    """Transformers 5 keeps the precision that a model was saved in, and Thinc's pooling takes only float32."""
    model.transformer.float().config.dtype = "float32"


class _WithOneDnn(TorchFunctionMode):
    """Gives dense layers to torch's oneDNN kernels. Its default, MKL, has half their speed on AMD's processors."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func is torch.nn.functional.linear and args[0].is_cpu and args[0].dtype == torch.float32:
            return func(args[0].to_mkldnn(), *args[1:], **kwargs or {}).to_dense()
        return func(*args, **kwargs or {})


class OwnEncoder:
    """Reads each source's cleaned words in windows. Frozen, it is stored by name alone."""

    def __init__(self, name: str, frozen: bool, characters: int) -> None:
        self.name, self.learns, self.characters = name, not frozen, characters
        self.model = transformer_tok2vec_v3(name, get_doc_spans, {"use_fast": True}, reduce_mean())
        self.transformer: Any = next(layer for layer in self.model.walk() if layer.name == "transformer")
        self.cache: MutableMapping[str, Any] | None = None
        """A frozen encoder's vectors. It starts to fill once training does."""
        self._trained_with: float | None = None

    def width(self, nlp: Language | None = None) -> int:
        if self.transformer.transformer is None:
            try:
                self.transformer.initialize()
            except (OSError, ValueError) as error:
                raise AmrsumError(
                    f"cannot load the encoder {self.name!r}: it must be on the model hub, or a folder: {error}"
                ) from error
            _use_full_precision(self.transformer)
        expected = self._trained_with
        if expected is not None and not np.isclose(expected, self._fingerprint(), rtol=_FINGERPRINT_TOLERANCE):
            raise AmrsumError(f"the ranker's weights were trained on another encoder than {self.name!r}")
        return int(self.transformer.transformer.config.hidden_size)

    def _fingerprint(self) -> float:
        """A number that tells encoders apart, whatever name or folder they are loaded from."""
        embeddings = self.transformer.transformer.get_input_embeddings().weight.data
        return float(embeddings[:_FINGERPRINT_TOKENS].abs().mean())

    def __call__(self, batch: Sequence[Wanted], is_train: bool) -> tuple[Any, Backprop]:
        if is_train and not self.learns and self.cache is None:
            self.cache = {}
        if self.learns or self.cache is None:
            return self._read(batch, is_train and self.learns)
        found = []
        for wanted in batch:
            texts = (f"{s.source} {s.words.text}" for s in (wanted.topic.sentences[i] for i in wanted.sentences))
            if (key := sha256("\n".join(texts).encode()).hexdigest()) not in self.cache:
                self.cache[key] = self._read([wanted], False)[0]
            found.append(self.cache[key])
        return self.model.ops.xp.concatenate(found), lambda gradient: None

    def _read(self, batch: Sequence[Wanted], is_train: bool) -> tuple[Any, Backprop]:
        docs, count = [], 0
        for doc, topic, sentences in batch:
            row_of = {sentence: row for row, sentence in enumerate(sentences, count)}
            count += len(sentences)
            for window in windows(topic, sentences, self.characters):
                parts = [(row_of[index], topic.sentences[index].words[start:end]) for index, start, end in window]
                texts = [text for _, words in parts for text in words.texts]
                spaces = [space for _, words in parts for space in words.spaces]
                docs.append((Doc(doc.vocab, texts, spaces), [row for row, words in parts for _ in words.texts]))
        # Windows of a similar length need less padding in a batch.
        docs.sort(key=lambda pair: len(pair[0]))
        batches = [docs[start : start + _BATCH_WINDOWS] for start in range(0, len(docs), _BATCH_WINDOWS)]
        shape = count, self.width()
        has_both = torch.backends.mkl.is_available() and torch.backends.mkldnn.is_available()
        with _WithOneDnn() if has_both and not is_train else nullcontext():
            return _pooled(self.model, batches, shape, is_train)

    def to_files(self) -> dict[str, bytes]:
        if self.learns:
            self.width()
            return {_TUNED_FILE: self.transformer.layers[0].shims[0].to_bytes()}
        if self._trained_with is None:
            self.width()
            self._trained_with = self._fingerprint()
        return {_FINGERPRINT_FILE: repr(self._trained_with).encode()}

    def from_files(self, files: dict[str, bytes]) -> None:
        if _TUNED_FILE in files:
            # This shim, unlike Thinc's own, stores safetensors.
            self.transformer.layers[0].shims[0].from_bytes(files[_TUNED_FILE])
            self.learns = True
        elif _FINGERPRINT_FILE in files and not self.learns:
            self._trained_with = float(files[_FINGERPRINT_FILE])


class SharedEncoder:
    """Listens to a `transformer` component, which saves its own weights."""

    learns = True

    def __init__(self, upstream: str) -> None:
        self.model = transformer_listener_tok2vec_v1(reduce_mean(), 1.0, upstream)

    def width(self, nlp: Language | None = None) -> int:
        listener: Any = self.model.get_ref("listener")
        for name, pipe in nlp.pipeline if nlp else ():
            if listener.upstream_name in ("*", name) and nlp and nlp.get_pipe_meta(name).factory == "transformer":
                model: Any = getattr(pipe, "model")  # noqa: B009
                if not isinstance(model.attrs["get_spans"], SourceWindows):
                    raise AmrsumError(
                        f"{name}'s windows would cross sources: set its get_spans to spacy_amrsum.SourceWindows.v1"
                    )
                _use_full_precision(model)
                return int(model.get_dim("nO"))
        raise AmrsumError("subgraph_ranker needs transformer before it in the pipeline")

    def __call__(self, batch: Sequence[Wanted], is_train: bool) -> tuple[Any, Backprop]:
        docs, count = [], 0
        for doc, topic, sentences in batch:
            data = doc._.trf_data if Doc.has_extension("trf_data") else None
            if not is_train and (data is None or not data.tensors) and sentences:
                raise AmrsumError("subgraph_ranker needs transformer before it in the pipeline")
            rows = [-1] * len(doc)
            for row, index in enumerate(sentences, count):
                for token in topic.sentences[index].words.tokens:
                    rows[token] = row
            count += len(sentences)
            docs.append((doc, rows))
        return _pooled(self.model, [docs], (count, self.model.get_ref("listener").get_dim("nO")), is_train)

    def to_files(self) -> dict[str, bytes]:
        return {}

    def from_files(self, files: dict[str, bytes]) -> None:
        """There is nothing to take."""
