"""What the stages know about one Doc, as typed values.

A stage used alone loads the state from its Doc, adds its result and saves it. `amr_summarizer` passes one state through
all its stages and saves it once, so that the topic, its phrases and its entities are worked out once.

A new result needs a field in `State`, a line in `_CODECS`, and its name in `_RESULTS`.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.amr.merge import SourceGraph
from spacy_amrsum.amr.parse import Parse, StandIn
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.facts.echoes import likely_echoes
from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.salience.phrases import Floats, Ints, Phrases
from spacy_amrsum.selection.candidates import SummaryGraph
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.text.hints import hints_of
from spacy_amrsum.text.store import store, store_parse, stored, stored_parse, to_json
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.text.words import Words
from spacy_amrsum.writing.citations import Cited

CLUSTERER, MERGER, EXTRACTOR = "sentence_clusterer", "amr_graph_merger", "amr_graph_extractor"
_RESULTS = {CLUSTERER: (), MERGER: ("source_graphs", "facts"), EXTRACTOR: ("summary_graphs",)}
"""The stages that build on one another, in order, each with the fields that go when an earlier one runs again."""

_UNKNOWN_LOGIT = -8.0
"""For a phrase that the clusterer never saw, because the Doc has been retokenized since."""


class Salience(NamedTuple):
    """One value for each phrase."""

    keys: Ints
    logits: Floats
    """The log odds of its being in a summary."""
    query_factors: Floats


class SummaryRow(NamedTuple):
    text: str
    score: float
    penman: str | None
    citations: Sequence[Cited]
    support: Sequence[tuple[int, int, int]] = ()
    unsupported: Sequence[str] | None = None


class StoredSummary(NamedTuple):
    method: str
    sentences: Sequence[SummaryRow]
    notes: Sequence[str]


@dataclass(eq=False)
class State:
    """A sentence is known by its index in `topic`. Parses are stored with their spans: see `parsed`."""

    doc: Doc
    last_stage: str | None = None
    """How far the stages have come, which tells an empty result from a missing one. See `has` and `finish`."""

    # From `join_sources`
    query: str | None = None
    seen: str | None = None
    """The sentences of the sources that the reader knows, as JSON."""
    requested_budget: Budget | None = None

    # From sentence_clusterer
    budget: Budget = field(default_factory=Budget)
    asked: str | None = None
    """The query that was used, whether the call, the topic or the component gave it."""
    salience: Salience | None = None
    sentence_scores: Sequence[float] = ()
    clusters: Sequence[Sequence[int]] = ()
    wanted: Sequence[int] | None = None
    """The sentences that a summary may take, if a query or the seen sources rule some out."""
    notes: Sequence[str] = ()

    # From amr_annotator
    context: Sequence[int] = ()
    """Sentences outside the clusters that were parsed to explain their names and pronouns, or to support them."""

    # From amr_graph_merger, amr_graph_extractor and amr_realizer
    source_graphs: Sequence[SourceGraph] = ()
    facts: Facts | None = None
    summary_graphs: Sequence[SummaryGraph] = ()
    summary: StoredSummary | None = None

    # From amr_summarizer
    summarizer: str | None = None
    other_summaries: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """What earlier summarizers in the pipeline left, by their names, in the stored form."""

    @classmethod
    def load(cls, doc: Doc) -> "State":
        return cls.from_plain(doc, stored(doc))

    def save(self) -> None:
        store(self.doc, **self.to_plain(_CODECS))

    @classmethod
    def from_plain(cls, doc: Doc, plain: Mapping[str, Any]) -> "State":
        return cls(doc, **{name: _CODECS[name].load(plain[name]) for name in _CODECS if plain.get(name) is not None})

    def to_plain(self, names: Iterable[str]) -> dict[str, Any]:
        """An empty field is None, and is not stored."""
        return {name: _CODECS[name].dump(value) if _is_set(value := getattr(self, name)) else None for name in names}

    def has(self, stage: str) -> bool:
        order = list(_RESULTS)
        return self.last_stage is not None and order.index(stage) <= order.index(self.last_stage)

    def require(self, stage: str, needed_by: str) -> None:
        if not self.has(stage):
            raise AmrsumError(f"{needed_by} needs {stage} before it in the pipeline")

    def finish(self, stage: str) -> None:
        """Note that a stage has set its results, and forget what later stages made of its earlier ones."""
        self.last_stage = stage
        if stage == CLUSTERER:
            vars(self).pop("entities", None)
            vars(self).pop("echoes", None)
        stale = {name for later, names in _RESULTS.items() if not self.has(later) for name in names}
        for own in (own for own in fields(self) if own.name in stale):
            setattr(self, own.name, own.default if own.default_factory is MISSING else own.default_factory())

    @cached_property
    def topic(self) -> Topic:
        return Topic.of(self.doc)

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.topic)

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.phrases, self.seen, self.wanted)

    @property
    def pool(self) -> list[int]:
        """The sentences of all the clusters."""
        return [index for cluster in self.clusters for index in cluster]

    @cached_property
    def echoes(self) -> list[int]:
        """The other sentences that may state the same facts as those of the pool."""
        return likely_echoes(self.phrases, self.pool, self.sentence_scores)

    @property
    def has_query(self) -> bool:
        """Whether a query steers the weights. One that matches nothing does not."""
        return self.salience is not None and bool((self.salience.query_factors != 1).any())

    def phrase_salience(self) -> tuple[Floats, Floats]:
        """The logits and the query's factors, in the order of `phrases`."""
        # A key that is no longer a phrase is found at -1, so it lands in a spare last place.
        logits, factors = np.full(len(self.phrases) + 1, _UNKNOWN_LOGIT), np.ones(len(self.phrases) + 1)
        if self.salience is not None:
            places = self.phrases.find(self.salience.keys)
            logits[places], factors[places] = self.salience.logits, self.salience.query_factors
        return logits[:-1], factors[:-1]

    @cached_property
    def _parses(self) -> dict[str, Parse]:
        """By their JSON, the parses that have been decoded already."""
        return {}

    @cached_property
    def _parsed(self) -> dict[tuple[int, str], Parsed]:
        """By a sentence and its parse's JSON. Each keeps what has been worked out about it."""
        return {}

    def add_parse(self, words: Words, parse: Parse, parser: str | None) -> None:
        plain = to_json(parse)
        store_parse(self.doc, words, parser, isinstance(parse, StandIn), plain)
        self._parses[plain] = parse
        vars(self).pop("entities", None)

    def parsed(self, wanted: Iterable[int]) -> dict[int, Parsed]:
        """Those of the wanted sentences that have a parse."""
        found = {}
        for index in wanted:
            sentence = self.topic.sentences[index]
            if own := stored_parse(self.doc, sentence.words):
                if own.json not in self._parses:
                    self._parses[own.json] = Parse.from_plain(json.loads(own.json))
                if (index, own.json) not in self._parsed:
                    self._parsed[index, own.json] = Parsed(index, sentence, self._parses[own.json])
                found[index] = self._parsed[index, own.json]
        return found

    @cached_property
    def entities(self) -> Entities:
        """The entities of the clusters' sentences, and of their context."""
        wanted = sorted({*self.pool, *self.context})
        parsed = self.parsed(wanted)
        if len(parsed) < len(wanted):
            raise AmrsumError(f"{MERGER} needs amr_annotator between it and {CLUSTERER}")
        return Entities(self.topic, parsed, hints_of(self.doc))


