from spacy_amrsum.paper.features import TreeFeatures
from spacy_amrsum.pipeline.workspace import Workspace


def test_the_event_feature(nlp):
    doc = nlp("A flood hit Dunmere.")
    work = Workspace.of(doc)
    (graph,) = work.source_graphs("test")
    plain, marked = (TreeFeatures(work.phrases, events)(graph)[: len(graph.nodes)] for events in ((), {"dunmere"}))
    assert [node.label for node, a, b in zip(graph.nodes, plain, marked, strict=True) if len(b) > len(a)] == ["Dunmere"]
