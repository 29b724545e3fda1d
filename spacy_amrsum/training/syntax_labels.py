"""Label news with a strong spaCy pipeline's tags, heads and entities, for the parser to learn."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.tokens import Doc

from spacy_amrsum.text.plain import sentences_of
from spacy_amrsum.text.words import Words

_LONGEST_SENTENCE = 80


def corpus_sentences(topics: Path) -> Iterator[Words]:
    """Every distinct sentence of a corpus's sources and references."""
    nlp = spacy.blank("en")
    seen = set()
    for topic in srsly.read_jsonl(topics):
        texts = [source if isinstance(source, str) else source["text"] for source in topic["sources"]]
        for text in texts + topic.get("references", []):
            for sentence in sentences_of(nlp, text):
                key = tuple(sentence.words.texts)
                if 2 < len(key) <= _LONGEST_SENTENCE and key not in seen:
                    seen.add(key)
                    yield sentence.words


def label_syntax(topics: Path, output: Path, pipeline: str, limit: int, seed: int = 0) -> None:
    """Write one JSON line for each of `limit` sentences. A second run continues the first."""
    sentences = list(corpus_sentences(topics))
    random.Random(seed).shuffle(sentences)
    done = sum(1 for _ in srsly.read_jsonl(output)) if output.exists() else 0
    nlp = spacy.load(pipeline, exclude=["lemmatizer"])
    output.parent.mkdir(parents=True, exist_ok=True)
    pending = iter(sentences[done:limit])
    while chunk := sorted(islice(pending, 1024), key=len):
        docs = (
            Doc(nlp.vocab, words.texts, words.spaces, sent_starts=[index == 0 for index in range(len(words))])
            for words in chunk
        )
        rows = [_row(doc) for doc in nlp.pipe(docs, batch_size=32)]
        srsly.write_jsonl(output, rows, append=True, append_new_line=False)


def _row(doc: Doc) -> dict[str, Any]:
    return {
        "words": [token.text for token in doc],
        "tags": [token.tag_ for token in doc],
        "heads": [token.head.i for token in doc],
        "deps": [token.dep_ for token in doc],
        "ents": [f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type_ else "O" for token in doc],
    }
