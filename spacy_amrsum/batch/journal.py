"""A batch's output file, which grows a whole line at a time, so that a stopped job can go on."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

from filelock import FileLock, Timeout

from spacy_amrsum import __version__
from spacy_amrsum.batch.job import Job, Row
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.output import open_output
from spacy_amrsum.formats.topics import to_line

FORMAT = 1
_FOLDER_SETTINGS = ("pipeline", "amrlib_parser", "amrlib_generator", "encoder")


def identity(job: Job, topics: Path) -> dict[str, Any]:
    """All that decides the rows. A pipe cannot be read twice, so it is like no other input."""
    settings = asdict(job) | {"version": __version__}
    if job.seen:  # the record must not hold users' text
        settings["seen"] = hashlib.sha256(json.dumps(job.seen, default=str).encode()).hexdigest()
    settings["keep_fields"] = sorted(set(job.keep_fields)) if job.keep_fields else None
    for name in _FOLDER_SETTINGS:
        if settings[name] and (folder := Path(settings[name])).is_dir():
            files = sorted(file for file in folder.rglob("*") if file.is_file())
            settings[name] = hashlib.sha256("".join(map(_digest, files)).encode()).hexdigest()
    return {"format": FORMAT, "input": _digest(topics) if topics.is_file() else os.urandom(16).hex(), **settings}


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Journal:
    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.size = file, 0

    def rows(self) -> Iterator[Row]:
        """The rows of earlier runs. A last line that was cut short is dropped."""
        with open(self.file.name, "rb") as lines:
            for number, line in enumerate(lines, 1):
                if not line.endswith(b"\n"):
                    break
                try:
                    row = dict(json.loads(line))
                except (ValueError, TypeError) as error:
                    raise AmrsumError(f"{self.file.name}, line {number} was changed: {_START_AGAIN}") from error
                self.size += len(line)
                yield row

    def append(self, row: Row) -> None:
        line = to_line(row).encode()
        try:
            self.file.truncate(self.size)
            left = memoryview(line)
            while left:
                left = left[self.file.write(left) :]
        except BaseException:
            with suppress(OSError):
                self.file.truncate(self.size)
            raise
        self.size += len(line)


_START_AGAIN = "choose another output, or pass --overwrite to start again"


def _read_record(path: Path) -> dict[str, Any]:
    """Empty if it is missing or damaged."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


@contextmanager
def open_journal(path: Path, made_from: dict[str, Any], overwrite: bool) -> Iterator[Journal]:
    """A hidden file beside the output records what it is made from."""
    path = path.resolve()
    record = path.with_name(f".{path.name}.job")
    try:
        lock = FileLock(path.with_name(f".{path.name}.lock")).acquire(blocking=False)
    except Timeout as error:
        raise AmrsumError(f"another amrsum is writing {path}") from error
    with lock, path.open("ab", buffering=0) as file:
        if overwrite or not path.stat().st_size:
            file.truncate(0)
            with open_output(record, []) as out:
                json.dump(made_from, out)
                # A power cut must not leave rows on the disk and their record empty.
                out.flush()
                os.fsync(out.fileno())
        elif not (before := _read_record(record)):
            raise AmrsumError(f"{path} exists, and nothing records what it was made from: {_START_AGAIN}")
        elif changed := [name for name, value in made_from.items() if before.get(name) != value]:
            raise AmrsumError(f"{path} was made with another {' and '.join(changed)}: {_START_AGAIN}")
        yield Journal(file)
        os.fsync(file.fileno())
