"""How many labelled disagreements are found, and a sheet of those reported, for a blind reading.

python benchmarks/disagreements.py LABELS.jsonl OUT.jsonl [--sheet FILE]

OUT.jsonl is the output of `amrsum batch`. A line of LABELS.jsonl has a topic's `id` and its `disagreements`, each with
`values` (a `value` and its `source`) and `moved_figure`.
"""

import random
import re
from collections import Counter
from pathlib import Path

import typer

from spacy_amrsum.facts.quantities import quantities_in
from spacy_amrsum.formats.topics import read_lines


def _key(value):
    """A figure by its number, and anything else by its words."""
    words = re.findall(r"\d[\d,.]*\d|\w+|[$%-]", value)
    return next((own.value for own in quantities_in(0, words)), value.lower())


def _is_found(label, reported):
    """One report must have two of the label's values. A value that is no figure is known by its source."""
    for own in reported:
        keys = {_key(value["value"]) for value in own["values"]}
        sources = {v["citation"]["source"] for v in own["values"] if isinstance(_key(v["value"]), str)}
        found = {key for v in label["values"] if (key := _key(v["value"])) in keys}
        worded = {v["source"] for v in label["values"] if isinstance(_key(v["value"]), str)} & sources
        is_about = set(re.findall(r"\w{5,}", label["about"].lower())) & set(re.findall(r"\w{5,}", own["about"].lower()))
        if len(found) > 1 or (len(worded) > 1 and is_about):
            return True
    return False


def _item(number, topic, disagreement):
    lines = [f"{number}. topic {topic}: {disagreement['about']} ({disagreement['kind']})"]
    for value in disagreement["values"]:
        citation = value["citation"]
        text = " ".join(citation["text"].split())
        lines.append(f"   <{value['value']}> {citation['source']} {citation.get('date', '')}: {text}")
    return "\n".join(lines) + "\n"


def main(labels: Path, output: Path, sheet: Path | None = None, sample: int = 100):
    reported = {line.id: line.fields["disagreements"] for line in read_lines(output)}
    counts = Counter()
    for line in read_lines(labels):
        for label in line.fields["disagreements"]:
            for kind in ["all"] + ["moved figures"] * label["moved_figure"]:
                counts[kind] += 1
                counts[kind, "found"] += _is_found(label, reported[line.id])
    every = [(topic, own) for topic, found in reported.items() for own in found]
    print(f"reported: {len(every)}, of which updates: {sum(own['kind'] == 'update' for _, own in every)}")
    for kind in ("moved figures", "all"):
        print(f"{kind}: {counts[kind, 'found']} of {counts[kind]} found")
    if sheet:
        chosen = sorted(random.Random(0).sample(every, min(sample, len(every))), key=lambda own: own[0])
        sheet.write_text("\n".join(_item(number, *own) for number, own in enumerate(chosen)), "utf-8")


if __name__ == "__main__":
    typer.run(main)
