"""The source sentences that a written sentence rests on."""

from collections import defaultdict
from collections.abc import Sequence

from spacy_amrsum.edits.wording import Piece
from spacy_amrsum.facts.facts import Claim
from spacy_amrsum.text.topic import Topic

Cited = tuple[int, int, int, list[tuple[int, int]]]
"""A source's place, a sentence's offsets in that source, and the ranges of the words taken from it."""


def citations(topic: Topic, cited: Sequence[int], pieces: Sequence[Piece]) -> list[Cited]:
    taken: dict[int, set[int]] = defaultdict(set)
    for piece in pieces:
        taken[piece.sentence].add(piece.word)
    found = []
    for index in cited:
        sentence = topic.sentences[index]
        words, offset = sentence.words, topic.sources[sentence.source].start
        ranges: list[tuple[int, int]] = []
        for word in sorted(taken[index]):
            start = ranges.pop()[0] if word - 1 in taken[index] else words.starts[word] - offset
            ranges.append((start, words.ends[word] - offset))
        found.append((sentence.source, words.starts[0] - offset, words.ends[-1] - offset, ranges))
    return found


def claim_pieces(topic: Topic, claim: Claim) -> list[Piece]:
    """A claim's words, with the marks that stand between two of them."""
    words, own = topic.sentences[claim.sentence].words, {*claim.words, *claim.borrowed}
    kept = [word for word in range(min(own), max(own) + 1) if word in own or {word - 1, word + 1} <= own]
    return [Piece(claim.sentence, w, words.texts[w], words.spaces[w] or w + 1 not in kept) for w in kept]
