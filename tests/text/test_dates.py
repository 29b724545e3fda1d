import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.text.dates import readings, times_of


@pytest.mark.parametrize("date", ["2 March 2026", "Mon, 02 Mar 2026 09:00:00 GMT", 20260302, 1772442000, 1772442000000])
def test_date_spellings(date):
    assert readings(date) == (datetime.date(2026, 3, 2),) * 2


@pytest.mark.parametrize("text", ["Monday", "3.5", "10:30", "soon", "2026-03-02T09:00+99:00"])
def test_what_is_no_date(text):
    assert readings(text) is None and times_of([text]) == [None]


def test_a_date_without_a_year_takes_the_nearest_to_its_neighbours():
    _, *found = times_of(["2025-12-30", "Jan 2", "Dec 28"])
    assert [(when.day.isoformat(), when.is_exact) for when in found] == [("2026-01-02", True), ("2025-12-28", True)]


def test_a_day_is_neither_before_nor_after_its_own_hours():
    day, morning, noon, month = times_of(["2026-03-02", "2 Mar 2026 13:00 GMT", "2 Mar 2026 12:00 EST", "March 2026"])
    assert noon.is_after(morning) and not month.is_exact
    assert not any(one.is_after(other) or other.is_after(one) for one, other in [(day, noon), (day, month), (day, day)])


zones = st.integers(-12, 14).map(lambda hours: datetime.timezone(datetime.timedelta(hours=hours)))
moments = st.datetimes(datetime.datetime(2026, 3, 1), datetime.datetime(2026, 3, 3), timezones=zones)


@given(moments, moments)
def test_moments_keep_their_order_and_their_own_day_in_any_zone(one, other):
    one, other = (moment.replace(second=0, microsecond=0) for moment in (one, other))
    first, second = times_of([one.isoformat(), other.isoformat()])
    assert first.is_after(second) == (one > other) and first.day == one.date()
