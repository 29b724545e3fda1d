"""Finds a feed's boilerplate: text that recurs across unrelated articles, such as a site's notice about cookies.

News recurs too: a quotation, or a whole wire story. So two articles that share a passage are compared with all that
they share taken out. If what is left of them is about different things, what they share belongs to neither story.

Where a scraper got nothing but the notice, nothing is left to compare. An untitled text that only repeats others is a
reprint or a notice, and in English a small classifier tells which.
"""

from itertools import compress, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from spacy.language import Language

from spacy_amrsum.briefing.passages import Passages
from spacy_amrsum.classifier import Table, shipped
from spacy_amrsum.salience.encoder import encode
from spacy_amrsum.salience.phrases import Floats, Ints
from spacy_amrsum.salience.tfidf import tf_idf
from spacy_amrsum.text.debris import is_debris
from spacy_amrsum.text.plain import sentences_of
from spacy_amrsum.text.rough_split import passage_ranges

_UNRELATED = 0.05
"""A tf-idf cosine. Nineteen in twenty pairs of articles from different training topics stay below it."""

# By judgment.
_COMPARED_HOLDERS = 12
_UNRELATED_SHARE = 1 / 3
"""Of the compared pairs. Some of the articles that bear a site's notice do tell one story."""
_LEAST_OWN_SHARE = 0.25
"""With fewer words of its own, an article may be a reprint that has only a byline and a footer added."""
_JUDGED_PASSAGES = 3
"""As many as the classifier was fitted on."""
_BLOCK_PAIRS = 2000
"""How many pairs are in memory at once."""


def find_boilerplate(passages: Passages, copies: Ints) -> NDArray[np.bool_]:
    """For each passage, whether it is boilerplate. `copies` is how many articles have each text."""
    found = _recur_across_stories(passages)
    found |= np.array([is_debris(own) for own in passages.wordings], dtype=bool)
    if passages.lang == "en":
        found |= _are_notices(passages, copies, found)
    return found


def _recur_across_stories(passages: Passages) -> NDArray[np.bool_]:
    holders = passages.held.tocsc()
    recurs = np.diff(holders.indptr) > 1
    own_lengths = passages.held @ (passages.lengths * ~recurs)
    rows = []
    for passage in np.flatnonzero(recurs).tolist():
        own = holders.indices[holders.indptr[passage] : holders.indptr[passage + 1]]
        # Those with the most words of their own show best what they are about.
        sample = own[np.argsort(-own_lengths[own], kind="stable")[:_COMPARED_HOLDERS]].tolist()
        rows += [(passage, *pair) for pair in pairwise(sample + sample[:1] * (len(sample) > 2))]
    compared = np.array(rows, dtype=np.int64).reshape(-1, 3)
    pairs, pair_of_row = np.unique(compared[:, 1:], axis=0, return_inverse=True)
    blocks = np.array_split(pairs, 1 + len(pairs) // _BLOCK_PAIRS)
    votes = np.concatenate([_votes(passages, block) for block in blocks])
    return np.bincount(compared[:, 0], votes[pair_of_row], len(passages.wordings)) > 0


def _votes(passages: Passages, pairs: Ints) -> Floats:
    """Above 0 for two unrelated texts, below 0 for related ones, and 0 if either has too little of its own to tell."""
    shared = passages.held[pairs[:, 0]] * passages.held[pairs[:, 1]]
    shared_vectors = tf_idf(shared @ passages.words, passages.idf)
    rests, has_subject = [], []
    for texts in pairs.T:
        own, titles = passages.held[texts] - shared, passages.title_words[texts]
        rests.append(tf_idf(own @ passages.words + titles, passages.idf))
        is_long = own @ passages.lengths >= _LEAST_OWN_SHARE * (passages.held[texts] @ passages.lengths)
        # A paywall's notice may be the whole text, but it has nothing to do with the title.
        is_titled_otherwise = (titles.sum(1) > 0) & (_dots(titles, shared_vectors) == 0)
        has_subject.append(is_long | is_titled_otherwise)
    # One word in common, such as "Monday", gives two short texts a high cosine.
    between = _dots(*rests) * (_dots(rests[0].sign(), rests[1].sign()) > 1)
    cosines = [between, *(_dots(rest, shared_vectors) for rest in rests)]
    votes: Floats = has_subject[0] * has_subject[1] * ((np.max(cosines, axis=0) < _UNRELATED) - _UNRELATED_SHARE)
    return votes


def _dots(first: sparse.csr_array, second: sparse.csr_array) -> Floats:
    dots: Floats = (first * second).sum(1)
    return dots


def _are_notices(passages: Passages, copies: Ints, is_known: NDArray[np.bool_]) -> NDArray[np.bool_]:
    recurs, lengths = copies @ passages.held > 1, passages.lengths * ~is_known
    is_repeat = passages.held @ (lengths * ~recurs) < _LEAST_OWN_SHARE * (passages.held @ lengths)
    untitled = (passages.in_order[row] for row in np.flatnonzero(is_repeat).tolist() if not passages.texts[row].title)
    repeated = [own[recurs[own] & ~is_known[own]] for own in untitled]
    found = np.zeros(len(recurs), dtype=bool)
    if repeated:
        openings = [" ".join(passages.wordings[number] for number in own[:_JUDGED_PASSAGES]) for own in repeated]
        chances = shipped("notices")(Table.of_rows([{}] * len(openings), encode(openings)))[:, 0]
        for own in compress(repeated, chances > 0.5):
            found[own] = True
    return found


def blanked(nlp: Language, text: str, is_boilerplate: NDArray[np.bool_]) -> str:
    """The text with spaces for its boilerplate, so that citations' offsets still index it as it was given.

    `is_boilerplate` is for its `passage_ranges`. Only whole sentences go: "He said." may well recur, and end one.
    """
    passages = [text[start:end] for start, end in passage_ranges(text)]
    # The summarizer leaves out debris itself, and finding the sentences takes time.
    if all(is_debris(own.strip()) for own in compress(passages, is_boilerplate)):
        return text
    is_marked = np.repeat(is_boilerplate, [len(own) for own in passages])
    characters = list(text)
    for sentence in sentences_of(nlp, text):
        start, end = sentence.words.starts[0], sentence.words.ends[-1]
        if is_marked[start:end].mean() > 0.5:
            characters[start:end] = " " * (end - start)
    return "".join(characters)
