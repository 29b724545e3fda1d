"""Words in brackets, between dashes, or after a lone dash."""

from collections.abc import Iterator

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.cuts.gaps import checked
from spacy_amrsum.edits.scope import qualifies_the_rest
from spacy_amrsum.edits.types import Drop


def enclosed(sentence: Parsed) -> Iterator[Drop]:
    """Cuts of words in brackets or between two dashes."""
    texts = sentence.texts
    dashes = [word for word, text in enumerate(texts) if text in ("—", "–")]
    pairs = [
        (start, texts.index(")", start)) for start, text in enumerate(texts) if text == "(" and ")" in texts[start:]
    ]
    if len(dashes) == 2 and sentence.spaces[dashes[0]] == sentence.spaces[dashes[1]]:
        pairs.append((dashes[0], dashes[1]))
    yield from _tail(sentence, dashes)
    for start, last in pairs:
        inside = range(start + 1, last)
        if start and inside and sentence.root not in inside and sentence.spaces[last] | (texts[start] == "("):
            head = sentence.head_of(inside)
            self_contained = all(
                sentence.heads[w] not in inside or not sentence.is_word(w)
                for w in range(sentence.size)
                if w not in inside
            )
            if (
                self_contained
                and not qualifies_the_rest(sentence, head, inside)
                and sentence.deps[head] not in ("nsubj", "dobj", "pobj")
            ):
                yield from checked(sentence, head, Drop(start, last + 1))


def _tail(sentence: Parsed, dashes: list[int]) -> Iterator[Drop]:
    """The cut of an afterthought: all that follows a lone dash or semicolon."""
    marks = dashes + [word for word, text in enumerate(sentence.texts) if text == ";"]
    if len(marks) != 1 or sentence.texts[-1] != "." or not sentence.root + 2 < marks[0] < sentence.size - 3:
        return
    tail = range(marks[0] + 1, sentence.size - 1)
    head = sentence.head_of(tail)
    adds = (
        sentence.deps[head] in ("appos", "npadvmod", "conj", "parataxis") or sentence.lowers[tail.start] == "including"
    )
    whole_phrase = sentence.phrase(head) == tail and sentence.tags[marks[0] - 1][0] in "NC"
    if (
        adds
        and whole_phrase
        and sentence.lowers[tail.start] in ("a", "an", "the", "including")
        and not qualifies_the_rest(sentence, head, tail)
    ):
        yield from checked(sentence, head, Drop(marks[0], tail.stop))
