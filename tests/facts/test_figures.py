import pytest

from spacy_amrsum.facts.figures import report_of


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("The flood killed 4 people and injured 30 .", {"dead": 4, "injured": 30}),
        ("Twelve died and 30 were hurt .", {"dead": 12, "injured": 30}),
        ("The death toll from the river flood rose to 7,000 .", {"dead": 7000}),
        ("Kell , 45 , died on March 2 , 2026 .", {}),
    ],
)
def test_figures(text, counts):
    assert report_of(text.split()).counts == counts
