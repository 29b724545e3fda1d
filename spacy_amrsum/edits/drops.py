"""The words that a sentence might lose. Two rules propose them, and the judge decides.

A modifier, and words in brackets or dashes, can each go and leave a sentence behind.
Whether that sentence is still true is the judge's question, but for what `guards` forbids outright.
"""

from collections.abc import Iterator

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.types import Drop
from spacy_amrsum.facts.mentions import is_report
from spacy_amrsum.facts.quantities import YEAR
from spacy_amrsum.facts.time import NEAR_DAYS, PARTS_OF_A_DAY, STEPS, is_described_day
from spacy_amrsum.text.dates import WEEKDAYS

_MODIFIERS = frozenset(["appos", "relcl", "acl", "advcl", "prep", "npadvmod", "advmod"])
_ASIDES = frozenset(["appos", "acl", "advcl", "conj", "dep"])
_LIKELY_HEAD = 0.5
"""Below this, the parser itself thinks that a phrase more likely belongs elsewhere."""
_DAYS_AND_HOURS = frozenset([*WEEKDAYS, *NEAR_DAYS, *PARTS_OF_A_DAY, "a.m.", "p.m."])
_DASHES = ("—", "–")
_SENTENCE_ENDS = frozenset(".!;")


def proposed_drops(sentence: Parsed) -> list[Drop]:
    enclosed = list(_enclosed(sentence))
    # What fills a pair of brackets or dashes goes with them, or not at all.
    insides = {(drop.start + 1, end) for drop in enclosed for end in (drop.end - 1, drop.end)}
    phrases = [
        drop
        for drop in _modifiers(sentence)
        if (drop.start, drop.end) not in insides and sentence.confidence[head_of(sentence, drop)] >= _LIKELY_HEAD
    ]
    return list(dict.fromkeys(enclosed + phrases))


def head_of(sentence: Parsed, drop: Drop) -> int:
    """The dropped word that the others hang from."""
    words = list(filter(sentence.is_word, range(drop.start, drop.end))) or [drop.start]
    return min(words, key=sentence.depths.__getitem__)


def _modifiers(sentence: Parsed) -> Iterator[Drop]:
    for word, dep in enumerate(sentence.deps):
        if dep not in _MODIFIERS or not (_may_be_aside(sentence, word) or _is_circumstance(sentence, word)):
            continue
        if (phrase := sentence.phrase(word)) and (drop := _with_commas(sentence, phrase)):
            is_aside = drop.is_aside and _may_be_aside(sentence, word)
            is_plain = is_aside and not (_is_in_doubt(sentence, word, drop) or _may_end_the_claim(sentence, drop))
            if is_plain or (not is_aside and _is_circumstance(sentence, word)):
                yield drop


def _may_be_aside(sentence: Parsed, word: int) -> bool:
    """A phrase like "in Argentina" may be the setting that the claim depends on, with commas or without."""
    return sentence.deps[word] != "prep" or sentence.lowers[word] == "including"


def _is_in_doubt(sentence: Parsed, word: int, drop: Drop) -> bool:
    """Whether what looks like an aside may be part of the clause itself, which a parser cannot tell."""
    after = min(drop.end, sentence.size - 1)
    # The word after it may look like a second aside, and really go on with the clause: "the Dunmere, Ohio, plant".
    if drop.start and sentence.deps[after] in _ASIDES and sentence.tags[after] in ("VBD", "VBN", "NN", "NNS"):
        return True
    if sentence.deps[word] == "relcl":  # "called the police, who found the boy" goes on with the story
        return after == sentence.size - 1
    return sentence.deps[word] == "appos" and not _is_sure_apposition(sentence, word, drop)


