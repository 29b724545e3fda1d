"""What the components add to spaCy's `Pipe` and `TrainablePipe`.

They keep spaCy's contract, and differ from its own components in three ways:

- One Doc's error does not lose the other Docs of its batch.
- A component can start from trained weights, which it reads on first use. A saved pipeline brings its own, so the
  configured ones are then never read.
- Weights are plain files, because Thinc's own format unpickles torch layers. Each folder's manifest lists what was
  saved there, so nothing that an earlier save left behind is loaded.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, Self

import srsly
from spacy.pipeline import Pipe, TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import minibatch
from thinc.api import Model, Optimizer, set_dropout_rate

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.garbage import collecting_seldom
from spacy_amrsum.pipeline.state import State

SHIPPED = Path(__file__).parent.parent / "weights"
TOPICS_AT_ONCE = 8
FORMAT = 1
_MANIFEST = "format.json"
_LOADING = Lock()

Files = dict[str, bytes]
"""Contents by relative path."""


@contextmanager
def states_of(docs: Iterable[Doc]) -> Iterator[list[State]]:
    """The Docs' states, which are saved unless there is an error."""
    with collecting_seldom():
        states = [State.load(doc) for doc in docs]
        yield states
        # Each is let go as it is saved, or the next search for cycles would go through all that it holds.
        while states:
            states.pop().save()


class Stage(Pipe):
    """A component that `amr_summarizer` can run on a batch of Docs. Subclasses give `run`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def run(self, states: Sequence[State]) -> None:
        """Add this stage's result to each state."""
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self.process([doc])
        return doc

    def process(self, docs: Sequence[Doc]) -> None:
        with states_of(docs) as states:
            self.run(states)

    def in_batches(self, stream: Iterable[Doc], size: int) -> Iterator[Doc]:
        """What `pipe` does for a stage that gains by batches. One Doc's error is not the whole batch's."""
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


class SavedStage(Stage):
    """spaCy's four methods of serialization, for a stage that gives `to_files` and `from_files`.

    `exclude` takes "model" for all the weights, and the name of an inner stage for that stage's. There is no "vocab"
    or "cfg" to leave out: the stages add nothing to the vocabulary, and their settings are in the pipeline's config.
    """

    def to_files(self, exclude: Collection[str] = ()) -> Files:
        raise NotImplementedError

    def from_files(self, files: Files, exclude: Collection[str] = ()) -> Self:
        """Weights that are excluded, or were not saved, stay as they are."""
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return bytes(srsly.msgpack_dumps(self.to_files(set(exclude))))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_files(srsly.msgpack_loads(bytes_data), set(exclude))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_files(Path(path), self.to_files(set(exclude)))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_files(read_files(Path(path)), set(exclude))


