"""Imports that need an optional extra."""

from collections.abc import Iterator
from contextlib import contextmanager

from spacy_amrsum.errors import AmrsumError


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise AmrsumError(f'{error.name} is not installed: run pip install "spacy-amrsum[{extra}]"') from error
