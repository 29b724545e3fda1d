import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum import AmrsumError, group
from spacy_amrsum.briefing import grouping

LONER = {"id": "loner", "text": "A chess grandmaster resigned the final game after blundering her queen.", "page": 7}


def ids(topics):
    return sorted(sorted(source["id"] for source in topic["sources"]) for topic in topics)


@pytest.mark.parametrize("seed", range(3))
def test_stories_are_found_and_a_loner_stays_alone(topics, seed):
    feed = [LONER, *(source for topic in topics for source in topic["sources"])]
    random.Random(seed).shuffle(feed)
    assert ids(group(feed)) == ids([*topics, {"sources": [LONER]}])


def test_one_story_is_one_topic(flood):
    assert group(flood) == [{"id": "topic-1", "sources": flood}]


def test_copies_go_together_and_empty_articles_do_not():
    assert [len(topic["sources"]) for topic in group([LONER] * 500 + ["", ""])] == [500, 1, 1]


@given(st.lists(st.text(st.sampled_from(list("abc \n")), max_size=30) | st.text(max_size=20), max_size=12))
def test_no_article_is_lost(texts):
    assert sorted(text for topic in group(texts) for text in topic["sources"]) == sorted(texts)


def stories(articles, **settings):
    """Each story's places in the feed."""
    feed = [(own if isinstance(own, dict) else {"text": own}) | {"id": place} for place, own in enumerate(articles)]
    return ids(group(feed, **settings))


def crash(airline, town, dead):
    return [
        f"A Boeing 737 of {airline} crashed near {town} on Monday, killing all {dead} people on board, the Civil "
        "Aviation Authority said. Rescue workers are searching the wreckage for the flight recorders.",
        f"All {dead} people aboard a jet of {airline} died when it crashed near {town}. The cause is not known.",
    ]


CRASHES = [*crash("Corvane", "Dunmere", 48), *crash("Tolvair", "Port Ansel", 112)]


def test_two_air_crashes_are_two_stories():
    assert stories(CRASHES) == [[0, 1], [2, 3]]


def test_reports_that_differ_only_in_their_names_are_two_stories():
    recall = "{} recalled thousands of electric scooters because their batteries can catch fire."
    assert stories([recall.format("Voltane"), recall.format("Brightwheel")]) == [[0], [1]]


def test_a_lower_likeness_gives_broader_stories():
    counts = [len(group([*CRASHES, LONER], likeness=likeness)) for likeness in (1, None, 0.1)]
    assert counts == [5, 3, 2]


def test_far_dates_part_what_would_be_one_story():
    texts = [
        "Snow closed the mountain pass above Marn, and ploughs worked all night to free stranded lorries.",
        "Drivers were turned back at Marn after snow and ice blocked the road, police said.",
    ]

    def least_joined(date):
        feed = [{"text": texts[0], "date": "2026-01-10"}, {"text": texts[1], "date": date}]
        return max(step for step in range(1, 20) if len(group(feed, likeness=step / 20)) == 1)

    assert least_joined("2025-01-10") < least_joined("2026-01-11")


@pytest.mark.parametrize(
    "titles",
    [
        ["Strike halts glassworks", "Lightning strike kills cattle"],
        ["Port Ansel bakery wins prize", "Ferry runs aground off Port Ansel"],
        ["Bakery wins prize | The Harbor Evening Wire", "Ferry runs aground | The Harbor Evening Wire"],
    ],
)
def test_headlines_that_share_a_word_or_a_name_stay_apart(titles):
    assert stories([{"title": title, "text": ""} for title in titles]) == [[0], [1]]
    assert stories([{"title": title, "text": title} for title in titles]) == [[0], [1]]
    assert stories(titles) == [[0], [1]]


def test_headlines_on_one_event_go_together():
    titles = ["Ferry runs aground off Port Ansel", "Bakery Wins Prize", "Tugs Free Port Ansel Ferry"]
    assert stories([{"title": title, "text": title} for title in titles]) == [[0, 2], [1]]


def test_a_language_that_the_encoder_does_not_know():
    feed = [
        "Der Deich in Dunmere ist gebrochen, und das Hochwasser hat 300 Häuser überflutet.",
        "Voltane ruft seine Roller zurück, weil die Batterien brennen können.",
        "Nach dem Hochwasser in Dunmere sind 300 Häuser überflutet. Der Deich war alt.",
    ]
    assert stories(feed, lang="de") == [[0, 2], [1]]


def test_many_equally_alike_articles_join_in_few_rounds(monkeypatch):
    rounds, signals = [], grouping.signals
    monkeypatch.setattr(grouping, "signals", lambda *arguments: rounds.append(1) or signals(*arguments))
    assert len(group([f"Report {number} says the river Arle rose in Dunmere." for number in range(200)])) == 1
    assert len(rounds) < 50


def test_an_empty_feed():
    assert group([]) == []


def test_bad_input():
    with pytest.raises(AmrsumError, match="article 'a' must be"):
        group([{"id": "a"}])
    with pytest.raises(AmrsumError, match="likeness"):
        group([], likeness=0)
    with pytest.raises(AmrsumError, match="not as NoneType"):
        group(None)
