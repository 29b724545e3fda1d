"""What words must be like to move from their own sentence into another."""

from collections.abc import Callable, Sequence

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits import vocabulary
from spacy_amrsum.edits.types import Graft
from spacy_amrsum.text.marks import is_balanced
from spacy_amrsum.text.stems import stem

IsShared = Callable[[str], bool]
"""Whether "the <noun>" is the same thing in every source."""

OWN_PRONOUNS = vocabulary.SINGULAR_PRONOUNS | {"it", "its"}
# The sense of these depends on the article that they stand in.
_LEANING = frozenset().union(
    vocabulary.POINTING_BACK - {"that", "or"},
    vocabulary.SPEAKER_PRONOUNS,
    vocabulary.WEEKDAYS,
    vocabulary.MOVING_DAYS,
    ["also", "now", "same", "too", "ago", "last", "next"],
)


def stands_alone(sentence: Parsed, words: Sequence[int], is_shared: IsShared) -> bool:
    lowers = {sentence.lowers[word] for word in words}
    if not lowers.isdisjoint(_LEANING | OWN_PRONOUNS) or not sentence.quoted.isdisjoint(words):
        return False
    # "They" needs a plural before it among the words that move.
    plural = next((word for word in words if sentence.tags[word] == "NNS"), sentence.size)
    if any(word < plural and sentence.lowers[word] in vocabulary.PLURAL_PRONOUNS for word in words):
        return False
    if any(sentence.lowers[word] == "that" and sentence.tags[word] == "DT" for word in words):
        return False
    # "The attack" or "the group" would be read as the one in the sentence that takes these words.
    for noun in (sentence.heads[word] for word in words if sentence.lowers[word] == "the"):
        if sentence.tags[noun] in ("NN", "NNS") and sentence.lowers[noun] not in vocabulary.SELF_EXPLAINING:
            phrase = [word for word in sentence.phrase(noun) or () if word in words]
            specific = any(w > noun or sentence.tags[w] in ("NNP", "JJS") or sentence.ents[w] != "O" for w in phrase)
            if not specific and not is_shared(sentence.lowers[noun]):
                return False
    return is_balanced(sentence.texts[word] for word in words)


def adds_something(sentence: Parsed, donor: Parsed, graft: Graft) -> bool:
    """An age alone, or what the sentence says already, is not worth a second citation."""
    content = [
        stem(donor.lowers[word]) for word in graft.donor_words if donor.tags[word][:2] in ("NN", "VB", "JJ", "CD")
    ]
    known = set(map(stem, sentence.lowers))
    return len(content) > 1 and sum(own in known for own in content) <= len(content) // 3
