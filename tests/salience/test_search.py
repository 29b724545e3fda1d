import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_amrsum import join_sources, summarize
from spacy_amrsum.salience import search
from spacy_amrsum.salience.encoder import encode
from spacy_amrsum.salience.phrases import Phrases
from spacy_amrsum.text.topic import Topic

PILE = [
    "A tornado destroyed forty houses in Kesterly on Sunday. The tornado also tore the roof off a school.",
    "The Orvane car factory will lay off 600 workers in May. Orvane said that its sales had fallen by a third.",
    "Doctors in Tarn have found a new strain of influenza. The strain has infected nine children.",
    "Bellmouth won the football cup on Saturday. Bellmouth scored twice in the last ten minutes.",
]
REWORDED = [
    "What damage did the twister do?",
    "Which automaker is cutting jobs?",
    "Is there an outbreak of flu?",
    "Who are the soccer champions?",
]
GERMAN = ["Der Fluss hat die Stadt am Montag überflutet.", "Die Schulen bleiben bis zum Freitag geschlossen."]


def found(sources, query, lang="en"):
    """The sentences that answer, the best first."""
    topic = Topic.of(join_sources(spacy.blank(lang), sources))
    relevance = search.relevance(Phrases(topic), query)
    return [topic.sentences[index] for index in np.argsort(-relevance) if relevance[index]]


@pytest.mark.parametrize("method", ["amr", "extractive"])
@pytest.mark.parametrize(("source", "query"), list(enumerate(REWORDED)))
def test_a_reworded_question_is_answered_from_its_own_source_alone(source, query, method):
    summary = summarize(PILE, query=query, method=method)
    assert {citation.source for sentence in summary.sentences for citation in sentence.citations} == {source}


@pytest.mark.parametrize("query", ["How do I bake bread?", "Who stole the painting?", "zebras", "?!"])
def test_what_the_sources_do_not_tell_is_not_found(query):
    assert found(PILE, query) == []


@pytest.mark.parametrize(
    ("query", "wanted"),
    [("How many people died?", "killed 11"), ("Is it safe to drink?", "tap water"), ("Halden", "Halden")],
)
def test_the_best_sentence_in_one_story(flood, query, wanted):
    assert wanted in found(flood, query)[0].words.text


def test_a_query_with_no_subject_asks_for_everything():
    assert len(found(PILE, "What happened?")) == 8
    assert {sentence.source for sentence in found(PILE, "What happened at Orvane?")} == {1}


@pytest.mark.parametrize("lang", ["de", "en"])
def test_other_languages_match_by_words(lang, monkeypatch):
    """Also under English settings, where the encoder would find any two German texts alike."""
    monkeypatch.setattr(search, "encode", None)
    assert [sentence.position for sentence in found([" ".join(GERMAN)], "Schulen geschlossen", lang)] == [1]
    assert found([" ".join(GERMAN)], "Wer gewann gestern Wahlen?", lang) == []


def test_the_encoder_reads_a_bounded_part_of_a_large_pile(monkeypatch):
    read = []
    monkeypatch.setattr(search, "encode", lambda texts: read.extend(texts) or encode(texts))
    pile = [f"Shop {number} sold bread. Shop {number} shut at six." for number in range(500)]
    assert {sentence.source for sentence in found([*pile, PILE[0]], REWORDED[0])} == {500}
    assert len(set(read)) < 100


def test_whole_texts():
    for place, query in enumerate(REWORDED):
        assert np.flatnonzero(search.relevance_of_texts(PILE, query, "en")).tolist() == [place]
    assert search.relevance_of_texts(PILE, REWORDED[0], "en", encode(PILE)[::-1])[3] > 0
    assert not search.relevance_of_texts(PILE, "How do I bake bread?", "en").any()
    assert np.flatnonzero(search.relevance_of_texts(GERMAN, "die Schule", "de")).tolist() == [1]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.text(max_size=20), max_size=3), st.text(max_size=20), st.sampled_from(["en", "de", "zh"]))
def test_any_texts_and_query_give_a_number_for_each_text(texts, query, lang):
    relevance = search.relevance_of_texts(texts, query, lang)
    assert relevance.shape == (len(texts),) and ((relevance >= 0) & (relevance <= 1)).all()
