import json
import random
import re
from datetime import date, timedelta

import networkx
import penman
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from penman.models.amr import model as amr

from spacy_amrsum import join_sources, summarize

METHODS = ["amr", "extractive"]
ADDED_WORDS = {"and", "who", "which", "that"}


def words(text):
    return set(re.findall(r"[^\W_]+", text.lower()))


def date_words(sentence):
    """What may stand for a "Monday", a "next month" or a "last year" of the cited sources."""
    days = [date.fromisoformat(citation.meta["date"]) for citation in sentence.citations if "date" in citation.meta]
    near = (day + timedelta(offset) for day in days for offset in [*range(-7, 8), -30, 30, -365, 365])
    return words(" ".join(f"on in the of {day:%B} {day.day} {day.year}" for day in near))


def check(summary, texts, budget):
    assert len(summary.text.split()) <= budget
    for sentence in summary.sentences:
        kept = ""
        for citation in sentence.citations:
            text = texts[citation.source_index]
            assert text[citation.start : citation.end] == citation.text == citation.span.text
            assert all(citation.start <= start < end <= citation.end for start, end in citation.kept)
            kept += " " + " ".join(text[start:end] for start, end in citation.kept)
        assert words(kept) - ADDED_WORDS <= words(sentence.text) <= words(kept) | ADDED_WORDS | date_words(sentence)
        if summary.method == "amr":
            assert penman.decode(penman.encode(sentence.graph, model=amr), model=amr) == sentence.graph
        else:
            assert sentence.graph is None


@given(st.integers(0, 2), st.integers(1, 400), st.sampled_from(METHODS))
def test_within_budget_with_citations_that_hold_the_words(topics, index, budget, method):
    sources = topics[index]["sources"]
    summary = summarize(sources, budget, method=method)
    check(summary, [source["text"] for source in sources], budget)
    assert all(sentence.text.rstrip('"')[-1] == "." for sentence in summary.sentences)
    assert summary.sentences or (budget < 25 and "budget" in summary.notes[0])


@pytest.mark.parametrize("method", METHODS)
def test_twelve_words_are_enough_for_a_sentence(topics, method):
    assert all(summarize(topic["sources"], 12, method=method).sentences for topic in topics)


@given(st.lists(st.text(max_size=120), max_size=3), st.sampled_from(METHODS))
def test_any_text_is_summarized(texts, method):
    summary = summarize(texts, 20, method=method)
    assert len(summary.text.split()) <= 20
    assert all(texts[c.source][c.start : c.end] == c.text for s in summary.sentences for c in s.citations)
    assert json.loads(json.dumps(summary.to_dict()))["summary"] == summary.text


@given(st.integers(0, 10_000))
def test_scrambled_news_is_summarized(topics, seed):
    shuffler = random.Random(seed)
    texts = []
    for source in topics[seed % 3]["sources"]:
        parts = source["text"].split(" ")
        for _ in range(12):
            parts.insert(shuffler.randrange(len(parts)), parts.pop(shuffler.randrange(len(parts))))
        texts.append(" ".join(parts))
    check(summarize(texts, 150), texts, 150)


@given(st.integers(0, 2), st.integers(10, 200), st.text(max_size=60), st.sampled_from(METHODS))
def test_the_same_input_gives_the_same_output(topics, index, budget, between, method):
    first = summarize(topics[index]["sources"], budget, method=method)
    summarize(between, method=method)
    assert summarize(topics[index]["sources"], budget, method=method) == first


def test_the_default_summary_tells_the_story(flood):
    summary = summarize(flood)
    assert summary.method == "amr" and 80 <= len(summary.text.split()) <= 100
    assert {"arle", "river", "dunmere"} <= words(summary.sentences[0].text)
    assert sum(sentence.score for sentence in summary.sentences) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("budget", [25, 30, 50, 70])
