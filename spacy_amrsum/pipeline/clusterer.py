"""The `sentence_clusterer` component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import mean
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.training import Example

from spacy_amrsum.pipeline.gold import with_gold
from spacy_amrsum.pipeline.stage import Files, TrainableStage
from spacy_amrsum.pipeline.state import CLUSTERER, Salience, State
from spacy_amrsum.pipeline.wanted import wanted_sentences
from spacy_amrsum.salience import model as salience
from spacy_amrsum.salience.clustering import Clusters, RatedSentences, Similarity
from spacy_amrsum.salience.networks import sigmoid
from spacy_amrsum.salience.phrases import Floats, Phrases
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.text.marks import unclarity_of_marks
from spacy_amrsum.text.topic import Topic

Selector = Callable[[RatedSentences, Similarity, int], Clusters]
_FILE = "salience.safetensors"
_SHIPPED = {"en": "clusterer", "vi": "clusterer_vi"}


class Clustering(NamedTuple):
    """What the clusterer predicts for one topic."""

    logits: Floats
    query_factors: Floats
    weights: Floats
    """With the two above, one value for each phrase."""
    clusters: Clusters
    wanted: list[int] | None
    budget: Budget
    notes: list[str]
    query: str | None


class SentenceClusterer(TrainableStage):
    """Weighs a topic's phrases, groups similar sentences, and keeps the salient groups."""

    def __init__(
        self,
        name: str,
        selector: Selector,
        similarity: Similarity,
        seed: int,
        weights: str | None,
        budget: Budget,
        query: str | None,
        lang: str,
        background: bool,
    ) -> None:
        self.salience = salience.SalienceModel(background)
        super().__init__(name, self.salience.network, weights)
        self.shipped = _SHIPPED.get(lang, "clusterer_neutral")
        self.selector, self.similarity, self.seed = selector, similarity, seed
        self.budget, self.query = budget, query
        self._training_rows: dict[str, salience.TrainingRows] = {}

    def infer(
        self, states: Sequence[State], budget: Budget | None = None, query: str | None = None
    ) -> list[Clustering]:
        """A budget or query given here comes first, then the topic's own, then the component's."""
        self.ready()
        return [self._cluster(state, budget, query) for state in states]

    def _cluster(self, state: State, budget: Budget | None, query: str | None) -> Clustering:
        phrases, topic = state.phrases, state.topic
        budget = budget or state.requested_budget or self.budget
        query = next((text for text in (query, state.query, self.query) if text is not None), "").strip()
        words, survey = budget.words(topic.word_count if budget.ratio else 0), state.survey
        logits, factors, is_wanted, notes = wanted_sentences(survey, self.salience.logits(phrases), query, words)
        wanted = None if is_wanted.all() else np.flatnonzero(is_wanted).tolist()
        # The ranker chooses before this result is recorded.
        survey.wanted = None if wanted is None else frozenset(wanted)
        notes += _about_the_text(topic)
        # At the precision that a Doc stores, so that the later stages work from the same weights as this one.
        logits = logits.astype(np.float32).astype(float)
        factors = factors.astype(np.float16).astype(float)
        weights = salience.phrase_weights(phrases, logits, factors)
        if budget.keeps_everything:
            clusters = [own for every in topic.sentences_of if (own := [i for i in every if is_wanted[i]])]
        else:
            clarity = np.array([1 - unclarity_of_marks(topic, index) for index in range(len(topic.sentences))])
            rated = RatedSentences(phrases, weights, clarity, words, survey.figures.latest, is_wanted)
            clusters = self.selector(rated, self.similarity, self.seed)
        return Clustering(logits, factors, weights, clusters, wanted, budget, notes, query or None)

    def record(self, states: Sequence[State], predictions: Iterable[Clustering]) -> None:
        for state, clustering in zip(states, predictions, strict=True):
            state.asked = clustering.query
            state.salience = Salience(state.phrases.keys, clustering.logits, clustering.query_factors)
            state.sentence_scores = salience.sentence_scores(state.phrases, clustering.weights).round(4).tolist()
            state.clusters, state.budget, state.notes = clustering.clusters, clustering.budget, clustering.notes
            state.wanted, state.context, state.summary = clustering.wanted, (), None
            state.finish(CLUSTERER)

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        if not self.has_weights:
            self.salience.initialize(_supervised(get_examples()))
            self.has_weights = True

    def learn(self, examples: Sequence[Example], drop: float) -> float:
        batch = []
        for doc, gold in with_gold(examples):
            if gold.key not in self._training_rows and len(phrases := State.load(doc).phrases):
                self._training_rows[gold.key] = self.salience.training_rows(phrases, gold.references, gold.weight)
            batch += [self._training_rows[gold.key]] if gold.key in self._training_rows else []
        return self.salience.learn(batch) if batch else 0.0

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """`salience_fit` is one less the squared error of the predicted shares, over their variance."""
        fits = []
        for doc, gold in with_gold(examples):
            state = State.load(doc)
            shares = state.phrases.shares(gold.references)
            fits.append(
                1 - float(((sigmoid(state.phrase_salience()[0]) - shares) ** 2).mean() / max(shares.var(), 1e-9))
            )
        return {"salience_fit": mean(fits)} if fits else {}

    def dump(self) -> Files:
        return {_FILE: self.salience.to_bytes()}

    def restore(self, files: Files) -> None:
        self.salience.from_bytes(files[_FILE])


def _about_the_text(topic: Topic) -> Iterator[str]:
    if topic.foreign:
        source, code = next(iter(topic.foreign.items()))
        which = f"source {topic.sources[source].id!r}" + f" and {len(topic.foreign) - 1} more" * (
            len(topic.foreign) > 1
        )
        yield (
            f"the settings are for English, but {which} seem{'s' * (len(topic.foreign) == 1)} to be in another "
            f"language: pass --lang {code}, or lang={code!r} in Python"
        )
    if len(topic.sentences) > 1 and not topic.is_punctuated:
        yield "most of the text has no full stops, so where its sentences end is a guess"


def _supervised(examples: Iterable[Example]) -> Iterator[tuple[Phrases, Sequence[str], float]]:
    for doc, gold in with_gold(examples):
        if len(phrases := State.load(doc).phrases):
            yield phrases, gold.references, gold.weight
