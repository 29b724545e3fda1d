import pytest
import torch

from spacy_amrsum.amr.parser.teacher import Pretrained
from spacy_amrsum.training import fit_parser, runs
from spacy_amrsum.training.prepare_parser import prepare_parser
from spacy_amrsum.training.read_context import read_context


@pytest.fixture(scope="module")
def prepared(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared")
    corpora = [
        {"graphs": root / "assets/graphs.amr", "last_weight": 5, "last_teaching": 2},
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


def test_the_last_steps_go_on_from_given_weights_with_their_own_corpora(prepared, tmp_path, monkeypatch):
    fit_parser.fit(prepared, tmp_path / "first", steps=1, words=200, seed=1)
    weights = []
    monkeypatch.setattr(fit_parser, "batches", lambda _, own, __: weights.append(set(own.tolist())))
    fit_parser.fit(prepared, tmp_path / "last", steps=0, start=str(tmp_path / "first"), last=True)
    first, last = (fit_parser.unpack((tmp_path / name).read_bytes()) for name in ("first", "last"))
    assert weights == [{0, 5}, {0, 2}] and all(torch.allclose(first[key], last[key], atol=0.01) for key in first)


def test_a_shallow_encoder_gets_no_untrained_layers(tiny):
    assert Pretrained(tiny["encoder"], ["rain"], layers=8).encoder.config.num_hidden_layers == 1
