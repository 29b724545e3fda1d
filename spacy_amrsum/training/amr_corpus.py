"""Readers for the parser's training data: PENMAN graphs, syntax labels and ISI's lexicons."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import penman
import srsly
from spacy.language import Language

from spacy_amrsum.amr.graph import from_tree
from spacy_amrsum.amr.parse import Annotated, Syntax
from spacy_amrsum.amr.parser.lexicon import SYMBOL, Lexicon, split_sense
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.text.plain import words_of

_MARKUP = re.compile(r"</?[a-z][^<>]*>")


def read_trees(path: Path) -> Iterator[tuple[str, penman.Tree]]:
    """Each sentence and its graph, from a PENMAN file or a folder of them."""
    for file in sorted([*path.glob("*.txt"), *path.glob("*.amr")]) if path.is_dir() else [path]:
        try:
            for number, tree in enumerate(penman.iterparse(file.read_text("utf-8-sig")), 1):
                if not (sentence := _MARKUP.sub("", tree.metadata.get("snt", "")).strip()):
                    raise AmrsumError(f"{file}: graph {number} has no '# ::snt' line")
                yield sentence, tree
        except penman.DecodeError as error:
            raise AmrsumError(f"{file}, line {error.lineno}: not PENMAN: {error.message}") from error


def read_graphs(nlp: Language, path: Path) -> Iterator[Annotated]:
    for sentence, tree in read_trees(path):
        words = words_of(nlp, sentence)
        yield Annotated(words.texts, words.spaces, graph=from_tree(tree))


def read_syntax(path: Path) -> Iterator[Annotated]:
    for row in srsly.read_jsonl(path):
        syntax = Syntax(row["tags"], row["heads"], row["deps"], row["ents"])
        yield Annotated(row["words"], [True] * len(row["words"]), syntax=syntax)


def read_lexicons(folder: Path) -> Lexicon:
    """PropBank's frames and ISI's verbalization lists, under the names that ISI gives the files."""
    frames = {}
    verbs = defaultdict(list)
    for line in _lines(folder, "propbank-amr-frames*"):
        frame = line.partition(" ")[0]
        if SYMBOL.fullmatch(frame) and split_sense(frame)[1]:
            frames[frame] = "".join(re.findall(r" ARG(\d):", line))
    for line in _lines(folder, "morph-verbalization*"):
        forms = re.findall(r'"([a-z-]+)"', line)
        for noun in forms[1:]:
            verbs[noun].append(forms[0])
    for line in _lines(folder, "verbalization-list*"):
        if line.startswith(("VERBALIZE", "MAYBE-VERBALIZE")):
            verbs[line.split()[1]] += re.findall(r" ([a-z]+)-\d\d", line)[:1]
    return Lexicon(frames=frames, verbs={word: sorted(set(stems)) for word, stems in verbs.items() if stems})


def _lines(folder: Path, pattern: str) -> list[str]:
    return [line for file in sorted(folder.glob(pattern)) for line in file.read_text("utf-8").splitlines()]
