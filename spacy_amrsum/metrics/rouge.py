"""ROUGE-1, ROUGE-2 and ROUGE-SU4, counted as ROUGE-1.5.5 counts them with stemming on."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import mean
from unicodedata import normalize

import Stemmer

from spacy_amrsum.extras import needs_extra
from spacy_amrsum.metrics.counts import Overlap
from spacy_amrsum.text.scripts import UNIT, first_words, is_unspaced

NAMES = ("rouge-1", "rouge-2", "rouge-su4")
_WORD = re.compile(r"[^\W_]+")
_SKIP = 4


def _grams(text: str, max_words: int | None, lang: str) -> tuple[Counter[object], ...]:
    words = _WORD.findall(first_words(text, max_words).lower())
    if is_unspaced(text):
        words = [unit for word in words for unit in UNIT.findall(word)]
    if lang == "en":
        stemmer = Stemmer.Stemmer("porter")
        words = [stemmer.stemWord(word) if len(word) > 3 else word for word in words]
    skips = [(first, second) for index, first in enumerate(words) for second in words[index + 1 : index + _SKIP + 2]]
    return Counter(words), Counter(pairwise(words)), Counter([*skips, *words[:-1]])


def rouge(
    summary: str, references: Sequence[str], max_words: int | None = None, lang: str = "en"
) -> dict[str, Overlap]:
    """Both the summary and its references are cut at `max_words`."""
    own = _grams(summary, max_words, lang)
    theirs = [_grams(reference, max_words, lang) for reference in references]
    return {name: sum((Overlap.of(own[n], grams[n]) for grams in theirs), Overlap()) for n, name in enumerate(NAMES)}


def mean_f(summaries: Iterable[tuple[str, Sequence[str], int | None]], lang: str = "en") -> dict[str, float]:
    """The mean F1 of summaries, each with its references and its budget in words, as is usual for the language."""
    rows = [
        _vietnamese_f(summary, references)
        if lang == "vi"
        else {name: overlap.f for name, overlap in rouge(summary, references, words, lang).items()}
        for summary, references, words in summaries
    ]
    return {name: mean(row[name] for row in rows) for name in (rows[0] if rows else ())}


def _vietnamese_f(summary: str, references: Sequence[str]) -> dict[str, float]:
    """As work on the AbMuSu task counts: distinct n-grams of pyvi's words, and nothing is cut."""
    with needs_extra("vi"):
        from pyvi import ViTokenizer

    def grams(text: str) -> tuple[Counter[object], ...]:
        plain = " ".join(normalize("NFC", text).replace("_", " ").split())
        parts = (ViTokenizer.tokenize(plain).lower() if plain else "?").split(".")
        words = " ".join(" ".join(part.split()) for part in parts if part).split(" ")
        return Counter(set(words)), Counter(set(pairwise(words)))

    own, theirs = grams(summary), [grams(reference) for reference in references]
    return {name: mean(Overlap.of(own[n], other[n]).f for other in theirs) for n, name in enumerate(NAMES[:2])}


def copied_share(summary: str, sources: Sequence[str], n: int) -> Overlap:
    """How many of a summary's n-grams the sources have, as its precision."""

    def grams(text: str) -> list[tuple[str, ...]]:
        words = _WORD.findall(text.lower())
        return [tuple(words[index : index + n]) for index in range(len(words) - n + 1)]

    known = {gram for source in sources for gram in grams(source)}
    own = grams(summary)
    return Overlap(sum(gram in known for gram in own), len(own), len(known))
