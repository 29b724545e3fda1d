import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.facts.quantities import quantities_in
from spacy_amrsum.facts.units import in_base_unit


def amount(text):
    return in_base_unit(text.split(), next(quantities_in(0, text.split())))


@given(
    st.integers(10, 900), st.sampled_from([("miles", "km", 1.609), ("acres", "hectares", 0.405), ("mph", "kph", 1.6)])
)
def test_a_conversion_is_the_same_figure_and_twice_that_is_not(value, units):
    ours, theirs, factor = units
    one, same = amount(f"{value} {ours}"), amount(f"{value * factor:.1f} {theirs}")
    assert one.is_near(same) and same.is_near(one) and not one.allows(amount(f"{2 * value * factor:.1f} {theirs}"))


@pytest.mark.parametrize(
    ("text", "dimension", "words"),
    [
        ("12 square kilometers of forest", "area", 3),
        ("90 miles per hour", "speed", 4),
        ("40 per cent", "share", 3),
        ("$ 5 million in aid", "dollars", 3),
        ("60 people", "", 1),
    ],
)
def test_an_amount_takes_in_its_unit(text, dimension, words):
    assert (amount(text).dimension, amount(text).end) == (dimension, words)


def test_a_whole_number_may_be_a_rounding():
    assert amount("32 percent").allows(amount("32.4 percent")) and not amount("32 percent").allows(amount("33 percent"))
