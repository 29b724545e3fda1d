"""TOPICS.jsonl: one topic a line."""

import io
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


def to_line(row: dict[str, Any]) -> str:
    # Half a surrogate pair in an id cannot be written as UTF-8, but it can as a JSON escape.
    return json.dumps(row, ensure_ascii=False, default=str).encode(errors="backslashreplace").decode() + "\n"


def as_topic(fields: dict[str, Any]) -> dict[str, Any]:
    """A line of the AbMuSu corpus in our form, each lead being its source's first paragraph. Others are unchanged."""
    documents = fields.get("single_documents")
    if not isinstance(documents, list) or not all(isinstance(document, dict) for document in documents):
        return fields
    sources = [
        {
            "text": "\n".join(
                filter(None, (str(document.get(key) or "").strip() for key in ("anchor_text", "raw_text")))
            ),
            "title": str(document.get("title") or "").strip(),
        }
        for document in documents
    ]
    others = {key: value for key, value in fields.items() if key not in ("single_documents", "summary")}
    return others | {"sources": sources} | ({"references": [fields["summary"]]} if fields.get("summary") else {})


def read_lines(path: Path) -> Iterator[TopicLine]:
    """Each line that is not blank, with what is wrong with it, if anything is."""
    with path.open("rb") as raw:
        lines = io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)[:4]), "surrogateescape")
        for number, line in enumerate(lines, 1):
            if line := line.lstrip("\ufeff").strip():
                try:
                    fields = json.loads(line.encode())
                    problem = None if isinstance(fields, dict) else "not a JSON object"
                except UnicodeError:
                    problem = "not UTF-8: save the file as UTF-8"
                except json.JSONDecodeError as error:
                    problem = f"not JSON: {error.msg} at column {error.pos + 1}"
                except (RecursionError, ValueError) as error:
                    problem = f"not JSON that can be read: {error}"
                if problem:
                    yield TopicLine(number, number, {}, f"{path}, line {number}: {problem}")
                else:
                    yield TopicLine(number, fields.get("id", number), fields)


def read_topics(path: Path) -> Iterator[TopicLine]:
    for line in read_lines(path):
        line = line._replace(fields=as_topic(line.fields))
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
