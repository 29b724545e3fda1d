"""The `subgraph_ranker` component."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.training import Example
from thinc.api import Optimizer

from spacy_amrsum.pipeline.clusterer import Clustering, SentenceClusterer
from spacy_amrsum.pipeline.gold import with_gold
from spacy_amrsum.pipeline.realizer import Realized, extract_sentences, score_summaries, set_summary
from spacy_amrsum.pipeline.stage import Files, TrainableStage, from_folder, into_folder
from spacy_amrsum.pipeline.state import CLUSTERER, State
from spacy_amrsum.ranker.candidates import Judge, SentenceGraph
from spacy_amrsum.ranker.encoders import Wanted
from spacy_amrsum.ranker.model import RankerModel, Ranking
from spacy_amrsum.salience import model as salience
from spacy_amrsum.selection.decoders import BeamDecoder


class Prediction(NamedTuple):
    clustering: Clustering | None
    """From the ranker's own clusterer, if it has one."""
    ranked: tuple[SentenceGraph, Ranking] | None
    """None if there is nothing to choose: the topic is empty, or all of it fits."""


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
        super().__init__(name, ranker.thinc, weights)
        self.ranker, self.rank, self.clusterer = ranker, rank, clusterer
        self.shipped = "ranker_vi" if lang == "vi" else "ranker"
        self._training_data: dict[str, tuple[SentenceGraph, Judge]] = {}

    def infer(self, states: Sequence[State]) -> list[Prediction]:
        self.ready()
        clusterings = self.clusterer.infer(states) if self.clusterer else [None] * len(states)
        graphs: dict[int, SentenceGraph] = {}
        for place, (state, clustering) in enumerate(zip(states, clusterings, strict=True)):
            if len(state.phrases) and not (clustering or state).budget.keeps_everything:
                graphs[place] = self.graph_of(state, clustering)
        batch = [Wanted(states[place].doc, graph.topic, graph.sentences) for place, graph in graphs.items()]
        rankings = self.ranker.rank(batch, list(graphs.values())) if graphs else []
        ranked = {place: (graphs[place], ranking) for place, ranking in zip(graphs, rankings, strict=True)}
        return [Prediction(clustering, ranked.get(place)) for place, clustering in enumerate(clusterings)]

    def record(self, states: Sequence[State], predictions: Iterable[Prediction]) -> None:
        for state, (clustering, ranked) in zip(states, predictions, strict=True):
            if self.clusterer and clustering:
                self.clusterer.record([state], [clustering])
            if ranked:
                self._store(state, *ranked)
            else:
                extract_sentences(state, BeamDecoder(), "ranker")

    def graph_of(self, state: State, clustering: Clustering | None = None) -> SentenceGraph:
        """Without a clustering, from the one that the state holds."""
        coverage = self.ranker.settings.coverage
        if clustering:
            pool = [index for cluster in clustering.clusters for index in cluster]
            return SentenceGraph(state.survey, clustering.weights, pool, clustering.budget, coverage)
        state.require(CLUSTERER, self.name)
        weights = salience.phrase_weights(state.phrases, *state.phrase_salience())
        return SentenceGraph(state.survey, weights, state.pool, state.budget, coverage)

    def _store(self, state: State, graph: SentenceGraph, ranking: Ranking) -> None:
        scores = np.zeros(len(graph.topic.sentences))
        scores[graph.sentences] = ranking.chances / max(float(ranking.chances.max()), 1e-12)
        notes = list(state.notes)
        if len(graph.sentences) < len(scores):
            notes.append(f"the ranker read the {len(graph.sentences):,} most salient of {len(scores):,} sentences")
        state.sentence_scores, state.notes = scores.round(3).tolist(), notes
        best = ranking.candidates[int(np.argmax(ranking.scores)) if self.rank else 0] if ranking.candidates else ()
        set_summary(state, "ranker", Realized(graph.written(best)))

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        width = self.ranker.encoder.width(nlp)
        if not self.has_weights:
            self.ranker.start(width)
            self.has_weights = True

    def learn(self, examples: Sequence[Example], drop: float) -> float:
        batch, targets = [], []
        for doc, gold in with_gold(examples):
            if gold.key not in self._training_data:
                assert self.clusterer
                self.clusterer.ready()
                state = State.load(doc)
                with self.clusterer.salience.as_unseen(state.phrases, gold.references):
                    self.clusterer.run([state])
                graph = self.graph_of(state)
                self._training_data[gold.key] = graph, Judge(graph, gold.references)
            targets.append(self._training_data[gold.key])
            batch.append(Wanted(doc, targets[-1][0].topic, targets[-1][0].sentences))
        return self.ranker.learn(batch, targets, drop) if targets else 0.0

    def finish_update(self, sgd: Optimizer) -> None:
        self.ranker.finish_update(sgd)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return score_summaries(examples)

    def dump(self) -> Files:
        # The shipped coverage weights need no second copy.
        own = self.clusterer.to_files() if self.clusterer and not self.clusterer.is_shipped else {}
        return self.ranker.to_files() | into_folder("clusterer", own)

    def restore(self, files: Files) -> None:
        self.ranker.from_files(files)
        if self.clusterer:
            self.clusterer.from_files(from_folder("clusterer", files))
