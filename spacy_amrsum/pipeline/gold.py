"""What a training Example knows that prediction must not: it lives in the reference Doc alone."""

import json
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.training import Example

from spacy_amrsum.amr.graph import Graph
from spacy_amrsum.selection.claim_targets import KeyFacts
from spacy_amrsum.text.sources import as_one_sentence
from spacy_amrsum.text.store import store, stored, to_json
from spacy_amrsum.text.words import text_of


class Gold(NamedTuple):
    key: str
    """Tells topics apart, so that features are worked out once and not in every epoch."""
    references: Sequence[str]
    weight: float
    relations: Sequence[int]
    """The keys of the relations in each reference's graphs, one reference after another."""
    graphs: Sequence[Graph]
    """For the paper's training pairs, the graph of each cluster's reference sentence."""
    key_facts: KeyFacts | None = None


def topic_example(
    doc: Doc,
    references: Sequence[str],
    weight: float = 1.0,
    relations: Sequence[int] = (),
    graphs: Sequence[Graph] = (),
    key_facts: KeyFacts | None = None,
) -> Example:
    """An Example for training or evaluating on a topic that `join_sources` made."""
    reference = doc.copy()
    key = sha256("\0".join([text_of(doc), *references]).encode()).hexdigest()
    store(reference, gold=to_json(Gold(key, references, weight, relations, graphs, key_facts)))
    return Example(doc, reference)


def with_gold(examples: Iterable[Example]) -> Iterator[tuple[Doc, Gold]]:
    for example in examples:
        if plain := stored(example.reference).get("gold"):
            gold = Gold(*json.loads(plain))
            graphs, key_facts = (
                list(map(Graph.from_plain, gold.graphs)),
                gold.key_facts and KeyFacts._make(gold.key_facts),
            )
            yield example.predicted, gold._replace(graphs=graphs, key_facts=key_facts)


def sentence_example(doc: Doc, penman: str) -> Example:
    """An Example for training or evaluating the annotator on a Doc of one sentence."""
    reference = as_one_sentence(doc).copy()
    store(reference, gold_penman=penman)
    return Example(doc, reference)


def with_penman(examples: Iterable[Example]) -> Iterator[tuple[Doc, str]]:
    return ((e.predicted, stored(e.reference)["gold_penman"]) for e in examples if "gold_penman" in stored(e.reference))
