"""Corpora as their publishers lay them out, as TOPICS.jsonl."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.decoding import read_text
from spacy_amrsum.formats.files import files_under, read_sources
from spacy_amrsum.formats.topics import read_corpus

_TOPIC_NUMBER = re.compile(r"d\d{2,5}", re.IGNORECASE)


def topics_in(corpus: Path, references: Path | None) -> Iterator[dict[str, Any]]:
    """`corpus` is TOPICS.jsonl, AbMuSu's JSON lines, or a folder with a folder of articles for each topic."""
    if not corpus.is_dir():
        yield from ({"id": line.id, **line.fields} for line in read_corpus(corpus))
        return
    if references is None:
        raise AmrsumError(f"{corpus} is a folder of topics, so it needs a folder of references too")
    summaries = list(files_under([references]))
    for folder in sorted({file.parent for file in files_under([corpus])}):
        own = [file for file in summaries if _key(file.name) == _key(folder.name) and not _is_of_one_article(file)]
        if not own:
            raise AmrsumError(f"no file in {references} is named after the topic {folder}")
        sources = read_sources(file for file in files_under([folder]) if file.parent == folder).records
        sources = [source | {"text": str(source["text"])} for source in sources]
        yield {"id": folder.name, "sources": sources, "references": [read_text(file).strip() for file in own]}


def _key(name: str) -> str:
    """DUC's d30003t has D30003.M.100.T.A, and TAC's D1001A-B has D1001-B.M.100.A.C. Ours is up to the first dot."""
    stem = name.partition(".")[0].lower()
    number = _TOPIC_NUMBER.match(stem)
    return number[0] + "".join(re.findall(r"-[ab]$", stem)) if number else stem


def _is_of_one_article(file: Path) -> bool:
    """DUC marks these with P, and summaries of a whole topic with M."""
    return bool(_TOPIC_NUMBER.match(file.name)) and ".P." in file.name
