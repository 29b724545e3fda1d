"""TOPICS.jsonl: one topic a line."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from spacy_amrsum.errors import AmrsumError


class TopicLine(NamedTuple):
    number: int
    id: Any
    """The line's number, where the topic has no id or cannot be read."""
    fields: dict[str, Any]
    error: str | None = None


def read_lines(path: Path) -> Iterator[TopicLine]:
    """Each line that is not blank, with what is wrong with it, if anything is."""
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if line.removeprefix(b"\xef\xbb\xbf").strip():
                try:
                    fields = json.loads(line.decode("utf-8-sig"))
                    problem = None if isinstance(fields, dict) else "not a JSON object"
                except UnicodeDecodeError:
                    problem = "not UTF-8: save the file as UTF-8"
                except json.JSONDecodeError as error:
                    problem = f"not JSON: {error.msg} at column {error.pos + 1}"
                if problem:
                    yield TopicLine(number, number, {}, f"{path}, line {number}: {problem}")
                else:
                    yield TopicLine(number, fields.get("id", number), fields)


def read_topics(path: Path) -> Iterator[TopicLine]:
    for line in read_lines(path):
        if line.error is None and not isinstance(line.fields.get("sources"), list):
            line = line._replace(error=f"{path}, line {line.number}: 'sources' must be a list")
        yield line


def read_corpus(path: Path) -> list[TopicLine]:
    """Topics that all have references. The first faulty line is an error."""
    topics = []
    for line in read_topics(path):
        references = line.fields.get("references")
        if line.error:
            raise AmrsumError(line.error)
        if (
            not isinstance(references, list)
            or not references
            or not all(isinstance(r, str) and r.strip() for r in references)
        ):
            raise AmrsumError(f"{path}, line {line.number}: 'references' must be a list of summaries")
        topics.append(line)
    if not topics:
        raise AmrsumError(f"{path} holds no topics")
    return topics
