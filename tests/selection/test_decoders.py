from itertools import combinations, product

import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum import join_sources
from spacy_amrsum.metrics.rouge import copied_share, rouge
from spacy_amrsum.paper import losses
from spacy_amrsum.paper.decoder import TreeDecoder
from spacy_amrsum.salience.clustering import spectral_clusters
from spacy_amrsum.salience.phrases import Phrases
from spacy_amrsum.salience.statistics import Statistics
from spacy_amrsum.selection.decoders import BeamDecoder, ExactDecoder, Option, value_of
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.training.pairs import common_subsequence

seeds = st.integers(0, 10_000)


def random_graph(seed, nodes, edges):
    random = np.random.default_rng(seed)
    links = sorted({(int(a), int(b)) for a, b in random.integers(0, nodes, (edges, 2)) if a != b and b != 0} | {(0, 1)})
    return links, random.normal(0.3, 1, nodes), random.normal(0, 1, len(links))


def is_tree(links, edges):
    tree = networkx.DiGraph([links[edge] for edge in edges])
    return not edges or (0 in tree and networkx.is_arborescence(tree))


@given(seeds, st.integers(1, 5))
def test_tree_decoder_matches_brute_force(seed, max_nodes):
    links, node_scores, edge_scores = random_graph(seed, 7, 14)
    best = max(
        sum(node_scores[links[edge][1]] + edge_scores[edge] for edge in edges)
        for size in range(max_nodes + 1)
        for edges in combinations(range(len(links)), size)
        if is_tree(links, edges)
    )
    tree = TreeDecoder(max_nodes)(links, node_scores, edge_scores)
    assert is_tree(links, tree.edges) and len(tree.nodes) <= max_nodes
    assert tree.score(node_scores, edge_scores) == pytest.approx(best)


def test_a_solver_limit_gives_the_same_feasible_tree():
    problem = random_graph(1, 120, 500)
    first, second = (TreeDecoder(15, node_limit=1)(*problem) for _ in range(2))
    assert first == second
    assert first.nodes and is_tree(problem[0], first.edges)


def is_allowed(options, budget):
    claims = [claim for option in options for claim in option.claims]
    return sum(option.cost for option in options) <= budget and len(set(claims)) == len(claims)


@given(seeds, st.integers(1, 25))
def test_coverage_decoders_match_brute_force(seed, budget):
    random = np.random.default_rng(seed)
    weights = random.random(12)
    options = [
        Option(
            index // 2,
            int(random.integers(1, 10)),
            set(random.integers(0, 12, 4).tolist()),
            random.normal(0, 0.3),
            random.integers(0, 9, 1).tolist(),
        )
        for index in range(10)
    ]
    picks = ([o for o in pick if o] for pick in product(*([None, *options[i : i + 2]] for i in range(0, 10, 2))))
    best = max(value_of(pick, weights) for pick in picks if is_allowed(pick, budget))
    assert ExactDecoder()(options, weights, budget)[0].value == pytest.approx(best)
    solutions = BeamDecoder()(options, weights, budget)
    assert solutions[0].value >= 0.95 * best
    for solution in solutions:
        chosen = [options[index] for index in solution.chosen]
        assert is_allowed(chosen, budget) and len({option.group for option in chosen}) == len(chosen)
        assert solution.value == pytest.approx(value_of(chosen, weights), abs=1e-4)


@pytest.mark.parametrize("loss", [losses.perceptron_loss, losses.hinge_loss, losses.ramp_loss])
def test_each_loss_learns_the_gold_tree(loss):
    links = [(0, 1), (1, 2), (1, 3), (0, 4), (4, 2)]
    gold = np.array([0, 1, 0, 1, 0, 1, 0, 1, 0, 0], dtype=float)
    scores = np.array([0, -1, 1, 0, 1, 0, 0, 0, 0.5, 0.5])

    def decode(values):
        return TreeDecoder(2)(links, values[:5], values[5:])

    assert decode(scores).nodes == [2, 4]
    for _ in range(20):
        scores = scores - 0.3 * loss(decode, scores, gold, 5).gradient
    assert decode(scores) == ([1, 3], [0, 2])


def test_spectral_clusters_find_blocks():
    labels = np.array([0, 1, 0, 2, 1, 0, 0, 1, 2])
    clusters = spectral_clusters(0.05 + 0.8 * (labels[:, None] == labels), 3)
    assert [sorted(cluster) for cluster in clusters] == [[0, 2, 5, 6], [1, 4, 7], [3, 8]]


@given(seeds, st.integers(0, 12), st.integers(1, 15))
def test_clusters_are_a_seeded_partition(seed, size, count):
    vectors = np.random.default_rng(seed).integers(0, 2, (size, 3)).astype(float)
    clusters = spectral_clusters(vectors @ vectors.T / 3, count)
    assert sorted(row for cluster in clusters for row in cluster) == list(range(size))
    assert len(clusters) <= count and clusters == spectral_clusters(vectors @ vectors.T / 3, count)


def test_identical_sentences_are_one_cluster():
    assert spectral_clusters(np.ones((6, 6)), 3) == [list(range(6))]


def test_reprints_count_as_one_source(blank, flood):
    texts = [source["text"] for source in flood]
    reprints = [texts[0] + " Schools were shut.", texts[0].rpartition("\n")[0]]
    weights = Statistics(Phrases(Topic.of(join_sources(blank, texts + reprints)))).weights
    assert weights.tolist() == pytest.approx([1 / 3, 1, 1, 1, 1, 1 / 3, 1 / 3])


@given(st.lists(st.integers(0, 3), max_size=7), st.lists(st.integers(0, 3), max_size=7))
def test_common_subsequence(one, other):
    def parts(items):
        return {part for size in range(len(items) + 1) for part in combinations(items, size)}

    assert common_subsequence(one, other) == max(map(len, parts(one) & parts(other)))


def test_rouge_by_hand():
    scores = rouge("Rivers flooded the town.", ["The river floods a town", "the town"])
    assert (scores["rouge-1"].matched, scores["rouge-1"].predicted, scores["rouge-1"].gold) == (6, 8, 7)
    assert (scores["rouge-2"].matched, scores["rouge-2"].gold) == (2, 5)
    assert rouge("a b c d", ["a b x y"], max_words=2)["rouge-2"].f == 1
    assert copied_share("the river rose fast", ["The river rose."], 2).precision == pytest.approx(2 / 3)
