"""Workers on a Dask cluster."""

import faulthandler
import logging
import os
import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Lock

from spacy_amrsum.batch.job import Job
from spacy_amrsum.batch.workers import DIED_LOADING, ONE_THREAD, Workers, row_as_json
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.extras import needs_extra

_LOOPBACK = "127.0.0.1"
_ONE_AT_A_TIME = Lock()


def _row_in_time(job: Job, topic: bytes, timeout: float) -> str:
    """Dask cannot stop a task, so a worker that overruns ends itself, and its nanny starts another."""
    with _ONE_AT_A_TIME:
        _ = job.nlp
        faulthandler.dump_traceback_later(timeout, exit=True, file=sys.__stderr__ or 2)
        try:
            return row_as_json(job, topic)
        finally:
            faulthandler.cancel_dump_traceback_later()


@contextmanager
def _lost_scheduler_named(address: str) -> Iterator[None]:
    try:
        yield
    except CancelledError as error:
        raise AmrsumError(f"the Dask scheduler at {address} dropped the job: run it again to finish it") from error


@contextmanager
def dask_workers(job: Job, address: str, count: int | None, timeout: float) -> Iterator[Workers]:
    """`address` is a scheduler's, or "local" for a cluster of `count` processes that lasts as long as the job."""
    with needs_extra("dask"):
        import dask
        from distributed import Client, KilledWorker, LocalCluster

    with ExitStack() as stack:
        cluster: object = address
        if address == "local":
            with needs_extra("dask"):
                import cryptography  # noqa: F401
            # `rows_in_order` does the retrying.
            stack.enter_context(dask.config.set({"distributed.scheduler.allowed-failures": 0}))
            # The HTTP servers ask for no key, and their routes would show logs, and relay requests.
            stack.enter_context(
                dask.config.set({f"distributed.{part}.http.routes": [] for part in ("scheduler", "worker")})
            )
            cluster = stack.enter_context(
                LocalCluster(
                    n_workers=count or os.cpu_count(),
                    threads_per_worker=1,
                    host=_LOOPBACK,
                    # Whoever connects can run code, so only holders of a key that is made for this job may.
                    security=True,
                    # The scheduler serves HTTP even without a dashboard, and by default on every interface.
                    dashboard_address=f"{_LOOPBACK}:0",
                    scheduler_kwargs={"dashboard": False},
                    memory_limit=None,
                    silence_logs=logging.CRITICAL,
                    env=ONE_THREAD,
                )
            )
        try:
            client = stack.enter_context(Client(cluster, set_as_default=False))
        except (OSError, ValueError) as error:
            raise AmrsumError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        stack.enter_context(_lost_scheduler_named(address))
        try:
            client.submit(job.check, pure=False).result()
        except KilledWorker as error:
            raise AmrsumError(DIED_LOADING) from error
        yield Workers(
            count or max(len(client.nthreads()), 1),
            # Dask would search a task's arguments, and so users' text, for the keys of other tasks.
            lambda topic: client.submit(partial(_row_in_time, job, topic, timeout), pure=False, retries=1),
            KilledWorker,
            timeout,
        )
