import shutil
import subprocess
import sys

import numpy as np
import pytest
import spacy
import torch
from spacy.cli.evaluate import evaluate as spacy_evaluate
from spacy.cli.train import train as spacy_train
from thinc.api import Adam, fix_random_seed

from spacy_amrsum import AmrsumError, join_sources, topic_example
from spacy_amrsum.amr.parser import labels
from spacy_amrsum.amr.parser.align import align
from spacy_amrsum.amr.parser.decode import Prediction
from spacy_amrsum.amr.parser.embedded import LEXICON
from spacy_amrsum.amr.parser.export import restore
from spacy_amrsum.amr.parser.lexicon import Lexicon
from spacy_amrsum.amr.parser.targets import learn_lexicon
from spacy_amrsum.formats.topics import read_corpus
from spacy_amrsum.paper.features import TreeFeatures
from spacy_amrsum.pipeline.gold import with_gold
from spacy_amrsum.pipeline.reader import load_parser
from spacy_amrsum.pipeline.workspace import Workspace
from spacy_amrsum.training import fit_parser, runs
from spacy_amrsum.training.__main__ import check, convert, convert_graphs
from spacy_amrsum.training.amr_corpus import read_graphs, read_trees
from spacy_amrsum.training.corpora import TopicCorpus, sentence_examples
from spacy_amrsum.training.pairs import MEASURES, Pairing
from spacy_amrsum.training.prepare_parser import prepare_parser
from spacy_amrsum.training.read_context import read_context

SHIPPED = {"clusterer": "default", "annotator": "default"}


def untrained(factory, **config):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config={"weights": None, **config})
    return nlp


def train(nlp, examples, steps, rate=0.01):
    nlp.initialize(lambda: examples)
    optimizer = Adam(rate)
    return [sum(nlp.update(examples, sgd=optimizer).values()) for _ in range(steps)]


def corpus(nlp, root, pairing=None):
    return TopicCorpus([(root / "assets/topics.jsonl", 1.0, 1)], SHIPPED, pairing)(nlp)


def test_the_annotator_overfits_and_survives_the_disk(root, tmp_path):
    nlp = untrained("amr_annotator", learn_rate=0.003)
    examples = list(sentence_examples(nlp, root / "assets/graphs.amr"))[:8]
    train(nlp, examples, 120)
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).evaluate(examples)["smatch"] > 0.9


def test_onnx_agrees_with_torch(topics):
    import onnxruntime

    files = load_parser("default").to_files()
    lexicon = Lexicon.from_bytes(files[LEXICON])
    words = spacy.blank("en")(topics[1]["sources"][0]["text"].replace("\n", " "))
    rows = np.frombuffer(b"".join(lexicon.entry(word.text).row for word in words), np.int32).reshape(1, -1, labels.ROW)
    lengths = np.array([rows.shape[1]])
    exported = Prediction(
        *onnxruntime.InferenceSession(files["network.onnx"]).run(None, {"rows": rows, "lengths": lengths})
    )
    with torch.no_grad():
        original = Prediction(
            *(x.numpy() for x in restore(files, lexicon).eval()(torch.tensor(rows), torch.tensor(lengths)))
        )
    for name in ("lexical", "templates", "tags", "ents"):
        assert (getattr(exported, name) == getattr(original, name)).mean() > 0.96
    assert np.abs(exported.heads - original.heads).sum(2).mean() < 0.1


def test_alignment(blank, root):
    sentences = list(read_graphs(blank, root / "assets/graphs.amr"))
    sentence = sentences[4]
    (anchors,) = align([sentence], learn_lexicon(Lexicon(), sentences)[0])
    words = {sentence.graph.nodes[node].label: " ".join(sentence.texts[a.start : a.end]) for node, a in anchors.items()}
    assert words == {
        "promise-01": "promised",
        "she": "She",
        "aid-01": "aid",
        "city": "Dunmere",
        "Dunmere": "Dunmere",
        "emergency": "emergency",
        "monetary-quantity": "40",
        "40000000": "40 million",
        "dollar": "$",
    }


