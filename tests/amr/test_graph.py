import penman

from spacy_amrsum.amr.graph import from_tree, to_penman
from spacy_amrsum.metrics.smatch import smatch_f


def test_graphs_survive_our_own_form(root):
    for tree in penman.iterparse((root / "assets/graphs.amr").read_text("utf-8")):
        assert smatch_f(to_penman(from_tree(tree)), penman.interpret(tree)) == 1
