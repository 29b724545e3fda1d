"""An amrlib parser or generator beside the default: on graphs, and through the whole pipeline.

python benchmarks/backends.py parser|generator DIR GRAPHS.amr TOPICS.jsonl OUT.jsonl

OUT.jsonl gets the summaries. For a generator it has only the reworded sentences, for `faithfulness.py --every`.
"""

import re
import time
from itertools import islice
from pathlib import Path

import penman
import sacrebleu
import spacy
import systems
import typer

from spacy_amrsum import join_sources
from spacy_amrsum.amr.amrlib_models import load_model
from spacy_amrsum.amr.amrlib_parser import quietly
from spacy_amrsum.amr.graph import from_tree, to_one_line
from spacy_amrsum.formats.topics import to_line
from spacy_amrsum.metrics.counts import Overlap
from spacy_amrsum.metrics.rouge import copied_share, mean_f
from spacy_amrsum.metrics.smatch import smatch_parts
from spacy_amrsum.pipeline.annotator import count_stand_ins
from spacy_amrsum.pipeline.build import Recipe, pipeline_for
from spacy_amrsum.pipeline.factories import function
from spacy_amrsum.pipeline.reader import sentence_reader
from spacy_amrsum.text.sources import as_one_sentence
from spacy_amrsum.training.amr_corpus import read_trees
from spacy_amrsum.writing.amrlib.generation import tagged


def on_graphs_parser(directory, pairs):
    nlp = spacy.blank("en")
    annotator = nlp.add_pipe("amr_annotator", config={"parser": function("AmrlibParser", directory=directory)})
    inference, outputs = annotator.parser.inference, {}
    parse = inference.parse_sents

    def remembering(texts, **options):
        outputs.update(zip(texts, parse(texts, **options), strict=True))
        return [outputs[text] for text in texts]

    inference.parse_sents = remembering
    checked = [doc[:]._.amr for doc in nlp.pipe(as_one_sentence(nlp.tokenizer(text)) for text, _ in pairs)]
    with quietly():
        raw = [
            outputs.get(text) or remembering([text], add_metadata=False)[0]
            for text in (g.metadata["snt"] for g in checked)
        ]
        raw = [penman.decode(text if text and text != "()" else "(a / amr-empty)") for text in raw]
        gold = [penman.interpret(tree) for _, tree in pairs]
        for name, graphs in {"amrlib alone": raw, "with stand-ins": checked}.items():
            print(f"Smatch, {name}: {smatch_parts(zip(graphs, gold, strict=True))['smatch'].f:.3f}")
    print(f"accepted: {sum(not graph.is_stand_in for graph in checked)} of {len(checked)}", flush=True)


def on_graphs_generator(directory, pairs):
    """Tags come from the sentence, so only the figure without them is like a published one."""
    sentences, plain = [text for text, _ in pairs], [from_tree(tree) for _, tree in pairs]
    with_tags = [tagged(*pair) for pair in zip(plain, sentence_reader()(sentences), strict=True)]
    model = load_model(directory, "generator", batch_size=16)
    for name, graphs in {"without tags": plain, "with tags": with_tags}.items():
        written, _ = model.generate([to_one_line(graph) for graph in graphs])
        print(f"BLEU, {name}: {sacrebleu.corpus_bleu(written, [sentences]).score:.1f}", flush=True)


def through_the_pipeline(name, nlp, topics):
    start = time.process_time()
    docs = list(nlp.pipe(join_sources(nlp, topic["sources"]) for topic in topics))
    seconds, pairs = time.process_time() - start, list(zip(docs, topics, strict=True))
    rouge = mean_f((doc._.summary.text, topic["references"], 100) for doc, topic in pairs)
    copied = (
        copied_share(s.text, [o["text"] for o in t["sources"]], 2) for d, t in pairs for s in d._.summary.sentences
    )
    print(
        f"{name}: ROUGE {' / '.join(f'{100 * score:.2f}' for score in rouge.values())}, "
        f"novel bigrams {100 - 100 * sum(copied, Overlap()).precision:.1f}%, {seconds / len(topics):.2f} s a topic"
    )
    return docs


def main(kind: str, directory: str, graphs: Path, corpus: Path, output: Path, limit: int = 400):
    {"parser": on_graphs_parser, "generator": on_graphs_generator}[kind](
        directory, list(islice(read_trees(graphs), limit))
    )
    topics = systems.load(corpus)
    plain = through_the_pipeline("default", pipeline_for(Recipe()), topics)
    docs = through_the_pipeline(kind, pipeline_for(Recipe(**{f"amrlib_{kind}": directory})), topics)
    rows = [{"id": topic["id"], **doc._.summary.to_dict()} for doc, topic in zip(docs, topics, strict=True)]
    if kind == "parser":
        failed, total = map(sum, zip(*map(count_stand_ins, docs), strict=True))
    else:
        failed = sum(int(count) for row in rows for count in re.findall(r"checks on (\d+) of", " ".join(row["notes"])))
        total = sum('"' not in sentence.text for doc in plain for sentence in doc._.summary.sentences)
        for row, doc in zip(rows, plain, strict=True):
            row["sentences"] = [own for own in row["sentences"] if own["text"] not in doc._.summary.text]
        print(f"reworded: {sum(len(row['sentences']) for row in rows)} of {total}")
    print(f"rejected: {failed} of {total}")
    output.write_text("".join(map(to_line, rows)), "utf-8")


if __name__ == "__main__":
    typer.run(main)
