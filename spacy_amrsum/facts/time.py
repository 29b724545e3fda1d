"""The day that "on Tuesday" or "yesterday" means, given its source's date and the tense."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from spacy_amrsum.amr.numbers import MONTHS
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.text.dates import WEEKDAYS
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.text.words import places_of, quotations

NEAR_DAYS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
PARTS_OF_A_DAY = frozenset(["morning", "afternoon", "evening", "night"])
STEPS = {"last": -1, "this": 0, "next": 1}
PERIODS = frozenset("week weekend month year spring summer autumn fall winter".split()) | PARTS_OF_A_DAY

_DAYS = frozenset([*WEEKDAYS, *NEAR_DAYS])
_DETERMINERS = frozenset("the a its his her their our my your 's".split())
_FARTHEST_DAYS = 5
"""Six days back is also tomorrow, which it already is in another time zone."""
_RECENT_DAYS = 2


class DayWord(NamedTuple):
    word: int
    day: date | None
    """None where the source has no date, or the tense leaves a doubt."""


def day_words(sentence: Parsed, today: date | None) -> Iterator[DayWord]:
    """The words outside quotations that name a day by its distance from the day of writing."""
    for word in places_of(_DAYS, sentence.lowers):
        if word not in sentence.quoted and _is_one_day(sentence, word):
            yield DayWord(word, today and _day(sentence, word, today))


def _is_one_day(sentence: Parsed, word: int) -> bool:
    """Not so in "Good Friday", "USA Today", "every Monday", "Monday, May 2", or the "today" that means nowadays."""
    lowers, texts = sentence.lowers, sentence.texts
    before = lowers[word - 1] if word else ""
    is_name = sentence.ents[word][2:] not in ("", "DATE", "TIME") or (
        word > 1 and texts[word - 1].istitle() and sentence.ents[word] == "I-DATE" and before not in ("on", "last")
    )
    has_date = any(lowers[w] in MONTHS and texts[w][0].isupper() for w in range(word + 1, min(word + 6, sentence.size)))
    is_nowadays = lowers[word] == "today" and _tense(sentence, word) is None and not _is_in_a_story(sentence, word)
    is_any = before in ("every", "each", "a", "one") or is_described_day(sentence, word)
    return not (is_name or has_date or is_nowadays or is_any)


def is_described_day(sentence: Parsed, word: int) -> bool:
    """As in "on a cold Monday morning", which the parser often takes for "on a bus Monday morning"."""
    before = sentence.lowers[max(word - 4, 0) : word - 1] if word else []
    return any(pair in (("on", "a"), ("on", "an")) for pair in pairwise(before))


def _is_in_a_story(sentence: Parsed, word: int) -> bool:
    """Whether the nearest verb above the word tells a past event, wherever the parser has hung the word."""
    verbs = [above for above in sentence.ancestors(word) if sentence.tags[above].startswith("VB")]
    return bool(verbs) and sentence.deps[word] == "npadvmod" and is_past_event(sentence, verbs[0])


def _day(sentence: Parsed, word: int, today: date) -> date | None:
    lower, before = sentence.lowers[word], sentence.lowers[word - 1] if word else ""
    if lower in NEAR_DAYS:
        return (
            None if "would" in sentence.lowers[:word] and lower == "tomorrow" else today + timedelta(NEAR_DAYS[lower])
        )
    ago, tense = (today.weekday() - WEEKDAYS.index(lower)) % 7, _tense(sentence, word)
    if before == "last":
        return today - timedelta(ago) if ago > _RECENT_DAYS else None
    if before in ("next", "previous", "following", "that", "the") or "-" in sentence.texts[word - 1 : word + 2]:
        return None
    if tense == "future":
        return today + timedelta(-ago % 7) if -ago % 7 <= _FARTHEST_DAYS else None
    # Nobody calls a day that is five or six days ahead by its bare name, so a recent one needs no tense.
    is_past = ago <= _FARTHEST_DAYS if tense == "past" else ago <= _RECENT_DAYS and not _looks_ahead(sentence, word)
    return today - timedelta(ago) if is_past else None


def verb_of(sentence: Parsed, word: int) -> int | None:
    """The verb whose time the word gives, if it gives a verb's and not a noun's."""
    for above in sentence.ancestors(word):
        if sentence.tags[above].startswith("VB"):
            return above
        if sentence.deps[above] not in ("prep", "advmod") and sentence.lowers[above] not in PARTS_OF_A_DAY:
            break
    return None


def is_past_event(sentence: Parsed, verb: int) -> bool:
    helpers = {sentence.lowers[child] for child in sentence.children(verb, "aux", "auxpass")}
    if not helpers and sentence.deps[verb] == "conj" and sentence.tags[verb] == "VBN":
        return is_past_event(sentence, sentence.heads[verb])
    was_done = sentence.tags[verb] == "VBN" and bool(helpers) and helpers <= {"was", "were"}
    # "Was due", "was scheduled to" and "planned to" look ahead from the past.
    return (sentence.tags[verb] == "VBD" or was_done) and not sentence.children(verb, "acomp")


def _tense(sentence: Parsed, word: int) -> str | None:
    if (verb := verb_of(sentence, word)) is None:
        return None
    if any(sentence.lowers[child] == "will" for child in sentence.children(verb, "aux")):
        return "future"
    preposition = sentence.lowers[sentence.heads[word]] if sentence.deps[word] == "pobj" else "on"
    return "past" if is_past_event(sentence, verb) and preposition in ("on", "since") else None


def _looks_ahead(sentence: Parsed, word: int) -> bool:
    helpers = (child for above in sentence.ancestors(word) for child in sentence.children(above, "aux"))
    prepositions = (sentence.lowers[above] for above in sentence.ancestors(word)[:2])
    is_present = (verb := verb_of(sentence, word)) is not None and sentence.tags[verb] in ("VBZ", "VBP")
    return is_present or any(sentence.tags[child] in ("MD", "TO") for child in helpers) or "for" in prepositions


def may_be_overtaken(topic: Topic, sentence: Parsed) -> bool:
    """Whether an old source tells what is going on or is yet to come: "is hiding", "is due to stand trial"."""
    if topic.age(sentence.index) <= _RECENT_DAYS:
        return False
    for verb in (sentence.root, *sentence.children(sentence.root, "ccomp")):
        helpers = {sentence.lowers[word] for word in (verb, *sentence.children(verb, "aux", "auxpass"))}
        infinitives = [
            own for above in (verb, *sentence.children(verb, "acomp")) for own in sentence.children(above, "xcomp")
        ]
        is_planned = any(
            sentence.ents[word].endswith("DATE") for own in infinitives for word in sentence.phrase(own) or ()
        )
        if "will" in helpers or (helpers & {"is", "are"} and (is_planned or sentence.tags[verb] == "VBG")):
            return True
    return False


def periods(lowers: Sequence[str]) -> Iterator[int]:
    """The first word of each "last week" or "this year". "The last week of May" is none."""
    for word in range(len(lowers) - 1):
        if lowers[word] in STEPS and lowers[word + 1] in PERIODS and not (word and lowers[word - 1] in _DETERMINERS):
            yield word


def misleading_times(topic: Topic, sentence: int) -> list[int]:
    """The words such as "yesterday" or "last" week that a reader would count from the newest source's day, wrongly."""
    words, when, age = topic.sentences[sentence].words, topic.when(sentence), topic.age(sentence)
    if not age or when is None or topic.newest_day is None:
        return []
    lowers = [text.lower() for text in words.texts]
    if NEAR_DAYS.keys().isdisjoint(lowers) and PERIODS.isdisjoint(lowers):
        return []
    # In the present tense, "today" means nowadays.
    found = [
        w for w, lower in enumerate(lowers) if lower in NEAR_DAYS and (lower != "today" or not _is_present(lowers))
    ]
    newest = topic.newest_day
    is_the_same = {
        "year": when.day.year == newest.year,
        "month": (when.day.year, when.day.month) == (newest.year, newest.month),
        "week": when.day.isocalendar()[:2] == newest.isocalendar()[:2],
    }
    for word in periods(lowers):
        period = lowers[word + 1]
        unit = "day" if period in PARTS_OF_A_DAY else period.removesuffix("end")
        found += [word] * (unit == "day" or not is_the_same.get(unit, is_the_same["year"]))
    return [word for word in found if not any(start <= word < end for start, end in quotations(words))]


def _is_present(lowers: Sequence[str]) -> bool:
    return not any(lower.endswith("ed") or lower in ("said", "was", "were", "will") for lower in lowers)
