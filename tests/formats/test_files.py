import csv
import datetime
import io
import json
import textwrap

import pytest
from docx import Document
from docx.oxml import parse_xml
from fpdf import FPDF
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from spacy.tokens import DocBin

from spacy_amrsum import AmrsumError, join_sources, summarize
from spacy_amrsum.formats.files import files_under, read_sources
from spacy_amrsum.formats.topics import read_corpus
from spacy_amrsum.text.dates import readings
from spacy_amrsum.text.plain import sentences_of

PARAGRAPHS = [
    "The Arle River burst its banks on Monday, flooding 1,200 homes and the café by the old mill in Dunmere.",
    'Mayor Maria Kell declared an emergency; she said that "nobody will be left behind" by the rescue crews.',
    "Crews used boats to reach the residents who were trapped on their roofs. The water did not fall until dawn.",
]
TEXT = "\n\n".join(PARAGRAPHS)
TITLE = "River floods Dunmere"
ROWS = [["a", TITLE, "2026-03-02", PARAGRAPHS[0]], ["b", "Toll", "2026-03-13", "\n".join(PARAGRAPHS[1:])]]
SOURCES = [dict(zip(["id", "title", "date", "text"], row, strict=True)) for row in ROWS]
PAGE = f"""<!doctype html><html><head><title>{TITLE}</title>
<meta property="article:published_time" content="2026-03-02T09:00:00Z"></head>
<body><nav><ul><li><a href="/">Home</a><li><a href="/sport">Sport and leisure</a></ul></nav><script>var x = 1;</script>
<article>{"".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)}</article>
<div id="comments"><p>This is the worst town that I have lived in, and the mayor knows it.</p></div></body></html>"""
SGML = f"""<DOC>\n<DOCNO> HWR20260302.0001 </DOCNO>\n<HEADLINE> {TITLE} &QL;</HEADLINE>\n<TEXT>
{"".join(textwrap.fill(paragraph, 60, initial_indent="   ") + chr(10) for paragraph in PARAGRAPHS)}</TEXT>\n</DOC>"""
MARKDOWN = f"---\ntitle: '{TITLE}'\ndate: 2026-03-02\n---\n" + TEXT.replace("Arle River", "[Arle **River**](a.html)")


@pytest.fixture
def sentences(blank):
    return lambda text: [sentence.words.text for sentence in sentences_of(blank, str(text))]


def table(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return out.getvalue()


def pdf_of(paragraphs, picture=False):
    class Paged(FPDF):
        def header(self):
            self.cell(text="Harbor Wire weekly", new_x="LEFT", new_y="NEXT")

        def footer(self):
            self.set_y(-12)
            self.cell(text=f"Page {self.page_no()}")

    pdf = Paged(format=(110, 60))
    pdf.set_font("helvetica", size=11)
    pdf.set_title(TITLE)
    pdf.set_creation_date(datetime.datetime(2026, 4, 9, tzinfo=datetime.UTC))
    if paragraphs:
        pdf.add_page()
    for paragraph in paragraphs:
        pdf.multi_cell(0, 6, paragraph, align="L", new_x="LEFT", new_y="NEXT")
    if picture:
        pdf.add_page()
        pdf.image(Image.new("L", (20, 20)))
    return bytes(pdf.output())


def docx_of(paragraphs):
    document, out = Document(), io.BytesIO()
    document.core_properties.title, document.core_properties.created = TITLE, datetime.datetime(2026, 4, 9)
    for paragraph in paragraphs:
        before, negation, after = paragraph.partition("not ")
        element = document.add_paragraph(before)
        if negation:
            space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
            element._p.append(parse_xml(f'<w:ins {space}><w:r><w:t xml:space="preserve">not </w:t></w:r></w:ins>'))
            element._p.append(parse_xml(f"<w:del {space}><w:r><w:delText>quickly</w:delText></w:r></w:del>"))
            element.add_run(after)
    document.save(out)
    return out.getvalue()


@pytest.mark.parametrize(("name", "text"), [("a.html", PAGE), ("a", PAGE), ("a.0001", SGML), ("a.MD", MARKDOWN)])
def test_marked_up_text(read, sentences, name, text, save):
    (source,) = read(name, save(text))
    assert (sentences(source["text"]), source["title"], source["date"]) == (sentences(TEXT), TITLE, "2026-03-02")


@pytest.mark.parametrize(("name", "make"), [("a.pdf", pdf_of), ("a.txt", pdf_of), ("a.docx", docx_of)])
def test_documents(read, sentences, name, make):
    (source,) = read(name, make(["2 March 2026", *PARAGRAPHS]))
    assert (sentences(source["text"]), source["title"], source["date"]) == (sentences(TEXT), TITLE, "2026-03-02")


HEADER = ["id", "title", "date", "text"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", table([HEADER, *ROWS])),
        ("a.tsv", table([HEADER, *ROWS], "\t")),
        ("a.csv", f"```csv\n{table([HEADER, *ROWS])}```\n"),
        ("a.csv", "sep=;\n" + table([HEADER, *ROWS], ";")),
        ("a.csv", table([["News, March"], [], [" ID", "Title ", "DATE", "Text"], ROWS[0], [""] * 4, ROWS[1]])),
        ("a.csv", table([HEADER, ROWS[0], HEADER, ROWS[1]])),
        ("a.csv", table([[*HEADER[:3], "Meldung"], *ROWS])),
        ("a.csv", table([HEADER, *ROWS]).replace("2026-03-02", "02/03/2026").replace("2026-03-13", "13/03/2026")),
        ("a.csv", table([HEADER, *ROWS]).replace("2026-03-02", "02.03.2026").replace("2026-03-13", "46094")),
        ("a.jsonl", "\n\n".join(json.dumps(source, ensure_ascii=False) for source in SOURCES)),
        ("a.json", json.dumps(SOURCES, indent=2)),
        ("a.json", json.dumps({"count": 2, "articles": SOURCES}).replace('"text"', '"Body"')),
        ("a.json", json.dumps({"id": "flood", "sources": SOURCES})),
    ],
)
def test_records(read, name, text, save):
    found = read(name, save(text))
    assert [
        (s["id"], s["title"], str(readings(s["date"])[0]), "\n".join(s["text"].splitlines())) for s in found
    ] == list(map(tuple, ROWS))


