import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from spacy_amrsum import AmrsumError, cli, digest
from spacy_amrsum.batch.job import Job
from spacy_amrsum.formats.files import read_sources

FERRY, LIBRARY = "Ferry runs aground off Port Ansel", "Marn council votes to reopen Weaver Street library"


@pytest.fixture(scope="module")
def feed(root):
    return read_sources([root / "assets/feed.rss"]).records


@pytest.fixture(scope="module")
def top_three(feed):
    return digest(feed, stories=3)


@pytest.fixture
def summarized(monkeypatch):
    """The topics that the summarizer is given."""
    topics, row = [], Job.row
    monkeypatch.setattr(Job, "row", lambda job, line: topics.append(line.fields) or row(job, line))
    return topics


def amrsum(*arguments):
    return CliRunner().invoke(cli.app, ["digest", *map(str, arguments)], catch_exceptions=False)


def test_the_top_stories(top_three):
    ferry, library, _ = top_three.stories
    assert (ferry.headline, library.headline) == (FERRY, LIBRARY)
    assert [source.is_reprint for source in ferry.sources] == [False, False, False, True]
    assert top_three.left_out == (2, 2, 0, 0)
    assert all(0 < len(story.summary.text.split()) <= 60 for story in top_three.stories)


def test_a_story_has_its_disagreements(top_three):
    assert "- **Changed:** people injured: now nine [" in top_three.to_markdown()
    assert {own.value for own in top_three.stories[2].disagreements[0].values} == {"400", "250"}


def test_a_reprint_of_what_was_seen_is_nothing_new(feed):
    assert digest(feed[1], seen=feed[0]).left_out == (1, 1, 1, 0)


def test_the_json_form(top_three, feed):
    texts = {article["id"]: article["text"] for article in feed}
    for story in json.loads(json.dumps(top_three.to_dict()))["stories"]:
        assert set(story) >= {"headline", "summary", "sentences", "disagreements", "sources"}
        assert all(source["url"] and source["title"] and source["date"] for source in story["sources"])
        for citation in (citation for sentence in story["sentences"] for citation in sentence["citations"]):
            assert story["sources"][citation["source_index"]]["id"] == citation["source"]
            assert texts[citation["source"]][citation["start"] : citation["end"]] == citation["text"]


def test_other_fields_are_written_only_if_asked_for(feed):
    made = digest([feed[0] | {"desk": "shipping-desk"}])
    assert "shipping-desk" not in json.dumps(made.to_dict()) + made.to_html()
    assert made.to_dict(["desk"])["stories"][0]["sources"][0]["desk"] == "shipping-desk"


def test_boilerplate_is_not_summarized(feed):
    text = digest(feed, max_words=1000, method="extractive").to_markdown()
    assert "colony of seals" in text and "coffee" not in text and "morning briefing" not in text


def test_only_the_printed_stories_are_summarized(feed, summarized):
    digest(feed, stories=2, method="extractive")
    assert [len(topic["sources"]) for topic in summarized] == [4, 2]


def test_seen_stories_are_left_out_or_updated(feed, summarized):
    yesterday = [article for article in feed if article["date"] < "2026-04-14"]
    made = digest(feed, seen=yesterday)
    assert {story.headline == LIBRARY: story.is_update for story in made.stories} == {True: False, False: True}
    assert made.left_out == (4, 3, 3, 0)
    assert sorted(len(topic["seen"] or ()) for topic in summarized) == [0, 2]
    assert "*Update · " in made.to_markdown() and "3 with nothing new" in made.to_markdown()


def test_a_query_keeps_the_stories_on_its_subject(feed):
    def headlines(query):
        return [story.headline for story in digest(feed, query=query, method="extractive").stories]

    assert headlines("accidents at sea") == [FERRY, "Trawler runs aground near Cape Orrin"]
    assert headlines("Odile Brandt") == [LIBRARY]
    nothing = digest(feed, query="interest rates")
    assert nothing.left_out == (10, 5, 0, 5) and nothing.notes == ["no story is on the subject 'interest rates'"]


def test_untitled_articles(flood):
    (story,) = digest([source["text"] for source in flood]).stories
    assert story.summary.text.startswith(story.headline) and [own.id for own in story.sources] == [0, 1, 2, 3, 4]


def test_a_data_frame(flood):
    frame = pytest.importorskip("pandas").DataFrame([{"Headline": own["title"], "Body": own["text"]} for own in flood])
    assert [source.title for source in digest(frame).stories[0].sources] == [own["title"] for own in flood]


def test_a_data_frames_missing_values_are_not_printed(flood):
    assert "nan" not in str(digest([flood[0] | dict.fromkeys(["title", "date", "url", "id"], float("nan"))])).split()


def test_an_unclear_date_loses_no_story(flood):
    made = digest([flood[0] | {"date": "02/03/2026"}])
    assert made.stories[0].sentences and "02/03/2026" in made.to_markdown() and "unclear" in made.notes[0]


def test_a_story_that_fails_keeps_its_headline_and_the_others_are_told(feed):
    broken = [
        article | {"text": article["text"] + "\ud800"} if "library" in article["url"] else article for article in feed
    ]
    made = digest(broken, stories=3, method="extractive")
    assert [bool(story.error) for story in made.stories] == [False, True, False]
    assert "Not summarized" in made.to_html().encode().decode()


@settings(max_examples=25)
@given(
    st.lists(st.fixed_dictionaries({"text": st.text(max_size=30)}, optional={"title": st.text(max_size=9)}), max_size=4)
)
def test_every_article_is_printed_or_counted(articles):
    made = digest(articles, method="extractive")
    printed = [source.id for story in made.stories for source in story.sources]
    assert len(set(printed)) + made.left_out.articles == len(articles)
    assert made.to_markdown().count("\n## ") == made.to_html().count("<article") == len(made.stories)


@pytest.mark.parametrize("setting", [{"stories": 0}, {"workers": 0}, {"query": 3}, {"likeness": 2}, {"method": "x"}])
def test_bad_settings(setting):
    with pytest.raises(AmrsumError, match=next(iter(setting))):
        digest([], **setting)


def test_the_command(root, top_three, tmp_path):
    arguments = root / "assets/feed.rss", "--stories", 3
    result = amrsum(*arguments)
    assert result.stdout == top_three.to_markdown() and "3/3" in result.stderr
    assert json.loads(amrsum(*arguments, "--format", "json").stdout) == top_three.to_dict()
    amrsum(*arguments, "--format", "html", "-o", tmp_path / "digest.html")
    assert (tmp_path / "digest.html").read_text("utf-8") == top_three.to_html()
    assert "No stories from 10 articles" in amrsum(*arguments, "--seen", root / "assets/feed.rss").stdout


def test_workers_give_the_same_digest(root, top_three):
    command = [sys.executable, "-m", "spacy_amrsum", "digest", root / "assets/feed.rss", "--format", "json"]
    output = subprocess.run([*command, "--stories", "3", "--workers", "2"], capture_output=True, check=True).stdout
    assert json.loads(output) == top_three.to_dict()
