import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum import AmrsumError, group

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


def test_bad_input():
    with pytest.raises(AmrsumError, match="article 'a' must be"):
        group([{"id": "a"}])
    with pytest.raises(AmrsumError, match="likeness"):
        group([], likeness=0)
