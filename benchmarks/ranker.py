"""The ranker paper's table of θ and β as we measure it, with its two forms of the bias, over seeds.

python benchmarks/ranker.py TRAIN.jsonl DEV.jsonl --lang vi

Each run trains the paper's model for nine of ten sentences. "Top" is the same model without subgraph ranking.
"""

import random
from pathlib import Path
from statistics import mean, stdev

import spacy
import typer
from thinc.api import Adam, fix_random_seed

from spacy_amrsum.metrics.rouge import mean_f
from spacy_amrsum.pipeline.build import blank
from spacy_amrsum.pipeline.functions import graph_attention
from spacy_amrsum.pipeline.gold import with_gold
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.ranker.encoders import Wanted
from spacy_amrsum.training.registered import topic_corpus

ROWS = [(theta, "cited") for theta in (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 1.0)] + [(0.85, "printed")]


def scores(ranker, dev, lang):
    """ROUGE-2 of the best candidate, and of the top sentences."""
    rows = {"ranked": [], "top": []}
    for wanted, graph, references in dev:
        (ranking,) = ranker.rank([wanted], [graph])
        for name, place in {"ranked": ranking.scores.index(max(ranking.scores)), "top": 0}.items():
            text = " ".join(sentence.text for sentence in graph.written(ranking.candidates[place]))
            rows[name].append((text, references, None))
    return [100 * mean_f(own, lang)["rouge-2"] for own in rows.values()]


def main(train: Path, dev: Path, lang: str = "vi", seeds: int = 3, steps: int = 200, learn_rate: float = 0.0003):
    spacy.prefer_gpu()
    nlp = blank(lang)
    pipe = nlp.add_pipe("subgraph_ranker", config={"weights": None, "max_sentences": 9, "network": {"coverage": False}})
    examples, held_out = topic_corpus(train)(nlp), []
    for doc, gold in with_gold(topic_corpus(dev)(nlp)):
        graph = pipe.graph_of(State.load(pipe.clusterer(doc)))
        held_out.append((Wanted(doc, graph.topic, graph.sentences), graph, gold.references))
    for theta, bias in ROWS:
        runs = []
        for seed in range(seeds):
            fix_random_seed(seed)
            pipe.ranker.settings = graph_attention(theta=theta, beta=1 - theta, bias=bias, coverage=False)
            pipe.has_weights = False
            pipe.initialize(lambda: examples)
            optimizer = Adam(learn_rate, grad_clip=2.0, use_averages=False)
            for step in range(steps):
                optimizer.learn_rate = learn_rate * min((step + 1) / 10, 1 - step / steps)
                pipe.update(random.sample(examples, 2), sgd=optimizer)
            runs.append(scores(pipe.ranker, held_out, lang))
        ranked, top = (f"{mean(own):.2f} ± {stdev(own) if seeds > 1 else 0:.2f}" for own in zip(*runs, strict=True))
        print(f"θ {theta:.2f}, β {1 - theta:.2f}, {bias}: {ranked}, top {top}", flush=True)


if __name__ == "__main__":
    typer.run(main)
