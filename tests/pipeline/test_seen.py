import pytest
from spacy.tokens import DocBin

from spacy_amrsum import AmrsumError, join_sources, summarize

METHODS = ["amr", "extractive"]
FIRST = {
    "id": "first",
    "date": "2026-03-03",
    "text": "A fire at the Linden Hotel in Orvale killed four people on Tuesday. "
    "Firefighters rescued dozens of guests from the roof. The blaze started in the kitchen.",
}
LATER = {
    "id": "later",
    "date": "2026-03-05",
    "text": "The death toll from the Linden Hotel fire in Orvale rose to 31 on Thursday. "
    "The fire began in the hotel's kitchen. Dozens of guests were saved from the roof by fire crews. "
    "Police in Orvale arrested the hotel's owner, Tom Reed, on suspicion of manslaughter.",
}


@pytest.mark.parametrize("method", METHODS)
def test_only_new_facts_and_changed_figures_are_told(method):
    summary = summarize([LATER], seen=[FIRST], method=method)
    assert "31" in summary.sentences[0].text and "arrested" in summary.text
    assert "kitchen" not in summary.text and "roof" not in summary.text
    assert {citation.source for own in summary.sentences for citation in own.citations} == {"later"}
    assert "kitchen" in summarize([LATER], method=method).text


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("budget", [{}, {"ratio": 1.0}, {"max_sentences": 2}])
def test_what_was_seen_gives_nothing_and_says_so(flood, method, budget):
    reprints = [f"By Staff Writer\n\n{source['text']}\n\nCopyright 2026 The Daily Example." for source in flood]
    for sources in (flood, reprints):
        summary = summarize(sources, seen=flood, method=method, **budget)
        assert summary.sentences == [] and summary.notes == ["nothing is new: the sources tell only what was seen"]


def test_an_older_figure_is_no_news():
    assert "four" not in summarize([FIRST], seen=[LATER]).text


def test_unrelated_or_empty_seen_sources_leave_the_story_whole(flood):
    assert summarize(flood, seen=[]).text == summarize(flood, seen=[""]).text == summarize(flood).text
    assert "Arle River flood" in summarize(flood, seen="Voltane recalled 40,000 scooters over battery fires.").text


@pytest.mark.parametrize(
    ("lang", "old", "reworded", "new"),
    [
        (
            "de",
            "Die Arle hat am Montag 300 Häuser in Dunmere überflutet.",
            "In Dunmere hat die Arle 300 Häuser überflutet.",
            "Die Polizei verhaftete den Leiter des Wasseramtes.",
        ),
        ("zh", "星期一洪水淹没了城里的300栋房屋。", "洪水星期一淹没了300栋房屋。", "警方逮捕了水务局的负责人。"),
    ],
)
def test_other_languages_go_by_their_words(lang, old, reworded, new):
    assert summarize([f"{reworded} {new}"], seen=[old], lang=lang).text == new
    assert "450" in summarize([reworded.replace("300", "450")], seen=[old], lang=lang).text


def test_a_doc_keeps_what_was_seen_but_not_in_its_text(nlp):
    doc = join_sources(nlp, [LATER], seen=[FIRST | {"contact": "zoe@news.example"}])
    (loaded,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    assert doc.text == LATER["text"] and "zoe@" not in str(doc.user_data)
    assert nlp(loaded)._.summary.text == summarize([LATER], seen=[FIRST]).text


@pytest.mark.parametrize(("seen", "cause"), [(7, "seen must be a list"), ([{"id": "x"}], "in seen, source 'x'")])
def test_bad_seen_sources_are_named(seen, cause):
    with pytest.raises(AmrsumError, match=cause):
        summarize([LATER], seen=seen)


def test_a_reprints_own_credit_is_no_news_but_its_new_paragraph_is():
    added = ["The governor ordered an independent inquiry.", "This article first appeared in The Daily Example."]
    assert summarize(["\n\n".join([FIRST["text"], *added])], seen=[FIRST]).text == added[0]
