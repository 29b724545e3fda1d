from spacy_amrsum.paper.features import TreeFeatures
from spacy_amrsum.pipeline.state import State


def test_the_event_feature(nlp):
    doc = nlp("A flood hit Dunmere.")
    state = State.load(doc)
    (graph,) = state.source_graphs
    plain, marked = (TreeFeatures(state.phrases, events)(graph)[: len(graph.nodes)] for events in ((), {"dunmere"}))
    assert [node.label for node, a, b in zip(graph.nodes, plain, marked, strict=True) if len(b) > len(a)] == ["Dunmere"]
