"""Summarizing a file of topics, in order."""

import json
from pathlib import Path
from typing import Any, TextIO

from tqdm import tqdm

from spacy_amrsum.batch.job import Job
from spacy_amrsum.formats.topics import read_topics


def to_line(row: dict[str, Any]) -> str:
    # Half a surrogate pair in an id cannot be written as UTF-8, but it can as a JSON escape.
    return json.dumps(row, ensure_ascii=False).encode(errors="backslashreplace").decode() + "\n"


def run_batch(job: Job, topics: Path, output: TextIO) -> tuple[int, list[str]]:
    """Returns how many topics there were, and the error of each that failed."""
    job.nlp("")  # settings that no topic could run with fail here, once
    count, errors = 0, []
    for line in tqdm(read_topics(topics), unit=" topics", disable=False, mininterval=1):
        row = job.row(line)
        output.write(to_line(row))
        count += 1
        errors += [row["error"]] if "error" in row else []
    return count, errors
