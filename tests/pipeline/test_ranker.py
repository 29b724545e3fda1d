import json
import multiprocessing
import pickle
import shutil
from itertools import combinations

import numpy as np
import pytest
import spacy
import torch
from spacy.cli.train import train as spacy_train
from thinc.api import Adam, fix_random_seed
from transformers import AutoModel

from spacy_amrsum import AmrsumError, join_sources, topic_example
from spacy_amrsum.pipeline.factories import function
from spacy_amrsum.pipeline.stage import SHIPPED, read_files
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.ranker.candidates import Judge
from spacy_amrsum.ranker.encoders import OwnEncoder, Wanted

SMALL = function("GraphAttention", width=32, heads=2, feed_forward=32)


def examples(nlp, topics):
    return [topic_example(join_sources(nlp, topic["sources"]), topic["references"]) for topic in topics]


def trained(topics, encoder, steps, before=None, **config):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    if before:
        nlp.add_pipe("transformer", config=before)
    nlp.add_pipe("subgraph_ranker", config={"weights": None, "encoder": encoder, "network": SMALL, **config})
    batch = examples(nlp, topics)
    nlp.initialize(lambda: batch)
    optimizer = Adam(0.005)
    return nlp, [nlp.update(batch, sgd=optimizer)["subgraph_ranker"] for _ in range(steps)]


def texts(nlp, topics, **options):
    return [doc._.summary.text for doc in nlp.pipe([join_sources(nlp, t["sources"]) for t in topics], **options)]


@pytest.fixture(scope="module")
def run(tiny, topics):
    return trained(topics, function("OwnEncoder", name=tiny["encoder"]), 30)


def test_it_learns_and_survives_storage(run, topics, tmp_path):
    nlp, history = run
    assert history[-1] < 0.6 * history[0] and nlp.evaluate(examples(nlp, topics))["rouge_2"] > 0.2
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert texts(loaded, topics) == texts(nlp, topics) == texts(pickle.loads(pickle.dumps(loaded)), topics)
    assert sum(file.stat().st_size for file in (tmp_path / "subgraph_ranker").iterdir()) < 100_000


def test_a_batch_is_one_pass_and_changes_nothing(run, topics):
    nlp, passes = run[0], []
    hook = nlp.get_pipe("subgraph_ranker").ranker.network.register_forward_hook(lambda *_: passes.append(1))
    together = texts(nlp, topics)
    hook.remove()
    assert len(passes) == 1 and together == texts(nlp, topics, batch_size=1)


@pytest.mark.parametrize(
    "budget", [{"max_words": 1}, {"max_words": 45}, {"max_sentences": 9}, {"ratio": 0.3}, {"ratio": 1}]
)
def test_every_kind_of_budget(run, flood, budget):
    summary = run[0](join_sources(run[0], flood, **budget))._.summary
    total = sum(len(row.text.split()) for row in summary.sentence_scores)
    limit = budget.get("max_words", budget.get("ratio", 1) * total + 1)
    assert summary.method == "ranker" and len(summary.text.split()) <= limit
    assert len(summary.sentences) == budget.get("max_sentences", len(summary.sentences)) >= (limit > 1)
    assert all(flood[c.source_index]["text"][c.start : c.end] == c.text for s in summary.sentences for c in s.citations)


def test_empty_docs(run, flood):
    docs = list(run[0].pipe(["", flood[0]["text"], "___"]))
    assert [bool(doc._.summary.text) for doc in docs] == [False, True, False]


def test_the_papers_candidates_and_oracle(tiny, topics):
    network = SMALL | {"coverage": False}
    nlp, _ = trained(topics[:1], function("OwnEncoder", name=tiny["encoder"]), 1, network=network, max_sentences=9)
    graph = nlp.get_pipe("subgraph_ranker").graph_of(State.load(nlp(join_sources(nlp, topics[0]["sources"]))))
    candidates = graph.candidates(-np.arange(len(graph.sentences), dtype=float))
    assert len(candidates) == 10 and all(len(candidate) == 9 for candidate in candidates)
    assert all(len(set(one) & set(other)) >= 7 for one, other in combinations(candidates, 2))
    wanted = [graph.topic.sentences[index].words.text for index in (1, 20)]
    assert sorted(Judge(graph, [" ".join(wanted)]).oracle) == [1, 20]


def shared(tiny, get_spans):
    return {
        "model": {
            "@architectures": "spacy-transformers.TransformerModel.v3",
            "name": tiny["encoder"],
            "get_spans": get_spans,
        }
    }


