from dataclasses import replace

import pytest

from spacy_amrsum.classifier import shipped
from spacy_amrsum.edits.judge import LearnedJudge
from spacy_amrsum.errors import AmrsumError


@pytest.mark.parametrize(
    ("sentence", "must_stay"),
    [
        ("The mayor did not visit the shelters in Dunmere on Monday.", "not visit the shelters in Dunmere on "),
        ("Nobody was hurt in the second fire.", "in the second fire"),
        (
            "The plant may reopen in July, unless the inspectors object.",
            "may reopen in July, unless the inspectors object",
        ),
        ("The town will rebuild the levee if the state pays half of the cost.", "if the state pays"),
        ("The flood destroyed nearly 300 homes, leaving the town without power.", "nearly 300"),
        ("The firm could be fined up to $25 million, a record for the industry.", "could be fined up to $25 million"),
        ("Police arrested the alleged thief, a former guard, at the airport.", "alleged thief"),
        ("Only two of the pumps worked during the storm.", "Only two of the pumps worked during the storm"),
        (
            "The board denied that it delayed the repairs to save money.",
            "denied that it delayed the repairs to save money",
        ),
        ("Voltane failed to report the fires in November.", "failed to report the fires in November"),
        ("Residents feared that the levee would break during the night.", "feared that the levee would break during"),
        (
            "The driver was accused of leaving the scene after the crash.",
            "accused of leaving the scene after the crash",
        ),
        ("The company hid the risk for months, the lawsuit claims.", "the lawsuit claims"),
        ("The flood killed 40 people, according to the rebels.", "according to the rebels"),
        ("The driver, police said, had been drinking.", "police said"),
        ("The driver (allegedly) stole the truck from a depot.", "allegedly"),
        ("The minister took a bribe, which he denies.", "which he denies"),
        ("The minister took a bribe, which his office contests.", "which his office contests"),
        ("The drug lowered the risk of stroke (P=.31).", "(P=.31)"),
        ("Homes built before 1980 must be inspected.", "Homes built before 1980"),
        ("Owners who bought a scooter in May will get a refund.", "who bought a scooter in May"),
        ("The agency posted the message before deleting it.", "before deleting it"),
        ("The city banned smoking in restaurants.", "in restaurants"),
        ("The storm killed 30 people in Dunmere.", "in Dunmere"),
        ("Engineers warned the board two years ago that the levee could fail.", "two years ago"),
        ("The company recalled its older scooters in 2019.", "in 2019"),
        ("The batteries catch fire in hot weather.", "in hot weather"),
        (
            '"We told Kell, the mayor, about it on Monday (twice)," Pratt said.',
            '"We told Kell, the mayor, about it on Monday (twice),"',
        ),
    ],
)
def test_what_limits_a_claim_stays(texts_of, sentence, must_stay):
    other_day = {"text": "It rained.", "date": "2026-03-09"}
    texts = texts_of({"text": sentence, "date": "2026-03-02"}, other_day)
    assert texts and all(must_stay in text for text in texts)


def test_the_judge_refuses_a_drop_that_the_rules_allow(texts_of, lenient):
    text = "The minister took a bribe, although his office contests that."
    assert texts_of(text, judge=lenient) - texts_of(text) == {"The minister took a bribe."}


def test_the_judge_accepts_a_harmless_drop(texts_of):
    assert "Owen Pratt joined the board." in texts_of("Owen Pratt, 45, joined the board.")


def test_a_judge_is_read_from_its_file(candidates_of, tmp_path):
    network = shipped("judge")
    (tmp_path / "judge").write_bytes(replace(network, output_bias=network.output_bias - 100).to_bytes())
    text = "Owen Pratt, 45, joined the board."
    assert [own.text for own in candidates_of(text, judge=LearnedJudge(str(tmp_path / "judge")))] == [text]


@pytest.mark.parametrize(("settings", "message"), [({"threshold": 2}, "from 0 to 1"), ({"weights": "."}, "no judge")])
def test_bad_settings(settings, message):
    with pytest.raises(AmrsumError, match=message):
        LearnedJudge(**settings)
