"""JSON text as values, whether it holds one or many."""

import json
import re
from typing import Any

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.reading import MAX_NESTING, unfenced

TOO_DEEP = f"nested too deeply: MAX_NESTING is {MAX_NESTING}"
_VALUE_START = re.compile(r"[^\s\ufeff]")


def json_values(text: str, name: object) -> list[Any]:
    text, place, values = unfenced(text), 0, []
    decoder = json.JSONDecoder(strict=False)
    try:
        while start := _VALUE_START.search(text, place):
            value, place = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise AmrsumError(f"{name}, line {error.lineno}: not JSON: {error.msg}") from error
    except RecursionError as error:
        raise AmrsumError(f"{name} cannot be read as JSON: it is {TOO_DEEP}") from error
    except ValueError as error:
        raise AmrsumError(f"{name} cannot be read as JSON: {error}") from error
    return values


def is_too_deep(value: object) -> bool:
    """Such a value may parse, and then overflow the stack when it is sent to a worker or stored."""
    level: list[Any] = [value]
    for _ in range(MAX_NESTING + 1):
        if not (containers := [own for own in level if isinstance(own, dict | list)]):
            return False
        level = [child for own in containers for child in (own.values() if isinstance(own, dict) else own)]
    return True
