"""Each reader's CPU time on a small and a large file, beside the time to summarize the same text.

python benchmarks/readers.py TOPICS.jsonl
"""

import csv
import html
import json
import tempfile
import textwrap
import time
from pathlib import Path

import spacy
import typer
from docx import Document
from fpdf import FPDF
from openpyxl import Workbook
from spacy.tokens import DocBin

from spacy_amrsum import summarize
from spacy_amrsum.formats.files import read_file
from spacy_amrsum.formats.topics import read_corpus

SIZES = {"first use": 20, "small": 30, "large": 2000}
"""Paragraphs. The first use includes a reader's imports, less those of the libraries that wrote the files."""
PARAGRAPHS_IN_ARTICLE = 10
CUE_WIDTH = 42


def marked(paragraphs):
    return "".join(f"<p>{html.escape(own)}</p>\n" for own in paragraphs)


def clock(seconds, point):
    return time.strftime("%H:%M:%S", time.gmtime(seconds)) + f"{point}000"


def text_files(paragraphs, articles):
    text = "\n\n".join(paragraphs)
    cues = list(enumerate(textwrap.wrap(text, CUE_WIDTH)))
    bodies = ["\n\n".join(own) for own in articles]
    items = "".join(f"<item><description>{html.escape(marked(own))}</description></item>" for own in articles)
    return {
        "text.txt": text,
        "Markdown.md": text,
        "HTML.html": f"<html><body><article>{marked(paragraphs)}</article></body></html>",
        "SGML.sgml": f"<DOC><DOCNO>1</DOCNO><TEXT>{marked(paragraphs)}</TEXT></DOC>",
        "JSON lines.jsonl": "\n".join(json.dumps({"text": own}) for own in bodies),
        "JSON with HTML.json": json.dumps([{"content": marked(own)} for own in articles]),
        "RSS.rss": f"<rss version='2.0'><channel>{items}</channel></rss>",
        "mbox.mbox": "".join(f"From a Mon Mar  2 09:00:00 2026\nSubject: News\n\n{own}\n\n" for own in bodies),
        "export.txt": "".join(f"News\nWire\nMarch 2, 2026\nBody\n{own}\nEnd of Document\n" for own in bodies),
        "VTT.vtt": "WEBVTT\n\n" + "".join(f"{clock(n, '.')} --> {clock(n + 1, '.')}\n{cue}\n\n" for n, cue in cues),
        "SRT.srt": "".join(f"{n + 1}\n{clock(n, ',')} --> {clock(n + 1, ',')}\n{cue}\n\n" for n, cue in cues),
        "timed lines.txt": "".join(f"[{clock(n, '.')}] {cue}\n" for n, cue in cues),
        "timed JSON.json": json.dumps([{"start": n, "end": n + 1, "text": cue} for n, cue in cues]),
    }


def write_all(folder, paragraphs):
    articles = [paragraphs[n : n + PARAGRAPHS_IN_ARTICLE] for n in range(0, len(paragraphs), PARAGRAPHS_IN_ARTICLE)]
    for name, content in text_files(paragraphs, articles).items():
        (folder / name).write_text(content, "utf-8")
    rows = [("id", "text"), *enumerate("\n\n".join(own) for own in articles)]
    for name, delimiter in {"CSV.csv": ",", "TSV.tsv": "\t"}.items():
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)
    book, document, pdf = Workbook(), Document(), FPDF()
    for row in rows:
        book.active.append(row)
    pdf.add_page()
    pdf.set_font("helvetica")
    for own in paragraphs:
        document.add_paragraph(own)
        pdf.multi_cell(0, 6, own.encode("ascii", "ignore").decode(), align="L", new_x="LEFT", new_y="NEXT")
    book.save(folder / "XLSX.xlsx")
    document.save(folder / "DOCX.docx")
    pdf.output(folder / "PDF.pdf")
    DocBin(docs=[spacy.blank("en")("\n\n".join(paragraphs))]).to_disk(folder / "DocBin.spacy")


def milliseconds(function, argument):
    start = time.process_time()
    function(argument)
    return round(1000 * (time.process_time() - start))


def main(corpus: Path):
    sources = [source for topic in read_corpus(corpus) for source in topic.fields["sources"]]
    paragraphs = [line for source in sources for line in source["text"].splitlines() if line.strip()]
    table = {"CPU ms": [], "": ["---"] * len(SIZES)}
    for size, count in SIZES.items():
        text = "\n\n".join(paragraphs[:count])
        table["CPU ms"].append(f"{size}, {len(text.split()):,} words")
        with tempfile.TemporaryDirectory() as folder:
            write_all(Path(folder), paragraphs[:count])
            for path in sorted(Path(folder).iterdir()):
                table.setdefault(path.stem, []).append(milliseconds(read_file, path))
        table.setdefault("the summary", []).append(milliseconds(summarize, text))
    for name, cells in table.items():
        print("|", " | ".join(map(str, [name or "---", *cells])), "|")


if __name__ == "__main__":
    typer.run(main)
