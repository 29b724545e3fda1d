"""All the cuts of a sentence."""

from collections.abc import Iterator

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits import vocabulary
from spacy_amrsum.edits.cuts.enclosed import enclosed
from spacy_amrsum.edits.cuts.gaps import RELATIVE_OPENERS, checked, plain_or_aside
from spacy_amrsum.edits.cuts.nouns import noun_modifier
from spacy_amrsum.edits.cuts.verbs import verb_modifier
from spacy_amrsum.edits.scope import SURE, VERY_SURE, is_asserted, qualifies_the_rest
from spacy_amrsum.edits.types import Drop
from spacy_amrsum.edits.vocabulary import is_form_of

_FAIRLY_SURE = 0.4
_MARKED = RELATIVE_OPENERS | {"including"}
_DROPPABLE = frozenset(["appos", "relcl", "acl", "advcl", "prep", "conj", "npadvmod", "advmod"])


def day_cuts(sentence: Parsed) -> Iterator[Drop]:
    """Cuts of "yesterday", "on Monday", "late Tuesday night"."""
    days = vocabulary.WEEKDAYS | vocabulary.MOVING_DAYS
    for word in (w for w, lower in enumerate(sentence.lowers) if lower in days):
        top = word
        while sentence.lowers[sentence.heads[top]] in vocabulary.DAY_PARTS and top != sentence.root:
            top = sentence.heads[top]
        phrase, verb = sentence.phrase(top), sentence.heads[top]
        if phrase is None or sentence.deps[top] not in ("npadvmod", "prep") or not sentence.tags[verb].startswith("VB"):
            continue
        if not all(sentence.lowers[w] in vocabulary.DAY_PARTS or w == word for w in phrase):
            continue
        others = [w for w in sentence.below[verb] if w > verb and w != top and sentence.is_word(w)]
        if not others and is_form_of(sentence.lowers[verb], vocabulary.NEEDS_A_PLACE):
            continue
        # "Monday and again on Friday" and "from Monday's level" lean on the day that would go.
        if is_asserted(sentence, verb) and sentence.lowers[phrase.stop : phrase.stop + 1] not in (["and"], ["or"]):
            yield from checked(sentence, top, plain_or_aside(sentence, phrase))


def optional_cuts(sentence: Parsed) -> Iterator[Drop]:
    yield from enclosed(sentence)
    for word, dep in enumerate(sentence.deps):
        if dep in _DROPPABLE and (phrase := sentence.phrase(word)) and _is_sure(sentence, word, phrase):
            on_verb = sentence.tags[sentence.heads[word]].startswith("VB")
            cut = (verb_modifier if on_verb else noun_modifier)(sentence, word, phrase)
            if cut and _has_sure_extent(sentence, phrase) and not qualifies_the_rest(sentence, word, phrase):
                yield from checked(sentence, word, cut)


def _is_sure(sentence: Parsed, word: int, phrase: range) -> bool:
    """After a comma, "which ..." is an aside whatever it describes, so its head matters less."""
    is_marked = (
        sentence.lowers[phrase.start] in _MARKED and sentence.texts[phrase.start - 1] == "," and phrase.start > 0
    )
    return sentence.confidence[word] >= (_FAIRLY_SURE if is_marked else SURE)


def _has_sure_extent(sentence: Parsed, phrase: range) -> bool:
    """Whether what follows a comma inside a phrase is surely a part of it, and not the sentence resuming."""
    commas = [word for word in phrase if sentence.texts[word] == ","]
    if not commas:
        return True
    resumed = [
        word
        for word in range(commas[0] + 1, phrase.stop)
        if sentence.is_word(word) and any((word < comma) != (sentence.heads[word] < comma) for comma in commas)
    ]
    return all(sentence.lowers[word + 1] != "to" for word in commas) and all(
        sentence.confidence[word] >= VERY_SURE for word in resumed
    )
