"""What a summarizer returns."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from penman import Graph, decode
from penman.models.amr import model as amr_model
from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.terminal import printable

FORMAT = 1
"""The version of the JSON form."""

PUBLIC_FIELDS = ("title", "date", "url")
"""What output tells of a source beside its id. Other fields may be private, or as long as the article."""

CHECK_CAVEAT = "the check finds faults, and proves nothing"

SourceId = str | int
_Item = TypeVar("_Item")
_FULL_WIDTH_END = re.compile("[。！？」]")


def _one_line(value: object) -> str:
    return printable(" ".join(str(value).split()))


def public_fields(meta: Mapping[str, Any], keep_fields: Collection[str] = ()) -> dict[str, Any]:
    """The fields of a source that may be written out: `PUBLIC_FIELDS`, and those that were asked for."""
    wanted = {*PUBLIC_FIELDS, *([keep_fields] if isinstance(keep_fields, str) else keep_fields)}
    return {key: value for key, value in meta.items() if key in wanted}


def _span(doc: Doc | None, start: int, end: int) -> Span | None:
    return None if doc is None else doc.char_span(start, end, alignment_mode="expand")


@dataclass(frozen=True)
class Citation:
    """One whole source sentence. Offsets index the source's text as it was given."""

    source: SourceId
    source_index: int
    """The source's place in the topic, which tells sources with the same id apart."""
    start: int
    end: int
    text: str
    kept: Sequence[tuple[int, int]]
    """The ranges of the words that the summary took."""
    meta: Mapping[str, Any] = field(default_factory=dict)
    """The source's title, date and other keys."""
    _doc: Doc | None = field(default=None, repr=False, compare=False)
    _offset: int = field(default=0, repr=False, compare=False)

    @property
    def span(self) -> Span | None:
        return _span(self._doc, self._offset + self.start, self._offset + self.end)

    def to_dict(self, keep_fields: Collection[str] = ()) -> dict[str, Any]:
        own = {
            "source": self.source,
            "source_index": self.source_index,
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "kept": [list(part) for part in self.kept],
        }
        fields = public_fields(self.meta, keep_fields)
        # A source's key that clashes with one of ours is kept under another name.
        return own | {f"source_{key}" if key in own else key: value for key, value in fields.items()}


@dataclass(frozen=True)
class SummarySentence:
    text: str
    score: float
    """Its share of the weight that the summary covers."""
    citations: Sequence[Citation]
    penman: str | None = None
    support: Sequence[SourceId] = ()
    """The sources that state its main fact, the one that it cites first. Reprints count once."""
    unsupported: Sequence[str] = ()
    """In a sentence that someone else wrote, the words that the sources do not bear out."""

    @property
    def graph(self) -> Graph | None:
        """What the sentence says, or None if it was extracted without parsing."""
        return None if self.penman is None else decode(self.penman, amr_model)

    def to_dict(self, keep_fields: Collection[str] = ()) -> dict[str, Any]:
        citations = [citation.to_dict(keep_fields) for citation in self.citations]
        return {
            "text": self.text,
            "score": self.score,
            "graph": self.penman,
            "support": list(self.support),
            "citations": citations,
            "unsupported": list(self.unsupported),
        }


@dataclass(frozen=True)
class Fact:
    """One claim, as all the sources that make it word it."""

    text: str
    """In the words of one mention. It is no sentence, and leaves out who said it."""
    weight: float
    sources: Sequence[SourceId]
    """Reprints count once."""
    mentions: Sequence[Citation]
    """The `kept` ranges are the claim's words."""


@dataclass(frozen=True)
class CitedValue:
    value: str
    """As its source writes it."""
    citation: Citation
    """The `kept` range is the value's words."""
    number: float | None = field(default=None, repr=False)
    """A figure as a number. Those of one disagreement are in one unit."""


@dataclass(frozen=True)
class Disagreement:
    """One fact, for which the sources give different values."""

    about: str
    kind: Literal["update", "dispute"]
    """An update moved over time. A dispute has rival accounts."""
    values: Sequence[CitedValue]
    """The earliest first."""
    latest: str | None = None
    """Only an update has one."""

    @property
    def distinct_values(self) -> list[CitedValue]:
        """Each value once, as it was first given. An update's latest comes last."""
        found: dict[object, CitedValue] = {}
        for own in sorted(self.values, key=lambda own: own.value != self.latest):
            found.setdefault(own.value.lower() if own.number is None else own.number, own)
        return sorted(found.values(), key=lambda own: (own.value == self.latest, self.values.index(own)))

    def told(self, mark: Callable[[Citation], str] = lambda citation: "") -> str:
        """As one line. `mark` gives what follows each value, such as its source's number."""
        quote = "" if all(own.number is not None for own in self.values) else '"'
        values = [f"{quote}{_one_line(own.value)}{quote}{mark(own.citation)}" for own in self.distinct_values]
        if self.latest is None:
            return f"{_one_line(self.about)}: " + " or ".join(values)
        return f"{_one_line(self.about)}: now {values[-1]}; earlier " + ", ".join(values[:-1])

    def __str__(self) -> str:
        return self.told()

    def to_dict(self, keep_fields: Collection[str] = ()) -> dict[str, Any]:
        values = [{"value": own.value, "citation": own.citation.to_dict(keep_fields)} for own in self.values]
        return {"about": self.about, "kind": self.kind, "values": values, "latest": self.latest}


