"""Fine-tune a sequence-to-sequence model as an AMR parser or generator, in amrlib's directory format.

`python -m spacy_amrsum.training.fit_seq2seq --help`. amrlib's own trainers fail under transformers 5.
"""

import json
import math
import re
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Any

import typer

from spacy_amrsum.amr.amrlib_parser import quietly
from spacy_amrsum.amr.graph import from_tree, to_one_line
from spacy_amrsum.cli import run
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.extras import needs_extra
from spacy_amrsum.pipeline.reader import sentence_reader
from spacy_amrsum.training.amr_corpus import read_trees
from spacy_amrsum.writing.amrlib.generation import tagged

_SENTENCE_TOKENS, _GRAPH_TOKENS = 128, 512
_SAMPLED = 1000
_READ_TOGETHER, _UNTAGGED_EVERY = 512, 8
# What graphs repeat and no sentence holds: a name's frame, a variable, a tag, brackets, and AMR's own concepts.
_NOTATION = re.compile(
    r' :name \(n\d* / name :op1 "|" :op\d "| \([a-z]\d* /|(?:-\d\d)?~[A-Z]+(?:\)(?!\)))?|"\){1,4}|\){2,4}'
    r"| [a-z-]+-(?:91|entity|quantity|organization)"
)
_MOST_RUNS = 400

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


class Task(StrEnum):
    PARSER = "parser"
    GENERATOR = "generator"


def _pairs(task: Task, corpora: list[Path]) -> list[tuple[str, str]]:
    """Each sentence, and its graph in the form that amrlib's inference class for the task works with."""
    from amrlib.models.parse_xfm.penman_serializer import PenmanSerializer

    sentences, graphs = [], []
    for sentence, tree in (pair for corpus in corpora for pair in read_trees(corpus)):
        sentences.append(sentence)
        graphs.append(from_tree(tree))
    if task == Task.GENERATOR:
        # As amrlib's generators do, ours learns to write with tags and without.
        read = sentence_reader()
        for first in range(0, len(graphs), _READ_TOGETHER):
            for index, parsed in enumerate(read(sentences[first : first + _READ_TOGETHER]), first):
                if index % _UNTAGGED_EVERY != _UNTAGGED_EVERY - 1:
                    graphs[index] = tagged(graphs[index], parsed)
    texts = [to_one_line(graph) for graph in graphs]
    if task == Task.PARSER:
        with quietly():
            texts = [PenmanSerializer(text).get_graph_string() for text in texts]
    return list(zip(sentences, texts, strict=True))


def _add_graph_tokens(model: Any, tokenizer: Any, graphs: list[str], task: Task) -> None:
    """With one token for a role or a run of brackets, graphs are half as long, and twice as quick."""
    import torch
    from transformers import AddedToken

    roles = sorted({word for graph in graphs for word in graph.split() if word[0] == ":" and word[1:2].isalpha()})
    texts = [f" {role}" for role in roles]
    if task == Task.PARSER:
        texts += [*(f" {role} (" for role in roles), *(" )" * count for count in range(1, 4)), " :name ( name :op1"]
    else:
        runs = Counter(run for graph in graphs for run in _NOTATION.findall(graph))
        texts += [run for run, _ in runs.most_common(_MOST_RUNS)]
    pieces = [tokenizer(text, add_special_tokens=False)["input_ids"] for text in texts]
    tokenizer.add_tokens([AddedToken(text, normalized=False) for text in texts])
    head = model.get_output_embeddings().weight.data.clone()
    is_tied = model.get_output_embeddings().weight is model.get_input_embeddings().weight
    model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    if not is_tied:  # resizing ties Flan-T5's two tables, and would lose its output layer
        own_head = torch.cat([head, head.new_zeros(len(texts), head.shape[1])])[: len(tokenizer)]
        model.get_output_embeddings().weight = torch.nn.Parameter(own_head)
    for table in (model.get_input_embeddings().weight.data, model.get_output_embeddings().weight.data):
        for text, own in zip(texts, pieces, strict=True):
            table[tokenizer.convert_tokens_to_ids(text)] = table[own].mean(0)


