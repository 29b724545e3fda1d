from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.checking.values import is_rounded, values_in

WEDNESDAY = date(2026, 5, 6)


def bears_out(source, claim, today=WEDNESDAY):
    given = {key for value in values_in(source.split(), today) for key in value.bears_out}
    stated = [value.key for value in values_in(claim.split())]
    assert stated
    return given.issuperset(stated)


@pytest.mark.parametrize(
    ("source", "claim", "expected"),
    [
        ("yesterday", "May 5 , 2026", True),
        ("yesterday", "May 6", False),
        ("Sept. 11 , 2001", "Tuesday , 11 September 2001", True),
        ("Sept. 11 , 2001", "September 2026", False),
        ("last year", "2025", True),
        ("last month", "April 2026", True),
        ("in December", "December 2025", True),
        ("in December", "December 3", False),
        ("two years ago", "2024", True),
        ("in 1984", "the 1980s", True),
        ("the 1980s", "in 1980", False),
        ("twelve people", "12 people", True),
        ("3 million homes", "3,000,000 homes", True),
        ("3 million homes", "3 billion homes", False),
        ("Jan Kell", "January", False),
        ("February 30", "February 30", True),
    ],
)
def test_what_a_value_bears_out(source, claim, expected):
    assert bears_out(source, claim) == expected


@given(st.dates(date(1950, 1, 1), date(2090, 1, 1)), st.integers(0, 6))
def test_a_weekday_bears_out_its_date_and_not_the_one_beside_it(today, ago):
    day = today - timedelta(ago)
    assert bears_out(f"{day:%A}", f"{day:%B} {day.day} , {day.year}", today)
    before = day - timedelta(1)
    assert not bears_out(f"{day:%A}", f"{before:%B} {before.day}", today)


@pytest.mark.parametrize(
    ("claimed", "given", "expected"),
    [
        ("about 60", "63", True),
        ("more than 60", "70", True),
        ("more than 60", "200", False),
        ("more than 60", "55", False),
        ("1,200", "1,234", True),
        ("60", "63", False),
        ("at least 60", "at most 60", False),
    ],
)
def test_fair_rounding(claimed, given, expected):
    (one,), (other,) = (values_in(f"{text} homes".split()) for text in (claimed, given))
    assert is_rounded(one.quantity, other.quantity) == expected
