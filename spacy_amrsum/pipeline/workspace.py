"""One Doc's stored data as typed values, and the stages' way to write to it."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from spacy.tokens import Doc

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.amr.merge import SourceGraph
from spacy_amrsum.amr.parse import Parse
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.salience.phrases import Floats, Phrases
from spacy_amrsum.selection.draft import Plan
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.text.hints import hints_of
from spacy_amrsum.text.sources import ensure_topic
from spacy_amrsum.text.store import KEY, pack, store, stored, unpack
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.text.words import Words

_WRITTEN_BY = {
    "clusters": "sentence_clusterer",
    "parses": "amr_annotator",
    "source_graphs": "amr_graph_merger",
    "summary_graphs": "amr_graph_extractor",
}
TOPICS_AT_ONCE = 8
_UNKNOWN_LOGIT = -8.0
_latest = threading.local()


def range_key(words: Words) -> str:
    """Parses are stored by their characters, which retokenizing does not move."""
    return f"{words.starts[0]}:{words.ends[-1]}"


class Workspace:
    """Stages run one after another on a Doc, so each thread keeps the derived values of its latest few."""

    def __init__(self, doc: Doc) -> None:
        ensure_topic(doc)
        self.doc, self._identity = doc, (stored(doc)["sentences"], len(doc))
        self._parsed: dict[int, tuple[Any, Parsed]] = {}
        self._entities: Entities | None = None

    @classmethod
    def of(cls, doc: Doc) -> "Workspace":
        recent: list[Workspace] = vars(_latest).setdefault("workspaces", [])
        for work in recent:
            if work.doc is doc and work._identity[0] is stored(doc).get("sentences") and work._identity[1] == len(doc):
                return work
        # Finished topics make room first, so that a stream of single Docs keeps only one.
        recent[:] = [*(work for work in recent[1 - TOPICS_AT_ONCE :] if not work.is_finished), cls(doc)]
        return recent[-1]

    @property
    def is_finished(self) -> bool:
        # Not through `stored`, whose error for one Doc must not reach the next.
        return "summary" in self.doc.user_data.get(KEY, ())

    def get(self, key: str, needed_by: str) -> Any:
        data = stored(self.doc)
        if key not in data:
            raise AmrsumError(f"{needed_by} needs {_WRITTEN_BY[key]} before it in the pipeline")
        return data[key]

    def set(self, **values: Any) -> None:
        store(self.doc, **values)

    @cached_property
    def topic(self) -> Topic:
        return Topic.of(self.doc)

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.topic)

    @property
    def budget(self) -> Budget:
        """The budget that the clusters were chosen for."""
        return Budget(**stored(self.doc)["clustered_for"])

    def pool(self, needed_by: str) -> list[int]:
        return [index for cluster in self.get("clusters", needed_by) for index in cluster]

    def set_salience(self, logits: Floats, factors: Floats) -> None:
        columns = {
            "keys": self.phrases.keys.astype("<i8"),
            "logits": logits.astype("<f4"),
            "pull": factors.astype("<f2"),
        }
        self.set(salience={name: column.tobytes() for name, column in columns.items()})

    def salience(self) -> tuple[Floats, Floats]:
        """Each phrase's log odds of being in a summary, and the query's pull on it."""
        data = stored(self.doc)["salience"]
        places = self.phrases.find(np.frombuffer(data["keys"], "<i8"))
        logits, factors = np.full(len(self.phrases) + 1, _UNKNOWN_LOGIT), np.ones(len(self.phrases) + 1)
        logits[places], factors[places] = (np.frombuffer(data["logits"], "<f4"), np.frombuffer(data["pull"], "<f2"))
        return logits[:-1], factors[:-1]

    def parsed(self, wanted: Iterable[int]) -> dict[int, Parsed]:
        """Those of the wanted sentences that have a parse."""
        found = {}
        for index in wanted:
            sentence = self.topic.sentences[index]
            packed = stored(self.doc).get("parses", {}).get(range_key(sentence.words))
            if index in self._parsed and self._parsed[index][0] is packed:
                found[index] = self._parsed[index][1]
            elif parse := parse_of(self.doc, sentence.words):
                found[index] = Parsed(index, sentence, parse)
                self._parsed[index] = packed, found[index]
        return found

    def entities(self, needed_by: str) -> Entities:
        """The entities of the clusters' sentences, and of those that were parsed to explain them."""
        wanted = sorted({*self.pool(needed_by), *stored(self.doc).get("context", ())})
        self.get("parses", needed_by)
        parsed: Mapping[int, Parsed] = self.parsed(wanted)
        if len(parsed) < len(wanted):
            raise AmrsumError(f"{needed_by} needs amr_annotator between it and sentence_clusterer")
        if self._entities is None or self._entities.parsed != parsed:
            self._entities = Entities(self.topic, parsed, hints_of(self.doc))
        return self._entities

    def plans(self, needed_by: str) -> list[Plan]:
        return [Plan.from_plain(row) for row in unpack(self.get("summary_graphs", needed_by))]

    def source_graphs(self, needed_by: str) -> Sequence[SourceGraph]:
        return [SourceGraph.from_plain(row) for row in unpack(self.get("source_graphs", needed_by))]


def add_parses(doc: Doc, sentences: Iterable[Words], parses: Iterable[Parse]) -> None:
    new = {range_key(words): pack(parse) for words, parse in zip(sentences, parses, strict=True)}
    store(doc, parses=stored(doc).get("parses", {}) | new)


def parse_of(doc: Doc, words: Words) -> Parse | None:
    """The stored parse of these words, unless they have been retokenized since."""
    packed = stored(doc).get("parses", {}).get(range_key(words))
    parse = None if packed is None else Parse.from_plain(unpack(packed))
    return parse if parse and len(parse.confidence) == len(words) else None
