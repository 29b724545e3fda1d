from random import Random

import pytest

from spacy_amrsum.training.falsify import Falsifier, Stock


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("Maria Kell praised Owen Pratt.", "places", "Owen Pratt praised Maria Kell."),
        ("The board blamed the residents.", "roles", "the residents blamed The board."),
        ("The levee has failed.", "negation", "The levee has not failed."),
        ("The levee has not collapsed.", "denial", "The levee has collapsed."),
        ("The levee may collapse.", "hedge", "The levee will collapse."),
        ("The mayor spoke to Maria Kell.", "name", "The mayor spoke to Lena Oduya."),
    ],
)
def test_each_kind_makes_one_small_change(parsed, text, kind, expected):
    stock = Stock([parsed("Lena Oduya spoke.")[0]])
    made = {own.kind: own for own in Falsifier(stock, stock, Random(0))(parsed(text)[0])}
    assert made[kind].text == expected
