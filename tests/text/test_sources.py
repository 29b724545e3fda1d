import datetime

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_amrsum import AmrsumError, join_sources
from spacy_amrsum.text import sources
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.text.words import text_of


def test_boundaries_never_cross_sources(blank):
    doc = join_sources(blank, ["the river rose and", "the town flooded", "", "Crews came. They dug."])
    assert [span.text.strip() for span in doc.sents] == [
        "the river rose and",
        "the town flooded",
        "Crews came.",
        "They dug.",
    ]
    assert [span.text for span in doc.spans["sources"]] == [
        "the river rose and",
        "the town flooded",
        "",
        "Crews came. They dug.",
    ]


def test_a_large_topic_is_joined_from_its_sources_into_the_same_tokens(blank, monkeypatch):
    texts = ["We can't stay, Dr. Kell said.", "They're gonna  leave.\nIt rained.", "Hi"]
    whole = join_sources(blank, texts)
    monkeypatch.setattr(sources, "_TOKENIZED_AT_ONCE", 10)
    columns = ["ORTH", "SPACY", "NORM", "SENT_START"]
    assert join_sources(blank, texts).to_array(columns).tolist() == whole.to_array(columns).tolist()
    assert join_sources(blank, ["", *texts, ""]).text == "\n\n".join(["", *texts, ""])


def test_a_source_keeps_its_boundaries_and_parse(blank):
    parsed = Doc(
        spacy.blank("en").vocab,
        ["Rain", "fell", ".", "Hard", "."],
        heads=[1, 1, 1, 1, 1],
        deps=["nsubj", "ROOT", "punct", "advmod", "punct"],
    )
    doc = join_sources(blank, ["Crews came. They dug.", parsed, "It ended."])
    assert [span.text.strip() for span in doc.sents] == ["Crews came.", "They dug.", "Rain fell . Hard .", "It ended."]
    assert doc.spans["sources"][1][0].head.text == "fell"
    assert len(Topic.of(doc).sentences) == 4


def test_dates_in_any_spelling(blank):
    dates = ["2026-03-01", "2026/03/01", "March 1, 2026", "1 Mar 2026 10:30 GMT", datetime.date(2026, 3, 1)]
    topic = Topic.of(join_sources(blank, [{"text": "It rained.", "date": date} for date in dates]))
    assert {source.day for source in topic.sources} == {datetime.date(2026, 3, 1).toordinal()}


@pytest.mark.parametrize(
    ("given_sources", "options", "message"),
    [
        ([{"id": "a"}], {}, "'a' has no 'text'"),
        ([b"bytes"], {}, "bytes for its text"),
        (["half \ud83d"], {}, "not valid Unicode"),
        ([{"text": "It rained.", "date": "whenever"}], {}, "YYYY-MM-DD"),
        ([{"text": "It rained.", "date": "02/03/2026"}], {}, "unclear date"),
        (["It rained."], {"max_words": 0}, "at least 1"),
        (["It rained."], {"max_words": 2.5}, "whole number"),
        (["It rained."], {"ratio": 1.5}, "at most 1"),
        (["It rained."], {"max_words": 5, "max_sentences": 1}, "one budget"),
        (["x"] * (sources.MAX_SOURCES + 1), {}, "MAX_SOURCES"),
        (["x" * (sources.MAX_CHARACTERS + 1)], {}, "MAX_CHARACTERS"),
    ],
)
def test_bad_input_names_its_cause(blank, given_sources, options, message):
    with pytest.raises(AmrsumError, match=message):
        join_sources(blank, given_sources, **options)


@given(
    st.lists(
        st.text(
            st.sampled_from(list("aB .!?\"'`_-\n\r\t(é\u0301\u200b,;")) | st.characters(codec="utf-8"), max_size=60
        ),
        max_size=4,
    )
)
def test_candidates_lie_in_their_sources(blank, texts):
    doc = join_sources(blank, texts)
    assert text_of(doc) == doc.text == "\n\n".join(texts)
    topic = Topic.of(doc)
    ends = [sentence.words.ends[-1] for sentence in topic.sentences]
    assert ends == sorted(set(ends))
    for sentence in topic.sentences:
        source = topic.sources[sentence.source]
        assert source.start <= sentence.words.starts[0] < sentence.words.ends[-1] <= source.end


def test_words_are_read_anew_from_a_doc_that_was_retokenized_after_joining(blank):
    doc = join_sources(blank, ["New York was flooded."])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert Topic.of(doc).sentences[0].words.texts == ["New York", "was", "flooded", "."]
