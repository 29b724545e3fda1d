"""Wall time and peak memory of whole commands: start-up, large topics and batches.

python benchmarks/commands.py start|workers|stream TOPICS.jsonl
python benchmarks/commands.py scale TOPICS.jsonl...

Run it in a plain install. With torch installed, spaCy itself takes seconds to start.
"""

import json
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import typer

AMRSUM = [sys.executable, "-m", "spacy_amrsum"]
BLANK = "import spacy; spacy.blank('en')"
HIDE_US = "import catalogue, importlib.metadata as m; catalogue.AVAILABLE_ENTRY_POINTS = m.EntryPoints("
HIDE_US += "p for p in catalogue.AVAILABLE_ENTRY_POINTS.select(group='spacy_factories') if 'amrsum' not in p.value); "
# On Linux a process starts with the peak memory of its parent, so a small one starts each command.
METER = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""
TEMPORARY = tempfile.TemporaryDirectory()
FOLDER = Path(TEMPORARY.name)

app = typer.Typer(add_completion=False)


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """Of the largest process."""


def measure(*command):
    return Cost(*map(float, subprocess.check_output([sys.executable, "-c", METER, *map(str, command)]).split()))


def lines(name, rows):
    with (FOLDER / name).open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return FOLDER / name


def topics_in(*corpora):
    return [json.loads(line) for corpus in corpora for line in corpus.read_bytes().splitlines()]


def distinct_sources(topics):
    """Without their ids, which two topics may share."""
    sources = {source["text"]: source for topic in topics for source in topic["sources"]}
    return [{key: value for key, value in source.items() if key != "id"} for source in sources.values()]


def show(name, cost, more=""):
    print(f"{name}: {cost.seconds:.2f} s ({cost.cpu_seconds:.2f} s of CPU), {cost.megabytes:.0f} MB{more}", flush=True)


@app.command()
def start(corpus: Path, rounds: int = 9):
    """Each round takes another topic's articles."""
    times = {}
    for topic in topics_in(corpus)[:rounds]:
        commands = {
            "spacy.blank": [sys.executable, "-c", BLANK],
            "spacy.blank without us": [sys.executable, "-c", HIDE_US + BLANK],
            "summarize": [*AMRSUM, "summarize", lines("ten.jsonl", topic["sources"][:10])],
            "--help": [*AMRSUM, "--help"],
        }
        for name, command in commands.items():
            times.setdefault(name, []).append(measure(*command))
    for name, runs in times.items():
        ratio = median(own.seconds / blank.seconds for own, blank in zip(runs, times["spacy.blank"], strict=True))
        seconds, cpu_seconds, megabytes = zip(*runs, strict=True)
        show(name, Cost(median(seconds), median(cpu_seconds), max(megabytes)), f", {ratio:.2f} of spacy.blank")


@app.command()
def scale(corpora: list[Path]):
    """Takes the corpora's articles in order, and leaves out a size for which there are too few."""
    sources = distinct_sources(topics_in(*corpora))
    text = "\n".join(source["text"] for source in sources)
    words = [word for word in text.split() if word.isalpha()]
    kinds = {
        "sources": {count: sources[:count] for count in (10, 100, 1000, 5000) if count <= len(sources)},
        "characters in one source": {count: [text[:count]] for count in (200_000, 2_000_000)},
        "copies": {count: sources[:1] * count for count in (100, 1000)},
        "words without a stop": {count: [" ".join(words[:count])] for count in (10_000, 100_000)},
    }
    show("start-up alone", measure(*AMRSUM, "summarize", lines("topic.jsonl", ["It rained in the town."])))
    for kind, sizes in kinds.items():
        for count, topic in sizes.items():
            show(f"{count:,} {kind}", measure(*AMRSUM, "summarize", lines("topic.jsonl", topic)))


@app.command()
def workers(corpus: Path):
    count = len(topics_in(corpus))
    for number in (1, 2):
        cost = measure(*AMRSUM, "batch", corpus, "-o", FOLDER / f"{number}.jsonl", "--workers", number)
        show(f"{number} workers", cost, f", {1000 * cost.seconds / count:.0f} s for 1,000 topics")
    print("same output:", (FOLDER / "1.jsonl").read_bytes() == (FOLDER / "2.jsonl").read_bytes())


@app.command()
def stream(corpus: Path, method: str = "extractive"):
    """Tiny topics, each with words that no other has."""
    leads = [source["text"][:200] for topic in topics_in(corpus) for source in topic["sources"]]
    for count in (20_000, 50_000):
        rows = (
            {"sources": [lead + "".join(f" w{number}x{word}" for word in range(10))]}
            for number, lead in enumerate(islice(cycle(leads), count))
        )
        command = ["batch", lines("many.jsonl", rows), "-o", FOLDER / f"{count}.jsonl", "--method", method]
        show(f"{count:,} topics", measure(*AMRSUM, *command))


if __name__ == "__main__":
    app()
