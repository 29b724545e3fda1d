import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.facts.quantities import Quantity, is_revised, quantities_in


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("At least 80 people died on May 12 , 2026 .", [(80, "at least", "people")]),
        ("Twelve cows died and about 7,000 hens fled .", [(12, "exactly", "cows"), (7000, "about", "hens")]),
        ("The fine is up to $ 25 million .", [(25e6, "at most", "$")]),
        ("Kell , 45 , died on March 2 , 2026 .", []),
        ("One of them , a 9 - year - old , was on Flight 800 .", []),
    ],
)
def test_a_quantity_has_its_bound_and_unit(text, found):
    assert [(own.value, own.bound, own.unit) for own in quantities_in(0, text.split())] == found


@pytest.mark.parametrize(("text", "revised"), [("The toll rose to 31", True), ("It holds 20 to 31", False)])
def test_a_range_is_no_revision(text, revised):
    *_, last = quantities_in(0, text.split())
    assert is_revised(text.split(), last) == revised


def amount(value, bound="exactly"):
    return Quantity(0, 0, 1, value, bound, "people")


def test_near_figures():
    assert amount(60, "about").is_near(amount(63)) and amount(7000).is_near(amount(7120))
    assert amount(60, "at least").allows(amount(200)) and not amount(60, "at least").is_near(amount(200))
    assert not amount(31).is_near(amount(32))


amounts = st.builds(amount, st.integers(0, 3000), st.sampled_from(["exactly", "about", "at least", "at most"]))


@given(amounts, amounts)
def test_nearness_is_reflexive_and_symmetric(one, other):
    assert one.is_near(one) and one.is_near(other) == other.is_near(one)


@given(st.lists(st.sampled_from("at least up to about $ 5 million twenty one - , May 1987 people of".split())))
def test_quantities_lie_in_order_within_any_words(texts):
    edges = [0, *(edge for own in quantities_in(0, texts) for edge in (own.start, own.end)), len(texts)]
    assert edges == sorted(edges)