class TrainableStage(SavedStage, TrainablePipe):
    """Subclasses give `infer` and `record`, which are spaCy's `predict` and `set_annotations` on states.

    They also give spaCy's `initialize`, and our `learn`, `dump` and `restore`.
    """

    shipped = ""
    """The folder of the default weights, under `SHIPPED`."""

    def __init__(self, name: str, model: Model[Any, Any] | None, weights: str | None) -> None:
        """`weights` is "default", a folder, or None for a stage that is yet to be trained."""
        TrainablePipe.__init__(self, None, model, name)
        self.has_weights = weights is not None
        self.is_shipped = weights == "default"
        self._unread_weights = weights

    def infer(self, states: Sequence[State]) -> list[Any]:
        """A prediction for each state, which stays as it is."""
        raise NotImplementedError

    def record(self, states: Sequence[State], predictions: Iterable[Any]) -> None:
        raise NotImplementedError

    def run(self, states: Sequence[State]) -> None:
        self.record(states, self.infer(states))

    def predict(self, docs: Iterable[Doc]) -> list[Any]:
        return self.infer([State.load(doc) for doc in docs])

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[Any]) -> None:
        with states_of(docs) as states:
            self.record(states, scores)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = TOPICS_AT_ONCE) -> Iterator[Doc]:
        return self.in_batches(stream, batch_size)

    def learn(self, examples: Sequence[Example], drop: float) -> float:
        """Add one batch's gradient to the model, and return its loss. Thinc's layers have `drop` set already."""
        raise NotImplementedError

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """As spaCy's, whose own would pass Docs to the model. Ours read features that are worked out from them."""
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        self.ready()
        self.is_shipped = False
        if self.model is not None:
            set_dropout_rate(self.model, drop)
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + self.learn(examples, drop)
        if sgd:
            self.finish_update(sgd)
        return losses

    def dump(self) -> Files:
        """The weights."""
        raise NotImplementedError

    def restore(self, files: Files) -> None:
        """Take the weights that `dump` gave."""
        raise NotImplementedError

    def ready(self) -> None:
        """Have weights to work with, or say that there are none."""
        self._read_configured_weights()
        if not self.has_weights:
            raise AmrsumError(f"{self.name} has no weights: train it, or set weights to 'default' or a folder")

    def _read_configured_weights(self) -> None:
        with _LOADING:
            if self._unread_weights is not None:
                files = read_weights(self._unread_weights, self.shipped)
                self.has_weights, self._unread_weights = self._take(files), None

    def _take(self, files: Files) -> bool:
        """Restore the weights among the files. False if there are none."""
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
        return bool(weights)

    def to_files(self, exclude: Collection[str] = ()) -> Files:
        if "model" in exclude:
            return with_manifest({})
        self._read_configured_weights()
        return with_manifest(without_folders(self.dump(), exclude) if self.has_weights else {})

    def from_files(self, files: Files, exclude: Collection[str] = ()) -> Self:
        if "model" not in exclude and self._take(without_folders(files, exclude)):
            self.has_weights, self.is_shipped, self._unread_weights = True, False, None
        return self


def read_weights(weights: str, shipped: str) -> Files:
    """`weights` is a folder, or "default" for the one called `shipped`."""
    return dict(_shipped_files(shipped)) if weights == "default" else read_files(Path(weights))


@cache
def _shipped_files(shipped: str) -> Files:
    """A summary's notes need the parser again, and a second copy would take 20 MB."""
    return read_files(SHIPPED / shipped)


def into_folder(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def from_folder(folder: str, files: Files) -> Files:
    return {name.removeprefix(f"{folder}/"): data for name, data in files.items() if name.startswith(f"{folder}/")}


def without_folders(files: Files, folders: Collection[str]) -> Files:
    return {name: data for name, data in files.items() if not any(name.startswith(f"{own}/") for own in folders)}


def with_manifest(files: Files) -> Files:
    """An inner stage's folder is one entry. It has a manifest of its own, so a user can swap it for another."""
    entries = sorted({name.partition("/")[0] for name in files})
    return {_MANIFEST: srsly.json_dumps({"format": FORMAT, "entries": entries}).encode(), **files}


def _saved_paths(folder: Path, unlisted: bool) -> Iterator[Path]:
    """The files that the manifests list. Those of 0.2.0 and before have no list: `unlisted` takes all of theirs."""
    try:
        entries = srsly.read_json(folder / _MANIFEST)["entries"]
    except (ValueError, KeyError, TypeError):
        entries = None
    for path in sorted(folder.iterdir()):
        if unlisted if entries is None else path.name in (_MANIFEST, *entries):
            yield from _saved_paths(path, unlisted) if path.is_dir() else [path]


def read_files(folder: Path) -> Files:
    if not (folder / _MANIFEST).is_file():
        raise AmrsumError(f"{folder} holds no weights: it has no {_MANIFEST}")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in _saved_paths(folder, unlisted=True)}


def write_files(folder: Path, files: Files) -> None:
    """Also deletes what the last save listed and this one lacks. Any other file may be the user's, and stays."""
    folder = folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    stale = set(_saved_paths(folder, unlisted=False)) - {folder / name for name in files}
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for path in stale:
        if path.resolve() == path:  # what a link leads to is not this pipeline's
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()
