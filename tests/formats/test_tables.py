import datetime
import io

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from spacy_amrsum import AmrsumError

LINES = ["The café closed, and its owner left the town.", '"We will rebuild," the mayor said; few believe it.']


@pytest.mark.parametrize(
    "texts",
    [
        ['"We will rebuild," the mayor said.', "The levee broke."],
        ['"We will rebuild.', "The levee broke.", 'It will hold."'],
        ['"We will rebuild.', "The levee broke."],
    ],
)
def test_quotation_marks_in_tsv_are_text(read, save, texts):
    table = "id\ttext\n" + "".join(f"{number}\t{text}\n" for number, text in enumerate(texts))
    assert [source["text"] for source in read("a.tsv", save(table))] == texts


def test_tsv_that_a_spreadsheet_quoted(read):
    assert read("a.tsv", 'id\ttext\n1\t"""No,"" he said.\nIt broke."\n')[0]["text"] == '"No," he said.\nIt broke.'


@pytest.mark.parametrize("header", ["", "text\n", "Meldung\n"])
@pytest.mark.parametrize("quote", [str, lambda line: '"{}"'.format(line.replace('"', '""'))])
def test_one_column(read, save, header, quote):
    assert [source["text"] for source in read("a.csv", save(header + "\n".join(map(quote, LINES))))] == LINES


def saved(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def test_a_workbook(read_all):
    book = Workbook()
    book.active.append(["About this export"])
    book.active.append(["It was made in March."])
    sheet = book.create_sheet("News")
    struck, raised = InlineFont(strike=True), InlineFont(vertAlign="superscript")
    mixed = CellRichText("It killed ", TextBlock(struck, "12"), "11 and cost 10", TextBlock(raised, "6"), ".")
    for row in [
        ["News, March"],
        [],
        [None, "ID", "Published", "Body"],
        [None, 1, datetime.datetime(2026, 3, 2), LINES[0]],
        [None, 2, datetime.datetime(2026, 3, 2, 9, 30), mixed],
        [None, 3, None, "Kell lied."],
        [None, 4, None, "Kell fled."],
    ]:
        sheet.append(row)
    sheet.row_dimensions[6].hidden = True
    for cell in sheet[7]:
        cell.font = Font(strike=True)
    sheet["XFD1048576"].font = Font(bold=True)
    records, notes, _ = read_all("a.xlsx", saved(book))
    assert [(own["id"], own["date"], own["text"]) for own in records] == [
        ("1", "2026-03-02", LINES[0]),
        ("2", "2026-03-02T09:30:00", "It killed 11 and cost 10⁶."),
    ]
    assert "row 6 of 'News' is hidden" in notes[0] and "sheet 'Sheet'" in notes[1]


def test_an_empty_workbook(read):
    with pytest.raises(AmrsumError, match=r"a.xlsx holds no records"):
        read("a.xlsx", saved(Workbook()))
