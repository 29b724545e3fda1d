"""A source's name and its words as HTML. Whatever they hold stays text."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from itertools import pairwise

from spacy_amrsum.summary.evidence import SourceText

Marks = Sequence[tuple[int, int, str]]
"""Ranges of a text, each with a class."""


def source_name(source: SourceText) -> str:
    title = source.meta.get("title")
    return f"<bdi>{escape(str(title or (source.id if isinstance(source.id, str) else f'Source {source.id}')))}</bdi>"


def quotation(html: str, link: str, lang: str) -> str:
    quoted = f'<blockquote lang="{escape(lang)}" dir="auto">{html}</blockquote>'
    return f"<figure>{quoted}<figcaption>{link}</figcaption></figure>"


def marked(text: str, marks: Marks, anchors: Mapping[int, str] | None = None) -> str:
    """Escaped text in which each stretch has the classes of all the ranges that cover it."""
    opening: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for start, end, name in marks:
        opening[start].append((end, name))
    parts: list[str] = []
    active: list[tuple[int, str]] = []
    for start, end in pairwise(sorted({0, len(text), *(edge for mark in marks for edge in mark[:2])})):
        active = [(stop, name) for stop, name in active + opening[start] if stop > start]
        html, classes = escape(text[start:end]), " ".join(name for _, name in active)
        parts += [(anchors or {}).get(start, ""), f'<mark class="{classes}">{html}</mark>' if active else html]
    return "".join(parts)
