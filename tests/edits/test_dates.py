import pytest

from spacy_amrsum.text.marks import UNSAFE

WEDNESDAY = "2026-03-04"


@pytest.mark.parametrize(
    ("sentence", "dated"),
    [
        ("The levee broke on Monday.", "The levee broke on March 2, 2026."),
        ("The levee broke yesterday.", "The levee broke on March 3, 2026."),
        ("The levee broke Monday night.", "The levee broke on the night of March 2, 2026."),
        ("The bridge will reopen on Friday.", "The bridge will reopen on March 6, 2026."),
        ("Monday's flood destroyed the bridge.", "The March 2 flood destroyed the bridge."),
        ("The town built the levee last year.", "The town built the levee in 2025."),
        ("The town closed the bridge last month.", "The town closed the bridge in February 2026."),
        ('"The levee broke on Monday," Maria Kell said.', None),
    ],
)
def test_a_day_becomes_its_date(texts_of, lenient, sentence, dated):
    assert texts_of({"text": sentence, "date": WEDNESDAY}, judge=lenient, compress=False) == {dated or sentence}


@pytest.mark.parametrize("date", [None, "March 2026", "March 4"])
def test_but_not_without_the_sources_whole_date(texts_of, lenient, date):
    text = "The levee broke on Monday."
    assert texts_of({"text": text, "date": date}, judge=lenient, compress=False) == {text}


@pytest.mark.parametrize(("newest", "may_stay"), [("2026-03-05", True), ("2026-03-20", False), ("2027-01-01", False)])
def test_last_week_is_never_said_beside_a_source_of_another_week(candidates_of, newest, may_stay):
    story = {"text": "Voltane recalled its electric scooters last week.", "date": WEDNESDAY}
    candidates = candidates_of(story, {"text": "Shares fell.", "date": newest})
    assert any("last week" in own.text and own.reading.unclarity < UNSAFE for own in candidates) == may_stay
