"""Summaries of what is new: each topic's earlier half is seen, and its later half summarized.

python benchmarks/updates.py TOPICS.jsonl SHEETS_FOLDER

The sheet sets the sentences of that summary, and of one made without `seen`, beside the seen sources, shuffled, for a
blind reading. The key says which is which.
"""

import json
import random
from pathlib import Path

import typer

from spacy_amrsum import summarize
from spacy_amrsum.formats.topics import read_corpus


def _reprint(source):
    """As another paper would run it: under its own credit, and cut short."""
    paragraphs = source["text"].split("\n")
    body = "\n".join(paragraphs[: max(len(paragraphs) * 4 // 5, 1)])
    return {
        "text": f"By Staff Writer\n\n{body}\n\nCopyright The Daily Example. All rights reserved.",
        "date": source.get("date"),
    }


def main(corpus: Path, folder: Path, method: str = "auto", limit: int | None = None):
    folder.mkdir(parents=True, exist_ok=True)
    topics, sheet, key, full, not_empty = read_corpus(corpus)[:limit], [], {}, 0, 0
    for line in topics:
        sources = sorted(line.fields["sources"], key=lambda source: source.get("date") or "")
        seen, new = sources[: len(sources) // 2], sources[len(sources) // 2 :]
        summaries = {"seen": summarize(new, seen=seen, method=method), "plain": summarize(new, method=method)}
        full += len(summaries["seen"].text.split()) >= 50
        not_empty += any(summarize(again, seen=new, method=method).text for again in (new, map(_reprint, new)))
        texts = {name: [own.text for own in summary.sentences] for name, summary in summaries.items()}
        items = sorted({*texts["seen"], *texts["plain"]})
        random.Random(0).shuffle(items)
        key[line.id] = {"items": items, **texts}
        sheet += [f"# {line.id}", "SEEN", *(f"[{s.get('date', '')}] {' '.join(s['text'].split())}" for s in seen)]
        sheet += ["LATER", *(f"{number} {text}" for number, text in enumerate(items)), ""]
    (folder / "sheet.txt").write_text("\n".join(sheet), "utf-8")
    (folder / "key.json").write_text(json.dumps(key), "utf-8")
    print(
        f"of {len(topics)} topics, {full} have 50 words or more, and {not_empty} find news in copies of what was seen"
    )


if __name__ == "__main__":
    typer.run(main)
