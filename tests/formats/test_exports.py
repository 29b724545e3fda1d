import io

import pytest
from docx import Document
from fpdf import FPDF

STORIES = [
    ("Ferry runs aground", 2, "A ferry ran aground off Port Ansel."),
    ("Ferry is freed", 4, "Two tugs freed the ferry at high tide."),
]
LAYOUTS = {
    "Nexis Uni": "{0}\nHarbor Wire\nMarch {1}, 2026 Monday, Late Edition\nCopyright 2026 Harbor Wire\nLength: 9 words\n"
    "Body\n{2}\nClassification\nSubject: FERRIES (90%)\nLoad-Date: March 9, 2026\nEnd of Document\n",
    "LexisNexis": "{1} of 9 DOCUMENTS\nHarbor Wire\nMarch {1}, 2026 Monday\nLate Edition\n{0}\nBYLINE: Tove Ekdal\n"
    "LENGTH: 9 words\n{2}\nLOAD-DATE: March 9, 2026\nLANGUAGE: ENGLISH\n",
    "Factiva": "News\n{0}\nBy Tove Ekdal\n9 words\n{1} March 2026\nHarbor Wire\nEnglish\nCopyright 2026 Harbor Wire\n"
    "{2}\nDocument HARB00002026030{1}em3200001\n",
    "ProQuest": "_" * 60 + "\n{0}\nAuthor: Ekdal, Tove\nFull text: {2}\nSubject: Ferries\nTitle: {0}\n"
    "Publication date: Mar {1}, 2026\n",
}


def as_docx(lines):
    document = Document()
    for line in lines:
        document.add_paragraph(line)
    document.save(out := io.BytesIO())
    return out.getvalue()


def as_pdf(lines):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica")
    for line in lines:
        pdf.cell(0, 7, line, new_x="LEFT", new_y="NEXT")
    return bytes(pdf.output())


FORMATS = {
    "a.txt": "\r\n\r\n".join,
    "a.html": lambda lines: "<html><body>" + "".join(f"<div>{line}</div>" for line in lines),
    "a.docx": as_docx,
    "a.pdf": as_pdf,
}


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_article_is_a_source(read, layout, name):
    lines = "".join(LAYOUTS[layout].format(*story) for story in STORIES).splitlines()
    found = [(source["title"], source["date"], source["text"]) for source in read(name, FORMATS[name](lines))]
    assert found == [(title, f"2026-03-0{day}", text) for title, day, text in STORIES]


def test_an_export_as_it_was_saved(read, save):
    text = "".join(LAYOUTS["Nexis Uni"].format(*story) for story in STORIES).replace("End of ", "End\xa0of\xa0")
    assert [source["text"] for source in read("a.txt", save(text))] == [story[2] for story in STORIES]


@pytest.mark.parametrize("divider", ["End of Document", "_" * 60])
def test_other_text_with_such_a_line_is_left_whole(read, divider):
    text = f"March 2, 2026\nThe levee broke.\n{divider}\nIt was mended.\n"
    assert [source["text"] for source in read("a.txt", text)] == [text]
