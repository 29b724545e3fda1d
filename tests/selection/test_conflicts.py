import pytest

from spacy_amrsum import summarize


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