class SentenceScore(NamedTuple):
    source: SourceId
    start: int
    end: int
    text: str
    score: float


class _Deferred(Generic[_Item]):
    """A field that may be given a function, which is called when the field is first read. By default it is empty."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __set__(self, summary: "Summary", value: Sequence[_Item] | Callable[[], Sequence[_Item]]) -> None:
        # `field` passes its default on as it is, and that is this object.
        vars(summary)[self.name] = () if isinstance(value, _Deferred) else value

    def __get__(self, summary: "Summary | None", owner: type) -> Sequence[_Item]:
        if summary is None:
            return ()
        if callable(vars(summary)[self.name]):
            self.__set__(summary, vars(summary)[self.name]())
        items: Sequence[_Item] = vars(summary)[self.name]
        return items


@dataclass(frozen=True)
class Summary:
    sentences: Sequence[SummarySentence]
    method: str
    sentence_scores: _Deferred[SentenceScore] = field(default=_Deferred(), repr=False)
    """Every source sentence, the most salient first."""
    notes: _Deferred[str] = _Deferred()
    """What a reader should know beside the text: why it is empty, or that sources differ on what it says."""
    _report: Callable[["Summary", bool], str] | None = field(default=None, repr=False, compare=False)
    """Makes the HTML page, in a frame if asked. The component gives it, since it needs the sources."""
    _find_disagreements: Callable[[], Sequence[Disagreement]] = field(default=tuple, repr=False, compare=False)

    @cached_property
    def disagreements(self) -> Sequence[Disagreement]:
        """Where the sources differ, the story's main facts first. They are looked for when first asked for."""
        return list(self._find_disagreements())

    @property
    def text(self) -> str:
        # No space follows a Chinese or Japanese full stop.
        texts = (sentence.text for sentence in self.sentences)
        return "".join(text if _FULL_WIDTH_END.search(text[-3:]) else text + " " for text in texts).rstrip()

    def __str__(self) -> str:
        return self.text

    def to_dict(self, keep_fields: Collection[str] = ()) -> dict[str, Any]:
        """The JSON form. It gives a source's id, title, date and URL, and any fields that `keep_fields` names."""
        sentences = [sentence.to_dict(keep_fields) for sentence in self.sentences]
        return {
            "summary": self.text,
            "method": self.method,
            "sentences": sentences,
            "disagreements": [own.to_dict(keep_fields) for own in self.disagreements],
            "notes": list(self.notes),
            "format": FORMAT,
        }

    def to_doc(self, nlp: Language) -> Doc:
        """The summary, tokenized and with its sentence boundaries. Run later steps with `nlp(doc)`."""
        docs = [nlp.make_doc(sentence.text) for sentence in self.sentences]
        for doc in docs:
            for token in doc:
                token.is_sent_start = token.i == 0
        return Doc.from_docs(docs) if docs else nlp.make_doc("")

    def to_html(self) -> str:
        """One page that shows where each sentence comes from. It holds the sources' whole text."""
        if self._report is None:
            raise AmrsumError("only a summary that a component made knows its sources")
        return self._report(self, False)

    def _repr_html_(self) -> str | None:
        return None if self._report is None else self._report(self, True)

    def with_citations(self) -> str:
        """The text with numbered markers, a list of the sources, and where they agree and differ."""
        cited: dict[int, Citation] = {}
        marked, agreeing, doubts = [], [], []
        for sentence in self.sentences:
            for citation in sentence.citations:
                cited.setdefault(citation.source_index, citation)
            numbers = sorted({list(cited).index(citation.source_index) + 1 for citation in sentence.citations})
            marked.append(f"{sentence.text} " + ("".join(f"[{number}]" for number in numbers) or "[no source]"))
            if sentence.unsupported:
                doubts.append(f"Sentence {len(marked)} is in doubt: " + "; ".join(sentence.unsupported))
            elif len(sentence.support) > 1:
                agreeing.append(
                    f"Sentence {len(marked)} is supported by " + ", ".join(map(_one_line, sentence.support))
                )

        def mark(citation: Citation) -> str:
            cited.setdefault(citation.source_index, citation)
            return f" [{list(cited).index(citation.source_index) + 1}]"

        differences = [f"Sources differ on {own.told(mark)}" for own in self.disagreements]
        references = [
            f"[{number}] "
            + ", ".join(
                _one_line(part)
                for part in (citation.source, *(citation.meta.get(key) for key in PUBLIC_FIELDS))
                if part not in (None, "")
            )
            for number, citation in enumerate(cited.values(), 1)
        ]
        return "\n".join([" ".join(marked), "", *references, "", *agreeing, *doubts, *differences]).strip()
