"""What a user sees of facts: `doc._.facts`, `sentence.support`, and the latest of a figure that moved."""

import json
import pickle

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_amrsum import Fact, join_sources, summarize

METHODS = ["amr", "extractive"]
WIRE = (
    "The Arle River flooded 300 homes in Dunmere. Crews opened two schools as shelters for the town. "
    "The levee at the mill quarter was built in 1931."
)
REPORTS = {
    "wire": WIRE,
    "reprint": WIRE,
    "courier": "The swollen Arle River flooded 300 homes in Dunmere, officials said. Insurers expect heavy claims.",
    "markets": "Shares of Voltane Motors fell sharply in early trading.",
}
VIETNAMESE_WIRE = "Nước sông Arle làm ngập 300 ngôi nhà ở thị trấn Dunmere. Hai trường học trở thành nơi trú ẩn."
VIETNAMESE_REPORTS = {
    "wire": VIETNAMESE_WIRE,
    "reprint": VIETNAMESE_WIRE,
    "courier": "Nước sông Arle đã làm ngập 300 ngôi nhà tại thị trấn Dunmere. Các hãng bảo hiểm dự báo thiệt hại lớn.",
    "markets": "Giá cổ phiếu của hãng Voltane giảm mạnh trong phiên sáng.",
}


def named(reports):
    return [{"id": name, "text": text} for name, text in reports.items()]


def test_facts_cite_their_mentions_and_come_weightiest_first(nlp, flood):
    facts = nlp(join_sources(nlp, flood))._.facts
    weights = [fact.weight for fact in facts]
    assert weights == sorted(weights, reverse=True) and weights[0] > weights[-1] >= 0
    assert any(len(fact.sources) > 1 for fact in facts)
    for fact in facts:
        assert isinstance(fact, Fact) and fact.text
        assert sorted(fact.sources) == sorted({mention.source for mention in fact.mentions})
        for mention in fact.mentions:
            assert flood[mention.source_index]["text"][mention.start : mention.end] == mention.text == mention.span.text
            assert mention.kept and all(mention.start <= start < end <= mention.end for start, end in mention.kept)


def test_a_fact_joins_its_tellings_and_counts_reprints_once(nlp):
    facts = nlp(join_sources(nlp, named(REPORTS)))._.facts
    (flooded,) = (fact for fact in facts if "300 homes" in fact.text)
    assert sorted(flooded.sources) in (["courier", "wire"], ["courier", "reprint"])


def test_facts_survive_storage(nlp, flood):
    doc = nlp(join_sources(nlp, flood))
    stored = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
    for copy in (*stored.get_docs(spacy.blank("en").vocab), pickle.loads(pickle.dumps(doc))):
        assert copy._.facts == doc._.facts != []
        assert [own.support for own in copy._.summary.sentences] == [own.support for own in doc._.summary.sentences]


def test_facts_come_from_the_merger_and_go_when_an_earlier_stage_runs_again(nlp, flood):
    clusterer, annotator, merger = map(nlp.create_pipe, ["sentence_clusterer", "amr_annotator", "amr_graph_merger"])
    doc = annotator(clusterer(join_sources(nlp, flood)))
    assert doc._.facts is None
    assert merger(doc)._.facts
    assert clusterer(doc)._.facts is None


def test_empty_text_has_no_facts(nlp):
    assert nlp("")._.facts == []


@pytest.mark.parametrize("budget", [{"max_words": 40}, {"ratio": 1.0}], ids=["words", "everything"])
@pytest.mark.parametrize(("method", "lang"), [("amr", "en"), ("extractive", "en"), ("extractive", "vi")])
def test_support_names_the_sources_that_agree_and_reprints_once(method, lang, budget):
    summary = summarize(named(VIETNAMESE_REPORTS if lang == "vi" else REPORTS), method=method, lang=lang, **budget)
    first, *others = summary.sentences
    assert "300" in first.text and sorted(first.support) in (["courier", "wire"], ["courier", "reprint"])
    assert all(sentence.support[0] == sentence.citations[0].source for sentence in summary.sentences)
    assert {len(sentence.support) for sentence in others if "300" not in sentence.text} == {1}
    assert json.loads(json.dumps(summary.to_dict()))["sentences"][0]["support"] == list(first.support)
    assert f"Sentence 1 is supported by {', '.join(first.support)}" in summary.with_citations().splitlines()
    assert summary.to_html().split("Supported by ")[1].startswith("2 of 4 sources")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "other", ["The Arle River flooded 900 homes in Dunmere.", "The Arle River never flooded 300 homes in Dunmere."]
)
def test_another_figure_or_a_denial_is_no_support(method, other):
    summary = summarize([WIRE, f"{other} Insurers expect heavy claims."], ratio=1.0, method=method)
    assert list(summary.sentences[0].support) == [0]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("budget", [{"max_words": 25}, {"max_words": 100}, {"max_sentences": 5}], ids=str)
def test_the_latest_toll_is_given_and_no_earlier_one(rising_toll, method, budget):
    text = summarize(rising_toll, method=method, **budget).text
    assert "31" in text and "12" not in text
