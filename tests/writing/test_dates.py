from datetime import date

from spacy_amrsum.edits.dates import date_text
from spacy_amrsum.edits.types import Drop, Rename
from spacy_amrsum.edits.wording import Wording, text_of_pieces
from spacy_amrsum.writing.dates import without_known_years


def test_a_year_is_written_only_where_it_changes():
    edit_sets = [(Rename(3, 4, 3, *date_text(date(year, 3, 2))),) for year in (2026, 2026, 2025, 2026)]
    texts = [" ".join(edit.text) for (edit,) in without_known_years(edit_sets)]
    assert texts == ["March 2 , 2026 ,", "March 2", "March 2 , 2025 ,", "March 2 , 2026 ,"]


def test_a_date_without_its_year_keeps_the_comma_that_ends_its_clause(parsed):
    sentence = parsed("A school bus overturned near Tarn on Friday, killing five children, police said.")[0]
    pieces = Wording({0: sentence})(0, [Rename(7, 8, 7, ("June", "5")), Drop(8, 13, is_aside=True)])
    assert text_of_pieces(pieces) == "A school bus overturned near Tarn on June 5, police said."
