"""Words that tie a sentence to one that the summary's reader has not seen. They are a closed class, and always go."""

from collections.abc import Iterator

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.types import Drop

CONNECTIVES = frozenset(
    """but and meanwhile however also still yet so moreover furthermore nevertheless nonetheless
    besides separately additionally indeed thus therefore similarly likewise anyway plus""".split()
)
_PHRASES = [
    phrase.split()
    for phrase in """in addition|in fact|of course|in the meantime|even so|at the same time|on the other hand
    |for example|for instance|as a result|in turn|by contrast|in contrast|what 's more""".split("|")
]


def connectives(sentence: Parsed) -> Iterator[Drop]:
    if end := _opening(sentence):
        yield Drop(0, end)
    lowers = sentence.lowers
    for word in range(end + 1, sentence.size - 1):
        # Each rule below needs one of these, and few words have either.
        if (lowers[word - 1] != "," and lowers[word] not in ("also", "here")) or word in sentence.quoted:
            continue
        is_adverb = sentence.heads[word] == sentence.root and sentence.deps[word] == "advmod"
        size = _phrase_at(sentence, word) if word < sentence.root else 0
        size = size or (is_adverb and lowers[word] in CONNECTIVES and lowers[word + 1] == ",")
        if size and lowers[word - 1] == ",":
            yield Drop(word - 1, word + size + 1, is_aside=True)
        elif is_adverb and lowers[word] == "also" and "only" not in lowers:
            yield Drop(word, word + 1)
        elif lowers[word] == "here" and lowers[word - 1] == "said":
            yield Drop(word, word + 1)  # the place of the dateline, which a summary does not have


def _phrase_at(sentence: Parsed, word: int) -> int:
    """The length of a phrase such as "in addition" that starts here, and has a comma after it."""
    lowers = sentence.lowers
    opened = (own for own in _PHRASES if own[0] == lowers[word])
    return next((len(own) for own in opened if lowers[word : word + len(own) + 1] == [*own, ","]), 0)


def _opening(sentence: Parsed) -> int:
    lowers, end = sentence.lowers, 0
    while end < sentence.size - 3:
        is_apart = sentence.tags[end] == "CC" or lowers[end + 1] == "," or sentence.heads[end] == sentence.root
        # "So far" and "still-burning" connect nothing.
        is_word = lowers[end] in CONNECTIVES and is_apart and lowers[end + 1] not in ("far", "-")
        if not (size := _phrase_at(sentence, end) or is_word):
            break
        end += size
        end += lowers[end] == ","
    return end
