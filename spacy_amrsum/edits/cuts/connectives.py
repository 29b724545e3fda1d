"""Words that tie a sentence to one that the summary's reader has not seen."""

from collections.abc import Iterator

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits import vocabulary
from spacy_amrsum.edits.types import Drop


def opening_connective(sentence: Parsed) -> Drop | None:
    """The "But" or "In addition," that ties a sentence to one that the reader has not seen."""
    lowers, end = sentence.lowers, 0
    while end < sentence.size - 3:
        phrase = next(
            (p for p in vocabulary.CONNECTIVE_PHRASES if tuple(lowers[end : end + len(p) + 1]) == (*p, ",")), ()
        )
        bare = lowers[end] in ("but", "and", "yet", "meanwhile") or lowers[end + 1] == ","
        if not phrase and not (
            lowers[end] in vocabulary.CONNECTIVES and (bare or sentence.heads[end] == sentence.root)
        ):
            break
        if lowers[end + 1] in ("far", "on", "in", "-") and lowers[end] in ("so", "also", "still"):
            break
        end += len(phrase) or 1
        end += lowers[end] == ","
    return Drop(0, end) if end else None


def inner_connectives(sentence: Parsed) -> Iterator[Drop]:
    yield from _inner_phrases(sentence)
    for word in sentence.children(sentence.root, "advmod"):
        if word and word not in sentence.quoted and word + 1 < sentence.size:
            commas = sentence.texts[word - 1] == sentence.texts[word + 1] == ","
            if commas and sentence.lowers[word] in vocabulary.CONNECTIVES:
                yield Drop(word - 1, word + 2, is_aside=True)
            elif sentence.lowers[word] == "also" and "only" not in sentence.lowers:
                yield Drop(word, word + 1)


def _inner_phrases(sentence: Parsed) -> Iterator[Drop]:
    for phrase in vocabulary.CONNECTIVE_PHRASES:
        for start in (word for word in range(1, sentence.size) if sentence.texts[word] == ","):
            end = start + len(phrase) + 2
            if (
                tuple(sentence.lowers[start + 1 : end]) == (*phrase, ",")
                and start < sentence.root
                and start not in sentence.quoted
            ):
                yield Drop(start, end, is_aside=True)