@pytest.fixture(scope="module")
def prepared(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared")
    corpora = [
        {"graphs": root / "assets/graphs.amr"},
        {"syntax": root / "assets/syntax.jsonl"},
        {"topics": root / "assets/topics.jsonl"},
    ]
    prepare_parser(corpora, folder, None, None)
    return folder


def test_a_seed_repeats_and_a_stopped_run_resumes(prepared, tmp_path, monkeypatch, capsys):
    for name in "ab":
        fit_parser.fit(prepared, tmp_path / name, steps=3, words=200)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()

    steps = []
    step = fit_parser.Learner.step

    def interrupted(*arguments):
        steps.append(None)
        if len(steps) == 3:
            raise KeyboardInterrupt
        return step(*arguments)

    monkeypatch.setattr(runs, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(fit_parser.Learner, "step", interrupted)
    with pytest.raises(KeyboardInterrupt):
        fit_parser.fit(prepared, tmp_path / "c", steps=4, words=200)
    fit_parser.fit(prepared, tmp_path / "c", steps=4, words=200)
    assert len(steps) == 5 and not (tmp_path / "c.checkpoint").exists()


@pytest.mark.parametrize("frozen", [True, False])
def test_a_teacher_trains_and_teaches(prepared, tiny, tmp_path, frozen):
    options = {"steps": 3, "words": 150} | ({"context": True} if frozen else {"encoder": tiny["encoder"]})
    if frozen:
        read_context(prepared, tiny["encoder"], layers=1, raw_words=200)
    fit_parser.fit(prepared, tmp_path / "teacher", **options)
    fit_parser.fit(prepared, tmp_path / "student", teacher=str(tmp_path / "teacher"), **options)
    teacher, student = (fit_parser.unpack((tmp_path / name).read_bytes()) for name in ("teacher", "student"))
    assert teacher.keys() - student.keys() and (not frozen or teacher["context.weight"].any())
    assert "front.words.weight" in student and all(tensor.isfinite().all() for tensor in student.values())


def test_the_clusterer_learns(topics, tmp_path):
    nlp = untrained("sentence_clusterer")
    examples = [topic_example(join_sources(nlp, t["sources"]), t["references"]) for t in topics]
    losses = train(nlp, examples, 80)
    nlp.to_disk(tmp_path)
    assert losses[-1] < 0.6 * losses[0] and spacy.load(tmp_path).evaluate(examples)["salience_fit"] > 0.3


def test_the_coverage_planner_learns(root):
    nlp = untrained("amr_graph_extractor")
    examples = corpus(nlp, root)
    losses = train(nlp, examples, 100)
    assert losses[-1] < 0.8 * losses[0] and nlp.evaluate(examples)["plan_rouge_2"] > 0.2


def test_the_papers_planner_learns_towards_its_oracle(root):
    nlp = untrained("amr_graph_extractor", planner={"@misc": "spacy_amrsum.TreePlanner.v1"})
    examples = corpus(nlp, root, Pairing("vsm", 3))
    nlp.initialize(lambda: examples)
    before = nlp.evaluate(examples)["node_f"]
    train(nlp, examples, 8, rate=0.05)
    planner, ((doc, gold),) = nlp.get_pipe("amr_graph_extractor").planner, with_gold(examples)
    oracle = planner.score(Workspace.of(doc), planner.oracle(Workspace.of(doc), gold), gold)
    assert before < nlp.evaluate(examples)["node_f"] <= np.mean([row["node_f"] for row in oracle])


@pytest.mark.parametrize("measure", MEASURES)
def test_each_pairing_finds_the_source_sentence(blank, root, measure):
    (example,) = corpus(blank, root, Pairing(measure, 2))
    # The second reference ends with this sentence.
    assert example.predicted._.sentence_clusters[-1][0].text == "Insurers expect claims of up to $150 million."
    assert "gold" not in example.predicted.user_data["spacy_amrsum"]


def test_the_event_feature(nlp):
    doc = nlp("A flood hit Dunmere.")
    work = Workspace.of(doc)
    (graph,) = work.source_graphs("test")
    plain, marked = (TreeFeatures(work.phrases, events)(graph)[: len(graph.nodes)] for events in ((), {"dunmere"}))
    assert [node.label for node, a, b in zip(graph.nodes, plain, marked, strict=True) if len(b) > len(a)] == ["Dunmere"]


def test_faulty_corpora_name_the_line(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"sources": ["It rained."], "references": ["Rain."]}\n{"sources": []}')
    with pytest.raises(AmrsumError, match="line 2: 'references'"):
        read_corpus(tmp_path / "a.jsonl")
    (tmp_path / "a.amr").write_text("# ::snt It rained.\n(r / rain-01 :time / )")
    with pytest.raises(AmrsumError, match="line 2: not PENMAN"):
        list(read_trees(tmp_path / "a.amr"))


def test_a_bad_source_is_refused_before_training(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"sources": [{"text": "It rained.", "date": "soon"}], "references": ["Rain."]}')
    with pytest.raises(AmrsumError, match=r"line 1: .* unclear date"):
        check([tmp_path / "a.jsonl"])


def test_duc_and_tac_folders_are_converted(tmp_path):
    files = {
        "docs/d30099t/HWR20260302.0001": "<DOC><DOCNO>HWR20260302.0001</DOCNO><TEXT>It rained.</TEXT></DOC>",
        "docs/D1099A/D1099A-B/one": "It snowed.",
        "models/D30099.M.100.T.A": "Rain.",
        "models/D30099.P.10.T.A.HWR20260302.0001": "A headline",
        "models/D1099-A.M.100.A.C": "Sun.",
        "models/D1099-B.M.100.A.C": "Snow.",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    convert(tmp_path / "docs", tmp_path / "out.jsonl", str(tmp_path / "models"))
    topics = read_corpus(tmp_path / "out.jsonl")
    found = [(t.id, t.fields["sources"][0]["text"], t.fields["references"]) for t in topics]
    assert found == [("D1099A-B", "It snowed.", ["Snow."]), ("d30099t", "It rained.", ["Rain."])]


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
