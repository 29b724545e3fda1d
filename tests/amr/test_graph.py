import penman
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.amr.graph import Edge, Graph, Node, from_tree, to_one_line, to_penman
from spacy_amrsum.metrics.smatch import smatch_f


def test_graphs_survive_our_own_form(root):
    for tree in penman.iterparse((root / "assets/graphs.amr").read_text("utf-8")):
        assert smatch_f(to_penman(from_tree(tree)), penman.interpret(tree)) == 1


@pytest.mark.parametrize(
    "text",
    [
        r'(p / person :name (n / name :op1 "Ann" :op2 "\"Red\"" :op3 "A\\B"))',
        "(r / ring :consist-of (g / gold))",
        "(g / gold :consist-of-of (r / ring))",
        "(k / king :prep-on-behalf-of-of (s / speak-01))",
        "(b / boy :ARG0-of (s / speak-01))",
    ],
)
def test_penman_comes_back_as_it_was_written(text):
    assert to_one_line(from_tree(penman.parse(text))) == text


@given(st.text('a1é"\\/:()', min_size=1))
def test_any_name_survives_penman(name):
    graph = Graph([Node("person"), Node(name, "name")], [Edge(0, "name", 1)], 0)
    assert set(from_tree(penman.parse(to_one_line(graph))).nodes) == set(graph.nodes)
