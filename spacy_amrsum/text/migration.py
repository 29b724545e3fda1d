"""From the Doc data of format 1, which 0.1.0 and 0.2.0 stored, to format 2. No other module knows the older form."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from spacy.tokens import Doc

from spacy_amrsum.text.words import Words, read_words, text_length

_UNCHANGED = "sources sentences query summarizer clusters notes sentence_scores context source_graphs gold gold_penman"
_RENAMED = {"budget": "requested_budget", "clustered_for": "budget"}
_STAGES = {
    "summary_graphs": "amr_graph_extractor",
    "source_graphs": "amr_graph_merger",
    "clusters": "sentence_clusterer",
}


def is_about(doc: Doc, old: Mapping[str, Any]) -> bool:
    """False for a part of a topic, which has a copy of the whole's data."""
    return not old.get("sources") or bool(old["sources"][-1][2] == text_length(doc))


def parses(doc: Doc, old: Mapping[str, Any]) -> Iterator[tuple[Words, str | None, bool, str]]:
    """Each parse that still fits its words, after those words, its parser, and whether it is a stand-in."""
    all_words = read_words(doc, [(0, len(doc))])[0]
    for place, parse in old.get("parses", {}).items():
        start, end = map(int, place.split(":"))
        words, (_, _, confidence) = all_words.between(start, end), json.loads(parse)
        if len(words) == len(confidence) and (words.starts[0], words.ends[-1]) == (start, end):
            yield words, old.get("parser"), place in old.get("stand_ins", ()), parse


def results(old: Mapping[str, Any]) -> dict[str, Any]:
    """Everything but the parses."""
    new = {_RENAMED.get(key, key): old[key] for key in (*_UNCHANGED.split(), *_RENAMED) if key in old}
    if last_stage := next((stage for key, stage in _STAGES.items() if key in old), None):
        new["last_stage"] = last_stage
    if "salience" in old:
        new["salience"] = [old["salience"][column] for column in ("keys", "logits", "pull")]
    if "summary_graphs" in old:
        graphs = json.loads(old["summary_graphs"])
        new["summary_graphs"] = json.dumps([_summary_graph(place, *graph) for place, graph in enumerate(graphs)])
    if "summary" in old:
        new["summary"] = json.dumps([old["summary"][key] for key in ("method", "sentences", "notes")])
    if "other_summaries" in old:
        new["other_summaries"] = {name: results(own) for name, own in old["other_summaries"].items()}
    return new


def _summary_graph(
    place: int, cluster: int, nodes: list[int], edges: list[int], score: float, wording: Sequence[Any] | None
) -> list[Any]:
    if wording is None:
        return [cluster, nodes, edges, score, None, [], 0.0]
    sentence, edits, *_ = wording
    # The graphs were stored in reading order. A steeply falling prominence keeps the same one first.
    return [cluster, nodes, edges, score, sentence, list(_edits(sentence, edits)), 0.01**place]


def _edits(sentence: int, old: Sequence[Sequence[Any]]) -> Iterator[list[Any]]:
    """Edits that shortened a name are left out, since the realizer now makes them."""
    for place, (kind, start, end, donor, taken, before, after, shared, evidence) in enumerate(old):
        text = [*before, *_excerpts(donor, taken), *after]
        if kind in ("cut", "aside"):
            yield ["drop", start, end, kind == "aside"]
        elif kind == "name" and after == ["("]:  # an acronym was spelled out by this edit and the next
            end = old[place + 1][1]
            yield ["rename", start, end, shared[0], [*text, [sentence, start, end], ")"], [], evidence]
        elif kind == "name" and taken:
            yield ["rename", start, end, shared[0], text, [], evidence]
        elif taken:
            yield ["graft", start, shared[0], text, donor, shared[1], []]


def _excerpts(sentence: int, words: Sequence[int]) -> Iterator[list[int]]:
    for _, pairs in groupby(enumerate(words), lambda pair: pair[1] - pair[0]):
        run = [word for _, word in pairs]
        yield [sentence, run[0], run[-1] + 1]
