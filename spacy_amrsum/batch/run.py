"""Summarizing a file of topics, in order."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from spacy_amrsum.batch.cluster import dask_workers
from spacy_amrsum.batch.job import Job, Row
from spacy_amrsum.batch.journal import identity, open_journal
from spacy_amrsum.batch.workers import local_workers, rows_in_order
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.output import check_output, open_output
from spacy_amrsum.formats.topics import TopicLine, count_topics, read_topics, to_line


@dataclass
class Tally:
    topics: int = 0
    resumed: int = 0
    failed: int = 0
    first_error: str = ""
    noted: int = 0
    first_note: str = ""

    def add(self, row: Row) -> None:
        self.topics += 1
        if "error" in row:
            self.failed, self.first_error = self.failed + 1, self.first_error or row["error"]
        if row.get("notes"):
            self.noted, self.first_note = self.noted + 1, self.first_note or row["notes"][0]


def run_batch(
    job: Job,
    topics: Path,
    output: Path | None,
    workers: int | None = None,
    dask: str | None = None,
    timeout: float = 600.0,
    overwrite: bool = False,
) -> Tally:
    topics.stat()
    tally, lines = Tally(), read_topics(topics, job.encoding)
    with ExitStack() as stack:
        if output:
            check_output(output, [topics])
        # The pipeline is known to load before an old output is touched.
        pool = stack.enter_context(
            dask_workers(job, dask, workers, timeout) if dask else local_workers(job, workers or 1, timeout)
        )
        first = next(lines, None)
        lines = chain([first] if first else [], lines)
        write: Callable[[Row], object]
        if output and (output.is_file() or not output.exists()):
            journal = stack.enter_context(open_journal(output, identity(job, topics), overwrite))
            _skip_done(journal.rows(), lines, tally, output)
            write = journal.append
        else:
            stream = stack.enter_context(open_output(output, [topics]))
            write = lambda row: print(to_line(row), end="", file=stream, flush=True)  # noqa: E731
        total = count_topics(topics, job.encoding)
        with tqdm(total=total, initial=tally.topics, unit=" topics", mininterval=1, smoothing=0.05) as bar:
            for row in rows_in_order(pool._replace(has_a_writer=bool(job.writer)), lines):
                write(row)
                tally.add(row)
                bar.update()
    return tally


def _skip_done(rows: Iterator[Row], lines: Iterator[TopicLine], tally: Tally, output: Path) -> None:
    for row in rows:
        line = next(lines, None)
        # A topic whose id could not be sent to a worker is known by its line.
        if line is None or str(row.get("id")) not in (str(line.id), str(line.number) if "error" in row else None):
            raise AmrsumError(f"{output}, line {tally.topics + 1} is not the row of that topic: was the file edited?")
        tally.add(row)
    tally.resumed = tally.topics
