"""Words a second from text to graphs, beside a spaCy pipeline, interleaved in one run on one thread.

OMP_NUM_THREADS=1 python benchmarks/parser_speed.py TOPICS.jsonl
"""

import time
from pathlib import Path

import spacy
import typer

from spacy_amrsum.formats.topics import read_corpus


def main(corpus: Path, limit: int = 12, other: str = "en_core_web_sm"):
    ours, theirs = spacy.blank("en"), spacy.load(other)
    ours.add_pipe("amr_annotator")
    runs = {
        other: lambda texts: list(theirs.pipe(texts)),
        "amr_annotator": lambda texts: list(ours.pipe(texts)),
        "amr_annotator, and every span._.amr read": lambda texts: [
            s._.amr for doc in ours.pipe(texts) for s in doc.sents
        ],
    }
    topics = [[source["text"] for source in line.fields["sources"]] for line in read_corpus(corpus)]
    seconds, words = dict.fromkeys(runs, 0.0), dict.fromkeys(runs, 0)
    for run in runs.values():
        run(["The river rose."])
    # Our two runs share a pipeline, so they take turns, and neither meets words that the other has cached.
    for number, texts in enumerate(topics[: 2 * limit]):
        for name in (other, list(runs)[1 + number % 2]):
            start = time.process_time()
            runs[name](texts)
            seconds[name] += time.process_time() - start
            words[name] += sum(len(text.split()) for text in texts)
    rates = {name: words[name] / seconds[name] for name in runs}
    for name, rate in rates.items():
        print(f"{name}: {rate:.0f} words a second, {rate / rates[other]:.2f} times")


if __name__ == "__main__":
    typer.run(main)
