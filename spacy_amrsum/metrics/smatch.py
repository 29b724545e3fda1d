"""Smatch by the `smatch` package, and its parts as Damonte et al. (2017) define them."""

import random
from collections import Counter
from collections.abc import Iterable
from types import SimpleNamespace

import penman
import smatch
from penman.models.amr import model as amr_model

from spacy_amrsum.metrics.counts import Overlap

Triples = list[tuple[str, str, str]]
PARTS = ("smatch", "concepts", "names", "negation", "reentrancy")
_INVERSES = {":mod": "domain"} | {
    role.removesuffix("-of"): role[1:] for role in amr_model.roles if role.endswith("-of")
}
"""Relations that are scored the other way round. Without AMR's model, penman reads `:consist-of` as an inverse."""


class _Scored:
    """A graph's triples as the `smatch` package reads them, without wiki links."""

    def __init__(self, graph: penman.Graph, prefix: str) -> None:
        self.prefix = prefix
        names = {variable: f"{prefix}{i}" for i, variable in enumerate(dict.fromkeys(t[0] for t in graph.instances()))}
        self.concepts = {names[variable]: str(concept).lower() for variable, _, concept in graph.instances()}
        self.attributes = [("TOP", names[str(graph.top)], "top")] + [
            (role[1:], names[source], str(value).strip('"').lower())
            for source, role, value in graph.attributes()
            if role != ":wiki"
        ]
        self.relations = [
            (_INVERSES[role], names[str(target)], names[source])
            if role in _INVERSES
            else (role[1:], names[source], names[str(target)])
            for source, role, target in graph.edges()
        ]

    def bags(self) -> dict[str, Counter[str]]:
        named = [(self.concepts[source], target) for role, source, target in self.relations if role == "name"]
        return {
            "concepts": Counter(self.concepts.values()),
            "names": Counter(kind for kind, _ in named),
            "negation": Counter(
                self.concepts[source] for role, source, value in self.attributes if (role, value) == ("polarity", "-")
            ),
        }

    def triples(self) -> tuple[Triples, Triples, Triples]:
        return ([("instance", v, concept) for v, concept in self.concepts.items()], self.attributes, self.relations)

    def reentrant_triples(self) -> tuple[Triples, Triples, Triples]:
        parents = Counter(target for role, _, target in self.relations if role != "domain")
        shared = [triple for triple in self.relations if triple[0] != "domain" and parents[triple[2]] > 1]
        ends = dict.fromkeys(variable for _, *pair in shared for variable in pair)
        names = {variable: f"{self.prefix}{index}" for index, variable in enumerate(ends)}
        instances = [("instance", name, self.concepts[variable]) for variable, name in names.items()]
        return instances, [], [(role, names[source], names[target]) for role, source, target in shared]


def _match(predicted: tuple[Triples, ...], gold: tuple[Triples, ...]) -> Overlap:
    smatch.match_triple_dict.clear()
    # The package reseeds Python's generator from the clock before each restart. It gets one that cannot be.
    smatch.random = SimpleNamespace(seed=lambda: None, randint=random.Random(0).randint)
    try:
        _, matched = smatch.get_best_match(*predicted, *gold, "a", "b")
    finally:
        smatch.random = random
    return Overlap(matched, sum(map(len, predicted)), sum(map(len, gold)))


def smatch_f(predicted: penman.Graph, gold: penman.Graph) -> float:
    return _match(_Scored(predicted, "a").triples(), _Scored(gold, "b").triples()).f


def smatch_parts(pairs: Iterable[tuple[penman.Graph, penman.Graph]]) -> dict[str, Overlap]:
    """The totals of each of `PARTS` over pairs of a predicted and a gold graph."""
    totals = dict.fromkeys(PARTS, Overlap())
    for predicted_graph, gold_graph in pairs:
        predicted, gold = _Scored(predicted_graph, "a"), _Scored(gold_graph, "b")
        totals["smatch"] += _match(predicted.triples(), gold.triples())
        totals["reentrancy"] += _match(predicted.reentrant_triples(), gold.reentrant_triples())
        for (name, bag), gold_bag in zip(predicted.bags().items(), gold.bags().values(), strict=True):
            totals[name] += Overlap.of(bag, gold_bag)
    return totals