@pytest.mark.parametrize(("header", "kind"), [([], []), ([], ["article"]), (["kind", "Meldung"], ["article"])])
def test_no_row_is_taken_for_a_header(read, header, kind):
    rows = [header, *([*kind, text] for text in PARAGRAPHS)]
    assert [source["text"] for source in read("a.csv", table(rows))] == PARAGRAPHS


def test_text_field(read):
    text = table([["de", "en"], PARAGRAPHS[:2]])
    with pytest.raises(AmrsumError, match="--text-field with one of 'de', 'en'"):
        read("a.csv", text)
    assert read("a.csv", text, text_field="EN")[0]["text"] == PARAGRAPHS[1]


@given(st.lists(st.text(st.sampled_from(list('ab ,;\t|"\né')), min_size=1).map(lambda t: f"x{t}x"), min_size=1))
def test_any_text_survives_a_table(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text(table([["id", "text"], *enumerate(texts)]), "utf-8")
    assert [source["text"] for source in read_sources([path]).records] == texts


def test_docbins(read, blank):
    expected = summarize(SOURCES).text
    topic = DocBin(docs=[join_sources(blank, SOURCES)], store_user_data=True)
    assert summarize(read("a.spacy", topic.to_bytes())).text == expected
    docs = [blank(source["text"]) for source in SOURCES]
    for doc, source in zip(docs, SOURCES, strict=True):
        doc.user_data.update(title=source["title"], date=source["date"])
    assert summarize(read("a.spacy", DocBin(docs=docs, store_user_data=True).to_bytes())).text == expected


def test_abmusu_lines(read, tmp_path):
    line = {"single_documents": [{"title": "Lũ ", "anchor_text": "Sông tràn bờ. ", "raw_text": "Dân sơ tán."}]}
    (source,) = read("a.jsonl", json.dumps(line | {"summary": "Có lũ."}))
    assert (source["title"], source["text"]) == ("Lũ", "Sông tràn bờ.\nDân sơ tán.")
    assert read_corpus(tmp_path / "a.jsonl")[0].fields["references"] == ["Có lũ."]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.pdf", pdf_of([], picture=True), "seems to be a scan"),
        ("a.pdf", b"%PDF-1.7 and then nothing", "cannot be read as a PDF"),
        ("a.docx", b"PK\3\4", "cannot be read as a Word file"),
        ("a.docx", docx_of([]), "has no text"),
        ("a.spacy", b"text", "DocBin"),
        ("a.xlsx", b"PK", "cannot be read"),
        ("a.txt", b"{\\rtf1 Hello}", "RTF"),
        ("a.bin", bytes(range(1, 32)) * 9, "not plain text"),
        ("a.txt", "Rain.\nThe café closed.".encode() + b"\xe9", "line 2: not UTF-8"),
        ("a.html", b"<html><body><script>load()</script></body></html>", "holds no article"),
        ("a.jsonl", b'{"text": "Rain."}\n{"text": }', "line 2: not JSON"),
        ("a.jsonl", b'{"text": "Rain."}\n{"id": 3}', "record 2"),
        ("a.jsonl", b'{"sources": []}\n{"sources": []}', "amrsum batch"),
        ("a.json", b"[" * 100_000, "cannot be read as JSON"),
        ("a.csv", b"id,text\n1,Rain fell, hard.", "line 2: 3 cells under 2 columns"),
        ("a.csv", b'id,text\n1,"Rain fell.\n2,Snow fell.', "quotation mark"),
        ("a.csv", b"id,text\n", "holds no records"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(read, name, data, message):
    with pytest.raises(AmrsumError, match=f"{name}.*{message}"):
        read(name, data)


def test_unread_pages_and_empty_files_are_named(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf_of(PARAGRAPHS * 2, picture=True))
    (tmp_path / "b.txt").write_text(" ")
    scanned, empty = read_sources(files_under([tmp_path])).notes
    assert "a.pdf has only pictures on page" in scanned and empty.endswith("b.txt")


def test_what_a_folder_hides(tmp_path):
    for name in ["a.html", "a_files/x.js", ".git/x", "~$b.docx", "Thumbs.db", "sub/b.txt"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "sub/loop").symlink_to(tmp_path)
    assert [file.name for file in files_under([tmp_path])] == ["a.html", "b.txt"]
