"""The `amr_annotator` component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import penman
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_amrsum.amr.entities import context_needed
from spacy_amrsum.amr.graph import from_tree
from spacy_amrsum.amr.parse import Annotated, Parser
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.pipeline.gold import with_penman
from spacy_amrsum.pipeline.stage import Files, TrainableStage
from spacy_amrsum.pipeline.views import amr_of
from spacy_amrsum.pipeline.workspace import Workspace, add_parses
from spacy_amrsum.text.sources import ensure_boundaries
from spacy_amrsum.text.store import stored
from spacy_amrsum.text.words import Words, read_words

_BATCH_DOCS = 256


class AmrAnnotator(TrainableStage):
    """Parses the clusters' sentences, or every sentence of a Doc that has no clusters."""

    shipped = "parser"
    model = None
    """The parser has its own optimizer, so spaCy has no Thinc model to update."""

    def __init__(self, name: str, parser: Parser, weights: str | None, learn_rate: float) -> None:
        super().__init__(name, weights)
        self.parser, self.learn_rate = parser, learn_rate

    def __call__(self, doc: Doc) -> Doc:
        if "clusters" not in stored(doc):
            self._annotate_all([doc])
            return doc
        work = Workspace.of(doc)
        pool = work.pool(self.name)
        self.annotate(work, pool)
        context = sorted(context_needed(work.topic, work.parsed(pool)))
        self.annotate(work, context)
        work.set(context=context)
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = _BATCH_DOCS) -> Iterator[Doc]:
        waiting: list[Doc] = []
        for doc in stream:
            waiting.append(doc)
            # A topic's sentences fill batches by themselves.
            if "clusters" in stored(doc) or len(waiting) >= min(batch_size, _BATCH_DOCS):
                yield from self._finish(waiting)
                waiting = []
        yield from self._finish(waiting)

    def _finish(self, docs: list[Doc]) -> list[Doc]:
        try:
            self._annotate_all([doc for doc in docs if "clusters" not in stored(doc)])
            return [self(doc) if "clusters" in stored(doc) else doc for doc in docs]
        except Exception as error:
            self.get_error_handler()(self.name, self, docs, error)
            return []

    def annotate(self, work: Workspace, sentences: Sequence[int]) -> None:
        """Parse those of a topic's sentences that have no parse yet."""
        done = work.parsed(sentences)
        missing = [work.topic.sentences[index].words for index in sentences if index not in done]
        self._parse([(work.doc, missing)])

    def _annotate_all(self, docs: Sequence[Doc]) -> None:
        jobs = []
        for doc in docs:
            ensure_boundaries(doc)
            sentences = read_words(doc, [(span.start, span.end) for span in doc.sents] if len(doc) else [])
            jobs.append((doc, [words for words in sentences if len(words)]))
        self._parse(jobs)

    def _parse(self, jobs: Sequence[tuple[Doc, list[Words]]]) -> None:
        if other := next((doc.lang_ for doc, _ in jobs if doc.lang_ not in ("en", "")), None):
            raise AmrsumError(f"{self.name} parses English, and this pipeline's language is {other!r}")
        self.ready()
        parses = iter(self.parser([words for _, sentences in jobs for words in sentences]))
        for doc, sentences in jobs:
            add_parses(doc, sentences, [next(parses) for _ in sentences])

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        if not self.has_weights:
            self.parser.initialize(_annotated(get_examples()))
            self.has_weights = True

    def learn(self, examples: Iterable[Example]) -> float:
        sentences = _annotated(examples)
        return self.parser.update(sentences, self.learn_rate) if sentences else 0.0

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


def _annotated(examples: Iterable[Example]) -> list[Annotated]:
    found = [(read_words(doc, [(0, len(doc))])[0], gold) for doc, gold in with_penman(examples)]
    return [Annotated(words.texts, words.spaces, from_tree(penman.parse(gold))) for words, gold in found if len(words)]