def _is_sure_apposition(sentence: Parsed, word: int, drop: Drop) -> bool:
    anchor = sentence.heads[word]
    # Its comma may close an earlier aside: "gave his aide, Tom Reed, a raise".
    earlier = [*sentence.ancestors(word), *(own for own in sentence.below[anchor] if own < word)]
    phrases = (sentence.phrase(own) for own in earlier if sentence.deps[own] in ("prep", "appos"))
    closes = any(own and own.start and sentence.texts[own.start - 1] == "," for own in phrases)
    # Two common nouns may be one phrase: "a no frills, basic model".
    is_one_phrase = sentence.tags[anchor] in ("NN", "NNS") and sentence.tags[drop.start + 1] in ("JJ", "NN", "NNS")
    # It may be the middle of a list: "in Chad, the Sahel, and Libya".
    is_listed = sentence.tags[word] != "CD" and sentence.tags[drop.end : drop.end + 1] == ["CC"]
    # A first word has a capital even if it is no name: "Welp, the lesson, is that".
    return not (closes or is_one_phrase or is_listed or drop.start == 1)


def _may_end_the_claim(sentence: Parsed, drop: Drop) -> bool:
    """What is said in the present tense may have ceased in an aside's year: "The treaty, revoked in 1974, allows"."""
    is_present = sentence.tags[sentence.root] in ("VBZ", "VBP")
    return is_present and any(map(YEAR.fullmatch, sentence.texts[drop.start : drop.end]))


def _is_circumstance(sentence: Parsed, word: int) -> bool:
    """Whether a modifier without commas gives a verb's time, or where a speaker spoke.

    Any other picks out its noun or completes its verb as often as not, and the parse cannot show which.
    """
    verb = sentence.heads[word]
    if not sentence.tags[verb].startswith("VB"):
        return False
    nouns = [word] if sentence.deps[word] == "npadvmod" else sentence.children(word, "pobj")
    return bool(nouns) and (is_report(sentence, verb) or _is_passing_time(sentence, word, nouns[0]))


def _is_passing_time(sentence: Parsed, word: int, noun: int) -> bool:
    """A day, an hour or a week. A year marks old news, and a claim may hold only "since" or "for" its time."""
    is_point = sentence.deps[word] == "npadvmod" or sentence.lowers[word] in ("on", "at")
    lowers = {sentence.lowers[own] for own in (noun, *sentence.below[noun])}
    is_week = not lowers.isdisjoint(STEPS) and sentence.lowers[noun] in ("week", "weekend")
    if not (is_point and (is_week or not lowers.isdisjoint(_DAYS_AND_HOURS))):
        return False
    # What has lost its own day would take the other one: "robbed a bank on Monday, and a shop on Friday".
    own = sentence.phrase(word) or ()
    has_another = any(
        lower in WEEKDAYS or lower in NEAR_DAYS for w, lower in enumerate(sentence.lowers) if w not in own
    )
    return not has_another and not is_described_day(sentence, min([noun, *sentence.below[noun]]))


def _with_commas(sentence: Parsed, phrase: range) -> Drop | None:
    """A phrase takes the commas that set it off. With one before it and none after, its extent is in doubt."""
    start, end, texts = phrase.start, phrase.stop, sentence.texts
    comma_after = texts[end : end + 1] == [","]
    if start == 0 or (start == 1 and sentence.tags[0] == "CC"):
        return Drop(start, end + comma_after, is_aside=comma_after)
    if texts[start - 1] != ",":
        return Drop(start, end)
    closes = end >= sentence.size - 1 and _SENTENCE_ENDS.issuperset(texts[end:])
    return Drop(start - 1, end + comma_after, is_aside=True) if comma_after or closes else None


def _enclosed(sentence: Parsed) -> Iterator[Drop]:
    """What follows a single dash is not among them, since it is so often the sentence's point."""
    texts = sentence.texts
    for start, text in enumerate(texts):
        if text == "(" and start and ")" in texts[start + 2 :]:
            yield Drop(start, texts.index(")", start) + 1)
    dashes = [word for word, text in enumerate(texts) if text in _DASHES]
    # Dashes before the subject also stand for the comma that ends an opening phrase.
    if len(dashes) == 2 and any(subject < dashes[0] for subject, dep in enumerate(sentence.deps) if "subj" in dep):
        yield Drop(dashes[0], dashes[1] + 1)
