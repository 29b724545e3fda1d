"""Whether a full stop ends its sentence, or only an abbreviation.

A wrong cut makes two broken sentences, and a missed one only a long one, so a doubtful stop ends nothing.
"""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from spacy_amrsum.text.abbreviations import TITLES
from spacy_amrsum.text.usage import LONGEST_ABBREVIATION, shipped_usage
from spacy_amrsum.text.words import DOUBLE_QUOTES

_ALWAYS_CAPITALIZED = frozenset(["I", "Mr.", "Mrs.", "Ms."])
"""Counting capitals cannot find these openers. Unlike "Gen." in "U.S. Gen. Kell", none goes on with a name."""
_WEEKDAYS = frozenset("Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split())
_SECTION_SIGNS = frozenset("§¶")
_NUMERAL = re.compile(r"\d\S*|[IVX]+")
_AFTER_A_REFERENCE = frozenset([",", ";", ".", "(", ")"])
_PREPOSITIONS = frozenset("in to from of into across outside throughout with by for against".split())
_FINITE_VERBS = frozenset("is are was were has have had will would can could did does said says told".split())
_LONGEST_CLAUSE = 20
"""How far from a stop its evidence is looked for, in words. By judgment."""
_LONGEST_CITATION = 6
"""The words and stops between a citation's first stop and its number, as in "Fed. R. Civ. P. 12"."""


def is_opener(word: str) -> bool:
    """Whether the word's capital shows that a sentence starts, since it is no part of a name."""
    return word in shipped_usage().opener_set or word in _ALWAYS_CAPITALIZED


def ends_after_abbreviation(texts: Sequence[str], spaces: Sequence[bool], stop: int, after: int) -> bool:
    """For a word that holds its own stop, such as "U.S.". `after` is the next word, past any closing marks."""
    mark, following = texts[stop], texts[after]
    # A lone letter that opens a paragraph is a label, as in "Q. Why?"
    if mark[:-1] in TITLES or (stop == 0 and len(mark) == 2):
        return False
    # German's tokenizer keeps the stop on a number, as in "3. März", but a year is no ordinal.
    if after > stop + 1 or following in DOUBLE_QUOTES or (len(mark) == 5 and mark[:4].isdigit()):
        return not following[0].islower()
    if is_opener(following):
        return not (len(mark) == 2 and len(following) == 1)
    if not following.istitle() or following in _WEEKDAYS or following[:-1] in TITLES or len(mark) == 2:
        return False
    if mark.islower():
        # Scraped pages lose the space between paragraphs: "at 7 p.m.Mayor Kell".
        return not spaces[stop] or _parts_two_clauses(texts, stop)
    # Initials can end a phrase such as "in the U.S.". Elsewhere they open a name: "J.R. Alder", "the U.S. Olympian".
    if mark.isupper() and (stop < 2 or texts[stop - 1] != "the" or texts[stop - 2] not in _PREPOSITIONS):
        return False
    name = takewhile(str.istitle, texts[after : after + _LONGEST_CLAUSE])
    return not any(map(shipped_usage().is_noun_of_names, name)) and _parts_two_clauses(texts, stop)


def _parts_two_clauses(texts: Sequence[str], stop: int) -> bool:
    """Whether a verb comes before the stop, and a name with its own verb after it: "moved to the U.S. Kell said"."""
    before = takewhile(lambda word: word not in ".!?", reversed(texts[max(stop - _LONGEST_CLAUSE, 0) : stop]))
    rest = list(dropwhile(str.istitle, texts[stop + 1 : stop + 1 + _LONGEST_CLAUSE]))
    if rest[:1] == [","] and "," in rest[1:]:  # "Kell, the mayor, said"
        rest = rest[rest.index(",", 1) + 1 :]
    return any(map(_is_verb, rest[:1])) and any(map(_is_verb, before))


def _is_verb(word: str) -> bool:
    return word in _FINITE_VERBS or (word.islower() and word.endswith("ed"))


def ends_at_stop(texts: Sequence[str], spaces: Sequence[bool], stop: int, after: int) -> bool:
    """For a stop that the tokenizer took for a word of its own."""
    previous, following = texts[stop - 1] if stop else "", texts[after]
    if following[0] in _SECTION_SIGNS or (stop == 1 and previous.isdigit()):
        return False
    if after == stop + 1 and len(previous) <= LONGEST_ABBREVIATION and previous.isalpha():
        is_initial = len(previous) == 1 and previous.isupper() and not spaces[stop - 1]
        if is_opener(following):
            return following != "I" or "," not in texts[after + 1 : after + 2]  # "art. I, § 8"
        if is_initial or _is_unlisted_abbreviation(texts, stop) or _leads_to_number(texts, stop):
            return False
    if following[0].islower():
        # Careless writers start sentences in lower case; abbreviations are short.
        return after == stop + 1 and spaces[stop] and len(previous) > 3
    return True


def _is_unlisted_abbreviation(texts: Sequence[str], stop: int) -> bool:
    word, following, usage = texts[stop - 1], texts[stop + 1], shipped_usage()
    # "Civ." may stand before a name, but "approx." may not.
    if following in DOUBLE_QUOTES or (word.islower() and following[0].isupper()) or not usage.is_clipped(word):
        return False
    return usage.is_english(texts[max(stop - _LONGEST_CLAUSE, 0) : stop + _LONGEST_CLAUSE])


def _leads_to_number(texts: Sequence[str], stop: int) -> bool:
    """Whether a short word and its stop are part of a reference: "Art. IV", "no. 1", "Mass. Gen. Laws ch. 93"."""
    word, usage = texts[stop - 1], shipped_usage()
    following, *rest = texts[stop + 1 : stop + 2 + _LONGEST_CITATION]
    if _NUMERAL.fullmatch(following):
        is_label = word == "no" or (word.istitle() and (usage.is_common(word) or not usage.is_name(word)))
        return is_label or not _AFTER_A_REFERENCE.isdisjoint(rest[:1])
    if not word.istitle():
        return False
    for before, text in zip([following, *rest], rest, strict=False):
        if (before[0].islower() and usage.is_common(before)) or not (before[0].isalpha() or before == "."):
            break
        if text[0] in _SECTION_SIGNS or (text[0].isdigit() and before[-1] == "."):
            return True
    return False
