"""What each stage loses: ROUGE-2 when the phrases' true weights replace ours from that stage on.

The references steer these summaries, so the figures are diagnostics. They give facts no weight.

python benchmarks/oracles.py TOPICS.jsonl
"""

from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import mean

import numpy as np
import spacy
import typer

from spacy_amrsum import join_sources
from spacy_amrsum.edits.judge import LearnedJudge
from spacy_amrsum.formats.topics import read_corpus
from spacy_amrsum.metrics.rouge import rouge
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.salience.model import phrase_weights
from spacy_amrsum.selection.decoders import BeamDecoder
from spacy_amrsum.selection.objective import Objective
from spacy_amrsum.selection.search import select
from spacy_amrsum.selection.variants import EditedSentences, WholeSentences
from spacy_amrsum.writing.realize import arrange, write


def main(corpus: Path, words: int = 100):
    nlp = spacy.blank("en")
    nlp.add_pipe("amr_summarizer", config={"max_words": words})
    scores = defaultdict(list)
    for topic in (line.fields for line in read_corpus(corpus)):
        state = State.load(nlp(join_sources(nlp, topic["sources"])))
        phrases, survey, pool = state.phrases, state.survey, state.pool
        true = phrase_weights(phrases, np.full(len(phrases), np.inf), phrases.shares(topic["references"]))
        whole, edited, everything = (
            WholeSentences(survey),
            EditedSentences(state.entities, survey, LearnedJudge(), state.facts),
            range(len(phrases.lengths)),
        )
        stages = {
            "true weights, all sentences, whole": (whole, everything, None),
            "true weights, the clusters' sentences, whole": (whole, pool, None),
            "true weights, the clusters' sentences, rewritten": (edited, pool, state.entities),
        }
        objective, texts = Objective(phrases, true), {}
        for name, (variants, sentences, entities) in stages.items():
            arranged = partial(arrange, survey=survey, entities=entities)
            chosen = select(objective, survey, variants, sentences, state.budget, BeamDecoder(), arranged)
            texts[name] = " ".join(sentence.text for sentence in write(chosen, survey, entities))
        for name, text in {**texts, "our weights": state.doc._.summary.text}.items():
            scores[name].append(rouge(text, topic["references"], words)["rouge-2"].f)
    for name, values in scores.items():
        print(f"{name}: {100 * mean(values):.2f}")


if __name__ == "__main__":
    typer.run(main)
