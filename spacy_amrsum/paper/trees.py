"""Sentences for summary graphs that were decoded without regard to wording, as the paper's are."""

from collections import defaultdict
from collections.abc import Sequence

from spacy_amrsum.amr.merge import SourceGraph
from spacy_amrsum.selection.draft import UNCLEAR, UNSAFE, Draft
from spacy_amrsum.selection.selection import Chosen
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.writing.writers import Rewriter

_STRAY_WORD_COST = 0.15


def realize_trees(writer: Rewriter, trees: Sequence[tuple[SourceGraph, Sequence[int]]], budget: Budget) -> list[Chosen]:
    """For each source graph and its chosen nodes, the safe wording that says most of them and little else."""
    left = budget.max_sentences or budget.words(writer.topic.word_count)
    ranked = [_ranked(writer, graph, nodes) for graph, nodes in trees]
    drafts: list[Draft] = []
    scores: dict[int, float] = {}
    for offers in ranked:
        for score, draft in offers:
            cost = 1 if budget.max_sentences else draft.words
            if cost <= left and all(draft.text != other.text for other in drafts):
                drafts.append(draft)
                scores[draft.sentence] = max(score, 0.01)
                left -= cost
                break
    return [Chosen(d, round(scores[d.sentence] / sum(scores.values()), 4)) for d in writer.arrange(drafts, scores)]


def _ranked(writer: Rewriter, graph: SourceGraph, chosen: Sequence[int]) -> list[tuple[float, Draft]]:
    nodes_of: dict[tuple[int, int], set[int]] = defaultdict(set)
    for node in chosen:
        for sentence, _, start, end, _ in graph.nodes[node].origins:
            for word in range(start, end):
                nodes_of[sentence, word].add(node)
    sentences = sorted({origin.sentence for node in graph.nodes for origin in node.origins})

    def worth(sentence: int) -> list[float]:
        return [float((sentence, word) in nodes_of) for word in range(writer.parsed[sentence].size)]

    offers = []
    for draft in writer.drafts(sentences, worth):
        said = {node for piece in draft.pieces for node in nodes_of.get((piece.sentence, piece.word), ())}
        if said and draft.doubt < UNSAFE:
            offers.append((len(said) * (1 - draft.doubt) - _STRAY_WORD_COST * (draft.words - len(said)), draft))
    return sorted(offers, key=lambda offer: (offer[1].doubt >= UNCLEAR, -offer[0]))
