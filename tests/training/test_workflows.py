import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest
import spacy
from safetensors.numpy import load_file
from spacy.cli.evaluate import evaluate as spacy_evaluate
from spacy.cli.train import train as spacy_train
from weasel.util import load_project_config

from spacy_amrsum import AmrsumError, join_sources
from spacy_amrsum.classifier import Classifier, shipped
from spacy_amrsum.pipeline.factories import function
from spacy_amrsum.pipeline.stage import SHIPPED
from spacy_amrsum.training.__main__ import app, convert_graphs
from spacy_amrsum.training.fit_judge import fit_judge
from spacy_amrsum.training.ship import MADE_IN


@pytest.fixture
def run(root, tmp_path):
    """`spacy project run`, in a copy of the project."""
    shutil.copy(root / "project.yml", tmp_path)
    for folder in ("configs", "assets", "labels"):
        shutil.copytree(root / folder, tmp_path / folder)

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", "spacy", "project", "run", *arguments], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert "shape inference" not in done.stderr and "quantization" not in done.stderr
        return done.stdout

    return run


@pytest.fixture
def step(root, tmp_path, monkeypatch):
    """One command of project.yml, in this process, which saves starting spaCy twice."""
    monkeypatch.chdir(tmp_path)

    def step(name, **variables):
        project = load_project_config(root, overrides={f"vars.{key}": str(value) for key, value in variables.items()})
        (script,) = next(own["script"] for own in project["commands"] if own["name"] == name)
        app(shlex.split(script.partition("launch spacy_amrsum.training ")[2]), standalone_mode=False)

    return step


def file_names(folder):
    return {file.name for file in folder.iterdir()}


def keep_lines(path, wanted):
    path.write_text("".join(path.read_text("utf-8").splitlines(keepends=True)[wanted]), "utf-8")


def scores_in(output):
    return {row.pop("file"): row for row in (json.loads(line) for line in output.splitlines() if line.startswith("{"))}


def test_the_same_seed_gives_the_same_clusterer(root, tmp_path):
    corpus = str(root / "assets/topics.jsonl")
    for name in "ab":
        overrides = {"paths.train": corpus, "paths.dev": corpus, "training.max_steps": 12}
        spacy_train(root / "configs/clusterer.cfg", tmp_path / name, overrides=overrides)
    assert len({file.read_bytes() for file in tmp_path.glob("*/model-last/*/salience.safetensors")}) == 1


def test_the_workflows(run, step, flood, tiny, tmp_path):
    output = run("train")
    for steps in (101, 51):  # each table of scores ends with the last step
        assert re.search(rf"^ *\d+ +{steps} ", output, re.MULTILINE)
    trained = spacy.load(tmp_path / "work/pipeline")
    assert "Dunmere" in trained(join_sources(trained, flood))._.summary.text
    for stage, folder in {"annotator": "parser", "clusterer": "clusterer/model-last/sentence_clusterer"}.items():
        files = trained.get_pipe("amr_summarizer").stages[stage].to_files()
        assert all((tmp_path / "work" / folder / name).read_bytes() == data for name, data in files.items())
    assert run("train").count("Skipping") == 6
    claims = tmp_path / "work/extractor/model-last/amr_graph_extractor/facts.safetensors"
    from_references = claims.read_bytes()
    labels = {"id": "flood", "facts": [{"weight": 2, "mentions": [[0, 40]]}], "sentences": [[0, 40, "O"]]}
    (tmp_path / "key.jsonl").write_text(json.dumps(labels))
    run("train-extractor", ".", "--vars.labels", "key.jsonl")
    assert claims.read_bytes() != from_references
    for name, command in {"extra": "train-clusterer", "labels": "train-extractor"}.items():
        steps = load_project_config(tmp_path, overrides={f"vars.{name}": "mine.jsonl"})["commands"]
        assert "mine.jsonl" in next(own["deps"] for own in steps if own["name"] == command)
    run("package")
    assert list(tmp_path.glob("work/en_amrsum-1.0.0/dist/*.whl"))
    run("train-ranker", ".", "--vars.ranker_steps", "2", "--vars.ranker_options", f" --paths.encoder={tiny['encoder']}")
    run("train-amrlib-parser", ".", "--vars.seq2seq", tiny["seq2seq"], "--vars.seq2seq_steps", "1")
    assert (tmp_path / "work/amrlib-parser/amrlib_meta.json").exists()
    assert (tmp_path / "work/ranker/model-last").exists()
    tables = run("reproduce", ".", "--vars.paper_steps", "1")
    assert tables.count("(diagnostic) |") == 5 and "| Clusters |" in tables
    for model in ("parser", "clusterer", "clusterer_vi", "extractor", "paper", "ranker"):
        step("ship", model=model, weights="shipped")
        assert file_names(tmp_path / "shipped" / model) == file_names(SHIPPED / model)


def test_the_facts_workflow(run, tmp_path):
    shutil.copy(tmp_path / "labels/invented.jsonl", tmp_path / "more.jsonl")
    keep_lines(tmp_path / "labels/invented.jsonl", slice(20))
    keep_lines(tmp_path / "more.jsonl", slice(20, 60))
    scores = scores_in(run("facts", ".", "--vars.corpora", "more.jsonl", "--vars.facts_steps", "60"))
    assert set(scores) == {f"{name}.safetensors" for name in ("mentions", "repeats", "measures", "clarity")}
    for file, own in scores.items():
        fitted = Classifier.from_bytes((tmp_path / "work/classifiers" / file).read_bytes())
        assert fitted.output_bias.shape == shipped(file.split(".")[0]).output_bias.shape
        assert min(own.values()) > 0.55, file


