import pytest

from spacy_amrsum.amr.numbers import constant_at


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("1,200", "1200"),
        ("2.5 million", "2500000"),
        ("twenty - five", "25"),
        ("five hundred and one", "501"),
        ("3rd", "3"),
        ("march", "3"),
        ("5 p.m.", '"17:00"'),
        ("12:30 a.m.", '"0:30"'),
        ("1990s", "1990"),
        ("7.3bn", "7300000000"),
        ("two dozen", "24"),
        ("h5n1", '"h5n1"'),
    ],
)
def test_numbers(words, value):
    assert constant_at(words.split(), 0) == (value, len(words.split()))