def _sampled_loss(model: Any, given: Any, labels: Any, common: Any) -> Any:
    """The loss over the batch's tokens, the common ones and a sample of the rest, which is less work for a CPU."""
    import torch

    head = model.lm_head.weight
    near = torch.cat([given["input_ids"].flatten(), labels[labels >= 0], common]).unique()
    far = torch.randperm(len(head))[:_SAMPLED]
    far = far[~torch.isin(far, near)]
    inputs = {**given, "decoder_input_ids": model.prepare_decoder_input_ids_from_labels(labels), "use_cache": False}
    weights = {"lm_head.weight": head[torch.cat([near, far])]}
    logits = torch.func.functional_call(model, weights, (), inputs, tie_weights=False).logits[labels >= 0]
    # Each token of the sample stands for several.
    logits[:, len(near) :] += math.log(max(len(head) / _SAMPLED, 1))
    return torch.nn.functional.cross_entropy(logits, torch.searchsorted(near, labels[labels >= 0]))


def _save(model: Any, tokenizer: Any, task: Task, output: Path) -> None:
    key, kind, module, lengths = {
        Task.PARSER: ("parse_amr", "stog", "parse_xfm", (_SENTENCE_TOKENS, _GRAPH_TOKENS)),
        Task.GENERATOR: ("translation_amr_to_text", "gtos", "generate_xfm", (_GRAPH_TOKENS, _SENTENCE_TOKENS)),
    }[task]
    # amrlib looks for the tokenizer under this name, and ours has tokens that the base model's lacks.
    settings = {"model_name_or_path": str(output.resolve()), "max_in_len": lengths[0], "max_out_len": lengths[1]}
    model.config.task_specific_params = {key: settings}
    model.generation_config.no_repeat_ngram_size = 0
    model.save_pretrained(output)
    tokenizer.save_pretrained(output)
    meta = {"inference_module": f".{module}.inference", "inference_class": "Inference", "model_fn": "model.safetensors"}
    (output / "amrlib_meta.json").write_text(json.dumps({"model_type": kind, **meta}, indent=2), "utf-8")


@app.command()
def fit(
    task: Task,
    output: Path,
    corpora: list[Path],
    base: str = "google/flan-t5-small",
    steps: int = 3000,
    seconds: float = 0.0,
    tokens: int = 800,
    learn_rate: float = 0.001,
    dropout: bool = False,
    gpu_id: int = -1,
    seed: int = 0,
) -> None:
    """Train on the PENMAN files CORPORA for STEPS batches of TOKENS tokens, or for SECONDS if that comes first.

    --dropout suits runs of many epochs. A run that was stopped continues from its last checkpoint.
    """
    with needs_extra("amrlib"):
        import torch
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

        from spacy_amrsum.training.runs import Run, batches

        pairs = _pairs(task, corpora)
    torch.manual_seed(seed)
    tokenizer, model = (
        AutoTokenizer.from_pretrained(base),
        AutoModelForSeq2SeqLM.from_pretrained(base, dtype=torch.float32),
    )
    _add_graph_tokens(model, tokenizer, [graph for _, graph in pairs], task)
    encoded = (tokenizer(list(pair))["input_ids"] for pair in pairs)
    examples = [
        (words, graph) if task == Task.PARSER else (graph, words)
        for words, graph in encoded
        if len(words) <= _SENTENCE_TOKENS and len(graph) <= _GRAPH_TOKENS
    ]
    if not examples:
        raise AmrsumError(f"no graph in {', '.join(map(str, corpora))} is short enough to train on")
    model.to("cpu" if gpu_id < 0 else f"cuda:{gpu_id}").train(dropout)
    optimizer = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    training = Run(output, model, optimizer, report_steps=100)
    lengths = torch.tensor([len(given) + len(wanted) for given, wanted in examples])
    common = torch.tensor([token for _, wanted in examples for token in wanted]).bincount().argsort()[-_SAMPLED:]
    stream = batches(lengths, torch.ones(len(examples)), tokens)
    for rate in training.rates(steps, seconds, seed):
        given, wanted = (
            tokenizer.pad({"input_ids": list(side)}, return_tensors="pt").to(model.device)
            for side in zip(*(examples[index] for index in next(stream)), strict=True)
        )
        labels = wanted["input_ids"].masked_fill(wanted["attention_mask"] == 0, -100)
        if gpu_id < 0 and model.config.model_type == "t5":
            loss = _sampled_loss(model, given, labels, common)
        else:
            loss = model(**given, labels=labels, use_cache=False).loss
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.param_groups[0]["lr"] = learn_rate * rate
        optimizer.step()
        training.report({"loss": loss.detach()})
    _save(model, tokenizer, task, output)
    training.finish()


if __name__ == "__main__":
    run(app)
