"""The stored form: plain values in a Doc's `user_data`, which survive DocBin, pickle and `n_process`.

What belongs to the whole Doc is one dict under `KEY`. Each parse has a key of its own, in the form that spaCy gives
to a Span's extensions, because `Doc.from_docs` and `Span.as_doc` move such keys along with their text.
"""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple
from zlib import crc32

from spacy.tokens import Doc

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.text import migration
from spacy_amrsum.text.words import KEY, Words, text_length

FORMAT = 2
_PARSE = ("._.", "spacy_amrsum_parse")


class StoredParse(NamedTuple):
    format: int
    checksum: int
    """Of the words. It shows when they have been retokenized, or a key has been moved onto other text."""
    parser: str | None
    """Which annotator made it. The default's is None."""
    is_stand_in: bool
    json: str


def stored(doc: Doc) -> dict[str, Any]:
    """The Doc's data in today's format, to read. It is empty if none of our components has seen the Doc."""
    data: dict[str, Any] = doc.user_data.get(KEY, {})
    _check_format(data.get("format", FORMAT))
    if data.get("format") == 1 and migration.is_about(doc, data):
        for words, *parse in migration.parses(doc, data):
            store_parse(doc, words, *parse)  # type: ignore[arg-type]
        data = doc.user_data[KEY] = migration.results(data) | _header(doc) | {"keeps_marks": True}
    # `Span.as_doc` copies this dict too, but the summary of the whole is not that of a part.
    return data if data.get("characters") == text_length(doc) else {}


def store(doc: Doc, **values: Any) -> None:
    """Set values, and remove those that are None. The dict is replaced, since copies of a Doc may share it."""
    data = stored(doc) | _header(doc) | values
    doc.user_data[KEY] = {key: value for key, value in data.items() if value is not None}


def to_json(value: Any) -> str:
    """Nested lists and named tuples as JSON, which is far quicker to copy and to pickle than they are."""
    return json.dumps(value, default=list, check_circular=False, separators=(",", ":"))


def store_parse(doc: Doc, words: Words, parser: str | None, is_stand_in: bool, parse: str) -> None:
    doc.user_data[_key(words)] = (FORMAT, _checksum(words), parser, is_stand_in, parse)


def stored_parse(doc: Doc, words: Words) -> StoredParse | None:
    stored(doc)  # which brings an older Doc's parses to their keys
    if (value := doc.user_data.get(_key(words))) is None:
        return None
    _check_format(value[0])
    parse = StoredParse(*value)
    return parse if parse.checksum == _checksum(words) else None


def stored_parses(doc: Doc) -> Iterator[tuple[Any, StoredParse]]:
    """Each parse with its key. `Span.as_doc` also copies those that lie outside the span, which are left out."""
    stored(doc)
    length = text_length(doc)
    for key, value in list(doc.user_data.items()):
        if isinstance(key, tuple) and key[:2] == _PARSE and key[2] >= 0 and key[3] <= length:
            _check_format(value[0])
            yield key, StoredParse(*value)


def _header(doc: Doc) -> dict[str, int]:
    return {"format": FORMAT, "characters": text_length(doc)}


def _key(words: Words) -> Any:
    """By characters, which retokenizing does not move. spaCy's stubs allow only strings as keys, hence `Any`."""
    return (*_PARSE, words.starts[0], words.ends[-1])


def _checksum(words: Words) -> int:
    return crc32("\0".join(words.texts).encode(errors="replace"))


def _check_format(version: int) -> None:
    if version > FORMAT:
        raise AmrsumError("this Doc was saved by a later spacy-amrsum: upgrade to read it")