def test_a_short_summary_opens_with_the_main_event(flood, budget):
    assert {"arle", "dunmere"} <= words(summarize(flood, budget).sentences[0].text)


def test_the_graph_is_what_the_sentence_says():
    (sentence,) = summarize("Mayor Maria Kell, 45, declared a state of emergency.", 8).sentences
    assert sentence.text == "Mayor Maria Kell declared a state of emergency."
    concepts = " ".join(concept for _, _, concept in sentence.graph.instances())
    assert "declare" in concepts and "45" not in sentence.penman


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("sources", ["", [], ["", " \n"], ["___"]])
def test_empty_text_gives_an_empty_summary(sources, method):
    summary = summarize(sources, method=method)
    assert (summary.text, list(summary.sentences), list(summary.notes)) == ("", [], ["the sources hold no sentences"])


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("count", [1, 2, 5, 12])
def test_exactly_n_sentences(flood, method, count):
    summary = summarize(flood, max_sentences=count, method=method)
    assert len({sentence.text for sentence in summary.sentences}) == count and not summary.notes


@pytest.mark.parametrize("method", METHODS)
def test_fewer_sentences_with_a_note_rather_than_stale_or_repeated_ones(flood, method):
    summary = summarize(flood, max_sentences=30, method=method)
    assert 12 <= len(summary.sentences) < 30 and "four people" not in summary.text
    assert f"{len(summary.sentences)} of the 30 sentences" in summary.notes[0]
    copies = summarize(["The river flooded the town of Dunmere."] * 3, max_sentences=3, method=method)
    assert len(copies.sentences) == 1 and "1 of the 3 sentences" in copies.notes[0]


@pytest.mark.parametrize("method", METHODS)
def test_a_ratio_of_one_keeps_every_sentence_as_it_is(method):
    """Any other budget would date "Monday", name "She", drop "But", and leave out the repeat and the stale toll."""
    early = ["A flood killed four people in Dunmere on Monday.", "Maria Kell spoke.", "She promised aid last week."]
    late = ["The flood killed 11 people in Dunmere.", "But Maria Kell, a former engineer, stayed.", "Maria Kell spoke."]
    sources = [{"text": " ".join(early), "date": "2026-03-02"}, {"text": " ".join(late), "date": "2026-03-04"}]
    summary = summarize(sources, ratio=1.0, method=method)
    assert [sentence.text for sentence in summary.sentences] == early + late and not summary.notes


@pytest.mark.parametrize("method", METHODS)
def test_ratio(flood, method):
    everything = summarize(flood, ratio=1, method=method)
    assert len(everything.sentences) == len(everything.sentence_scores)
    total = len(everything.text.split())
    assert 0.2 * total < len(summarize(flood, ratio=0.3, method=method).text.split()) <= 0.3 * total + 1


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("query", "wanted"), [("insurance claims", "Insurers"), ("shelters", "shelters"), ("the bridge", "bridge")]
)
def test_a_query_steers(flood, method, query, wanted):
    assert wanted not in summarize(flood, 30, method=method).text
    assert wanted in summarize(flood, 30, query=query, method=method).text


def test_a_query_that_matches_nothing_says_so(flood):
    summary = summarize(flood, query="the zebras")
    assert summary.text == "" and "the zebras" in summary.notes[0]


def test_sentence_scores_rank_every_sentence(flood):
    scores = summarize(flood).sentence_scores
    by_id = {source["id"]: source["text"] for source in flood}
    assert [row.score for row in scores] == sorted((row.score for row in scores), reverse=True)
    assert all(by_id[row.source][row.start : row.end] == row.text for row in scores)
    assert len(scores) == 31 and "Dunmere" in scores[0].text


@pytest.mark.parametrize("method", METHODS)
def test_the_order_of_sources_does_not_matter(topics, method):
    for topic in topics:
        one, other = (summarize(order, method=method) for order in (topic["sources"], topic["sources"][::-1]))
        assert {sentence.text for sentence in one.sentences} == {sentence.text for sentence in other.sentences}


