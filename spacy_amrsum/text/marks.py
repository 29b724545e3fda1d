"""What a sentence's punctuation and capitals alone show of how it would read in a summary, in any language.

Unclarity runs from 0 to 1. It is the share of its weight that a sentence loses for being hard to follow.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import starmap

from spacy_amrsum.text.scripts import is_unspaced
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.text.words import DOUBLE_QUOTES, quotations

UNCLEAR = 0.95
"""A sentence this unclear is used only to meet a budget that nothing else can."""
UNSAFE = 1.0
"""Such a sentence may mislead, as a quotation without its speaker does. Only `ratio=1.0` keeps it."""
_NO_CAPITAL = 0.3
_BRACKETS = {"(": ")", "[": "]"}
_PAIRED_MARK = re.compile(f"[{re.escape(''.join([*DOUBLE_QUOTES, *_BRACKETS, *_BRACKETS.values()]))}]")


def is_balanced(texts: Iterable[str]) -> bool:
    marks = _PAIRED_MARK.findall("".join(texts))
    if not marks:
        return True
    quotes = sum(mark in DOUBLE_QUOTES for mark in marks)
    return quotes % 2 == 0 and all(marks.count(a) == marks.count(b) for a, b in _BRACKETS.items())


def _has_speaker(texts: Sequence[str], quotes: Iterable[tuple[int, int]]) -> bool:
    spoken = set[int]().union(*starmap(range, quotes))
    return any(text[0].isalnum() for word, text in enumerate(texts) if word not in spoken)


def unclarity_of_marks(topic: Topic, index: int) -> float:
    sentence = topic.sentences[index]
    texts, quotes = sentence.words.texts, quotations(sentence.words)
    if sentence.quoted or (quotes and not _has_speaker(texts, quotes)) or not is_balanced(texts):
        return UNSAFE
    if (
        (texts[0], texts[-1]) == ("(", ")")
        or not {"?", "？"}.isdisjoint(texts[-2:])
        or (topic.is_punctuated and not sentence.complete)
    ):
        return UNCLEAR
    is_shouting = len(texts) > 3 and texts[0].isupper() and not any(t.islower() or is_unspaced(t) for t in texts)
    return UNCLEAR if is_shouting else _NO_CAPITAL * texts[0].islower()
