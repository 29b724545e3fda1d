"""ROUGE-1, ROUGE-2 and ROUGE-SU4, counted as ROUGE-1.5.5 counts them with stemming on."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import mean

import Stemmer

from spacy_amrsum.metrics.counts import Overlap

NAMES = ("rouge-1", "rouge-2", "rouge-su4")
_WORD = re.compile(r"[^\W_]+")
_SKIP = 4


def _grams(text: str, max_words: int | None, lang: str) -> tuple[Counter[object], ...]:
    words = _WORD.findall(" ".join(text.split()[:max_words]).lower())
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


def mean_f(scores: Iterable[dict[str, Overlap]]) -> dict[str, float]:
    listed = list(scores)
    return {name: mean(score[name].f for score in listed) if listed else 0.0 for name in NAMES}


def copied_share(summary: str, sources: Sequence[str], n: int) -> Overlap:
    """How many of a summary's n-grams the sources have, as its precision."""

    def grams(text: str) -> list[tuple[str, ...]]:
        words = _WORD.findall(text.lower())
        return [tuple(words[index : index + n]) for index in range(len(words) - n + 1)]

    known = {gram for source in sources for gram in grams(source)}
    own = grams(summary)
    return Overlap(sum(gram in known for gram in own), len(own), len(known))
