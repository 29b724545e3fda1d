"""Running topics in other processes, so that one which hangs or crashes takes nothing else with it."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, Protocol

from pebble import ProcessExpired, ProcessPool

from spacy_amrsum.batch.job import Job, Row
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.topics import TopicLine

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
"""Sums come out the same however many workers share the machine."""
_AHEAD = 16
"""How many topics may wait for each worker. It bounds the memory, and lets others pass a slow one."""


class Pending(Protocol):
    def result(self) -> Row: ...


class Workers(NamedTuple):
    size: int
    submit: Callable[[TopicLine], Pending]
    death: type[BaseException]
    """What `result` raises if the worker died."""
    timeout: float


def _warm_up(job: Job) -> None:
    """Loading should not count against the first topic's time. `Job.check` reports what goes wrong."""
    with suppress(Exception):
        job.check()


@contextmanager
def local_workers(job: Job, count: int, timeout: float) -> Iterator[Workers]:
    os.environ.update({name: value for name, value in ONE_THREAD.items() if name not in os.environ})
    # A forked child hangs if torch has run in its parent.
    context: Any = multiprocessing.get_context("spawn")
    pool = ProcessPool(count, initializer=_warm_up, initargs=[job], context=context)
    try:
        try:
            pool.schedule(job.check).result()
        except ProcessExpired as error:
            raise AmrsumError("a worker died while it loaded the pipeline: is there enough memory?") from error
        yield Workers(count, lambda line: pool.schedule(job.row, [line], timeout=timeout), ProcessExpired, timeout)
    finally:
        pool.stop()
        pool.join()


def rows_in_order(workers: Workers, lines: Iterable[TopicLine]) -> Iterator[Row]:
    waiting: deque[tuple[TopicLine, Pending]] = deque()
    for line in lines:
        waiting.append((line, workers.submit(line)))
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
            row = workers.submit(line).result()
    except TimeoutError:
        return {"id": line.id, "error": f"it took more than --timeout, {workers.timeout:g} seconds"}
    except workers.death:
        return {"id": line.id, "error": "its worker died twice: it crashed, ran out of memory, or ran out of time"}
    return row
