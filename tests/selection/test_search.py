import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_amrsum import summarize

LEAD = "A tornado destroyed dozens of homes in Dunmere, killing nine people."
STORY = [
    f"Weather is hard to predict. {LEAD} Maria Kell, a former engineer, opened two shelters in Dunmere.",
    "Nine people were killed when a tornado destroyed dozens of Dunmere homes. Insurers expect many claims.",
    "A tornado killed nine people and wrecked dozens of homes in Dunmere. Governor Owen Pratt sent troops to Dunmere.",
]


@pytest.mark.parametrize("method", ["amr", "extractive"])
def test_the_main_event_comes_first_and_once(method):
    summary = summarize(STORY, 60, method=method)
    assert "tornado" in summary.sentences[0].text and summary.text.count("tornado") == 1


@pytest.mark.parametrize("method", ["amr", "extractive"])
def test_fewer_sentences_with_a_note_rather_than_a_repeat(method):
    summary = summarize([LEAD, LEAD.replace("destroyed", "wrecked")], max_sentences=2, method=method)
    assert len(summary.sentences) == 1 and summary.notes


def test_with_budget_to_spare_a_sentence_stays_whole():
    text = "Owen Pratt, 45, joined the water board of Dunmere."
    assert summarize(text, 100).text == text
    assert summarize(text, 8).text == "Owen Pratt joined the water board of Dunmere."


def test_a_ratio_of_one_keeps_every_sentence_as_it_is():
    sentences = [LEAD, "But it rained yesterday.", LEAD]
    summary = summarize([{"text": text, "date": "2026-03-04"} for text in sentences], ratio=1.0)
    assert [sentence.text for sentence in summary.sentences] == sentences


@settings(max_examples=15)
@given(st.integers(1, 60), st.permutations(STORY))
def test_a_summary_fits_its_budget_and_keeps_each_sources_order(words, sources):
    summary = summarize(sources, words)
    assert len(summary.text.split()) <= words
    own = [(sentence.citations[0].source_index, sentence.citations[0].start) for sentence in summary.sentences]
    assert sorted(own, key=lambda place: place[0]) == sorted(set(own))
