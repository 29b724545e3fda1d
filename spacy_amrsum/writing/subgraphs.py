"""From summary graphs to the candidates that say them."""

from collections import defaultdict
from collections.abc import Sequence

from spacy_amrsum.amr.merge import SourceGraph
from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.selection.candidates import Candidate, Chosen, SummaryGraph
from spacy_amrsum.selection.problem import is_safe
from spacy_amrsum.selection.variants import EditedSentences
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.text.marks import UNCLEAR
from spacy_amrsum.writing.realize import Written, write

_STRAY_WORD_COST = 0.15
"""What a word that the graph did not ask for costs, where a node that is said gains 1."""


def write_graphs(
    graphs: Sequence[SummaryGraph],
    sources: Sequence[SourceGraph],
    variants: EditedSentences,
    budget: Budget,
    facts: Facts | None,
) -> list[Written]:
    """A sentence for each summary graph that can be said. `sources` has each cluster's source graph."""
    if any(graph.sentence is None for graph in graphs):
        return write(_for_trees(graphs, sources, variants, budget), variants.survey, variants.entities, facts)
    chosen = [one for graph in graphs if (one := _for_subgraph(graph, sources[graph.cluster], variants))]
    return write(chosen, variants.survey, variants.entities, facts, as_given=budget.keeps_everything)


def _for_subgraph(graph: SummaryGraph, source: SourceGraph, variants: EditedSentences) -> Chosen | None:
    """The graph's sentence with its edits. If nodes have been taken out since, the nearest that is no longer."""
    assert graph.sentence is not None
    candidate = variants.candidate(graph.sentence, graph.edits)
    if candidate.nodes(source) <= set(graph.nodes):
        return Chosen(candidate, graph.prominence, graph.score)
    offers = _nearest(variants, source, graph.nodes, [graph.sentence], also=[candidate])
    shorter = (other for _, other in offers if other.length <= candidate.length)
    return next((Chosen(other, graph.prominence, graph.score) for other in shorter), None)


def _for_trees(
    trees: Sequence[SummaryGraph], sources: Sequence[SourceGraph], variants: EditedSentences, budget: Budget
) -> list[Chosen]:
    """The paper's trees come with no sentence, so each gets the nearest in its cluster that still fits."""
    left = budget.max_sentences or budget.words(variants.topic.word_count)
    candidates: list[Candidate] = []
    scores: dict[int, float] = {}
    for tree in trees:
        source = sources[tree.cluster]
        sentences = sorted({origin.sentence for node in source.nodes for origin in node.origins})
        for score, candidate in _nearest(variants, source, tree.nodes, sentences):
            cost = 1 if budget.max_sentences else candidate.length
            if cost <= left and all(candidate.text != other.text for other in candidates):
                candidates.append(candidate)
                scores[candidate.sentence] = max(score, 0.01)
                left -= cost
                break
    return [Chosen(c, scores[c.sentence], round(scores[c.sentence] / sum(scores.values()), 4)) for c in candidates]


def _nearest(
    variants: EditedSentences,
    source: SourceGraph,
    nodes: Sequence[int],
    sentences: Sequence[int],
    also: Sequence[Candidate] = (),
) -> list[tuple[float, Candidate]]:
    """The safe candidates that say some of the nodes, with their scores. The best says most, and little else."""
    nodes_of: dict[tuple[int, int], set[int]] = defaultdict(set)
    for node in nodes:
        for sentence, _, start, end, _ in source.nodes[node].origins:
            for word in range(start, end):
                nodes_of[sentence, word].add(node)

    def weights(sentence: int) -> list[float]:
        return [float((sentence, word) in nodes_of) for word in range(variants.parsed[sentence].size)]

    offers = []
    for candidate in [*also, *variants.candidates(sentences, weights)]:
        said = len({node for piece in candidate.pieces for node in nodes_of.get((piece.sentence, piece.word), ())})
        if said and is_safe(candidate, variants.survey.figures):
            offers.append(
                (said * (1 - candidate.reading.unclarity) - _STRAY_WORD_COST * (candidate.length - said), candidate)
            )
    return sorted(offers, key=lambda offer: (offer[1].reading.unclarity >= UNCLEAR, -offer[0]))
