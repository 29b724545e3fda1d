import json

import pytest
import torch
from transformers import AutoTokenizer, BertConfig, BertModel

from spacy_amrsum import AmrsumError
from spacy_amrsum.salience.encoder import Encoder
from spacy_amrsum.training.__main__ import fit_encoder
from spacy_amrsum.training.encoder_network import CodedEmbedding, Network, pooled


@pytest.fixture(scope="module")
def bert(tiny):
    """Its weights are large enough for every block to matter."""
    torch.manual_seed(0)
    size = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 64}
    words = len(AutoTokenizer.from_pretrained(tiny["encoder"]))
    return BertModel(BertConfig(vocab_size=words, initializer_range=0.15, **size)).eval()


@torch.no_grad()
def test_the_network_is_the_bert_that_it_was_made_from(bert):
    tokens = torch.randint(100, (3, 7))
    assert torch.allclose(Network(bert)(tokens), pooled(bert(tokens).last_hidden_state), atol=1e-5)


def test_coded_vectors_stay_close():
    table = torch.randn(400, 32, generator=torch.manual_seed(0))
    assert torch.cosine_similarity(CodedEmbedding(table)(torch.arange(400)), table).mean() > 0.99


@pytest.mark.parametrize(("place", "width"), [(0, 8), (1, 1)], ids=["heads", "neurons"])
@torch.no_grad()
def test_pruning_takes_the_units_that_do_nothing(bert, place, width):
    block, states = Network(BertModel(bert.config)).blocks[place], torch.randn(50, 9, 32)
    whole = block.output.in_features
    block.output.weight[:, torch.arange(whole) // width % 2 == 0] = 0
    wanted = block.before_norm(states)
    block.prune(0.5, [states], [wanted])
    assert block.output.in_features == whole // 2
    assert (block.before_norm(states) - wanted).norm() < 0.02 * (wanted - states).norm()


def test_training_brings_the_exported_encoder_nearer_to_its_teacher(bert, tiny, root, tmp_path, capsys):
    bert.save_pretrained(tmp_path / "teacher")
    AutoTokenizer.from_pretrained(tiny["encoder"]).save_pretrained(tmp_path / "teacher")
    cosines = []
    for steps in (0, 100):
        corpora = [root / "assets/topics.jsonl", root / "assets/graphs.amr"]
        fit_encoder(tmp_path / "encoder", corpora, str(tmp_path / "teacher"), heads=0.25, neurons=0.1, steps=steps)
        cosines.append(json.loads(capsys.readouterr().out)["cosine_with_teacher"])
    assert 0.8 < cosines[0] < cosines[1]
    assert Encoder(tmp_path / "encoder")(["The river rose."]).shape == (1, 32)


def test_a_teacher_of_another_kind_is_refused(tiny, root, tmp_path):
    with pytest.raises(AmrsumError, match="must be a BERT"):
        fit_encoder(tmp_path, [root / "assets/topics.jsonl"], tiny["seq2seq"])
