"""The source sentences behind each claim of a sentence.

The claims are the sentence's mentions, as in `facts/`. A source sentence is rated for a claim by the share of its terms
that it has, and by the sentence encoder, which also knows a paraphrase.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spacy_amrsum.checking.alignment import Alignment
from spacy_amrsum.checking.index import ROUNDED
from spacy_amrsum.facts.mentions import Mention, mentions_of
from spacy_amrsum.salience.phrases import Floats, Ints

# Set just beyond the least supported true claims in the development half of `tac2010-claims`.
_LEAST_RATING = 0.4
"""Under this mean of the share and the cosine, a sentence is no evidence."""
_UNLIKE, _MOST_NEW = 0.4, 0.4
"""A claim has no evidence if more than this share of it is terms whose likeness to every source word is under that."""

# By judgment.
_LEAST_GAIN = 0.15
"""A further sentence is cited if it adds this share of the claim's terms, or one of its names or values."""
_MOST_CITED = 3
_CITED_ALREADY = 0.1
"""One sentence that tells two claims is better evidence than two that each tell one a little better."""
_STATING = 0.6
"""The share of a claim's terms from which a sentence states it, as in `facts/echoes.py`."""
_SHARED_LIKENESS = 0.5
"""From this likeness, a source is taken to have a term."""


class Evidence(NamedTuple):
    cited: dict[int, list[int]]
    """The source sentences, each with its words that the sentence has too."""
    stating: list[int]
    """The sentences that state its main claim."""
    main_words: Sequence[int]
    baseless: list[int]
    """The words of the claims that have no evidence at all."""


def find_evidence(aligned: Alignment) -> Evidence:
    terms = aligned.terms
    claims = [own for own in mentions_of(terms.sentence) if np.isin(terms.heads, own.words).any()]
    claims.sort(key=lambda claim: not claim.is_main)
    cited: list[int] = []
    stating: list[int] = []
    baseless: list[int] = []
    for claim in claims:
        rows = np.flatnonzero(np.isin(terms.heads, [*claim.words, *claim.borrowed]))
        ratings = _ratings(aligned, claim, rows)
        if not ratings or _is_largely_new(aligned, rows):
            baseless += claim.words
            continue
        chosen = _chosen(
            aligned, rows, {index: own + _CITED_ALREADY * (index in cited) for index, own in ratings.items()}
        )
        cited += [index for index in chosen if index not in cited]
        if claim is claims[0]:
            stating = [chosen[0], *_stating(aligned, rows)]
    kept = {index: _kept(aligned, index) for index in cited}
    return Evidence(kept, stating, claims[0].words if claims else (), baseless)


def _is_largely_new(aligned: Alignment, rows: Ints) -> bool:
    """An invented claim can share its subject with a source, and be rated well for that alone."""
    return bool(_shares(aligned, rows) @ (aligned.cover[rows].max(1) < _UNLIKE) > _MOST_NEW)


def _shares(aligned: Alignment, rows: Ints) -> Floats:
    shares: Floats = aligned.surprise[rows] / aligned.surprise[rows].sum()
    return shares


def _ratings(aligned: Alignment, claim: Mention, rows: Ints) -> dict[int, float]:
    """Those of the sentences that were read that are some evidence for the claim."""
    if not aligned.places:
        return {}
    shares = _shares(aligned, rows) @ aligned.reaches["sentence"][rows]
    text = " ".join(claim.sentence.texts[word] for word in sorted({*claim.words, *claim.borrowed}))
    ratings = (shares + aligned.vectors @ aligned.reader.encode([text])[0]) / 2
    return {
        index: own for index, own in zip(aligned.read.tolist(), ratings.tolist(), strict=True) if own >= _LEAST_RATING
    }


def _chosen(aligned: Alignment, rows: Ints, ratings: dict[int, float]) -> list[int]:
    """The best sentence, and those that have the terms that it lacks."""
    chosen = [max(ratings, key=ratings.__getitem__)]
    weights = np.where(aligned.terms.is_word[rows], _shares(aligned, rows), _LEAST_GAIN / ROUNDED)
    while len(chosen) < _MOST_CITED:
        covered = aligned.cover[rows][:, chosen].max(1)
        gains = {index: float(weights @ (aligned.cover[rows, index] - covered).clip(min=0)) for index in ratings}
        if not (useful := [index for index in ratings if gains[index] >= _LEAST_GAIN]):
            break
        chosen.append(max(useful, key=lambda index: ratings[index] + gains[index]))
    return chosen


def _stating(aligned: Alignment, rows: Ints) -> list[int]:
    """A sentence with another figure is of the same fact, and does not bear it out."""
    shares = _shares(aligned, rows) @ aligned.cover[rows]
    figures = [row for row in rows.tolist() if aligned.terms.all[row].kind == "figure"]
    found = np.flatnonzero((shares >= _STATING) & (aligned.cover[figures] >= ROUNDED).all(0))
    return sorted(found.tolist(), key=lambda index: -shares[index])


def _kept(aligned: Alignment, index: int) -> list[int]:
    columns = np.flatnonzero((aligned.sentences == index) & (aligned.likeness.max(0) >= _SHARED_LIKENESS))
    return [
        word for column in columns for word in range(aligned.places[column][1].start, aligned.places[column][1].end)
    ]