class _Codec(NamedTuple):
    dump: Callable[[Any], Any]
    load: Callable[[Any], Any]


def _is_set(value: object) -> bool:
    return isinstance(value, str) or bool(value)  # an empty query overrules the component's


def _load_summary(plain: str) -> StoredSummary:
    method, sentences, notes = json.loads(plain)
    return StoredSummary(method, [SummaryRow(*row) for row in sentences], notes)


_SALIENCE_TYPES = ("<i8", "<f4", "<f2")
_AS_IT_IS = _Codec(lambda value: value, lambda plain: plain)
_BUDGET = _Codec(Budget.given, lambda plain: Budget(**plain))
_CODECS = {
    "last_stage": _AS_IT_IS,
    "query": _AS_IT_IS,
    "seen": _AS_IT_IS,
    "requested_budget": _BUDGET,
    "budget": _BUDGET,
    "asked": _AS_IT_IS,
    "salience": _Codec(
        lambda columns: [c.astype(kind).tobytes() for c, kind in zip(columns, _SALIENCE_TYPES, strict=True)],
        lambda plain: Salience(*(np.frombuffer(c, kind) for c, kind in zip(plain, _SALIENCE_TYPES, strict=True))),
    ),
    "sentence_scores": _AS_IT_IS,
    "clusters": _AS_IT_IS,
    "wanted": _AS_IT_IS,
    "notes": _AS_IT_IS,
    "context": _AS_IT_IS,
    "source_graphs": _Codec(to_json, lambda plain: [SourceGraph.from_plain(row) for row in json.loads(plain)]),
    "facts": _Codec(to_json, lambda plain: Facts.from_plain(json.loads(plain))),
    "summary_graphs": _Codec(
        lambda graphs: to_json([graph.to_plain() for graph in graphs]),
        lambda plain: [SummaryGraph.from_plain(row) for row in json.loads(plain)],
    ),
    "summary": _Codec(to_json, _load_summary),
    "summarizer": _AS_IT_IS,
    "other_summaries": _AS_IT_IS,
}
"""How each field of `State` becomes a plain value, and comes back."""
