"""Files that hold many sources: JSON, JSON lines and spaCy's DocBin."""

from typing import Any

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.fields import NAMES, named, sources_in
from spacy_amrsum.formats.json_values import TOO_DEEP, is_too_deep, json_values
from spacy_amrsum.formats.reading import Reading, Record
from spacy_amrsum.formats.topics import as_topic


def read_json(file: Reading) -> list[Record]:
    """One value or several, so it reads JSON lines too, and a file of either kind under the other's name."""
    values = [as_topic(own) if isinstance(own, dict) else own for own in json_values(file.text, file.name)]
    listed = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    if listed and all(isinstance(value, dict) and _is_topic(value, file) for value in listed):
        if len(listed) > 1:
            raise AmrsumError(f"{file.name} holds {len(listed)} topics: summarize them with amrsum batch")
        values = listed
    rows = _rows_in(values[0], file) if len(values) == 1 else values
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str | dict):
            raise AmrsumError(f"{file.name}, record {number}: a source must be an object or a string, not {row!r:.40}")
        if is_too_deep(row):
            raise AmrsumError(f"{file.name}, record {number} is {TOO_DEEP}")
    return sources_in(file, [{file.text_field or "text": row} if isinstance(row, str) else row for row in rows])


def _is_topic(value: dict[str, Any], file: Reading) -> bool:
    return isinstance(value.get("sources"), list) and named(list(value), "text", file.text_field) is None


def _rows_in(value: Any, file: Reading) -> list[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if _is_topic(value, file):
        file.query = value.get("query")
        return list(value["sources"])
    # An export often wraps its records: {"count": 2, "articles": [...]}.
    lists = [own for own in value.values() if isinstance(own, list) and own and isinstance(own[0], dict)]
    return lists[0] if len(lists) == 1 and named(list(value), "text", file.text_field) is None else [value]


def read_docbin(file: Reading) -> list[Record]:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    from spacy_amrsum.text.sources import sources_of

    try:
        docs = list(DocBin(store_user_data=True).from_bytes(file.data).get_docs(Vocab()))
    except Exception as error:
        raise AmrsumError(f"{file.name} cannot be read as a spaCy DocBin") from error
    records: list[Record] = []
    for doc in docs:
        if len(sources := sources_of(doc)) > 1:
            text = doc.text
            records += [{"id": source.id, "text": text[source.start : source.end], **source.meta} for source in sources]
        else:
            # An extension's key is ("._.", its name, None, None).
            data = {key[1] if isinstance(key, tuple) else key: value for key, value in doc.user_data.items()}
            data |= sources[0].meta if sources else {}
            records.append({key: data[key] for key in NAMES if key in data} | {"text": doc})
    return records
