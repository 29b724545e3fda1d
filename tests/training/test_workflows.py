import shutil
import subprocess
import sys

import spacy
from spacy.cli.evaluate import evaluate as spacy_evaluate
from spacy.cli.train import train as spacy_train

from spacy_amrsum import join_sources
from spacy_amrsum.training.__main__ import convert_graphs
from spacy_amrsum.training.corpora import TopicCorpus

SHIPPED = {"clusterer": "default", "annotator": "default"}


def corpus(nlp, root, pairing=None):
    return TopicCorpus([(root / "assets/topics.jsonl", 1.0, 1)], SHIPPED, pairing)(nlp)


def test_the_same_seed_gives_the_same_clusterer(root, tmp_path):
    corpus = str(root / "assets/topics.jsonl")
    for name in "ab":
        overrides = {"paths.train": corpus, "paths.dev": corpus, "training.max_steps": 12}
        spacy_train(root / "configs/clusterer.cfg", tmp_path / name, overrides=overrides)
    assert len({file.read_bytes() for file in tmp_path.glob("*/model-last/*/salience.safetensors")}) == 1


def test_the_workflows(root, flood, tiny, tmp_path):
    shutil.copy(root / "project.yml", tmp_path)
    for folder in ("configs", "assets"):
        shutil.copytree(root / folder, tmp_path / folder)

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", "spacy", "project", "run", *arguments], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("train")
    trained = spacy.load(tmp_path / "work/pipeline")
    assert "Dunmere" in trained(join_sources(trained, flood))._.summary.text
    for stage, folder in {"annotator": "parser", "clusterer": "clusterer/model-last/sentence_clusterer"}.items():
        files = trained.get_pipe("amr_summarizer").stages[stage].to_files()
        assert all((tmp_path / "work" / folder / name).read_bytes() == data for name, data in files.items())
    assert run("train").count("Skipping") == 6
    run("package")
    assert list(tmp_path.glob("work/en_amrsum-1.0.0/dist/*.whl"))
    run("train-ranker", ".", "--vars.ranker_steps", "2", "--vars.ranker_options", f" --paths.encoder={tiny['encoder']}")
    run("train-amrlib-parser", ".", "--vars.seq2seq", tiny["seq2seq"], "--vars.seq2seq_steps", "1")
    assert (tmp_path / "work/amrlib-parser/amrlib_meta.json").exists()
    assert (tmp_path / "work/ranker/model-last").exists()
    tables = run("reproduce", ".", "--vars.paper_steps", "1")
    assert tables.count("(diagnostic) |") == 5 and "| Clusters |" in tables


def test_spacy_train_and_evaluate_on_graphs(root, tmp_path):
    graphs = str(root / "assets/graphs.amr")
    overrides = {"paths.train": graphs, "paths.dev": graphs, "training.max_steps": 5, "training.eval_frequency": 5}
    spacy_train(root / "configs/annotator.cfg", tmp_path, overrides=overrides)
    convert_graphs(root / "assets/graphs.amr", tmp_path / "dev.spacy")
    scores = spacy_evaluate(
        tmp_path / "model-last", tmp_path / "dev.spacy", tmp_path / "scores.json", per_component=True
    )
    assert scores["amr_annotator"]["smatch"] > 0.85
