"""The `amr_annotator` component."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

import penman
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Optimizer

from spacy_amrsum.amr.entities import context_needed
from spacy_amrsum.amr.graph import from_tree
from spacy_amrsum.amr.parse import Annotated, Parse, Parser, StandIn
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.pipeline.gold import with_penman
from spacy_amrsum.pipeline.stage import Files, TrainableStage
from spacy_amrsum.pipeline.views import amr_of
from spacy_amrsum.pipeline.workspace import TOPICS_AT_ONCE, Workspace, add_parses, range_key
from spacy_amrsum.text.hints import hints_of
from spacy_amrsum.text.sources import ensure_boundaries
from spacy_amrsum.text.store import store, stored
from spacy_amrsum.text.words import Words, read_words

_BATCH_DOCS = 256
_MOSTLY, _CHANCE = 0.8, 2
"""A good model can fail on a sentence or two, even if there are no others."""

Parses = list[tuple[Words, Parse]]


class AmrAnnotator(TrainableStage):
    """Parses the clusters' sentences, or every sentence of a Doc that has no clusters."""

    shipped = "parser"

    def __init__(self, name: str, parser: Parser, weights: str | None, learn_rate: float) -> None:
        # The parser has its own optimizer, so spaCy has no Thinc model to update.
        super().__init__(name, None, weights)
        self.parser, self.learn_rate = parser, learn_rate
        described = [getattr(parser, "name", None), None if weights == "default" else weights]
        self.signature = " ".join(filter(None, described)) or None
        """What tells this annotator's graphs from another's. The default's is None."""

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = _BATCH_DOCS) -> Iterator[Doc]:
        for is_topic, docs in groupby(stream, lambda doc: "clusters" in stored(doc)):
            for batch in minibatch(docs, max(min(batch_size, TOPICS_AT_ONCE if is_topic else _BATCH_DOCS), 1)):
                yield from self._processed(batch)

    def predict(self, docs: Iterable[Doc]) -> list[Parses]:
        """For each Doc, the parses that it lacks."""
        return self._predict([(doc, self._to_parse(doc)) for doc in docs])

    def _to_parse(self, doc: Doc) -> list[Words]:
        if "clusters" not in stored(doc):
            return _sentences(doc)
        work = Workspace.of(doc)
        if stored(doc).get("parser") != self.signature:
            return [work.topic.sentences[index].words for index in work.pool(self.name)]
        return _unparsed(work, work.pool(self.name))[1]

    def set_annotations(self, docs: Sequence[Doc], scores: Iterable[Parses]) -> None:
        """The parses show which other sentences explain their names and pronouns. Those are parsed here."""
        for doc, parses in zip(docs, scores, strict=True):
            # Another annotator's graphs are not this one's.
            if stored(doc).get("parser") != self.signature:
                store(doc, parser=self.signature, parses=None, stand_ins=None)
            _store_parses(doc, parses)
        topics = [Workspace.of(doc) for doc in docs if "clusters" in stored(doc)]
        for work in topics:
            work.set(context=sorted(context_needed(work.topic, work.parsed(work.pool(self.name)), hints_of(work.doc))))
        self._parse([_unparsed(work, stored(work.doc)["context"]) for work in topics])
        self._report(docs)

    def annotate(self, work: Workspace, sentences: Sequence[int]) -> None:
        """Parse those of a topic's sentences that have no parse yet."""
        work.set(parser=self.signature)
        self._parse([_unparsed(work, sentences)])

    def _parse(self, jobs: Sequence[tuple[Doc, list[Words]]]) -> None:
        for (doc, _), parses in zip(jobs, self._predict(jobs), strict=True):
            _store_parses(doc, parses)

    def _predict(self, jobs: Sequence[tuple[Doc, list[Words]]]) -> list[Parses]:
        if other := next((doc.lang_ for doc, _ in jobs if doc.lang_ not in ("en", "")), None):
            raise AmrsumError(f"{self.name} parses English, and this pipeline's language is {other!r}")
        self.ready()
        parses = iter(self.parser([words for _, sentences in jobs for words in sentences]))
        return [[(words, next(parses)) for words in sentences] for _, sentences in jobs]

    def _report(self, docs: Sequence[Doc]) -> None:
        counts = [(len(stored(doc).get("stand_ins", ())), len(stored(doc).get("parses", ()))) for doc in docs]
        for doc, (failed, total) in zip(docs, counts, strict=True):
            if failed and "notes" in stored(doc):
                store(doc, notes=list(dict.fromkeys([*stored(doc)["notes"], stand_in_note(failed, total)])))
        if sum(failed for failed, _ in counts) > max(_MOSTLY * sum(total for _, total in counts), _CHANCE):
            warnings.warn(
                "NEARLY ALL OF AMRLIB'S GRAPHS FAILED OUR CHECKS, so the embedded parser's were used: "
                "is the model trained?",
                RuntimeWarning,
                stacklevel=1,
            )

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        if not self.has_weights:
            self.parser.initialize(_annotated(get_examples()))
            self.has_weights = True

    def learn(self, examples: Sequence[Example], drop: float) -> float:
        sentences = _annotated(examples)
        return self.parser.update(sentences, self.learn_rate, drop) if sentences else 0.0

    def finish_update(self, sgd: Optimizer) -> None:
        """The parser's own optimizer has taken its step already."""

    def use_params(self, params: dict[Any, Any]) -> Iterator[None]:
        """spaCy's optimizer holds no averages of the parser's weights."""
        yield

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        from spacy_amrsum.metrics.smatch import smatch_parts

        scored = list(with_penman(examples))
        # A gold graph covers its whole Doc, which spaCy's own reader may have let us split.
        self._parse(
            [
                (doc, read_words(doc, [(0, len(doc))]))
                for doc, _ in scored
                if doc.text.strip() and amr_of(doc[:]) is None
            ]
        )
        pairs = [(amr_of(doc[:]) or penman.decode("(a / amr-empty)"), penman.decode(gold)) for doc, gold in scored]
        parts = smatch_parts(pairs) if pairs else {}
        return {name if name == "smatch" else f"amr_{name}_f": overlap.f for name, overlap in parts.items()}

    def dump(self) -> Files:
        return self.parser.to_files()

    def restore(self, files: Files) -> None:
        self.parser.from_files(files)


def stand_in_note(failed: int, total: int) -> str:
    return (
        f"amrlib's parser failed our checks on {failed} of {total} sentences, which have the embedded parser's graphs"
    )


def _store_parses(doc: Doc, parses: Parses) -> None:
    add_parses(doc, [words for words, _ in parses], [parse for _, parse in parses])
    if failed := [range_key(words) for words, parse in parses if isinstance(parse, StandIn)]:
        store(doc, stand_ins=sorted({*stored(doc).get("stand_ins", ()), *failed}))


def _sentences(doc: Doc) -> list[Words]:
    ensure_boundaries(doc)
    sentences = read_words(doc, [(span.start, span.end) for span in doc.sents] if len(doc) else [])
    return [words for words in sentences if len(words)]


def _unparsed(work: Workspace, sentences: Sequence[int]) -> tuple[Doc, list[Words]]:
    done = work.parsed(sentences)
    return work.doc, [work.topic.sentences[index].words for index in sentences if index not in done]


def _annotated(examples: Iterable[Example]) -> list[Annotated]:
    found = [(read_words(doc, [(0, len(doc))])[0], gold) for doc, gold in with_penman(examples)]
    return [Annotated(words.texts, words.spaces, from_tree(penman.parse(gold))) for words, gold in found if len(words)]
