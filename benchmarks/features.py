"""CPU time and peak memory of each feature through each interface, on topics of several sizes.

OMP_NUM_THREADS=1 python benchmarks/features.py table TOPICS.jsonl... [--feature cite] [--interface command] [--size 10]

Each cell is a process of its own. A function or component is timed after it has run once on other articles, and a
command from start to finish. Run it in a plain install, but for `--feature ranker`.
"""

import random
import re
import sys
import time
from pathlib import Path
from typing import NamedTuple

import typer
from commands import AMRSUM, FOLDER, distinct_sources, lines, measure, topics_in

INTERFACES = ["function", "component", "command"]
ORDINARY_WORDS = range(250, 1000)
"""Only articles of this length are taken, so that ten times the sources are about ten times the words."""
CITED_SENTENCES, PARSED_SENTENCES_A_SOURCE = 5, 5
QUERY = "What did the police and other officials say?"

app = typer.Typer(add_completion=False)


class Feature(NamedTuple):
    command: str
    """Its words in capitals stand for the input's files."""
    settings: dict = {}  # noqa: RUF012
    read: str = "text"
    """What a caller takes from the result."""


FEATURES = {
    "summary": Feature("summarize SOURCES"),
    "query": Feature("summarize SOURCES --query QUERY", {"query": QUERY}),
    "seen": Feature("summarize SOURCES --seen SEEN"),
    "disagreements": Feature("summarize SOURCES --format json", read="disagreements"),
    "report": Feature("summarize SOURCES --format html", read="to_html"),
    "cite": Feature("cite TEXT SOURCES"),
    "digest": Feature("digest SOURCES", read="to_markdown"),
    "parse": Feature("parse SENTENCES"),
    "ratio": Feature("summarize SOURCES --ratio 0.5", {"ratio": 0.5}),
    "ranker": Feature("summarize SOURCES --method ranker", {"method": "ranker"}),
}
USUAL = [name for name in FEATURES if name not in ("ratio", "ranker")]
ABSENT = {("cite", "component"), ("digest", "component"), ("parse", "function")}


def write_input(name, articles, size):
    """The files of one topic, and its count of words. Seen sources are the rest of the same stories' articles."""
    (FOLDER / name).mkdir()
    sources, seen = articles[: 2 * size : 2], articles[1 : 2 * size : 2]
    if len(seen) < size:
        raise SystemExit(f"{size:,} sources need {2 * size:,} articles, and the corpora have {len(articles):,}")
    lines(f"{name}/sources.jsonl", sources)
    lines(f"{name}/seen.jsonl", seen)
    split = [re.split(r"(?<=[a-z]\.) |\n+", source["text"].strip()) for source in sources]
    (FOLDER / name / "text.txt").write_text(" ".join(own[1] for own in split[:CITED_SENTENCES]), "utf-8")
    parsed = [sentence for own in split for sentence in own[:PARSED_SENTENCES_A_SOURCE]]
    (FOLDER / name / "sentences.txt").write_text("\n".join(parsed), "utf-8")
    return sum(len(source["text"].split()) for source in sources)


def cell(name, interface, folder):
    if interface != "command":
        result = folder / "seconds"
        cost = measure(sys.executable, __file__, "call", name, interface, FOLDER / "warm-up", folder, result)
        return float(result.read_text()), cost.megabytes
    given = {path.stem.upper(): path for path in folder.iterdir()} | {"QUERY": QUERY}
    cost = measure(*AMRSUM, *(given.get(word, word) for word in FEATURES[name].command.split()))
    return cost.cpu_seconds, cost.megabytes


@app.command()
def table(
    corpora: list[Path],
    feature: list[str] = USUAL,
    interface: list[str] = INTERFACES,
    size: list[int] = [10, 100, 1000],  # noqa: B006
):
    """A Markdown table. Its last column is the time of the largest size over that of the one before."""
    topics = topics_in(*corpora)
    random.Random(0).shuffle(topics)
    articles = [own for own in distinct_sources(topics) if len(own["text"].split()) in ORDINARY_WORDS]
    write_input("warm-up", articles[::-1], 10)
    heads = [f"{count:,} sources, {write_input(str(count), articles, count):,} words" for count in size]
    print(f"| Feature | Through | {' | '.join(heads)} | Growth |\n" + "|---" * (len(size) + 3) + "|")
    for name, way in ((name, way) for name in feature for way in interface if (name, way) not in ABSENT):
        costs = [cell(name, way, FOLDER / str(count)) for count in size]
        shown = " | ".join(f"{seconds:.{1 + (seconds < 1)}f} s, {megabytes:,.0f} MB" for seconds, megabytes in costs)
        print(f"| {name} | {way} | {shown} | {costs[-1][0] / costs[-2:][0][0]:.1f} |", flush=True)


def caller(name, interface):
    """A function that uses the feature on a folder's input."""
    import spacy

    from spacy_amrsum import cite, digest, join_sources, summarize

    settings, nlp = FEATURES[name].settings, spacy.blank("en")
    if interface == "component":
        nlp.add_pipe("amr_annotator" if name == "parse" else "amr_summarizer", config=settings)

    def use(folder):
        sources = topics_in(folder / "sources.jsonl")
        seen = topics_in(folder / "seen.jsonl") if name == "seen" else None
        if name == "parse":
            docs = nlp.pipe((folder / "sentences.txt").read_text("utf-8").splitlines())
            return [graph.to_penman() for doc in docs for span in doc.sents if (graph := span._.amr) is not None]
        if name == "cite":
            result = cite((folder / "text.txt").read_text("utf-8"), sources)
        elif name == "digest":
            result = digest(sources)
        elif interface == "function":
            result = summarize(sources, seen=seen, **settings)
        else:
            result = nlp(join_sources(nlp, sources, seen=seen))._.summary
        part = getattr(result, FEATURES[name].read)
        return part() if callable(part) else part

    return use


@app.command(hidden=True)
def call(name: str, interface: str, warm_up: Path, folder: Path, result: Path):
    use = caller(name, interface)
    use(warm_up)
    start = time.process_time()
    use(folder)
    result.write_text(str(time.process_time() - start))


if __name__ == "__main__":
    app()
