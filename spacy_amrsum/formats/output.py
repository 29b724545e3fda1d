"""Writing results without ever harming an input or leaving half a file."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from spacy_amrsum.errors import AmrsumError


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise AmrsumError(f"{path} is an input: choose another file for the output")
    if not path.parent.is_dir():
        raise AmrsumError(f"cannot write {path}: there is no folder {path.parent}")


@contextmanager
def open_output(path: Path | None, inputs: Iterable[Path]) -> Iterator[TextIO]:
    """Standard output, or a file that takes the place of `path` only once it is complete."""
    if path is None:
        yield sys.stdout
        return
    check_output(path, inputs)
    if path.exists() and not path.is_file():  # such as /dev/null, which must not be replaced
        with path.open("w", encoding="utf-8") as device:
            yield device
        return
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with partial.open("x", encoding="utf-8", newline="\n") as file:
            if path.exists():
                partial.chmod(path.stat().st_mode)
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