def test_it_trains_a_shared_transformer(tiny, topics, tmp_path):
    before = shared(tiny, {"@span_getters": "spacy_amrsum.SourceWindows.v1"})
    start, nlp = (trained(topics, function("SharedEncoder"), steps, before)[0] for steps in (0, 2))
    tables = [own.get_pipe("transformer").model.transformer.get_input_embeddings().weight for own in (start, nlp)]
    assert not torch.equal(*tables)
    nlp.to_disk(tmp_path)
    assert texts(spacy.load(tmp_path), topics) == texts(nlp, topics)
    with pytest.raises(AmrsumError, match="needs transformer"), nlp.select_pipes(disable="transformer"):
        texts(nlp, topics)


def test_windows_that_cross_sources_are_refused(tiny, topics):
    before = shared(tiny, {"@span_getters": "spacy-transformers.doc_spans.v1"})
    with pytest.raises(AmrsumError, match="SourceWindows"):
        trained(topics[:1], function("SharedEncoder"), 0, before)


@pytest.mark.parametrize("config", ["ranker_cpu.cfg", "ranker_gpu.cfg"])
def test_the_twin_configs(root, tiny, topics, tmp_path, config):
    corpus = str(root / "assets/topics.jsonl")
    overrides = {"paths.train": corpus, "paths.dev": corpus, "paths.encoder": tiny["encoder"]}
    spacy_train(root / "configs" / config, tmp_path, overrides=overrides | {"training.max_steps": 2})
    assert (tmp_path / "model-last/subgraph_ranker/encoder.msgpack").exists() == ("gpu" in config)
    assert all(texts(spacy.load(tmp_path / "model-last"), topics))
    assert json.loads((tmp_path / "model-last/meta.json").read_text())["performance"]["rouge_2"] > 0.1


@pytest.mark.parametrize(("lang", "folder"), [("en", "ranker"), ("vi", "ranker_vi")])
def test_the_shipped_weights_load_and_need_their_own_encoder(tiny, lang, folder):
    nlp = spacy.blank(lang)
    ranker = {"encoder": function("OwnEncoder", name=tiny["encoder"])}
    summarizer = nlp.add_pipe("amr_summarizer", config={"method": "ranker", "ranker": ranker})
    assert summarizer.stages["ranker"].to_files().keys() == read_files(SHIPPED / folder).keys()
    with pytest.raises(AmrsumError, match="another encoder"):
        nlp("The river flooded the town.")


@pytest.mark.parametrize("budget", [{"max_words": 100}, {"max_sentences": 5}], ids=str)
def test_the_latest_toll_is_given_and_no_earlier_one(run, rising_toll, budget):
    summary = run[0](join_sources(run[0], rising_toll, **budget))._.summary
    assert "31" in summary.text and "12" not in summary.text
    assert all(sentence.support[0] == sentence.citations[0].source for sentence in summary.sentences)


def test_a_forked_child_runs_after_its_parent_has(run, topics):
    """As `nlp.pipe(n_process=2)` does, but with a time limit."""

    def work():
        torch.ones(2_000_000).exp().sum()  # large enough to need torch's threads
        assert texts(run[0], topics[:1])

    threads = torch.get_num_threads()
    torch.set_num_threads(2)
    work()
    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join(30)
    child.kill()
    torch.set_num_threads(threads)
    assert child.exitcode == 0


@pytest.mark.parametrize("precision", [torch.float16, torch.bfloat16])
@pytest.mark.parametrize("kind", ["frozen", "tuned", "shared"])
def test_an_encoder_that_was_saved_in_half_precision(tiny, topics, tmp_path, precision, kind):
    folder = str(shutil.copytree(tiny["encoder"], tmp_path / "half"))
    AutoModel.from_pretrained(folder).to(precision).save_pretrained(folder)
    encoder, before = function("OwnEncoder", name=folder, frozen=kind == "frozen"), None
    if kind == "shared":
        encoder = function("SharedEncoder")
        before = shared({"encoder": folder}, {"@span_getters": "spacy_amrsum.SourceWindows.v1"})
    nlp, losses = trained(topics[:1], encoder, 1, before)
    nlp.to_disk(tmp_path / "saved")
    assert np.isfinite(losses[0]) and texts(spacy.load(tmp_path / "saved"), topics[:1]) == texts(nlp, topics[:1])


def test_a_frozen_encoder_gives_the_vectors_that_it_would_on_torchs_default_kernels(tiny, flood, monkeypatch):
    doc, encoder = join_sources(spacy.blank("en"), flood), OwnEncoder(tiny["encoder"], True, 500)
    batch = [Wanted(doc, State.load(doc).topic, [0, 1, 2])]
    vectors = encoder(batch, False)[0]
    monkeypatch.setattr(torch.backends.mkldnn, "is_available", lambda: False)
    assert vectors.any() and vectors == pytest.approx(encoder(batch, False)[0], abs=1e-4)
