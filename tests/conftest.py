import json
import re
from pathlib import Path

import pytest
import spacy
from hypothesis import HealthCheck, settings

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.pipeline.reader import load_parser
from spacy_amrsum.text.plain import sentences_of

settings.register_profile(
    "quick",
    max_examples=60,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def topics():
    return [json.loads(line) for line in (ROOT / "assets/topics.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture(scope="session")
def flood(topics):
    return topics[0]["sources"]


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("en")


@pytest.fixture(scope="session")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("amr_summarizer")
    return nlp


@pytest.fixture(scope="session")
def parser():
    nlp = spacy.blank("en")
    nlp.add_pipe("amr_annotator")
    return nlp


def _tiny_tokenizer():
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors
    from transformers import PreTrainedTokenizerFast

    texts = (ROOT / "assets/topics.jsonl").read_text("utf-8"), (ROOT / "assets/graphs.amr").read_text("utf-8")
    words = sorted({word for text in texts for word in re.findall(r"[A-Za-z]+", text)})
    pieces = ["<pad>", "</s>", "<unk>", "▁", *map(chr, range(33, 127)), *(f"▁{word}" for word in words)]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=2))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(single="$A </s>", special_tokens=[("</s>", 1)])
    special = {
        "pad_token": "<pad>",
        "eos_token": "</s>",
        "unk_token": "<unk>",
        "cls_token": "</s>",
        "sep_token": "</s>",
    }
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, model_max_length=512, **special)


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """Folders with an untrained encoder and an untrained sequence-to-sequence model."""
    import torch
    from transformers import BertConfig, BertModel, T5Config, T5ForConditionalGeneration

    torch.manual_seed(0)
    folder, tokenizer = tmp_path_factory.mktemp("tiny"), _tiny_tokenizer()
    size = {"vocab_size": len(tokenizer)}
    bert = BertConfig(hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=32, **size)
    t5 = T5Config(d_model=64, d_kv=16, d_ff=128, num_layers=1, num_heads=4, decoder_start_token_id=0, **size)
    for name, model in {"encoder": BertModel(bert), "seq2seq": T5ForConditionalGeneration(t5)}.items():
        model.save_pretrained(folder / name)
        tokenizer.save_pretrained(folder / name)
    return {name: str(folder / name) for name in ("encoder", "seq2seq")}


@pytest.fixture(scope="session")
def parsed(blank):
    parser = load_parser("default")

    def parse(text):
        (sentence,) = sentences_of(blank, text)
        return Parsed(0, sentence, parser([sentence.words])[0]), parser

    return parse
