"""Joining sources into one Doc, and finding their sentences."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import IDX, IS_SPACE, NORM, ORTH, SENT_START, SPACY
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc, Span
from spacy.util import get_words_and_spaces

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.summary.types import SourceId
from spacy_amrsum.text.dates import stamps, times_of
from spacy_amrsum.text.frames import rows_of
from spacy_amrsum.text.sentences import split_source
from spacy_amrsum.text.store import KEY, store, stored, to_json
from spacy_amrsum.text.words import Words, read_words, text_length, text_of

SourceLike = str | Doc | Mapping[str, Any]
MAX_CHARACTERS = 20_000_000
MAX_SOURCES = 5000
_PART = re.compile(r"(?s).{1,10000}(?:\Z|(?<=[\n。]))|.{1,10000}")
_TOKENIZED_AT_ONCE = 6_000_000
"""A Doc that the tokenizer fills has room for up to twice its tokens. One joined from parts has none to spare."""
_LONGEST_RUN = 300
_LONG_RUN = re.compile(r"(\S{50})")
_SEPARATOR = "\n\n"
_JUST_READ: WeakKeyDictionary[Doc, tuple[bytes, list[Words]]] = WeakKeyDictionary()
"""The words of the Doc whose sentences were found last, with its tokens. Its first stage need not read them again."""


class Source(NamedTuple):
    id: SourceId
    start: int
    end: int
    """`start` and `end` are character offsets in the Doc."""
    day: int | None
    """The date as a day number, if the source has one."""
    meta: Mapping[str, Any]


def join_sources(
    nlp: Language,
    sources: Iterable[SourceLike] | SourceLike,
    *,
    query: str | None = None,
    seen: Iterable[SourceLike] | SourceLike | None = None,
    max_words: int | None = None,
    max_sentences: int | None = None,
    ratio: float | None = None,
) -> Doc:
    """One Doc that holds a topic. A query or budget given here holds for this topic alone.

    A source is a string, a Doc, or a dict with `text` and optional `id`, `title` and `date`. Other
    keys are passed on to its citations. A source without an id is known by its position, from 0.

    `seen` are the sources that the reader knows already. They are no part of the Doc's text.
    """
    budget = Budget(max_words, max_sentences, ratio)
    if query is not None and not isinstance(query, str):
        raise AmrsumError(f"query must be a string, not {type(query).__name__}")
    bodies, described = describe_sources(sources)
    text = _SEPARATOR.join(map(str, bodies))
    doc = _joined(nlp, bodies, text)
    presets = [isinstance(body, Doc) and len(body) > 1 and body.has_annotation("SENT_START") for body in bodies]
    _mark_sources(doc, described)
    # A DocBin drops `user_data` unless it is told not to, but it keeps a span group's attributes.
    doc.spans["sources"].attrs[KEY] = to_json([described, presets])
    _set_boundaries(doc, _find_sentences(doc, text, described, presets))
    store(doc, query=query, requested_budget=budget.given() or None, seen=_plain_seen(nlp, seen))
    return doc


def _plain_seen(nlp: Language, seen: Iterable[SourceLike] | SourceLike | None) -> str | None:
    """Each seen source's date, and the words of each of its sentences. Nothing else of it is kept."""
    if seen is None:
        return None
    if not isinstance(seen, Iterable):
        raise AmrsumError(f"seen must be a list of sources, not {type(seen).__name__}")
    try:
        doc = join_sources(nlp, seen)
    except AmrsumError as error:
        raise AmrsumError(f"in seen, {error}") from error
    sources = sources_of(doc)
    words, sentences = words_of_sources(doc, sources), [list[list[str]]() for _ in sources]
    for source, start, end, *_ in stored(doc)["sentences"]:
        sentences[source].append(words[source].between(start, end).texts)
    rows = [(source.meta.get("date"), own) for source, own in zip(sources, sentences, strict=True) if own]
    return to_json(rows) if rows else None


def describe_sources(sources: Iterable[SourceLike] | SourceLike) -> tuple[list[str | Doc], list[Source]]:
    """Each source's text and its place in the topic. Anything wrong with them is raised here."""
    listed: list[Any] = [sources] if isinstance(sources, str | Doc | Mapping) else _as_list(sources)
    if len(listed) > MAX_SOURCES:
        raise AmrsumError(f"the topic has {len(listed):,} sources, and MAX_SOURCES is {MAX_SOURCES:,}")
    bodies: list[str | Doc] = []
    described: list[Source] = []
    for index, source in enumerate(listed):
        start = described[-1].end + len(_SEPARATOR) if described else 0
        body, description = _describe(source, index, start)
        bodies.append(body)
        described.append(description)
    _check_size(described[-1].end if described else 0)
    times = times_of([source.meta.get("date") for source in described])
    return bodies, [own._replace(day=when and when.day.toordinal()) for own, when in zip(described, times, strict=True)]


