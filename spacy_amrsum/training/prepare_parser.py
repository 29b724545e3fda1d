"""Align the parser's corpora, and write its lexicon and training arrays."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.language import Language

from spacy_amrsum.amr.parse import Annotated
from spacy_amrsum.amr.parser.embedded import LEXICON
from spacy_amrsum.amr.parser.lexicon import Lexicon
from spacy_amrsum.amr.parser.targets import encode, learn_lexicon
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.pipeline.reader import load_parser
from spacy_amrsum.training.amr_corpus import read_graphs, read_lexicons, read_syntax
from spacy_amrsum.training.syntax_labels import corpus_sentences

_LONGEST_SENTENCE = 100


def _read(nlp: Language, corpus: dict[str, Any]) -> Iterable[Annotated]:
    if "graphs" in corpus:
        sentences = list(read_graphs(nlp, Path(corpus["graphs"])))
        if "syntax_from" not in corpus:
            return sentences
        parses = load_parser(corpus["syntax_from"])(sentences)
        return (s._replace(syntax=parse.syntax) for s, parse in zip(sentences, parses, strict=True))
    if "syntax" in corpus:
        return read_syntax(Path(corpus["syntax"]))
    return (Annotated(words.texts, words.spaces) for words in corpus_sentences(Path(corpus["topics"])))


def prepare_parser(
    corpora: Iterable[dict[str, Any]], output: Path, lexicons: Path | None, base: Lexicon | None
) -> None:
    """Each corpus has a path under `graphs`, `syntax` or `topics`, and may have:

    `weight`: how often an epoch shows its labels. `teaching`: how often a teacher labels its text.
    `last_weight` and `last_teaching`: the same two for `fit_parser --last`. Without them a corpus is left out there.
    `style`: a number from 1 to 15, if its graphs follow other conventions than the parser should.
    `syntax_from`: the weights of a parser that labels the syntax of its graphs' sentences.

    With `base`, the arrays fit a network that was trained with that lexicon.
    """
    nlp = spacy.blank("en")
    sentences: list[Annotated] = []
    settings = []
    for corpus in corpora:
        found = [sentence for sentence in _read(nlp, corpus) if 0 < len(sentence.texts) <= _LONGEST_SENTENCE]
        weight = 0.0 if "topics" in corpus else corpus.get("weight", 1.0)
        sentences += found
        last = corpus.get("last_weight", 0.0), corpus.get("last_teaching", 0.0)
        settings += [(weight, corpus.get("teaching", 1.0), *last, corpus.get("style", 0))] * len(found)
    if not any(sentence.graph for sentence in sentences):
        raise AmrsumError("the parser's corpora hold no AMR graph")
    lexicon, anchors = learn_lexicon(base or (read_lexicons(lexicons) if lexicons else Lexicon()), sentences)
    arrays, types = encode(lexicon, sentences, anchors)
    names = ("weights", "teaching_weights", "last_weights", "last_teaching_weights", "styles")
    arrays.update(zip(names, np.array(settings, dtype=np.float32).T.copy(), strict=True))
    output.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(output / "arrays.npz", allow_pickle=False, **arrays)
    (output / LEXICON).write_bytes(lexicon.to_bytes())
    (output / "inventory.json").write_text(json.dumps(lexicon.inventory()), "utf-8")
    (output / "types.json").write_text(json.dumps(types), "utf-8")
