"""CPU time for a topic beside sumy's LexRank and pytextrank, interleaved in one run on one thread.

OMP_NUM_THREADS=1 python benchmarks/speed.py TOPICS.jsonl [--lang vi --words 250] [--ranker] [--no-textrank]
OMP_NUM_THREADS=1 python benchmarks/speed.py TOPICS.jsonl --sources 3
"""

import gc
import time
from functools import partial
from pathlib import Path

import systems
import typer


def main(
    corpus: Path,
    limit: int | None = None,
    sources: int | None = None,
    lang: str = "en",
    words: int = 100,
    ranker: bool = False,
    textrank: bool = True,
):
    """pytextrank needs en_core_web_sm. The corpus's last topic warms each system up, and is not timed.

    --sources keeps that many of each topic's first sources, and leaves out the topics that have fewer. It takes one
    size a run, since a second size would meet only words that the first has seen.
    """
    loaded = systems.load(corpus, limit)
    if sources is not None:
        loaded = [own | {"sources": own["sources"][:sources]} for own in loaded if len(own["sources"]) >= sources]
    if len(loaded) < 2:
        raise typer.BadParameter("too few topics are left: one is needed to warm up, and one to time")
    *topics, warm_up = loaded
    methods = ["amr"] * (lang == "en") + ["extractive"] + ["ranker"] * ranker
    runs = {"lexrank": systems.lexrank_five}
    runs |= {"pytextrank": systems.textrank} if textrank and lang == "en" else {}
    runs |= {method: partial(systems.ours, words=words, method=method, lang=lang) for method in methods}
    seconds = dict.fromkeys(runs, 0.0)
    for run in runs.values():
        run(warm_up)
    gc.collect()  # The imports leave a search of all their objects due, which would fall to one system by chance.
    for topic in topics:
        for name, run in runs.items():
            start = time.process_time()
            run(topic)
            seconds[name] += time.process_time() - start
    for name, total in seconds.items():
        print(f"{name}: {1000 * total / len(topics):.0f} ms, {seconds['lexrank'] / total:.2f} times LexRank's speed")


if __name__ == "__main__":
    typer.run(main)