def _as_list(sources: Iterable[SourceLike]) -> list[Any]:
    rows = rows_of(sources)
    return list(sources) if rows is None else rows


def ensure_topic(doc: Doc) -> None:
    """Find the sentences of a Doc that did not come from `join_sources`, or has lost what that stored."""
    if "sources" not in stored(doc):
        _check_size(text_length(doc))
        sources, presets = _marked_sources(doc) or ([Source(0, 0, text_length(doc), None, {})], [False])
        first_tokens = _find_sentences(doc, text_of(doc), sources, presets)
        if not doc.has_annotation("SENT_START"):
            _set_boundaries(doc, first_tokens)
    if "sources" not in doc.spans:
        _mark_sources(doc, sources_of(doc))


def sources_of(doc: Doc) -> list[Source]:
    """Empty if the Doc does not say."""
    if "sources" in (data := stored(doc)):
        return [Source(*source) for source in data["sources"]]
    return marked[0] if (marked := _marked_sources(doc)) else []


def _mark_sources(doc: Doc, sources: Sequence[Source]) -> None:
    ranges = token_ranges(doc, [(source.start, source.end) for source in sources])
    doc.spans["sources"] = [Span(doc, *part, span_id=str(s.id)) for s, part in zip(sources, ranges, strict=True)]


def _marked_sources(doc: Doc) -> tuple[list[Source], list[bool]] | None:
    """The sources by `doc.spans["sources"]`, and whether each brought its own sentence boundaries."""
    spans: Any = doc.spans.get("sources")
    if not spans:
        return None
    if KEY in spans.attrs:
        rows, presets = json.loads(spans.attrs[KEY])
        sources = [Source(*row) for row in rows]
        if [str(source.id) for source in sources] == [span.id_ for span in spans]:
            return sources, presets
    # A group with this name may be someone else's. Ours has each word in one span, and its spans are in order.
    edges = [0, *(edge for span in spans for edge in (span.start, span.end)), len(doc)]
    is_space = doc.to_array(IS_SPACE)
    if edges != sorted(edges) or not all(is_space[a:b].all() for a, b in zip(edges[::2], edges[1::2], strict=True)):
        return None
    sources = [
        Source(index if span.id_ in ("", str(index)) else span.id_, span.start_char, span.end_char, None, {})
        for index, span in enumerate(spans)
    ]
    return sources, [False] * len(sources)


def ensure_boundaries(doc: Doc) -> None:
    """Split a Doc into sentences, unless something has already."""
    if not doc.has_annotation("SENT_START"):
        starts = split_source(read_words(doc, [(0, len(doc))])[0], text_of(doc), 0, 0)[1]
        _set_boundaries(doc, starts[1:])


def as_one_sentence(doc: Doc) -> Doc:
    _set_boundaries(doc, [])
    return doc


