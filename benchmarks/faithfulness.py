"""How many sentences are rewritten, fused and entailed by their citations, in the output of `amrsum batch`.

python benchmarks/faithfulness.py OUT.jsonl [--no-judge] [--sample 100]
"""

import json
import random
import re
from collections import Counter
from pathlib import Path

import typer
from spacy.lang.en.stop_words import STOP_WORDS

JUDGE = "facebook/bart-large-mnli"
DANGLING = re.compile(r"(?:He|She|They|His|Her|Their|But|And|Meanwhile|However|Also|This|These|That|Those)\b(?! who)")
DEBRIS = re.compile(
    r"\((?:AP|Reuters|CNN)\)|^[A-Z]{4,}[\w ,.]* [—-] |``| _ |[Ss]ubscribe|use cookies|Getty|AP Photo|https?://"
)
# Datelines are outside citations already, so a citation's words are all prose.
WORD = re.compile(r"[^\W_]+(?:[.,'’-][^\W_]+)*")


def words(text):
    return WORD.findall(text.lower().replace("’", "'"))


def is_rewritten(sentence):
    written, source = Counter(words(sentence["text"])), Counter(words(sentence["citations"][0]["text"]))
    return (written - source).total() + (source - written).total() >= 3


def is_fused(sentence):
    """Two sources each supply at least two content words that the other's cited sentence lacks."""

    def supplies(one, other):
        kept = " ".join(one["text"][start - one["start"] : end - one["start"]] for start, end in one["kept"])
        return len(set(words(kept)) - set(words(other["text"])) - STOP_WORDS) >= 2

    base, *others = sentence["citations"]
    return any(o["source_index"] != base["source_index"] and supplies(base, o) and supplies(o, base) for o in others)


def is_flawed(sentence):
    text = sentence["text"]
    unbalanced = text.count('"') % 2 or text.count("(") != text.count(")") or text.count("[") != text.count("]")
    return bool(unbalanced or DANGLING.match(text) or DEBRIS.search(text))


def premise(sentence):
    return " ".join(c["text"] for c in sorted(sentence["citations"], key=lambda c: (c["source_index"], c["start"])))


def entailed(sentences):
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(JUDGE), AutoModelForSequenceClassification.from_pretrained(JUDGE)
    for sentence in sentences:
        with torch.inference_mode():
            logits = model(
                **tokenizer(premise(sentence), sentence["text"], return_tensors="pt", truncation=True)
            ).logits
        yield int(logits.argmax()) == model.config.label2id["entailment"]


def main(output: Path, judge: bool = True, sample: int = 0, seed: int = 0, most: int = 200, every: bool = False):
    """--sample prints that many rewritten sentences beside their citations, to be read.

    The judge reads at most --most of them, drawn at random. With --every, all sentences count as rewritten.
    """
    summaries = [json.loads(line)["sentences"] for line in output.read_text("utf-8").split("\n") if line]
    sentences = [sentence for summary in summaries for sentence in summary]
    rewritten = [sentence for sentence in sentences if every or is_rewritten(sentence)]
    for sentence in random.Random(seed).sample(rewritten, min(sample, len(rewritten))):
        print(f"> {premise(sentence)}\n= {sentence['text']}\n")

    def report(name, count, total):
        print(f"{name}: {count} of {total}, {100 * count / max(total, 1):.1f}%", flush=True)

    report("rewritten", len(rewritten), len(sentences))
    report("fused", sum(map(is_fused, sentences)), len(sentences))
    report("flawed summaries", sum(any(map(is_flawed, summary)) for summary in summaries), len(summaries))
    if judge:
        judged = random.Random(seed).sample(rewritten, min(most, len(rewritten)))
        verdicts = list(entailed(judged))
        for sentence in (s for s, verdict in zip(judged, verdicts, strict=True) if not verdict):
            print(f"not entailed:\n> {premise(sentence)}\n= {sentence['text']}")
        report("entailed", sum(verdicts), len(verdicts))


if __name__ == "__main__":
    typer.run(main)
