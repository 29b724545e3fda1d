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
from spacy_amrsum.amr.parse import Annotated, Parse, Parser
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.pipeline.gold import with_penman
from spacy_amrsum.pipeline.stage import TOPICS_AT_ONCE, Files, TrainableStage
from spacy_amrsum.pipeline.state import CLUSTERER, State
from spacy_amrsum.pipeline.views import amr_of
from spacy_amrsum.text.hints import hints_of
from spacy_amrsum.text.sources import ensure_boundaries
from spacy_amrsum.text.store import stored, stored_parse, stored_parses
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
        for is_topic, docs in groupby(stream, lambda doc: "last_stage" in stored(doc)):
            for batch in minibatch(docs, max(min(batch_size, TOPICS_AT_ONCE if is_topic else _BATCH_DOCS), 1)):
                yield from self._processed(batch)

    def infer(self, states: Sequence[State]) -> list[Parses]:
        """For each Doc, the parses that it lacks. For a topic, those of its pool and of the sentences that may state
        the same facts: in one call they need less padding, and a reprinted sentence is parsed once.
        """
        return self._predict(
            [(s, self._unparsed(s, [*s.pool, *s.echoes]) if s.has(CLUSTERER) else _sentences(s.doc)) for s in states]
        )

    def record(self, states: Sequence[State], predictions: Iterable[Parses]) -> None:
        """The parses show which other sentences explain their names and pronouns. Those are parsed here."""
        for state, parses in zip(states, predictions, strict=True):
            # Another annotator's graphs are not this one's.
            for key in [key for key, parse in stored_parses(state.doc) if parse.parser != self.signature]:
                del state.doc.user_data[key]
            self._store(state, parses)
        topics = [state for state in states if state.has(CLUSTERER)]
        for state in topics:
            explaining = context_needed(state.topic, state.parsed(state.pool), hints_of(state.doc))
            state.context = sorted({*explaining, *state.echoes})
        self._parse([(state, self._unparsed(state, state.context)) for state in topics])
        self._report(states)

    def annotate(self, state: State, sentences: Sequence[int]) -> None:
        """Parse those of a topic's sentences that have no parse yet."""
        self._parse([(state, self._unparsed(state, sentences))])

    def _unparsed(self, state: State, sentences: Sequence[int]) -> list[Words]:
        wanted = (state.topic.sentences[index].words for index in sentences)
        return [w for w in wanted if not (parse := stored_parse(state.doc, w)) or parse.parser != self.signature]

    def _parse(self, jobs: Sequence[tuple[State, list[Words]]]) -> None:
        for (state, _), parses in zip(jobs, self._predict(jobs), strict=True):
            self._store(state, parses)

    def _predict(self, jobs: Sequence[tuple[State, list[Words]]]) -> list[Parses]:
        if other := next((state.doc.lang_ for state, _ in jobs if state.doc.lang_ not in ("en", "")), None):
            raise AmrsumError(f"{self.name} parses English, and this pipeline's language is {other!r}")
        self.ready()
        parses = iter(self.parser([words for _, sentences in jobs for words in sentences]))
        return [[(words, next(parses)) for words in sentences] for _, sentences in jobs]

    def _store(self, state: State, parses: Parses) -> None:
        for words, parse in parses:
            state.add_parse(words, parse, self.signature)

    def _report(self, states: Sequence[State]) -> None:
        counts = [count_stand_ins(state.doc) for state in states]
        for state, (failed, total) in zip(states, counts, strict=True):
            if failed and state.has(CLUSTERER):
                state.notes = list(dict.fromkeys([*state.notes, stand_in_note(failed, total)]))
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
                (State.load(doc), read_words(doc, [(0, len(doc))]))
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


def count_stand_ins(doc: Doc) -> tuple[int, int]:
    """How many of a Doc's parses stand in for amrlib's, and how many it has."""
    flags = [parse.is_stand_in for _, parse in stored_parses(doc)]
    return sum(flags), len(flags)


def _sentences(doc: Doc) -> list[Words]:
    ensure_boundaries(doc)
    sentences = read_words(doc, [(span.start, span.end) for span in doc.sents] if len(doc) else [])
    return [words for words in sentences if len(words)]


def _annotated(examples: Iterable[Example]) -> list[Annotated]:
    found = [(read_words(doc, [(0, len(doc))])[0], gold) for doc, gold in with_penman(examples)]
    return [Annotated(words.texts, words.spaces, from_tree(penman.parse(gold))) for words, gold in found if len(words)]
