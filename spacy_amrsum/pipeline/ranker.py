"""The `subgraph_ranker` component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Optimizer

from spacy_amrsum.pipeline.clusterer import SentenceClusterer
from spacy_amrsum.pipeline.gold import with_gold
from spacy_amrsum.pipeline.realizer import extract_sentences, score_summaries, store_summary
from spacy_amrsum.pipeline.stage import Files, TrainableStage
from spacy_amrsum.pipeline.workspace import Workspace
from spacy_amrsum.ranker.candidates import Judge, SentenceGraph
from spacy_amrsum.ranker.encoders import Wanted
from spacy_amrsum.ranker.model import RankerModel, Ranking
from spacy_amrsum.salience import model as salience
from spacy_amrsum.selection.decoders import BeamDecoder
from spacy_amrsum.text.store import stored

_CLUSTERER = "clusterer/"


class SubgraphRanker(TrainableStage):
    """Scores sentences by graph attention over their transformer vectors, and ranks whole candidate summaries."""

    def __init__(
        self,
        name: str,
        ranker: RankerModel,
        rank: bool,
        weights: str | None,
        lang: str,
        clusterer: SentenceClusterer | None,
    ) -> None:
        """`clusterer` gives the coverage weights. Inside `amr_summarizer`, it has run already."""
        super().__init__(name, weights)
        self.ranker, self.model, self.rank, self.clusterer = ranker, ranker.thinc, rank, clusterer
        self.shipped = "ranker_vi" if lang == "vi" else "ranker"
        self._lessons: dict[str, tuple[SentenceGraph, Judge]] = {}

    def __call__(self, doc: Doc) -> Doc:
        self.process([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 8) -> Iterator[Doc]:
        return self.in_batches(stream, batch_size)

    def process(self, docs: Sequence[Doc]) -> None:
        self.ready()
        graphs: list[tuple[Doc, SentenceGraph]] = []
        for doc in docs:
            work = Workspace.of(self.clusterer(doc) if self.clusterer else doc)
            if work.budget.keeps_everything or not len(work.phrases):
                extract_sentences(doc, BeamDecoder(), "ranker")
            else:
                graphs.append((doc, self.graph_of(work)))
        if graphs:
            batch = [Wanted(doc, graph.topic, graph.sentences) for doc, graph in graphs]
            for (doc, graph), ranking in zip(graphs, self.ranker.rank(batch, [g for _, g in graphs]), strict=True):
                self._store(Workspace.of(doc), graph, ranking)

    def graph_of(self, work: Workspace) -> SentenceGraph:
        weights = salience.phrase_weights(work.phrases, *work.salience())
        return SentenceGraph(work.phrases, weights, work.pool(self.name), work.budget, self.ranker.settings.coverage)

    def _store(self, work: Workspace, graph: SentenceGraph, ranking: Ranking) -> None:
        scores = np.zeros(len(graph.topic.sentences))
        scores[graph.sentences] = ranking.chances / max(float(ranking.chances.max()), 1e-12)
        notes = list(stored(work.doc)["notes"])
        if len(graph.sentences) < len(scores):
            notes.append(f"the ranker read the {len(graph.sentences):,} most salient of {len(scores):,} sentences")
        work.set(sentence_scores=scores.round(3).tolist(), notes=notes)
        best = ranking.candidates[int(np.argmax(ranking.scores)) if self.rank else 0] if ranking.candidates else ()
        store_summary(work, graph.selection.writer, graph.selection.written(best), "ranker")

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        width = self.ranker.encoder.width(nlp)
        if not self.has_weights:
            self.ranker.start(width)
            self.has_weights = True

    def learn(self, examples: Iterable[Example]) -> float:
        batch, lessons = [], []
        for doc, gold in with_gold(examples):
            if gold.key not in self._lessons:
                assert self.clusterer
                self.clusterer.ready()
                work = Workspace.of(doc)
                with self.clusterer.salience.as_unseen(work.phrases, gold.references):
                    self.clusterer(doc)
                graph = self.graph_of(work)
                self._lessons[gold.key] = graph, Judge(graph, gold.references)
            lessons.append(self._lessons[gold.key])
            batch.append(Wanted(doc, lessons[-1][0].topic, lessons[-1][0].sentences))
        return self.ranker.learn(batch, lessons) if lessons else 0.0

    def finish_update(self, sgd: Optimizer) -> None:
        self.ranker.finish_update(sgd)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return score_summaries(examples)

    def dump(self) -> Files:
        # The shipped coverage weights need no second copy.
        own = self.clusterer.to_files() if self.clusterer and not self.clusterer.is_shipped else {}
        return self.ranker.to_files() | {_CLUSTERER + name: data for name, data in own.items()}

    def restore(self, files: Files) -> None:
        self.ranker.from_files(files)
        own = {name.removeprefix(_CLUSTERER): data for name, data in files.items() if name.startswith(_CLUSTERER)}
        if own and self.clusterer:
            self.clusterer.from_files(own)
