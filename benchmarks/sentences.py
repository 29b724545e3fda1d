"""How well sentences are found in text that has lost its punctuation and capitals.

    python benchmarks/sentences.py TOPICS.jsonl

Each source's complete sentences are run together as a transcript would be. Prints the precision and recall of the cuts,
and the share of the pieces that are made of whole sentences.
"""

import json
import sys
from itertools import accumulate, pairwise
from pathlib import Path

import spacy

from spacy_amrsum.text.plain import sentences_of, words_of
from spacy_amrsum.text.unpunctuated import guessed_starts


def main(corpus: Path) -> None:
    nlp = spacy.blank("en")
    right = made = wanted = whole = pieces = size = 0
    for line in corpus.read_text("utf-8").splitlines():
        for source in json.loads(line)["sources"]:
            sentences = [own.words.text for own in sentences_of(nlp, source["text"]) if own.complete]
            spoken = [" ".join(filter(None, map(_spoken, text.split()))) + " " for text in sentences]
            if len(words := words_of(nlp, "".join(spoken))) < 45:
                continue
            true = set(accumulate(map(len, spoken[:-1]), initial=0))
            starts = [words.starts[word] for word in guessed_starts(words, ())]
            right, made, wanted = right + len(true & set(starts)) - 1, made + len(starts) - 1, wanted + len(true) - 1
            whole += sum(a in true and b in true for a, b in pairwise([*starts, 0]))
            pieces, size = pieces + len(starts), size + len(words)
    scores = {"precision": right / made, "recall": right / wanted, "whole pieces": whole / pieces}
    print(json.dumps({name: round(value, 2) for name, value in (scores | {"words a piece": size / pieces}).items()}))


def _spoken(word: str) -> str:
    return "".join(letter for letter in word.lower() if letter.isalnum() or letter in "'’").strip("'’")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
