"""CPU time for a topic beside sumy's LexRank, interleaved in one run on one thread.

OMP_NUM_THREADS=1 python benchmarks/speed.py TOPICS.jsonl
"""

import resource
import time
from functools import partial
from pathlib import Path

import systems
import typer


def main(corpus: Path, limit: int | None = None):
    topics = systems.load(corpus, limit)
    runs = {
        "lexrank": systems.lexrank_five,
        "amr": systems.ours,
        "extractive": partial(systems.ours, method="extractive"),
    }
    warm_up = systems.load(Path(__file__).parent.parent / "assets/topics.jsonl")[0]
    seconds = dict.fromkeys(runs, 0.0)
    for run in runs.values():
        run(warm_up)
    for topic in topics:
        for name, run in runs.items():
            start = time.process_time()
            run(topic)
            seconds[name] += time.process_time() - start
    for name, total in seconds.items():
        print(f"{name}: {1000 * total / len(topics):.0f} ms, {seconds['lexrank'] / total:.2f} times LexRank's speed")
    print(f"peak memory of the whole run: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    typer.run(main)
