from itertools import combinations

import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.paper.decoder import TreeDecoder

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
