"""Running topics in other processes, so that one which hangs or crashes takes nothing else with it."""

import json
import multiprocessing
import os
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from threading import Thread
from typing import Any, NamedTuple, Protocol

from pebble import ProcessExpired, ProcessPool

from spacy_amrsum.batch.job import Job, Row
from spacy_amrsum.errors import AmrsumError, WriterError
from spacy_amrsum.formats.topics import TopicLine, to_line

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
"""Sums come out the same however many workers share the machine."""
DIED_LOADING = "a worker died while it loaded the pipeline: is there enough memory?"
_AHEAD = 16
"""How many topics may wait for each worker. It bounds the memory, and lets others pass a slow one."""
_PATIENCE = 0.5
"""The seconds between checks that a pool still works. Results do not wait for them."""
_LONGEST_STOP = 10.0
"""In seconds. Pebble gives a worker three to end before it kills it."""


class Pending(Protocol):
    def result(self) -> Any: ...


class Workers(NamedTuple):
    size: int
    submit: Callable[[bytes], Pending]
    """Has a worker call `row_as_json` on a pickled topic."""
    death: type[BaseException]
    """What `result` raises if the worker died."""
    timeout: float
    has_a_writer: bool = False
    """If so, a topic that runs out of time was most likely waiting for its server, and must be tried again."""


def row_as_json(job: Job, topic: bytes) -> str:
    """Only flat values travel between processes. A pool's own thread would die of a nested one, and the job hang."""
    return to_line(job.row(pickle.loads(topic)))


def _pickled(line: TopicLine) -> bytes:
    try:
        return pickle.dumps(line)
    except RecursionError:
        name = line.number if isinstance(line.id, list | dict) else line.id
        return pickle.dumps(TopicLine(line.number, name, {}, f"line {line.number}: its fields are nested too deeply"))


def _warm_up(job: Job) -> None:
    """Loading should not count against the first topic's time. `Job.check` reports what goes wrong."""
    with suppress(Exception):
        job.check()


class _Task(NamedTuple):
    pool: ProcessPool
    future: Future[Any]

    def result(self) -> Any:
        """Pebble gives a pool up if a worker dies between topics, and leaves the tasks in its queue unanswered."""
        while self.pool.active and not self.future.done():
            wait([self.future], _PATIENCE)
        if not self.future.done() or isinstance(self.future.exception(), BrokenProcessPool):
            raise ProcessExpired("the pool of workers broke")
        return self.future.result()


class _Pool:
    """A pool of processes that is replaced when it breaks."""

    def __init__(self, job: Job, count: int, timeout: float) -> None:
        self.job, self.count, self.timeout = job, count, timeout
        self._start()

    def _start(self) -> None:
        # A forked child hangs if torch has run in its parent.
        context: Any = multiprocessing.get_context("spawn")
        self._pool = ProcessPool(self.count, initializer=_warm_up, initargs=[self.job], context=context)
        try:
            self._schedule(self.job.check, [], None).result()
        except BaseException as error:
            self.stop()
            if isinstance(error, ProcessExpired):
                raise AmrsumError(DIED_LOADING) from error
            raise

    def _schedule(self, function: Callable[..., Any], arguments: list[Any], timeout: float | None) -> _Task:
        try:
            return _Task(self._pool, self._pool.schedule(function, arguments, timeout=timeout))
        except RuntimeError:  # it has broken just now, as the task will report
            return _Task(self._pool, Future())

    def submit(self, topic: bytes) -> _Task:
        if not self._pool.active:
            self.stop()
            self._start()
        return self._schedule(row_as_json, [self.job, topic], self.timeout)

    def stop(self) -> None:
        self._pool.stop()
        # Ctrl-C inside `Queue.put` can lose the signal that wakes the pool's own thread, and joining it would hang.
        # The workers are ended before that thread is joined, so it is safe to stop waiting.
        joining = Thread(target=self._pool.join, daemon=True)
        joining.start()
        joining.join(_LONGEST_STOP)


@contextmanager
def local_workers(job: Job, count: int, timeout: float) -> Iterator[Workers]:
    os.environ.update({name: value for name, value in ONE_THREAD.items() if name not in os.environ})
    pool = _Pool(job, count, timeout)
    try:
        yield Workers(count, pool.submit, ProcessExpired, timeout)
    finally:
        pool.stop()


def rows_in_order(workers: Workers, lines: Iterable[TopicLine]) -> Iterator[Row]:
    waiting: deque[tuple[TopicLine, Pending]] = deque()
    for line in lines:
        waiting.append((line, workers.submit(_pickled(line))))
        if len(waiting) >= _AHEAD * workers.size:
            yield _first_row(workers, waiting)
    while waiting:
        yield _first_row(workers, waiting)


def _first_row(workers: Workers, waiting: deque[tuple[TopicLine, Pending]]) -> Row:
    line, pending = waiting.popleft()
    try:
        try:
            row = pending.result()
        except workers.death:
            # Another topic, or something outside, may have killed the worker. Alone, a topic shows which.
            for _, other in waiting:
                with suppress(workers.death, TimeoutError):
                    other.result()
            row = workers.submit(_pickled(line)).result()
    except TimeoutError:
        if workers.has_a_writer:
            waited = f"topic {line.id!r} took more than --timeout, {workers.timeout:g} seconds"
            raise WriterError(f"{waited}: check the writer's server, or raise that, and run again") from None
        return {"id": line.id, "error": f"it took more than --timeout, {workers.timeout:g} seconds"}
    except workers.death:
        return {"id": line.id, "error": "its worker died twice: it crashed, ran out of memory, or ran out of time"}
    return dict(json.loads(row))
