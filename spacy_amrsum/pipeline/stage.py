"""What the components share: weights that load on first use, and saving them as plain files."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from threading import Lock
from typing import Any, Self

import srsly
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Optimizer

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.pipeline.workspace import TOPICS_AT_ONCE

SHIPPED = Path(__file__).parent.parent / "weights"
FORMAT = 1
_MANIFEST = "format.json"
_LOADING = Lock()

Files = dict[str, bytes]


class Stage(Pipe):
    """Subclasses give `shipped`, `dump` and `restore` if they have weights."""

    shipped = ""
    """The folder of the default weights, under `SHIPPED`."""

    def __init__(self, name: str, weights: str | None = None) -> None:
        self.name = name
        self.has_weights = weights is not None
        self._unread = weights
        self.is_shipped = weights == "default"

    def process(self, docs: Sequence[Doc]) -> None:
        """Annotate the Docs in place. A stage that gains by batches overrides this."""
        for doc in docs:
            self(doc)

    def in_batches(self, stream: Iterable[Doc], size: int) -> Iterator[Doc]:
        """What `pipe` does for such a stage. One Doc's error is not the whole batch's."""
        for docs in minibatch(stream, max(min(size, TOPICS_AT_ONCE), 1)):
            yield from self._processed(docs)

    def _processed(self, docs: Sequence[Doc]) -> Iterator[Doc]:
        try:
            self.process(docs)
        except Exception as error:
            if len(docs) == 1:
                self.get_error_handler()(self.name, self, list(docs), error)
            else:
                yield from (done for doc in docs for done in self._processed([doc]))
        else:
            yield from docs

    def dump(self) -> Files:
        return {}

    def restore(self, files: Files) -> None:
        """Take the weights that `dump` gave."""

    def load(self) -> None:
        """Read the configured weights, unless a saved pipeline has brought its own."""
        with _LOADING:
            if self._unread is not None:
                self._set(read_files(weights_folder(self._unread, self.shipped)))

    def ready(self) -> None:
        self.load()
        if not self.has_weights:
            raise AmrsumError(f"{self.name} has no weights: train it, or set weights to 'default' or a folder")

    def _set(self, files: Files) -> None:
        if _MANIFEST in files and srsly.json_loads(files[_MANIFEST])["format"] > FORMAT:
            raise AmrsumError(f"{self.name} was saved by a later spacy-amrsum: upgrade to open it")
        weights = {name: data for name, data in files.items() if name != _MANIFEST}
        try:
            if weights:
                self.restore(weights)
        except KeyError as error:
            raise AmrsumError(
                f"these are not weights for {self.name} as it is configured: {error} is missing"
            ) from error
        self.has_weights, self._unread = bool(weights), None

    def to_files(self) -> Files:
        self.load()
        return with_manifest(self.dump() if self.has_weights else {})

    def from_files(self, files: Files) -> Self:
        self._set(files)
        self.is_shipped = False
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return bytes(srsly.msgpack_dumps(self.to_files()))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_files(srsly.msgpack_loads(data))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_files(Path(path), self.to_files())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_files(read_files(Path(path)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank, (type(self),), vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)


class TrainableStage(Stage):
    """Subclasses give `learn`, and the Thinc `model` that spaCy's optimizer updates, if they have one."""

    is_trainable = True
    model: Any

    def learn(self, examples: Iterable[Example]) -> float:
        """Take in one batch, and return its loss."""
        raise NotImplementedError

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        self.ready()
        self.is_shipped = False
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + self.learn(examples)
        if sgd and self.model is not None:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self.model.finish_update(sgd)


def _blank(cls: type[Stage]) -> Stage:
    stage: Stage = cls.__new__(cls)
    return stage


def weights_folder(weights: str, shipped: str) -> Path:
    return SHIPPED / shipped if weights == "default" else Path(weights)


def with_manifest(files: Files) -> Files:
    return {_MANIFEST: srsly.json_dumps({"format": FORMAT}).encode(), **files}


def read_files(folder: Path) -> Files:
    if not (folder / _MANIFEST).is_file():
        raise AmrsumError(f"{folder} holds no weights: it has no {_MANIFEST}")
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()
    }


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
