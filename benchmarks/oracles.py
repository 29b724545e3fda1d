"""What each stage loses: ROUGE-2 when the phrases' true weights replace ours from that stage on.

The references steer these summaries, so the figures are diagnostics.

python benchmarks/oracles.py TOPICS.jsonl
"""

from collections import defaultdict
from pathlib import Path
from statistics import mean

import numpy as np
import spacy
import typer

from spacy_amrsum import join_sources
from spacy_amrsum.formats.topics import read_corpus
from spacy_amrsum.metrics.rouge import rouge
from spacy_amrsum.pipeline.workspace import Workspace
from spacy_amrsum.salience.model import phrase_weights
from spacy_amrsum.selection.decoders import BeamDecoder
from spacy_amrsum.selection.selection import Selection
from spacy_amrsum.writing.writers import Rewriter, WholeSentences


def main(corpus: Path, words: int = 100):
    nlp = spacy.blank("en")
    nlp.add_pipe("amr_summarizer", config={"max_words": words})
    scores = defaultdict(list)
    for topic in (line.fields for line in read_corpus(corpus)):
        work = Workspace.of(nlp(join_sources(nlp, topic["sources"])))
        phrases, pool = work.phrases, work.pool("oracle")
        true = phrase_weights(phrases, np.full(len(phrases), np.inf), phrases.shares(topic["references"]))
        stages = {
            "true weights, all sentences, whole": (WholeSentences(work.topic), range(len(work.topic.sentences))),
            "true weights, the clusters' sentences, whole": (WholeSentences(work.topic), pool),
            "true weights, the clusters' sentences, rewritten": (Rewriter(work.entities("oracle")), pool),
        }
        texts = {
            name: " ".join(
                draft.text for draft, _ in Selection(writer, phrases, true, sentences, work.budget)(BeamDecoder())
            )
            for name, (writer, sentences) in stages.items()
        }
        for name, text in {**texts, "our weights": work.doc._.summary.text}.items():
            scores[name].append(rouge(text, topic["references"], words)["rouge-2"].f)
    for name, values in scores.items():
        print(f"{name}: {100 * mean(values):.2f}")


if __name__ == "__main__":
    typer.run(main)
