"""Makes the sentence encoder: prunes a copy of the teacher, and trains it to give the teacher's vectors again.

It needs text, and no labels.
"""

import gzip
import json
import random
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import torch
import typer
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.topics import read_topics
from spacy_amrsum.salience.encoder import MOST_TOKENS, NETWORK, TOKENIZER, Encoder
from spacy_amrsum.training.amr_corpus import read_trees
from spacy_amrsum.training.encoder_network import Network, export, pooled, pruned
from spacy_amrsum.training.runs import Run, batches

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z])|\n+")
"""Rough, which does no harm: the teacher gives a fragment a vector too."""
# By judgment.
_BATCH_TOKENS = 512
_PRUNING_BATCHES = 100
_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.1, 500
_MOST_TEXTS = 25_000
"""From one corpus, so that a large one does not drown the others."""
_LEAD_SENTENCES, _KEYWORD_WORDS = 3, 6
# By the held-out cosine after runs of 100 steps, in which rates of 1e-4 and 3e-4 did about as well.
_LEARN_RATE = 2e-4
_TOKEN_LOSS_WEIGHT = 8


def distil(
    output: Path,
    corpora: Sequence[Path],
    name: str,
    heads: float,
    neurons: float,
    steps: int,
    seconds: float,
    seed: int,
) -> None:
    bert, tokenizer = AutoModel.from_pretrained(name), AutoTokenizer.from_pretrained(name).backend_tokenizer
    if bert.config.model_type != "bert":
        raise AmrsumError(f"the teacher must be a BERT, but {name} is of the type {bert.config.model_type}")
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    torch.manual_seed(seed)
    held_out, texts = _split(corpora, random.Random(seed))
    drawn = _token_batches(tokenizer, texts)
    teacher = Network(bert)
    student = pruned(teacher, list(islice(drawn, _PRUNING_BATCHES)), heads, neurons)
    teacher.requires_grad_(False)

    optimizer = torch.optim.AdamW(student.parameters(), betas=(0.9, 0.98), weight_decay=0, fused=True)
    run = Run(output, student, optimizer, report_steps=100)
    for rate, tokens in zip(run.rates(steps, seconds, seed), drawn, strict=False):
        optimizer.param_groups[0]["lr"] = _LEARN_RATE * rate
        losses = _losses(student.states(tokens), teacher.states(tokens))
        (losses["texts"] + _TOKEN_LOSS_WEIGHT * losses["tokens"]).backward()
        optimizer.step()
        optimizer.zero_grad()
        run.report({part: loss.detach() for part, loss in losses.items()})

    output.mkdir(exist_ok=True)
    (output / NETWORK).write_bytes(export(student))
    (output / TOKENIZER).write_bytes(gzip.compress(tokenizer.to_str().encode(), mtime=0))
    run.finish()
    wanted = torch.cat([teacher(torch.tensor([tokenizer.encode(text).ids])) for text in held_out]).numpy()
    cosine = (Encoder(output)(held_out) * wanted).sum(1).mean()
    typer.echo(json.dumps({"file": NETWORK, "cosine_with_teacher": round(float(cosine), 4)}))


def _losses(own: Sequence[Tensor], taught: Sequence[Tensor]) -> dict[str, Tensor]:
    """Only a text's vector is used, but those of its tokens in every layer tell far more in a short run."""
    layers = [1 - functional.cosine_similarity(one, two, -1).mean() for one, two in zip(own, taught, strict=True)]
    return {"texts": 1 - (pooled(own[-1]) * pooled(taught[-1])).sum(1).mean(), "tokens": torch.stack(layers).mean()}


def _split(corpora: Sequence[Path], chance: random.Random) -> tuple[list[str], list[str]]:
    """The texts to measure on, and those to learn from."""
    texts: dict[str, None] = {}
    for corpus in corpora:
        own = list(filter(str.strip, _texts(corpus, chance)))
        texts |= dict.fromkeys(chance.sample(own, min(len(own), _MOST_TEXTS)))
    if len(texts) < 2:
        raise AmrsumError("the corpora hold too little text to train an encoder on")
    shuffled = chance.sample(list(texts), len(texts))
    count = min(1 + int(_HELD_OUT_SHARE * len(texts)), _MOST_HELD_OUT)
    return shuffled[:count], shuffled[count:]


def _texts(corpus: Path, chance: random.Random) -> Iterator[str]:
    """The kinds of text that the encoder is given: sentences, titles, leads, and a few words such as a query."""
    if corpus.suffix != ".jsonl":
        yield from (sentence for sentence, _ in read_trees(corpus))
        return
    for topic in read_topics(corpus):
        if topic.error:
            raise AmrsumError(topic.error)
        for source in topic.fields["sources"]:
            fields = {"text": source} if isinstance(source, str) else source
            title, sentences = fields.get("title") or "", _SENTENCE_END.split(fields["text"])
            yield from (title, " ".join([title, *sentences[:_LEAD_SENTENCES]]), *sentences)
            words = fields["text"].split()
            start = chance.randint(0, len(words))
            yield " ".join(words[start : start + chance.randint(1, _KEYWORD_WORDS)])


def _token_batches(tokenizer: Tokenizer, texts: Sequence[str]) -> Iterator[Tensor]:
    """Endless batches. A text that is longer than its batch's shortest loses its last words."""
    rows = [encoding.ids for encoding in tokenizer.encode_batch_fast(texts)]
    # `batches` mixes lengths that differ by less than 3. Tripled, few batches have more than one length.
    lengths = 3 * torch.tensor([len(row) for row in rows])
    for batch in batches(lengths, torch.ones(len(rows)), 3 * _BATCH_TOKENS):
        chosen = [rows[index] for index in batch.tolist()]
        shortest = min(map(len, chosen))
        yield torch.tensor([row[: shortest - 1] + row[-1:] for row in chosen])
