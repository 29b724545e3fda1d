import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_amrsum import AmrsumError, cite, cli, summarize
from spacy_amrsum.pipeline.checker import MAX_CITED_CHARACTERS

TRUE = [
    "The Arle River burst its banks on March 2, 2026, flooding hundreds of homes in Dunmere.",
    "The flood killed eleven people and damaged about 1,200 homes.",
    "Governor Lena Oduya promised $40 million in aid and ordered an inquiry.",
    "Tap water may be unsafe, the Dunmere Water Board said.",
    "Pratt did not release the victims' names.",
    'Kell said, "We will not leave the Mill Quarter."',
    "Two schools were opened as shelters by Maria Kell.",
]
FALSE = {
    "Mayor Ann Voss declared a state of emergency.": "Ann Voss",
    "Owen Pratt promised $40 million in emergency aid.": "Owen Pratt",
    "The flood damaged about 5,000 homes.": "5,000",
    "The flood damaged 900 businesses.": "900",
    "The Arle River burst its banks on March 9, 2026.": "March 9",
    "The levee was built in 1980.": "1980",
    'Kell said, "We will abandon this town."': "We will abandon this town",
    'Pratt said, "We have never seen the water rise this fast."': "Pratt",
    "Pratt released the names of the victims.": "released",
    "The flood did not destroy the Weaver Street bridge.": "not destroy",
    "The Dunmere Water Board accused residents of ignoring the warning.": "Board",
    "The Dunmere Water Board said tap water is unsafe.": "unsafe",
    "The army sent helicopters to Dunmere.": "army sent helicopters",
    "Rescue crews used boats, and looters robbed a jewellery shop.": "looters robbed a jewellery shop",
}


@pytest.fixture(scope="module")
def checked(flood):
    return {sentence.text: sentence for sentence in cite(" ".join([*TRUE, *FALSE]), flood).sentences}


@pytest.mark.parametrize("text", TRUE)
def test_a_true_sentence_has_evidence_and_no_doubt(checked, text):
    assert list(checked[text].unsupported) == [] and checked[text].citations and checked[text].support


@pytest.mark.parametrize(("text", "words"), FALSE.items())
def test_a_fault_is_named_by_its_words(checked, text, words):
    assert any(words in own for own in checked[text].unsupported)
    assert all(own in text for own in checked[text].unsupported)


def test_each_claim_cites_its_own_source_sentence(checked, flood):
    citations, texts = checked[TRUE[2]].citations, {source["id"]: source["text"] for source in flood}
    kept = {texts[own.source][start:end] for own in citations for start, end in own.kept}
    assert {"flood-3", "flood-4"} == {own.source for own in citations}
    assert {"promised $40 million", "inquiry"} <= kept
    assert all(texts[own.source][own.start : own.end] == own.text for own in citations)


def test_a_wrong_figure_cites_the_right_one_and_has_no_support(checked):
    sentence = checked["The flood damaged about 5,000 homes."]
    assert "1,200" in sentence.citations[0].text and not sentence.support


def test_the_sources_own_sentences_and_our_own_summaries_pass(topics):
    for topic in topics:
        ours = summarize(topic["sources"])
        text = "\n\n".join([ours.text, *(own.text for own in ours.sentence_scores)])
        assert [own for own in cite(text, topic["sources"]).sentences if own.unsupported] == []


def test_a_sentence_about_something_else_has_no_citation_and_the_report_says_so(flood):
    summary = cite("Bakers sell <b>cheap</b> pastries.", flood)
    (sentence,) = summary.sentences
    assert not sentence.citations and not sentence.support and "Bakers sell" in sentence.unsupported[0]
    page = summary.to_html()
    assert "Not borne out" in page and "proves nothing" in page and 'class="doubt"' in page
    assert "<b>" not in page and "verified" not in page.lower()


def test_a_lists_numbers_are_no_figures(flood):
    summary = cite("17. The levee was built in 1931.\n18. Insurers expect claims of up to $150 million.", flood)
    assert [list(own.unsupported) for own in summary.sentences] == [[], []]


def test_nothing_to_check_or_to_check_against():
    assert cite(" ", ["Rain fell."]).notes == ["the text holds no sentences"]
    summary = cite("Rain fell.", [])
    assert summary.notes[0] == "the sources hold no sentences" and list(summary.sentences[0].unsupported) == [
        "Rain fell"
    ]


@pytest.mark.parametrize("text", [None, "a " * MAX_CITED_CHARACTERS, "\ud800"], ids=["none", "long", "surrogate"])
def test_a_text_that_cannot_be_checked(text):
    with pytest.raises(AmrsumError, match="the text"):
        cite(text, ["Rain fell."])


WORDS = (
    'Kell not may rose May 3 1,200 1931 Monday " ( ) , . - $ % and the of 99999999999999999999 ² 水 years ago'.split()
)


@settings(max_examples=30)
@given(st.lists(st.sampled_from([*WORDS, "\n\n"]), max_size=14), st.lists(st.sampled_from(WORDS), max_size=14))
def test_no_word_of_any_text_is_lost(words, source):
    summary = cite(" ".join(words), [{"text": " ".join(source), "date": "2026-05-06"}])
    assert "".join(summary.text.split()) == "".join("".join(words).split())
    assert all(own in sentence.text for sentence in summary.sentences for own in sentence.unsupported)


def test_the_command_leaves_the_summary_out_of_its_own_sources(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("The flood damaged 80 homes in Dunmere. Crews opened two schools.")
    (summary := tmp_path / "summary.txt").write_text("The flood damaged 95 homes. Crews opened two schools.")
    cli.app(["cite", str(summary), str(tmp_path)], standalone_mode=False)
    out, errors = capsys.readouterr()
    assert "Crews opened two schools. [1]" in out and "Sentence 1 is in doubt: 95" in out and "proves nothing" in errors
    cli.app(["cite", str(summary), str(tmp_path), "--format", "json"], standalone_mode=False)
    assert [own["unsupported"] for own in json.loads(capsys.readouterr().out)["sentences"]] == [["95"], []]
