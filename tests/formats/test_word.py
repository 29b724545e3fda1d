import io
import zipfile

import pytest
from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from spacy_amrsum import AmrsumError
from spacy_amrsum.formats import reading


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def saved(document):
    document.save(out := io.BytesIO())
    return out.getvalue()


POWER = "<m:oMath><m:sSup><m:e><m:r><m:t>10</m:t></m:r></m:e><m:sup><m:r><m:t>6</m:t></m:r></m:sup></m:sSup></m:oMath>"
BETWEEN = {
    "struck": (run("2", "<w:strike/>") + run("3", "<w:dstrike/>") + run("0", '<w:strike w:val="0"/>'), "0"),
    "hidden": (run("2", "<w:vanish/>"), ""),
    "hidden by style": (run("2", '<w:rStyle w:val="Aside"/>'), ""),
    "tracked": (f"<w:del><w:r><w:delText>2</w:delText></w:r></w:del><w:ins>{run('0')}</w:ins>", "0"),
    "footnote": ('<w:r><w:footnoteReference w:id="2"/></w:r>', ""),
    "own mark": ('<w:r><w:footnoteReference w:customMarkFollows="1" w:id="2"/><w:t>2</w:t></w:r>', ""),
    "comment": ('<w:r><w:commentReference w:id="0"/></w:r>', ""),
    "raised": (run("6", '<w:vertAlign w:val="superscript"/>'), "⁶"),
    "raised by style": (run("6", '<w:rStyle w:val="Power"/>'), "⁶"),
    "raised by hand": (run("6", '<w:position w:val="8"/>'), "⁶"),
    "typed mark": (run(" dead") + run("6", '<w:vertAlign w:val="superscript"/>'), " dead"),
    "symbol": ('<w:r><w:sym w:font="Symbol" w:char="F0B1"/></w:r>' + run("2"), "±2"),
    "symbol font": (run(" m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), " μg"),
    "formula": (run(" or ") + POWER, " or 10^(6)"),
    "page break": ('<w:r><w:br w:type="page"/></w:r>' + run("Marn"), " Marn"),
    "line break": ("<w:r><w:br/></w:r>" + run("Marn"), " Marn"),
}


@pytest.mark.parametrize("kind", BETWEEN)
def test_the_text_is_what_is_shown(read, kind):
    document, (between, shown) = Document(), BETWEEN[kind]
    hidden = document.styles.add_style("Hidden", WD_STYLE_TYPE.CHARACTER)
    hidden.font.hidden = True
    document.styles.add_style("Aside", WD_STYLE_TYPE.CHARACTER).base_style = hidden
    document.styles.add_style("Power", WD_STYLE_TYPE.CHARACTER).font.superscript = True
    paragraph = f"<w:p {nsdecls('w', 'm')}>{run('It rose to 11')}{between}{run(' today.')}</w:p>"
    document.element.body.insert(0, parse_xml(paragraph))
    (source,) = read("a.docx", saved(document))
    assert source["text"] == f"It rose to 11{shown} today." and "date" not in source


def test_tables_and_captions(read):
    document = Document()
    document.add_paragraph("Tove Ekdal/PIX", style="Caption")
    rows = [["Town", "Dead", "Bridge"], ["Marn", "11", "It is shut."], ["", "0", "It is open."]]
    table = document.add_table(3, 3)
    table.cell(1, 0).merge(table.cell(2, 0))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text or cell.text
    assert read("a.docx", saved(document))[0]["text"].split("\n\n") == [
        "Town: Marn; Dead: 11; Bridge: It is shut.",
        "Town: Marn; Dead: 0; Bridge: It is open.",
    ]


def test_deep_tables_are_read_or_refused(read):
    document = holder = Document()
    for depth in range(100):
        holder = (holder.add_table(1, 1)).cell(0, 0)
        holder.text = f"Level {depth}."
        if depth == 15:
            assert read("a.docx", saved(document))[0]["text"].endswith("Level 15.")
    with pytest.raises(AmrsumError, match=r"a.docx.*(?i:depth|deep)"):
        read("a.docx", saved(document))


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_a_small_file_that_unpacks_to_too_much(read, monkeypatch, name):
    monkeypatch.setattr(reading, "MAX_UNPACKED_BYTES", 1000)
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("part.xml", " " * 2000)
    with pytest.raises(AmrsumError, match="MAX_UNPACKED_BYTES"):
        read(name, out.getvalue())
