"""ROUGE of our methods and of two baselines, in one run. --out saves each system's summaries.

python benchmarks/quality.py TOPICS.jsonl --words 100
"""

import json
from functools import partial
from pathlib import Path

import spacy
import systems
import typer

from spacy_amrsum import join_sources
from spacy_amrsum.metrics.rouge import mean_f

ABLATIONS = {
    "no relations": {"relation_share": 0.0},
    "no fusion": {"fuse": False},
    "no cuts or fusion": {"compress": False, "fuse": False},
    "exact decoder": {"decoder": {"@misc": "spacy_amrsum.ExactDecoder.v1"}},
}


def with_planner(settings):
    nlp = spacy.blank("en")
    planner = {"@misc": "spacy_amrsum.CoveragePlanner.v1", **settings}
    nlp.add_pipe("amr_summarizer", config={"extractor": {"planner": planner}})
    return lambda topic, words: nlp(join_sources(nlp, topic["sources"], max_words=words))._.summary.text


def main(corpus: Path, words: int = 100, ablate: bool = False, baselines: bool = True, out: Path | None = None):
    topics = systems.load(corpus)
    runs = {"default": systems.ours, "extractive": partial(systems.ours, method="extractive")}
    if any(topic.get("query") for topic in topics):
        runs["default with the query"] = lambda topic, words: systems.ours(topic, words, query=topic.get("query"))
    if ablate:
        runs |= {name: with_planner(settings) for name, settings in ABLATIONS.items()}
    if baselines:
        runs |= {"lexrank": systems.lexrank, "first sentences": systems.first_sentences}
    for name, run in runs.items():
        texts = [run(topic, words) for topic in topics]
        scores = mean_f((text, topic["references"], words) for text, topic in zip(texts, topics, strict=True))
        print(f"{name}: " + " / ".join(f"{100 * score:.2f}" for score in scores.values()), flush=True)
        if out:
            rows = (json.dumps({"id": topic["id"], "summary": text}) for topic, text in zip(topics, texts, strict=True))
            (out / f"{corpus.stem}.{name.replace(' ', '-')}.jsonl").write_text("\n".join(rows) + "\n", "utf-8")


if __name__ == "__main__":
    typer.run(main)
