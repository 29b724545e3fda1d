"""TOPICS.jsonl: one topic a line. A JSON array of topics is read too, but whole."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.decoding import decode, encoding_of
from spacy_amrsum.formats.json_values import TOO_DEEP, is_too_deep, json_values
from spacy_amrsum.formats.reading import MAX_FILE_BYTES, Reading
from spacy_amrsum.terminal import printable

_OPENING_BYTES = 4096
"""What a pipe gives at once, and enough to tell UTF-16."""
_NOT_IN_LINES = re.compile(r"\s*(?:\[\s*\{|[\[{][ \t]*[\r\n]|```|\[\s*\]\s*\Z)")
"""An array of objects, or JSON that is set out over many lines."""


class TopicLine(NamedTuple):
    number: int
    id: Any
    """Its line's number or its place in the array, where the topic has no id or cannot be read."""
    fields: dict[str, Any]
    error: str | None = None
    place: str = ""
    """The file and the line, for messages."""


def to_line(row: dict[str, Any]) -> str:
    # Half a surrogate pair in an id cannot be written as UTF-8, but it can as a JSON escape.
    return printable(json.dumps(row, ensure_ascii=False, default=str)).encode(errors="backslashreplace").decode() + "\n"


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


def read_lines(path: Path, encoding: str | None = None) -> Iterator[TopicLine]:
    """Each line that is not blank, with what is wrong with it, if anything is."""
    with path.open("rb") as stream:
        start = stream.peek(_OPENING_BYTES)[:_OPENING_BYTES]
        codec = encoding_of(start, encoding) or "utf-8"
        if _NOT_IN_LINES.match(start.decode(codec, "ignore").lstrip("\ufeff")):
            yield from _read_whole(path, stream, encoding)
            return
        # Each line is decoded alone, so that a damaged one costs only its own topic.
        is_wide = codec.startswith(("utf-16", "utf-32"))
        # Latin-1 has a character for each byte, so it finds every kind of line end and changes nothing.
        lines = io.TextIOWrapper(stream, codec if is_wide else "latin-1", "replace")
        for number, line in enumerate(lines, 1):
            place = f"{path}, line {number}"
            try:
                text = line if is_wide else decode(line.encode("latin-1"), path, encoding, line=number)
                if text := text.lstrip("\ufeff").strip():
                    yield _topic_line(json.loads(text), number, place)
                continue
            except AmrsumError as error:
                problem = str(error)
            except json.JSONDecodeError as error:
                problem = f"{place}: not JSON: {error.msg} at column {error.pos + 1}"
            except RecursionError:
                problem = f"{place}: {TOO_DEEP}"
            except ValueError as error:
                problem = f"{place}: not JSON that can be read: {error}"
            yield TopicLine(number, number, {}, problem)


def _read_whole(path: Path, stream: BinaryIO, encoding: str | None) -> Iterator[TopicLine]:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise AmrsumError(
            f"{path} has more than {MAX_FILE_BYTES:,} bytes, which is MAX_FILE_BYTES: write a topic a line"
        )
    values = json_values(decode(stream.read(), path, encoding), path)
    for number, value in enumerate(chain.from_iterable(own if isinstance(own, list) else [own] for own in values), 1):
        yield _topic_line(value, number, f"{path}, topic {number}")


def _topic_line(value: object, number: int, place: str) -> TopicLine:
    if not isinstance(value, dict):
        return TopicLine(number, number, {}, f"{place}: not a JSON object")
    name = value.get("id", number)
    if is_too_deep(value):
        return TopicLine(number, number if is_too_deep(name) else name, {}, f"{place}: {TOO_DEEP}")
    return TopicLine(number, name, value, place=place)


def count_topics(path: Path, encoding: str | None = None) -> int | None:
    """For a progress bar. None for a pipe, which cannot be read twice."""
    if not path.is_file():
        return None
    with path.open(encoding="latin-1") as lines:
        if not _NOT_IN_LINES.match(re.sub("[^\t-~]", "", lines.read(_OPENING_BYTES))):
            lines.seek(0)
            return sum(1 for line in lines if line.strip(" \t\n\0"))
    return sum(1 for _ in read_lines(path, encoding))


def read_topics(path: Path, encoding: str | None = None) -> Iterator[TopicLine]:
    for line in read_lines(path, encoding):
        line = line._replace(fields=as_topic(line.fields))
        if line.error is None and not isinstance(line.fields.get("sources"), list):
            line = line._replace(error=f"{line.place}: 'sources' must be a list")
        yield line


def with_plain_text(sources: list[Any]) -> tuple[list[Any], list[str]]:
    """A topic's sources as `summarize` reads them from a file, without HTML or cut-off sentences, and notes on that."""
    from spacy_amrsum.formats.excerpts import note_cuts, plain, whole_sentences
    from spacy_amrsum.formats.fields import settle_dates

    topic, plain_sources, cut = Reading("the topic", b""), [], []
    for number, source in enumerate(sources, 1):
        if isinstance(text := source.get("text") if isinstance(source, dict) else source, str):
            text, is_cut = whole_sentences(plain(text, f"article {number}"))
            source = source | {"text": text} if isinstance(source, dict) else text
            cut += [number] * is_cut
            if isinstance(source, dict) and isinstance(source.get("title"), str):
                source["title"] = plain(source["title"], f"article {number}")
        plain_sources.append(source)
    note_cuts(topic, cut)
    settle_dates([source for source in plain_sources if isinstance(source, dict)])
    return plain_sources, topic.notes


def read_corpus(path: Path, encoding: str | None = None) -> list[TopicLine]:
    """Topics that all have references. The first faulty line is an error."""
    topics = []
    for line in read_topics(path, encoding):
        references = line.fields.get("references")
        if line.error:
            raise AmrsumError(line.error)
        if (
            not isinstance(references, list)
            or not references
            or not all(isinstance(r, str) and r.strip() for r in references)
        ):
            raise AmrsumError(f"{line.place}: 'references' must be a list of summaries")
        topics.append(line)
    if not topics:
        raise AmrsumError(f"{path} holds no topics")
    return topics