def token_ranges(doc: Doc, offsets: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The tokens that start inside each range of characters."""
    found = np.searchsorted(doc.to_array(IDX).astype(np.int64), np.array(offsets, dtype=np.int64).reshape(-1, 2))
    return [(first, last) for first, last in found.tolist()]


def words_of_sources(doc: Doc, sources: Sequence[Source]) -> list[Words]:
    """`sources` are all of the Doc's."""
    tokens, words = _JUST_READ.pop(doc, (None, []))
    if tokens == _tokens_of(doc):
        return words
    return read_words(doc, token_ranges(doc, [(source.start, source.end) for source in sources]))


def _tokens_of(doc: Doc) -> bytes:
    """They show whether the Doc has been retokenized."""
    return doc.to_array(ORTH).tobytes()


def _check_size(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise AmrsumError(f"the topic has {characters:,} characters, and MAX_CHARACTERS is {MAX_CHARACTERS:,}")


def _describe(source: object, index: int, start: int) -> tuple[str | Doc, Source]:
    fields = dict(source) if isinstance(source, Mapping) else {"text": source}
    body, name = fields.pop("text", None), fields.pop("id", None)
    name = index if name is None else name if isinstance(name, str | int) else str(name)
    if not isinstance(body, str | Doc):
        found = "no 'text'" if body is None else f"{type(body).__name__} for its text"
        raise AmrsumError(f"source {name!r} has {found}: it must be a string, a Doc, or a dict with 'text'")
    text = body if isinstance(body, str) else body.text
    try:
        plain = json.dumps(fields, default=str, ensure_ascii=False)
        (text + plain + str(name)).encode()
    except UnicodeEncodeError as error:
        raise AmrsumError(f"source {name!r} is not valid Unicode: it holds half a surrogate pair") from error
    meta = json.loads(plain)
    _check_date(meta.get("date"), name)
    return body, Source(name, start, start + len(text), None, meta)


def _check_date(date: object, name: SourceId) -> None:
    if date is None or not str(date).strip():
        return
    found = stamps(date)
    # A guess at 02/03/2026 could make an early count the latest.
    if found is None or (found[0].is_date and found[0].moment != found[1].moment):
        raise AmrsumError(f"source {name!r} has the unclear date {date!r}: write it as YYYY-MM-DD")


def _is_ordinary(nlp: Language, text: str) -> bool:
    """spaCy's tokenizer takes the square of the length of a run of punctuation."""
    return isinstance(nlp.tokenizer, Tokenizer) and max(map(len, text.split()), default=0) <= _LONGEST_RUN


def _tokenized(nlp: Language, text: str) -> Doc:
    """A Doc with exactly this text."""
    if _is_ordinary(nlp, text):
        return nlp.tokenizer(text)
    # Other tokenizers may refuse a long text, as Japanese's does, or drop whitespace, as Korean's does.
    words: list[str] = []
    spaces: list[bool] = []
    for part in filter(None, _LONG_RUN.split(text) if isinstance(nlp.tokenizer, Tokenizer) else _PART.findall(text)):
        doc = nlp.tokenizer(part)
        if len(part) == len(text) and text_of(doc) == text:
            return doc
        own_words, own_spaces = get_words_and_spaces([token.text for token in doc], part)
        words += own_words
        spaces += own_spaces
    return Doc(nlp.vocab, words, spaces)


def _joined(nlp: Language, bodies: Sequence[str | Doc], text: str) -> Doc:
    is_plain = isinstance(nlp.tokenizer, Tokenizer) and all(isinstance(body, str) for body in bodies)
    fits = is_plain and len(text) <= _TOKENIZED_AT_ONCE and all(_is_ordinary(nlp, str(body)) for body in bodies)
    if fits or not bodies:
        return nlp.tokenizer(text)
    parts = (part for body in bodies for part in (Doc(nlp.vocab, [_SEPARATOR], [False]), _as_doc(nlp, body)))
    next(parts)  # no separator comes before the first
    if not is_plain:
        return Doc.from_docs(list(parts), ensure_whitespace=False, exclude=["tensor", "user_data"])  # type: ignore[call-arg]
    # spaCy's tokenizer sets only these, and `from_docs` would take twice the memory to copy all the rest.
    orths, spaces, norms = np.concatenate([part.to_array([ORTH, SPACY, NORM]) for part in parts]).T
    return Doc(nlp.vocab, orths.tolist(), spaces.tolist()).from_array([NORM], norms)


def _as_doc(nlp: Language, body: str | Doc) -> Doc:
    if isinstance(body, str):
        return _tokenized(nlp, body)
    if body.vocab is nlp.vocab:
        return body
    return Doc(nlp.vocab).from_bytes(body.to_bytes(exclude=["tensor", "user_data"]))


def _find_sentences(doc: Doc, text: str, sources: Sequence[Source], presets: Sequence[bool]) -> list[int]:
    """Store the sources and their candidate sentences. Returns the first token of every sentence."""
    ranges = token_ranges(doc, [(source.start, source.end) for source in sources])
    marks, all_words = doc.to_array(SENT_START), read_words(doc, ranges)
    rows, first_tokens = [], []
    for index, (source, (first, last), words) in enumerate(zip(sources, ranges, all_words, strict=True)):
        preset = [first, *(first + np.flatnonzero(marks[first:last] == 1)).tolist()] if presets[index] else []
        sentences, starts = split_source(words, text[source.start : source.end], source.start, index, preset)
        first_tokens += preset or [first] * bool(starts) + starts[1:]
        rows += [[index, s.words.starts[0], s.words.ends[-1], s.opens_paragraph, s.quoted] for s in sentences]
    store(doc, sources=[list(source) for source in sources], sentences=rows)
    _JUST_READ.clear()
    _JUST_READ[doc] = _tokens_of(doc), all_words
    return first_tokens


def _set_boundaries(doc: Doc, first_tokens: list[int]) -> None:
    if len(doc):
        marks = np.full(len(doc), -1, dtype=np.int64)
        marks[[0, *first_tokens]] = 1
        doc.from_array([SENT_START], marks.astype(np.uint64))  # type: ignore[arg-type]
