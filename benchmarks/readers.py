"""Each reader's CPU time on a small and a large file, beside the time to summarize the same text.

python benchmarks/readers.py TOPICS.jsonl
"""

import csv
import html
import json
import tempfile
import time
from pathlib import Path

import spacy
import typer
from docx import Document
from fpdf import FPDF
from spacy.tokens import DocBin

from spacy_amrsum import summarize
from spacy_amrsum.formats.files import read_file
from spacy_amrsum.formats.topics import read_corpus


def write_all(folder, paragraphs):
    text, marked = "\n\n".join(paragraphs), "".join(f"<p>{html.escape(own)}</p>\n" for own in paragraphs)
    texts = {
        "a.txt": text,
        "a.md": text,
        "a.html": f"<html><body><article>{marked}</article></body></html>",
        "a.sgml": f"<DOC><DOCNO>1</DOCNO><TEXT>{marked}</TEXT></DOC>",
        "a.jsonl": "\n".join(json.dumps({"text": own}) for own in paragraphs),
    }
    for name, content in texts.items():
        (folder / name).write_text(content, "utf-8")
    with (folder / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(paragraphs)])
    document, pdf = Document(), FPDF()
    pdf.add_page()
    pdf.set_font("helvetica")
    for own in paragraphs:
        document.add_paragraph(own)
        pdf.multi_cell(0, 6, own.encode("ascii", "ignore").decode(), align="L", new_x="LEFT", new_y="NEXT")
    document.save(folder / "a.docx")
    pdf.output(folder / "a.pdf")
    DocBin(docs=[spacy.blank("en")(text)]).to_disk(folder / "a.spacy")
    return text


def timed(function, argument):
    start = time.process_time()
    function(argument)
    return time.process_time() - start


def main(corpus: Path):
    paragraphs = [p for t in read_corpus(corpus) for source in t.fields["sources"] for p in source["text"].splitlines()]
    for name, count in {"first use, with imports": 20, "small": 30, "large": 2000}.items():
        with tempfile.TemporaryDirectory() as folder:
            text = write_all(Path(folder), paragraphs[:count])
            times = {path.suffix: timed(read_file, path) for path in sorted(Path(folder).iterdir())}
        times["summary"] = timed(summarize, text)
        print(f"{name}, {len(text.split()):,} words:", *(f"{kind} {1000 * own:.0f} ms;" for kind, own in times.items()))


if __name__ == "__main__":
    typer.run(main)
