"""What `amr_graph_extractor` needs of a planner, and the default one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Protocol

import numpy as np
from thinc.api import noop

from spacy_amrsum.edits.judge import Judge
from spacy_amrsum.facts.facts import Facts, find_facts
from spacy_amrsum.metrics.rouge import rouge
from spacy_amrsum.pipeline.gold import Gold
from spacy_amrsum.pipeline.realizer import from_source_words
from spacy_amrsum.pipeline.stage import SHIPPED, Files
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.salience import model as salience
from spacy_amrsum.salience import networks
from spacy_amrsum.salience.phrases import Floats
from spacy_amrsum.selection import claim_features, graph_features
from spacy_amrsum.selection.candidates import SummaryGraph
from spacy_amrsum.selection.claim_targets import MOST_KEY_FACTS, labelled_shares, reference_shares
from spacy_amrsum.selection.decoders import CoverageDecoder
from spacy_amrsum.selection.graph_features import GraphConcepts
from spacy_amrsum.selection.objective import Objective
from spacy_amrsum.selection.search import select
from spacy_amrsum.selection.variants import EditedSentences
from spacy_amrsum.writing.realize import arrange

PLANNER_FILE, _FACTS_FILE = "planner.safetensors", "facts.safetensors"
FACT_FACTOR = 2.0
"""What one key fact weighs beside the words that tell it. From 2 to 6, readers find as many facts."""


class Plan(NamedTuple):
    graphs: list[SummaryGraph]
    facts: Facts | None
    """With the planner's own weights, if it has any."""


class Planner(Protocol):
    shipped: str
    model: networks.Network

    def __call__(self, state: State) -> Plan: ...

    def initialize(self) -> None: ...

    def training_data(self, state: State, gold: Gold) -> Any:
        """All that `learn` needs of one topic. It is worked out once."""

    def learn(self, batch: Sequence[Any]) -> float:
        """Add the gradient to the model, and return the loss."""

    def score(self, state: State, graphs: Sequence[SummaryGraph], gold: Gold) -> list[dict[str, float]]:
        """Rows of scores, to be averaged over the corpus."""

    def dump(self) -> Files: ...

    def restore(self, files: Files) -> None: ...


class _Rows(NamedTuple):
    """The arguments of `networks.learn_shares`."""

    features: Floats
    offsets: Floats
    shares: Floats
    weights: Floats


