"""Modifiers that a noun can lose."""

from spacy_amrsum.amr.entities import HONORIFICS
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits import vocabulary
from spacy_amrsum.edits.cuts.gaps import RELATIVE_OPENERS, as_aside, plain_or_aside
from spacy_amrsum.edits.scope import is_asserted, is_event
from spacy_amrsum.edits.types import Drop
from spacy_amrsum.edits.vocabulary import is_form_of

_NAMING = frozenset(["known", "called", "named", "dubbed"])


def noun_modifier(sentence: Parsed, word: int, phrase: range) -> Drop | None:
    """Only what describes a noun can go. What picks it out, as "built before 1980" does, must stay."""
    head, dep, first = sentence.heads[word], sentence.deps[word], sentence.lowers[phrase.start]
    is_age = len(phrase) == 1 and sentence.texts[word].isdigit() and sentence.ents[head].endswith("PERSON")
    if word < head or (_is_list_item(sentence, phrase) and not is_age):
        return None
    is_name = sentence.tags[head].startswith("NNP")
    if (
        dep == "prep"
        and first in ("of", "from")
        and sentence.ents[head].endswith("PERSON")
        and sentence.ents[head - 1].endswith("PERSON")
    ):
        return None if _is_unknown_speaker(sentence, head) else plain_or_aside(sentence, phrase)
    is_particular = is_name or bool(sentence.children(head, "det", "poss"))
    describes = (
        (is_age and dep == "appos")
        or (dep == "appos" and is_description(sentence, word) and not _is_unknown_speaker(sentence, head))
        or (dep == "relcl" and not RELATIVE_OPENERS.isdisjoint(sentence.lowers[phrase.start : phrase.start + 3]))
        or (dep == "acl" and (is_particular or sentence.lowers[word] in _NAMING) and sentence.tags[word] == "VBN")
        or (dep == "prep" and sentence.lowers[word] == "including")
        or (
            dep == "prep"
            and sentence.lowers[phrase.start : word + 1] == ["such", "as"]
            and sentence.children(head, "det")
        )
    )
    if describes and (aside := as_aside(sentence, phrase)):
        return aside
    return _whereabouts(sentence, word, phrase) or _last_detail(sentence, word, phrase)


def _whereabouts(sentence: Parsed, word: int, phrase: range) -> Drop | None:
    """Where a place is. What happened at a warehouse in Dunmere happened at a warehouse."""
    noun = sentence.heads[word]
    if sentence.deps[word] != "prep" or sentence.deps[noun] != "pobj" or phrase.start != noun + 1:
        return None
    preposition, verb = sentence.heads[noun], sentence.heads[sentence.heads[noun]]
    if sentence.lowers[word] not in ("in", "near", "outside") or sentence.lowers[preposition] not in (
        "at",
        "in",
        "near",
    ):
        return None
    is_named = sentence.ents[noun][2:] in ("FAC", "ORG") and sentence.lowers[preposition] == "at"
    is_any = [sentence.lowers[w] for w in sentence.children(noun, "det")] in (["a"], ["an"]) and bool(
        sentence.children(noun, "amod", "compound")
    )
    is_place = sentence.ents[phrase.stop - 1][2:] in ("GPE", "LOC") and sentence.texts[
        phrase.stop : phrase.stop + 1
    ] == ["."]
    if (is_named or is_any) and is_place and sentence.tags[verb].startswith("VB") and is_asserted(sentence, verb):
        return Drop(phrase.start, phrase.stop) if is_event(sentence, verb) else None
    return None


def _is_unknown_speaker(sentence: Parsed, name: int) -> bool:
    """Whether a speaker would be left a bare name, which tells a reader nothing."""
    speaks = sentence.deps[name] == "nsubj" and is_form_of(sentence.lowers[sentence.heads[name]], vocabulary.SAYING)
    has_title = any(
        word < name and sentence.ents[word] == "O" and sentence.texts[word] not in HONORIFICS
        for word in sentence.children(name, "compound", "nmod")
    )
    return (
        speaks
        and sentence.ents[name].endswith("PERSON")
        and not has_title
        and len(sentence.children(name, "appos", "prep")) == 1
        and not any(sentence.tags[w] == "CD" for w in sentence.children(name, "appos"))
    )


def _last_detail(sentence: Parsed, word: int, phrase: range) -> Drop | None:
    """A closing modifier of "a ...". Who sank a cargo ship that was carrying oil sank a cargo ship."""
    noun, dep = sentence.heads[word], sentence.deps[word]
    articles = [sentence.lowers[w] for w in sentence.children(noun, "det")]
    follows_directly = phrase.start > noun and sentence.is_word(phrase.start - 1)
    if (
        articles not in (["a"], ["an"])
        or not follows_directly
        or sentence.texts[phrase.stop : phrase.stop + 1] != ["."]
    ):
        return None
    # "A plan" or "a man" alone says too little.
    if (
        not any(w < word for w in sentence.children(noun, "amod", "compound", "prep"))
        or sentence.lowers[noun] in vocabulary.NEEDS_CONTENT
    ):
        return None
    verb = sentence.heads[sentence.heads[noun]] if sentence.deps[noun] == "pobj" else sentence.heads[noun]
    if (
        sentence.deps[noun] not in ("dobj", "pobj")
        or not sentence.tags[verb].startswith("VB")
        or sentence.children(noun, "conj")
    ):
        return None
    is_place = (
        dep == "prep"
        and sentence.lowers[word] in ("in", "near", "at", "off")
        and sentence.ents[phrase.stop - 1][2:] in ("GPE", "LOC", "FAC")
    )
    is_clause = (dep == "relcl" and sentence.lowers[phrase.start] in ("that", "which", "who", "where")) or (
        dep == "acl" and sentence.tags[word] == "VBN"
    )
    seeks = is_form_of(sentence.lowers[verb], vocabulary.SEEKING)
    if (is_place or is_clause) and not seeks and is_asserted(sentence, verb) and is_event(sentence, verb):
        return Drop(phrase.start, phrase.stop)
    return None


def is_description(sentence: Parsed, word: int) -> bool:
    """Whether an apposition describes its noun, and is no item of a list, region or year."""
    head, phrase = sentence.heads[word], sentence.phrase(word)
    if phrase is None or _is_list_item(sentence, phrase) or sentence.children(head, "conj"):
        return False
    if sentence.ents[head][2:] in ("DATE", "TIME") or (sentence.ents[head][2:] == "GPE" and sentence.ents[word] != "O"):
        return False
    # In "his wife, Ann," and "one man, Kell," the name is the point.
    return sentence.tags[head].startswith("NNP") or not sentence.tags[word].startswith("NNP")


def _is_list_item(sentence: Parsed, phrase: range) -> bool:
    return any(lower in ("and", "or") for lower in sentence.lowers[phrase.stop : phrase.stop + 2]) and not any(
        sentence.tags[sentence.heads[w]].startswith("VB")
        for w in range(phrase.stop, min(phrase.stop + 2, sentence.size))
        if sentence.deps[w] == "cc"
    )
