"""Which sentences mostly say again what another does. A network tells it from their words, so it needs no parser."""

from collections.abc import Sequence

import numpy as np

from spacy_amrsum.classifier import Table
from spacy_amrsum.facts.overlap import BagMaker
from spacy_amrsum.salience.phrases import Ints, Phrases

_NEIGHBOURS = 16
_OPENING_WORDS = 12


def sentence_pairs(phrases: Phrases, sentences: Sequence[int]) -> tuple[Ints, Ints, Table]:
    """The pairs of places in `sentences` that are worth comparing, and their features."""
    make_bags, own = BagMaker(phrases), [phrases.topic.sentences[index] for index in sentences]
    texts = [sentence.words.texts for sentence in own]
    groups: dict[str, list[Sequence[int]]] = {
        "sentence": [range(len(words)) for words in texts],
        "opening": [range(len(words))[:_OPENING_WORDS] for words in texts],
        "names": [[word for word, text in enumerate(words) if word and text[0].isupper()] for words in texts],
        "others": [[word for word, text in enumerate(words) if text[0].islower()] for words in texts],
        "verbs": [[word for word, text in enumerate(words) if text.endswith(("ed", "ing"))] for words in texts],
        "numbers": [[word for word, text in enumerate(words) if text[0].isdigit()] for words in texts],
    }
    bags = {name: make_bags(zip(sentences, words, strict=True)) for name, words in groups.items()}
    first, second = bags["sentence"].neighbours(_NEIGHBOURS)
    # In a topic of a few sentences, even two with no word in common are each other's nearest.
    shares_a_word = bags["sentence"].found_in(first, second)[0] > 0
    first, second = first[shares_a_word], second[shares_a_word]
    columns = {name: value for part, bag in bags.items() for name, value in bag.compared(part, first, second).items()}
    amounts = {
        "length": np.log([len(words) for words in texts]) - 3,
        "earliness": 1 / (1 + np.array([sentence.position for sentence in own])),
        "centrality": bags["sentence"].means @ bags["sentence"].means.mean(0),
    }
    for name, amount in amounts.items():
        both = amount[[first, second]]
        columns |= {f"least {name}": both.min(0), f"most {name}": both.max(0)}
    sources = np.array([sentence.source for sentence in own])
    days = np.array([phrases.topic.day(index) or np.nan for index in sentences])
    columns["same source"] = sources[first] == sources[second]
    columns["days apart"] = np.log1p(np.nan_to_num(np.abs(days[first] - days[second]))) / 4
    return first, second, Table.of_columns(columns, np.zeros((len(first), 0), dtype=np.float32))
