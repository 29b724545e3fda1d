"""What the stages store behaves as spaCy's own data does."""

import gc
import pickle
import weakref
from dataclasses import fields

import pytest
from spacy.tokens import Doc, DocBin

from spacy_amrsum import join_sources, summarize
from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.pipeline import state
from spacy_amrsum.salience.phrases import Phrases
from spacy_amrsum.text.topic import Topic

# spaCy warns that it drops what belongs to a whole Doc.
pytestmark = pytest.mark.filterwarnings(r"ignore:\[W102\]")


def graphs(text):
    return [span._.amr for span in text.sents]


def without_user_data(doc):
    (copy,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(doc.vocab)
    return copy


def test_every_field_is_stored():
    assert {field.name for field in fields(state.State)} == {"doc", *state._CODECS}


def test_graphs_survive_from_docs(nlp, topics):
    docs = [nlp(join_sources(nlp, topic["sources"])) for topic in topics[:2]]
    joined = Doc.from_docs(docs)
    assert any(graphs(docs[1])) and graphs(joined) == graphs(docs[0]) + graphs(docs[1])
    assert joined._.summary is None
    ids = [source["id"] for topic in topics[:2] for source in topic["sources"]]
    cited = [citation for sentence in nlp(joined)._.summary.sentences for citation in sentence.citations]
    assert cited and all(c.source == ids[c.source_index] and c.text == c.span.text for c in cited)


def test_a_part_keeps_its_graphs_and_gets_a_summary_of_its_own(nlp, flood):
    doc = nlp(join_sources(nlp, flood))
    before, span = doc._.summary, doc.spans["sources"][2]
    part = span.as_doc(copy_user_data=True)
    assert any(graphs(part)) and graphs(part) == graphs(span)
    assert (part._.summary, part._.summaries, part._.sentence_clusters, part._.source_graphs) == (None, {}, None, None)
    assert nlp(part)._.summary.text == summarize(flood[2]["text"]).text
    assert doc._.summary == before


def test_a_parse_that_is_moved_onto_other_words_is_not_theirs(parser):
    first, _ = parser("The dog ran. The cat sat.").sents
    joined = Doc.from_docs([first.as_doc(copy_user_data=True), parser.make_doc("The cow ate.")])
    assert joined[:4]._.amr == first._.amr and joined[4:]._.amr is None


def test_a_retokenized_sentence_has_no_graph(parser):
    doc = parser("Maria Kell did not agree.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert doc[:]._.amr is None and parser(doc)[:]._.amr is not None


def test_a_plain_docbin_keeps_the_sources(nlp, flood):
    sources = [*flood, {"id": 77, "text": "  \n The Arle River flooded Dunmere. "}]
    assert nlp(without_user_data(join_sources(nlp, sources)))._.summary == summarize(sources)


def test_spans_alone_tell_the_sources(nlp):
    doc = nlp.make_doc("The river flooded the town. Crews opened two shelters.")
    doc.spans["sources"] = [doc[:6], doc[6:]]
    doc.spans["sources"][1] = doc.char_span(28, 54, span_id="b")
    cited = {(c.source, c.start, c.text) for sentence in nlp(doc)._.summary.sentences for c in sentence.citations}
    assert cited == {(0, 0, "The river flooded the town."), ("b", 0, "Crews opened two shelters.")}


def test_someone_elses_group_of_that_name_is_left_alone(nlp):
    text = "Police said the river flooded the town. Crews opened two shelters."
    doc = nlp.make_doc(text)
    doc.spans["sources"] = [doc[:1]]
    assert nlp(doc)._.summary == summarize(text) and [span.text for span in doc.spans["sources"]] == ["Police"]


def test_the_summarizer_derives_each_value_once(nlp, flood, monkeypatch):
    built = []
    for kind in (Topic, Phrases, Entities):

        def counted(self, *arguments, original=kind.__init__):
            built.append(type(self))
            original(self, *arguments)

        monkeypatch.setattr(kind, "__init__", counted)
    nlp(join_sources(nlp, flood))
    assert built == [Topic, Phrases, Entities]


@pytest.mark.parametrize("stage", ["amr_summarizer", "sentence_clusterer", None])
def test_no_doc_is_kept_alive(blank, flood, stage):
    component = blank.create_pipe(stage) if stage else lambda doc: doc
    doc = weakref.ref(component(join_sources(blank, flood)))
    gc.collect()
    assert doc() is None


def test_a_summarys_text_is_read_without_the_stored_graphs_and_facts(nlp, flood, monkeypatch):
    doc, decoded = nlp(join_sources(nlp, flood)), []
    for name in ("source_graphs", "facts"):
        codec = state._CODECS[name]
        spy = codec._replace(load=lambda plain, name=name, load=codec.load: decoded.append(name) or load(plain))
        monkeypatch.setitem(state._CODECS, name, spy)
    summary = doc._.summary
    assert summary.text and not decoded
    assert summary.to_html() and "source_graphs" in decoded


def test_a_summary_keeps_its_own_scores_when_its_doc_is_summarized_again(nlp, flood):
    doc = nlp(join_sources(nlp, flood))
    unread, scores = doc._.summary, doc._.summary.sentence_scores
    nlp.get_pipe("amr_summarizer")(doc, query="the governor")
    assert doc._.summary.sentence_scores != scores
    assert unread.sentence_scores == scores == pickle.loads(pickle.dumps(unread)).sentence_scores
