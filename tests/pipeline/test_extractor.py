import spacy

from spacy_amrsum import join_sources
from spacy_amrsum.edits.types import Drop
from spacy_amrsum.pipeline.state import State


def test_a_summary_graph_has_the_person_that_a_pronoun_stood_for(nlp):
    text = "Maria Kell visited the shelters. She promised a new levee for the town."
    (graph,) = nlp(join_sources(nlp, text, query="new levee", max_sentences=1))._.summary_graphs
    assert {"Maria Kell", "levee"} <= {label for _, label in graph.nodes(data="label")}


def test_the_network_changes_what_is_chosen(nlp, topics):
    zeroed = spacy.blank("en")
    extractor = zeroed.add_pipe("amr_summarizer").stages["extractor"]
    extractor.ready()
    for layer in extractor.model.walk():
        for name in layer.param_names:
            layer.set_param(name, 0 * layer.get_param(name))

    def texts(pipeline):
        docs = (join_sources(pipeline, t["sources"], max_words=words) for t in topics for words in (40, 70, 100))
        return [doc._.summary.text for doc in pipeline.pipe(docs)]

    assert texts(nlp) != texts(zeroed)


def test_summary_graphs_are_stored_without_text(nlp):
    doc = nlp(join_sources(nlp, "Mayor Maria Kell, 45, declared a state of emergency.", max_words=8))
    (graph,) = State.load(doc).summary_graphs
    assert (graph.sentence, graph.edits) == (0, (Drop(3, 6, is_aside=True),))
    assert "Kell" not in doc.user_data["spacy_amrsum"]["summary_graphs"]
