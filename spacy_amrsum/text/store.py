"""Where this package keeps its data in a Doc: plain values under one key of `user_data`."""

import json
from typing import Any

from spacy.tokens import Doc

from spacy_amrsum.errors import AmrsumError

KEY = "spacy_amrsum"
FORMAT = 1
RESULTS = ("summary", "sentence_scores", "source_graphs", "summary_graphs")
"""What a summary's view needs, beside the topic."""


def stored(doc: Doc) -> dict[str, Any]:
    """The Doc's data, to read. It is empty if none of our components has seen the Doc."""
    data: dict[str, Any] = doc.user_data.get(KEY, {})
    if data.get("format", FORMAT) > FORMAT:
        raise AmrsumError("this Doc was saved by a later spacy-amrsum: upgrade to read it")
    return data


def pack(value: Any) -> str:
    """Nested lists and named tuples as JSON, which is far quicker to copy and to pickle than they are."""
    return json.dumps(value, default=list, separators=(",", ":"))


def unpack(packed: str) -> Any:
    return json.loads(packed)


def store(doc: Doc, **values: Any) -> None:
    """Set values, and remove those that are None."""
    data = {**stored(doc), "format": FORMAT, **values}
    doc.user_data[KEY] = {key: value for key, value in data.items() if value is not None}