def test_copies_are_said_once():
    assert summarize(["The river flooded the town of Dunmere."] * 30).text == "The river flooded the town of Dunmere."


def test_reviews_are_summarized():
    reviews = [
        "I love these boots. They keep my feet dry and warm.",
        "These boots keep water out. I wear them daily.",
        "My feet stay warm in these boots, but the laces broke.",
    ]
    assert "boots" in summarize(reviews, 20).text


def test_a_sources_other_keys_reach_its_citations():
    source = {"id": "a", "text": "The river flooded the town.", "url": "https://news.example/a", "start": "noon"}
    (citation,) = summarize([source]).to_dict(keep_fields=["start"])["sentences"][0]["citations"]
    assert (citation["source"], citation["url"], citation["start"], citation["source_start"]) == (
        "a",
        source["url"],
        0,
        "noon",
    )


def test_summarizing_again_reuses_the_doc(nlp, flood):
    doc = nlp(join_sources(nlp, flood))
    before = doc._.summary
    again = nlp.get_pipe("amr_summarizer").summarize(doc, query="damage", max_sentences=2)
    assert again == summarize(flood, query="damage", max_sentences=2) and doc._.summary == before


def test_one_text_is_a_topic(nlp, flood):
    assert nlp(flood[0]["text"])._.summary == summarize(flood[0]["text"])


def test_the_views(nlp, flood):
    doc = nlp(join_sources(nlp, flood))
    assert len(doc._.source_graphs) == len(doc._.sentence_clusters) > 1
    for graph, cluster in zip(doc._.source_graphs, doc._.sentence_clusters, strict=True):
        assert networkx.descendants(graph, 0) == set(graph) - {0}
        assert all(span._.amr is not None for span in cluster)
        assert all(data["words"] and set(data["sentences"]) <= set(cluster) for n, data in graph.nodes(data=True) if n)
    assert len(doc._.summary_graphs) == len(doc._.summary.sentences)
    assert all(graph.number_of_edges() for graph in doc._.summary_graphs)
    assert [span.text for span in doc._.summary.to_doc(nlp).sents] == [s.text for s in doc._.summary.sentences]


def test_only_selected_sentences_are_parsed(flood):
    nlp = spacy.blank("en")
    selector = {"@misc": "spacy_amrsum.LargestClusters.v1", "clusters": 2, "sentences": 3}
    nlp.add_pipe("amr_summarizer", config={"clusterer": {"selector": selector}})
    doc = nlp(join_sources(nlp, flood))
    assert [len(cluster) for cluster in doc._.sentence_clusters] == [3, 3]
    assert 6 <= sum(span._.amr is not None for span in doc.sents) <= 9


def test_a_transcript_gives_whole_thoughts():
    thoughts = [
        "so the river flooded the town of dunmere early on monday morning",
        "we opened two schools as shelters for about nine hundred people",
        "so if the levee fails again we will move everyone to the hill",
        "i think that the water is not safe to drink at the moment",
        "now the crews are pumping water out of the mill quarter",
    ]
    summary = summarize(" ".join(thoughts), ratio=1.0)
    runs = {" ".join(thoughts[start:end]).capitalize() + "." for start in range(5) for end in (start + 1, start + 2)}
    assert {sentence.text for sentence in summary.sentences} <= runs
    assert summary.text.lower().replace(".", "") == " ".join(thoughts)
    short = summarize(" ".join(thoughts), 30)
    assert 15 < len(short.text.split()) <= 30 and "guess" in short.notes[0]


def test_headings_and_list_items():
    text = "Flood update\n\n- The river flooded 1,200 homes\n- Crews opened two shelters\n\nNext steps\n"
    found = {sentence.text for sentence in summarize(text, 12).sentences}
    assert found == {"The river flooded 1,200 homes.", "Crews opened two shelters."}
