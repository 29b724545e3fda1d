import textwrap

import pytest
from fpdf import FPDF
from fpdf.enums import TextMode
from PIL import Image

LEFT = "Police said on Monday that there is no evidence that Mayor Kell ignored the warning, and that the town will not"
RIGHT = "be fined for the breach of the levee, which was built before the war and had been mended twice since then."


@pytest.fixture
def pdf():
    pdf = FPDF(unit="pt")
    pdf.add_page()
    pdf.set_font("helvetica", size=12)
    return pdf


@pytest.fixture
def paragraphs(read, pdf):
    return lambda: read("a.pdf", bytes(pdf.output()))[0]["text"].split("\n\n")


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("The toll rose.<sup>2</sup> Police<sup>3</sup> came.", "The toll rose. Police came."),
        ("It lost 10<sup>6</sup> m<sup>3</sup> of H<sub>2</sub>O.", "It lost 10⁶ m³ of H2O."),
        ("It killed <s>12</s>11 <u>men</u>, <s>and Kell</s> we hear.", "It killed 11 men, we hear."),
        ('It killed <font color="#ffffff">12</font>11 men.', "It killed 11 men."),
        ("There is no evidence that<br>Kell lied, the police told the town.", None),
        ('It was 5 <font face="symbol">m</font>g of salt.', "It was 5 µg of salt."),
    ],
)
def test_the_text_is_what_is_shown(pdf, paragraphs, markup, shown):
    pdf.write_html(markup)
    assert [text.replace("μ", "µ") for text in paragraphs()] == [shown or markup.replace("<br>", " ")]


def test_hidden_text_and_comments(pdf, paragraphs):
    pdf.text(50, 100, "The levee broke.")
    pdf.text(50, -100, "This is off the page.")
    pdf.text_annotation(50, 100, "Kell was arrested.")
    pdf.text(50, 200, "Kell fled.")
    pdf.add_text_markup_annotation("StrikeOut", "", [c for y in (651, 639) for x in (50, 110) for c in (x, y)])
    with pdf.local_context(text_mode=TextMode.INVISIBLE):
        pdf.text(50, 300, "Kell lied.")
    with pdf.rotation(45, 200, 400):
        pdf.text(200, 400, "DRAFT")
    pdf.rect(40, 480, 300, 40, "F")
    pdf.set_text_color(255)
    pdf.text(50, 500, "White on black shows.")
    assert paragraphs() == ["The levee broke.", "White on black shows."]


def test_the_text_that_ocr_lays_over_a_scan(pdf, paragraphs):
    pdf.image(Image.new("L", (20, 20)), 0, 0, 500)
    with pdf.local_context(text_mode=TextMode.INVISIBLE):
        pdf.multi_cell(0, 14, f"{LEFT} {RIGHT}")
    assert paragraphs() == [f"{LEFT} {RIGHT}"]


@pytest.mark.parametrize(("by_row", "offset"), [(True, 0), (True, 8), (False, 0)])
def test_two_columns(pdf, paragraphs, by_row, offset):
    pdf.text(50, 60, "The town has been cleared of all blame for the flood, and its mayor stays.")
    lines = [
        (50 + 220 * column, 100 + 14 * row + offset * column, line)
        for column, text in enumerate([LEFT, RIGHT])
        for row, line in enumerate(textwrap.wrap(text, 34))
    ]
    for line in sorted(lines, key=lambda line: line[1]) if by_row else lines:
        pdf.text(*line)
    assert paragraphs()[1:] == [f"{LEFT} {RIGHT}"]


def test_numbered_lines(pdf, paragraphs):
    for number, line in enumerate(textwrap.wrap(f"{LEFT} {RIGHT}", 60), 1):
        pdf.text(30, 100 + 14 * number, str(number))
        pdf.text(80, 100 + 14 * number, line)
    assert paragraphs() == [f"{LEFT} {RIGHT}"]


def test_a_table(pdf, paragraphs):
    rows = [["Town", "Dead", "Bridge"], ["Marn", "11", "It is shut to all cars and lorries until the end of May."]]
    with pdf.table([*rows, ["Port Ansel", "0", "It is open."]]):
        pass
    assert paragraphs() == [
        f"Town: Marn; Dead: 11; Bridge: {rows[1][2]}",
        "Town: Port Ansel; Dead: 0; Bridge: It is open.",
    ]


def test_a_sentence_runs_on_past_a_footnote_and_a_page_break(pdf, paragraphs):
    pdf.multi_cell(300, 14, LEFT)
    with pdf.local_context(font_size_pt=8):
        pdf.text(30, 700, "Tove Ekdal/PIX")
    pdf.text(300, 800, "1")
    pdf.add_page()
    pdf.multi_cell(300, 14, RIGHT)
    assert paragraphs() == [f"{LEFT} {RIGHT}", "Tove Ekdal/PIX"]


def test_running_heads_that_change_with_the_chapter(pdf, paragraphs):
    for number, (head, line) in enumerate(
        zip(["Rain", "Flood", "Blame"], textwrap.wrap(f"{LEFT} {RIGHT}", 80), strict=True)
    ):
        if number:
            pdf.add_page()
        pdf.text(50, 30, f"{head} {number + 7}")
        pdf.text(50, 100, line)
    assert paragraphs() == [f"{LEFT} {RIGHT}"]


@pytest.mark.parametrize(
    ("above", "below", "joined"),
    [
        ("evacu-", "ated", "evacuated"),
        ("10-", "15", "10-15"),
        ("so --", "it", "so -- it"),
        ("re-", "sign", "re-sign"),
        ("anti-", "Kell", "anti-Kell"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(pdf, paragraphs, above, below, joined):
    pdf.multi_cell(0, 14, f"The word that was printed is {above}\n{below} today.")
    assert paragraphs() == [f"The word that was printed is {joined} today."]


@pytest.mark.parametrize(
    ("head", "date"),
    [
        ("Published March 2, 2026.", "2026-03-02"),
        ("Monday, 2 March 2026", "2026-03-02"),
        ("By Tove Ekdal | Mar. 2, 2026, 9:00 a.m. EST", "2026-03-02"),
        ("DUNMERE, March 2, 2026 (HW) - The levee broke.", "2026-03-02"),
        ("The levee was built on March 2, 1998.", None),
        ("3/20/26, 10:15 AM", None),
        ("February 31, 2026", None),
    ],
)
def test_only_a_printed_date_counts(read, pdf, head, date):
    pdf.multi_cell(0, 14, f"Flood\n{head}\n\n{LEFT} {RIGHT}")
    assert read("a.pdf", bytes(pdf.output()))[0].get("date") == date