class CoveragePlanner:
    """Decodes all clusters together, among the subgraphs that the realizer can say.

    One network corrects the clusterer's phrase weights by what the graphs show, and weighs their relations. Another
    reads those weights, and tells how many of the story's key facts each claim states.
    """

    shipped = "extractor"

    def __init__(
        self, decoder: CoverageDecoder, relation_share: float, compress: bool, fuse: bool, judge: Judge
    ) -> None:
        self.decoder, self.relation_share, self.compress, self.fuse = decoder, relation_share, compress, fuse
        self.judge = judge
        self.graph_network = networks.mlp(graph_features.WIDTH, 32)
        self.claim_network = networks.mlp(claim_features.WIDTH, 48)
        self.model: networks.Network = noop(self.graph_network, self.claim_network)

    def __call__(self, state: State) -> Plan:
        if not state.source_graphs or not len(state.phrases):
            return Plan([], state.facts)
        objective, survey, entities = self.objective(state), state.survey, state.entities
        variants = EditedSentences(entities, survey, self.judge, objective.facts, self.compress, self.fuse)
        arranged = partial(arrange, survey=survey, entities=entities)
        chosen = select(objective, survey, variants, state.pool, state.budget, self.decoder, arranged)
        cluster_of = {index: number for number, cluster in enumerate(state.clusters) for index in cluster}
        graphs = []
        for candidate, prominence, score in chosen:
            cluster = cluster_of[candidate.sentence]
            nodes, edges = candidate.subgraph(state.source_graphs[cluster])
            graphs.append(SummaryGraph(cluster, nodes, edges, score, candidate.sentence, candidate.edits, prominence))
        return Plan(graphs, objective.facts)

    def objective(self, state: State) -> Objective:
        phrases, concepts, facts = state.phrases, _concepts(state), _facts(state)
        logits, factors = state.phrase_salience()
        refined = concepts.offsets + networks.predict(self.graph_network, concepts.features)
        logits[concepts.numbers[~concepts.is_relation]] = refined[~concepts.is_relation]
        relations = (
            self.relation_share
            * networks.sigmoid(refined[concepts.is_relation])
            * factors[phrases.find(concepts.relation_keys >> 31)]
        )
        features = claim_features.claim_features(state.survey, state.entities, facts, networks.sigmoid(logits))
        key_facts = MOST_KEY_FACTS * networks.sigmoid(networks.predict(self.claim_network, features))
        if state.has_query:
            key_facts *= claim_features.word_weights(state.survey, facts, factors)
        if seen := state.survey.seen:
            key_facts *= seen.novelty([(claim.sentence, [*claim.words, *claim.borrowed]) for claim in facts.claims])
        details = salience.phrase_weights(phrases, logits, factors, for_graphs=True)
        weights = np.concatenate([details, relations, FACT_FACTOR * key_facts])
        return Objective(phrases, weights, state.has_query, concepts.relations, facts.weighed(key_facts.tolist()))

    def initialize(self) -> None:
        self.graph_network.initialize()
        self.claim_network.initialize()

    def training_data(self, state: State, gold: Gold) -> tuple[_Rows, _Rows]:
        concepts, facts = _concepts(state), _facts(state)
        found, keys = np.sort(np.array(gold.relations, dtype=np.int64)), concepts.relation_keys
        counts = np.searchsorted(found, keys, "right") - np.searchsorted(found, keys)
        shares = np.concatenate([state.phrases.shares(gold.references), counts / len(gold.references)])[
            concepts.numbers
        ]
        # The graph network is still learning, so the claims read the clusterer's weights, which it starts from.
        chances = networks.sigmoid(state.phrase_salience()[0])
        features = claim_features.claim_features(state.survey, state.entities, facts, chances)
        if gold.key_facts is None:
            targets, is_known = reference_shares(state.phrases, facts, gold.references), np.ones(len(features), bool)
        else:
            targets, is_known = labelled_shares(facts, gold.key_facts, len(gold.references))
        return (
            _Rows(concepts.features, concepts.offsets, shares, np.full(len(shares), gold.weight)),
            _Rows(features, np.zeros(len(features)), targets, gold.weight * is_known),
        )

    def learn(self, batch: Sequence[tuple[_Rows, _Rows]]) -> float:
        loss = 0.0
        for network, parts in zip(self.model.layers, zip(*batch, strict=True), strict=True):
            rows = _Rows(*(np.concatenate(column) for column in zip(*parts, strict=True)))
            loss += networks.learn_shares(network, *rows) if len(rows.shares) else 0.0
        return loss

    def score(self, state: State, graphs: Sequence[SummaryGraph], gold: Gold) -> list[dict[str, float]]:
        planned = replace(state, summary_graphs=graphs)
        text = " ".join(sentence.text for sentence in from_source_words(planned).sentences)
        words = planned.budget.words(planned.topic.word_count)
        return [{"plan_rouge_2": rouge(text, gold.references, words)["rouge-2"].f}]

    def dump(self) -> Files:
        return {PLANNER_FILE: networks.to_bytes(self.graph_network), _FACTS_FILE: networks.to_bytes(self.claim_network)}

    def restore(self, files: Files) -> None:
        networks.from_bytes(self.graph_network, files[PLANNER_FILE])
        # A pipeline of 0.2.0 has no network for claims. The shipped one reads the weights that its own networks give.
        claims = files.get(_FACTS_FILE) or (SHIPPED / self.shipped / _FACTS_FILE).read_bytes()
        networks.from_bytes(self.claim_network, claims)


def _concepts(state: State) -> GraphConcepts:
    return GraphConcepts(state.phrases, state.phrase_salience()[0], state.entities.parsed, state.source_graphs)


def _facts(state: State) -> Facts:
    """A Doc that 0.2.0 merged has none yet."""
    return state.facts or find_facts(state.phrases, state.entities.parsed.values())