def test_the_differences_workflow(run, tmp_path):
    path = tmp_path / "labels/invented.jsonl"
    lines = path.read_text("utf-8").splitlines(keepends=True)
    path.write_text("".join(lines[:30] + lines[-100:]), "utf-8")
    scores = scores_in(run("differences", ".", "--vars.facts_steps", "60"))
    assert set(scores) == {f"{name}.safetensors" for name in ("rival_figures", "rival_statements", "novelty")}
    for file in scores:
        fitted = Classifier.from_bytes((tmp_path / "work/classifiers" / file).read_bytes())
        assert fitted.output_bias.shape == shipped(file.split(".")[0]).output_bias.shape
    assert scores["novelty.safetensors"]["auc"] > 0.55


def test_the_judge_workflow(run, flood, tmp_path):
    keep_lines(tmp_path / "labels/invented.jsonl", slice(305, 307))
    pair = {"sources": ["The mayor, a former engineer, resigned on Monday."], "references": ["The mayor resigned ."]}
    (tmp_path / "shorter.jsonl").write_text(json.dumps(pair))
    output = run("judge", ".", "--vars.judge_steps", "60", "--vars.judge_options", " --compressions shorter.jsonl")
    assert scores_in(output)["judge.safetensors"]["auc"] > 0.55

    file, nlp = tmp_path / "work/judge.safetensors", spacy.blank("en")
    planner = function("CoveragePlanner", judge=function("LearnedJudge", weights=str(file)))
    summarizer = nlp.add_pipe("amr_summarizer", config={"extractor": {"planner": planner}})
    assert "Dunmere" in nlp(join_sources(nlp, flood))._.summary.text
    assert summarizer.stages["extractor"].planner.judge.network.to_bytes() == file.read_bytes()


def test_a_classifier_is_fitted_and_shipped_beside_the_others(step, topics, tmp_path):
    notices = [f"Please sign in to your {what} to keep reading." for what in ("account", "profile")]
    rows = [topic | {"sources": [*topic["sources"], *notices]} for topic in topics]
    (tmp_path / "scraped.jsonl").write_text("\n".join(map(json.dumps, rows)))
    step("fit-notices", corpora="scraped.jsonl")
    (tmp_path / "work/judge.safetensors").write_bytes(b"a judge")
    for model in ("judge", "classifiers"):
        step("ship", model=model, weights="shipped")
    folder = tmp_path / "shipped/classifiers"
    assert file_names(folder) == {"judge.safetensors", "notices.safetensors"}
    assert Classifier.from_bytes((folder / "notices.safetensors").read_bytes()).names == shipped("notices").names


@pytest.mark.parametrize(("model", "cause"), [("none", "must be one of parser"), ("parser", "first run the workflow")])
def test_shipping_what_was_not_made(step, model, cause):
    with pytest.raises(AmrsumError, match=cause):
        step("ship", model=model, weights="shipped")


def test_syntax_is_labelled_for_as_many_sentences_as_asked(step, flood, tmp_path):
    (tmp_path / "mine.jsonl").write_text(json.dumps({"sources": [source["text"] for source in flood]}))
    step("label-syntax", train="mine.jsonl", syntax_pipeline="blank:en", syntax_sentences=5)
    rows = list(map(json.loads, (tmp_path / "work/syntax.jsonl").read_text("utf-8").splitlines()))
    assert len(rows) == 5 and all(len(row["words"]) == len(row["heads"]) > 2 for row in rows)


def test_the_manuals_recipe_remakes_every_shipped_model(root):
    project = load_project_config(root)
    recipe = (root / "docs/models.md").read_text("utf-8").partition("## How the weights were made")[2]
    commands = {own["name"] for own in project["commands"]}
    ran = set(re.findall(r"spacy project run ([\w-]+)", recipe))
    assert ran <= commands | set(project["workflows"])
    assert set(re.findall(r"--vars\.(\w+)", recipe)) <= set(project["vars"])
    assert {own for own in project["workflows"] if project["workflows"][own][0].startswith("fit-")} <= ran
    assert set(re.findall(r"--vars\.model (\w+)", recipe)) == set(MADE_IN) == file_names(SHIPPED) | {"judge"}


def test_labels_of_other_topics_are_refused(root, tmp_path):
    with pytest.raises(AmrsumError, match="none of the labels"):
        fit_judge(tmp_path / "judge.safetensors", root / "labels", [root / "assets/topics.jsonl"])


def test_the_vectors_workflow(run, tiny, tmp_path):
    run("vectors", ".", "--vars.vectors_encoder", tiny["encoder"], "--vars.vectors_stems", "200")
    table = load_file(tmp_path / "work/vectors/words.safetensors")
    assert len(table["vectors"]) == 200 and table["vectors"].any(axis=1).all()
    assert table["keys"].tolist() == sorted(set(table["keys"].tolist()))


def test_the_encoder_workflow(run, tiny, tmp_path):
    scores = scores_in(run("encoder", ".", "--vars.vectors_encoder", tiny["encoder"]))
    assert scores["network.onnx"]["cosine_with_teacher"] > 0.9
    assert (tmp_path / "work/encoder/tokenizer.json.gz").exists()


def test_spacy_train_and_evaluate_on_graphs(root, tmp_path):
    graphs = str(root / "assets/graphs.amr")
    overrides = {"paths.train": graphs, "paths.dev": graphs, "training.max_steps": 5, "training.eval_frequency": 5}
    spacy_train(root / "configs/annotator.cfg", tmp_path, overrides=overrides)
    convert_graphs(root / "assets/graphs.amr", tmp_path / "dev.spacy")
    scores = spacy_evaluate(
        tmp_path / "model-last", tmp_path / "dev.spacy", tmp_path / "scores.json", per_component=True
    )
    assert scores["amr_annotator"]["smatch"] > 0.85
