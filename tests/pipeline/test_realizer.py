"""The realizer says what the summary graphs hold, and nothing else."""

import pytest

from spacy_amrsum import join_sources
from spacy_amrsum.pipeline.state import State


@pytest.fixture
def realized_after(nlp):
    def realize(doc, change):
        state = State.load(doc)
        state.summary_graphs = change(state)
        state.save()
        return [sentence.text for sentence in nlp.create_pipe("amr_realizer")(doc)._.summary.sentences]

    return realize


@pytest.fixture
def doc(nlp, flood):
    return nlp(join_sources(nlp, flood))


def test_no_graphs_give_no_summary(doc, realized_after):
    assert doc._.summary.text and realized_after(doc, lambda state: []) == []
    assert doc._.summary_graphs == []


def test_a_graph_without_nodes_is_not_said(doc, realized_after):
    before = [sentence.text for sentence in doc._.summary.sentences]
    after = realized_after(doc, lambda state: [*state.summary_graphs[:-1], state.summary_graphs[-1]._replace(nodes=[])])
    assert after == before[:-1]


def test_the_order_is_the_realizers_own(doc, realized_after):
    before = [sentence.text for sentence in doc._.summary.sentences]
    assert realized_after(doc, lambda state: state.summary_graphs[::-1]) == before


def test_nodes_that_are_taken_out_lose_their_words(nlp, realized_after):
    def without_the_description(state):
        (graph,), (source,) = state.summary_graphs, state.source_graphs
        kept = [node for node in graph.nodes if source.nodes[node].origins[0].start != 4]
        return [graph._replace(nodes=kept)]

    doc = nlp("Mayor Maria Kell, 45, declared a state of emergency.")
    assert "45" in doc._.summary.text
    assert realized_after(doc, without_the_description) == ["Mayor Maria Kell declared a state of emergency."]
