import pytest

from spacy_amrsum import summarize
from spacy_amrsum.facts.facts import Claim, Facts
from spacy_amrsum.selection.conflicts import conflicts


def test_a_town_and_its_country_are_not_two_places():
    early = {
        "text": "An avalanche killed eight people in Austria. Snow buried the village of Galtuer.",
        "date": "2026-02-23",
    }
    late = {"text": "The death toll in Galtuer rose to 16. Austria sent soldiers to the village.", "date": "2026-02-24"}
    summary = summarize([early, late], 25).text
    assert "16" in summary and "eight" not in summary


@pytest.mark.parametrize("method", ["amr", "extractive"])
@pytest.mark.parametrize("words", [40, 70, 100, 200])
def test_only_the_latest_toll_is_given(flood, method, words):
    assert "four people" not in summarize(flood, words, method=method).text


@pytest.mark.parametrize(
    ("groups", "matches", "conflict"),
    [([[0, 1]], [], True), ([[0], [1]], [(0, 1, 0.9)], True), ([[0], [1]], [(0, 1, 0.01)], False)],
)
def test_two_mentions_of_a_fact_conflict(survey_of, unedited, groups, matches, conflict):
    survey = survey_of("Kell resigned.", "Shares fell.")
    facts = Facts([Claim(index, 1, (0, 1), (), True) for index in (0, 1)], groups, matches, [])
    one, other = conflicts(survey, facts, unedited(survey.topic))
    assert bool(one & other) == conflict


@pytest.mark.parametrize(("town", "conflict"), [("Dunmere", True), ("Orvale", False)])
def test_like_sentences_conflict_unless_they_tell_of_two_places(survey_of, unedited, town, conflict):
    survey = survey_of("A fire destroyed a school in Dunmere.", f"A school was destroyed by fire in {town}.")
    one, other = conflicts(survey, None, unedited(survey.topic))
    assert bool(one & other) == conflict
