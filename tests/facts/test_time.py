from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.facts.time import day_words, may_be_overtaken, misleading_times
from spacy_amrsum.text.dates import WEEKDAYS


@given(st.dates(date(1990, 1, 1), date(2100, 1, 1)), st.sampled_from(WEEKDAYS), st.booleans())
def test_a_weekday_lies_on_the_side_that_the_tense_gives(by_hand, today, weekday, is_past):
    verb = "left/VBD/1/ROOT early/RB/1/advmod" if is_past else "will/MD/2/aux leave/VB/2/ROOT"
    words = f"Crews/NNS/{2 - is_past}/nsubj {verb} on/IN/{2 - is_past}/prep {weekday.title()}/NNP/on/pobj/DATE ."
    ((_, day),) = day_words(by_hand((words, "(l / leave-11)")).parsed[0], today)
    step = -1 if is_past else 1
    distance = step * (WEEKDAYS.index(weekday) - today.weekday()) % 7
    assert day is None if distance == 6 else (day - today).days == step * distance


@pytest.mark.parametrize(
    "text",
    [
        "The board met every Monday.",
        "The levee broke on Monday, March 2.",
        "Today the town is home to many farmers.",
        "The board was due to meet on Friday.",
        "The board met the following Monday.",
    ],
)
def test_a_day_in_doubt_gets_no_date(parsed, text):
    assert not any(day for _, day in day_words(parsed(text)[0], date(2026, 3, 4)))


@pytest.mark.parametrize(
    ("text", "newest", "words"),
    [
        ("It rained yesterday.", "2026-03-04", []),
        ("It rained yesterday.", "2026-03-05", [2]),
        ("It rained this year.", "2026-12-31", []),
        ("It rained this year.", "2027-01-01", [2]),
        ("It rained in the last week of May.", "2027-01-01", []),
        ('Kell said, "It rained yesterday."', "2027-01-01", []),
    ],
)
def test_what_misleads_beside_a_newer_source(survey_of, text, newest, words):
    topic = survey_of({"text": text, "date": "2026-03-04"}, {"text": "Shares fell.", "date": newest}).topic
    assert misleading_times(topic, 0) == words


def test_only_old_news_of_what_is_to_come_may_be_overtaken(entities_of):
    text = "The bridge will reopen soon. The levee broke."
    entities = entities_of({"text": text, "date": "2026-03-04"}, {"text": text, "date": "2026-04-04"})
    assert [n for n, own in entities.parsed.items() if may_be_overtaken(entities.topic, own)] == [0]
