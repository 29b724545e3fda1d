"""Makes what the sentence splitter has learned: the lists of `text/usage.py`, and the tagger for transcripts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.language import Language

from spacy_amrsum.formats.topics import read_corpus
from spacy_amrsum.text import start_tagger, usage
from spacy_amrsum.text.plain import sentences_of, words_of
from spacy_amrsum.training.amr_corpus import read_trees
from spacy_amrsum.training.fit_start_tagger import fit_start_tagger

_FEWEST_USES = 3
"""A rarer word may be a slip."""
_SURE = 0.9
"""How likely an opener's capital must be to open a sentence. This and the next are by judgment."""
_OFTEN = 0.2


def fit_sentences(
    output: Path,
    corpus: Path,
    more: Annotated[list[Path] | None, typer.Argument()] = None,
    steps: int = 5000,
    seed: int = 0,
) -> None:
    """Fit the sentence splitter. CORPUS has topics with their true capitals; MORE, topics or PENMAN in any case."""
    nlp = spacy.blank("en")
    sentences = list(_sentences(nlp, corpus))
    output.mkdir(parents=True, exist_ok=True)
    (output / usage.FILE).write_bytes(count_usage(sentences).to_bytes())
    sentences += [sentence for path in more or [] for sentence in _sentences(nlp, path)]
    (output / start_tagger.FILE).write_bytes(fit_start_tagger(sentences, steps, seed).to_bytes())


def _sentences(nlp: Language, path: Path) -> Iterator[list[str]]:
    if path.suffix != ".jsonl":
        yield from (words_of(nlp, sentence).texts for sentence, _ in read_trees(path))
        return
    for topic in read_corpus(path):
        texts = [source if isinstance(source, str) else source["text"] for source in topic.fields["sources"]]
        for text in texts + topic.fields["references"]:
            yield from (sentence.words.texts for sentence in sentences_of(nlp, text) if sentence.complete)


def count_usage(sentences: Sequence[Sequence[str]]) -> usage.Usage:
    first: Counter[str] = Counter()
    within: Counter[str] = Counter()
    after_article: Counter[str] = Counter()
    for words in sentences:
        after_article.update(word for before, word in pairwise(words) if before.lower() == "the")
        first.update([word for word in words if word[0].isalnum()][:1])
        # Only between two words is it plain that a word neither opens a quotation nor owns a full stop.
        triples = zip(words, words[1:], words[2:], strict=False)
        within.update(
            word for before, word, after in triples if (before[-1].isalnum() or before == ",") and after != "."
        )
    frequent = sorted(word for word, count in within.items() if count >= _FEWEST_USES and word.isalpha())
    common = [word for word in frequent if word.islower()]
    names = [word for word in frequent if word.istitle() and len(word) <= usage.LONGEST_ABBREVIATION]
    with_article = [word for word in frequent if word.istitle() and after_article[word] >= _OFTEN * within[word]]

    def opens(word: str) -> bool:
        # Half a use in a name is added (Jeffreys' prior), since the corpus has not seen every name.
        return first[word] / (first[word] + within[word] + 0.5) >= _SURE

    return usage.Usage(common, names, with_article, [word for word in map(str.capitalize, common) if opens(word)])
