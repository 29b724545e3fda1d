"""The source sentences that a written sentence rests on."""

from collections import defaultdict

from spacy_amrsum.selection.draft import Draft
from spacy_amrsum.text.topic import Topic

Cited = tuple[int, int, int, list[tuple[int, int]]]
"""A source's place, a sentence's offsets in that source, and the ranges of the words taken from it."""


def citations(topic: Topic, draft: Draft) -> list[Cited]:
    taken: dict[int, set[int]] = defaultdict(set, {draft.sentence: set()})
    for piece in draft.pieces:
        if piece.sentence >= 0:
            taken[piece.sentence].add(piece.word)
    evidence = [index for edit in draft.edits for index in edit.evidence]
    found = []
    for index in dict.fromkeys([*taken, *evidence]):
        sentence = topic.sentences[index]
        words, offset = sentence.words, topic.sources[sentence.source].start
        ranges: list[tuple[int, int]] = []
        for word in sorted(taken[index]):
            start = ranges.pop()[0] if word - 1 in taken[index] else words.starts[word] - offset
            ranges.append((start, words.ends[word] - offset))
        found.append((sentence.source, words.starts[0] - offset, words.ends[-1] - offset, ranges))
    return found
