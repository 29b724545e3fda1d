import datetime

import pytest

from spacy_amrsum.text.dates import readings


@pytest.mark.parametrize("date", ["2 March 2026", "Mon, 02 Mar 2026 09:00:00 GMT", 20260302, 1772442000, 1772442000000])
def test_date_spellings(date):
    assert readings(date) == (datetime.date(2026, 3, 2),) * 2
