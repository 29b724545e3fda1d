"""Whether two wordings differ only in ways that keep the meaning. Their graphs agree on too much to tell.

They may differ in voice, in "the mayor of Dunmere" for "Dunmere's mayor", in an apposition for a title, and in
where a speaker or a time stands.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from spacy_amrsum.amr.entities import PERSON_NOUNS
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.amr.parser.lexicon import split_sense
from spacy_amrsum.amr.parser.morphology import NEGATIONS
from spacy_amrsum.facts.mentions import is_report
from spacy_amrsum.text.dates import WEEKDAYS

_BEFORE_A_NOUN = ("compound", "amod", "nummod", "nmod", "quantmod")
_ROLES = {"nsubj": "subject", "nsubjpass": "object", "dobj": "object"}
_LOOSELY_ATTACHED = ("prep", "advcl", "acl", "relcl", "npadvmod", "advmod", "appos", "conj")
_SCOPED = NEGATIONS | frozenset("only just first last most least every each all any few some many both".split())
_SPEAKER_PRONOUNS = frozenset("i me my we us our you your".split())
_FINITE_TAGS = ("VBD", "VBZ", "VBP", "MD")
_WHEN = ("on", "in", "at")
_OVER_BOTH_CLAUSES = ("aux", "neg", "advcl", "advmod", "ccomp")

Fact = tuple[object, ...]


def is_paraphrase(wording: Parsed, sentences: Sequence[Parsed]) -> bool:
    """Several sentences stand for the clauses that the wording joins with "and"."""
    commas = _commas(wording)
    if any(commas.get(pair, has) != has for sentence in sentences for pair, has in _commas(sentence).items()):
        return False
    if any(_stutters(sentence) - _stutters(wording) for sentence in sentences):
        return False
    wanted = set(_facts(wording, is_split=len(sentences) > 1))
    return wanted == {fact for sentence in sentences for fact in _facts(sentence, is_split=False)}


def is_movable(sentence: Parsed, word: int) -> bool:
    """Whether a phrase gives the sentence's source, or a time that can only be its verb's."""
    head, phrase = sentence.heads[word], sentence.phrase(word)
    if phrase is None or sentence.deps[word] not in ("prep", "npadvmod") or sentence.children(head, "conj"):
        return False
    if sentence.lowers[word] == "according":
        return head == sentence.root and (phrase.start == 0 or phrase.stop >= sentence.size - 1)
    is_prep = sentence.deps[word] == "prep"
    if (is_prep and sentence.lowers[word] not in _WHEN) or sentence.tags[head][0] != "V":
        return False
    is_time = all(sentence.ents[other][2:] in ("DATE", "TIME") for other in phrase[is_prep:])
    between = range(head + 1 if word > head else (sentence.phrase(head) or [0])[0], phrase.start)
    return is_time and not any(sentence.tags[other][0] == "V" or _has_a_frame(sentence, other) for other in between)


def is_someones(sentence: Parsed, noun: int, owner: int) -> bool:
    """A town's mayor is the mayor of it. But "Kell's criticism" is not "the criticism of Kell"."""
    return sentence.lowers[noun] in PERSON_NOUNS and sentence.tags[owner] == "NNP"


def _ends_a_title(sentence: Parsed, word: int) -> bool:
    """As "vaulter" does in "pole vaulter Hana Voss"."""
    is_noun = sentence.tags[word] == "NN" and sentence.deps[word] == "compound"
    return is_noun and word + 1 < sentence.size and sentence.ents[word + 1] == "B-PERSON"


def _commas(sentence: Parsed) -> dict[tuple[str, str], bool]:
    """For each two neighbouring words, whether a comma parts them."""
    words = [word for word, text in enumerate(sentence.texts) if text != ","]
    return {(sentence.lowers[one], sentence.lowers[other]): other > one + 1 for one, other in pairwise(words)}


def _stutters(sentence: Parsed) -> set[tuple[str, str]]:
    pairs = pairwise(sentence.lowers)
    return {(one, other) for one, other in pairs if one == other or (one[-1], other) in ((",", "."), (".", "."))}


def _facts(sentence: Parsed, is_split: bool) -> Iterator[Fact]:
    lowers, root = sentence.lowers, sentence.root
    is_split = is_split and not sentence.children(root, *_OVER_BOTH_CLAUSES)
    for word, (head, dep, tag) in enumerate(zip(sentence.heads, sentence.deps, sentence.tags, strict=True)):
        if tag.startswith("VB") and not dep.startswith("aux"):
            yield from _of_a_verb(sentence, word, is_split)
        if tag.startswith("PRP") and lowers[word] not in _SPEAKER_PRONOUNS:
            # What a pronoun means depends on the nouns that came before it.
            yield lowers[word], frozenset(lowers[other] for other in range(word) if sentence.tags[other][0] == "N")
        if is_split and head == root and (dep == "conj" or (dep, lowers[word]) == ("cc", "and")):
            continue
        if word != root and not _is_grammar(sentence, word):
            yield from _of_a_word(sentence, word)


def _is_grammar(sentence: Parsed, word: int) -> bool:
    """Whether the word only marks a relation, which the facts of other words hold."""
    head, dep, lower = sentence.heads[word], sentence.deps[word], sentence.lowers[word]
    return (
        lower in (",", ".")
        or dep in ("auxpass", "case")
        or ((dep, lower) == ("mark", "that") and _opens_a_report(sentence, word))
        or (dep in ("prep", "agent") and bool(sentence.children(word, "pobj")))
        or (lower in ("a", "an") and sentence.deps[head] == "appos" and describes_a_person(sentence, head))
    )


def _opens_a_report(sentence: Parsed, word: int) -> bool:
    clause = sentence.heads[word]
    return sentence.deps[clause] == "ccomp" and sentence.heads[clause] < word and sentence.texts[word - 1] != ","


def describes_a_person(sentence: Parsed, word: int) -> bool:
    if sentence.deps[word] != "appos" or not sentence.ents[sentence.heads[word]].endswith("PERSON"):
        return _ends_a_title(sentence, word)
    phrase = sentence.phrase(word)
    around = [sentence.texts[phrase.start - 1], *sentence.texts[phrase.stop : phrase.stop + 1]] if phrase else []
    return sentence.tags[word] == "NN" and around in ([",", ","], [",", "."])


def _of_a_verb(sentence: Parsed, verb: int, is_split: bool) -> Iterator[Fact]:
    lowers, head = sentence.lowers, sentence.heads[verb]
    group = [*sentence.children(verb, "aux", "auxpass"), verb]
    finite = next((sentence.tags[word] for word in group if sentence.tags[word] in _FINITE_TAGS), None)
    yield lowers[verb], "tense", finite and finite == "VBD"
    arguments = [w for top in sentence.children(verb, *_ROLES, "agent") for w in sentence.phrase(top) or ()]
    if not _SCOPED.isdisjoint(lowers[word] for word in [*arguments, *sentence.below[verb]]):
        # "Every juror saw a film" is not "a film was seen by every juror".
        yield lowers[verb], "passive", bool(sentence.children(verb, "auxpass"))
    if not is_report(sentence, verb) or sentence.children(verb, "neg", "advmod"):
        # Only a plain "she said" can follow what was said.
        yield from ((lowers[verb], "follows", clause < verb) for clause in sentence.children(verb, "ccomp"))
    if sentence.deps[verb] in ("conj", "xcomp", "advcl") and sentence.subject(verb) is None:
        # Such a verb borrows a subject, which a change of voice would replace.
        if (subject := sentence.subject(head)) is not None:
            is_claim = is_split and head == sentence.root and sentence.deps[verb] == "conj"
            yield lowers[verb], "subject" if is_claim else "borrowed", lowers[subject]


def _of_a_word(sentence: Parsed, word: int) -> Iterator[Fact]:
    lowers, head, dep = sentence.lowers, sentence.heads[word], sentence.deps[word]
    role, top = _ROLES.get(dep, dep), word
    if describes_a_person(sentence, word):
        yield lowers[head], "is", lowers[word]
        return
    if dep == "pobj":
        role, top, head = "subject" if sentence.deps[head] == "agent" else lowers[head], head, sentence.heads[head]
    elif dep == "npadvmod" and lowers[word] in WEEKDAYS:
        role = "on"
    elif dep == "poss" and is_someones(sentence, head, word):
        role = "of"
        yield lowers[head], "det", "the"
    yield lowers[head], role, "a" if lowers[word] == "an" else lowers[word]
    if word < head and dep in (*_BEFORE_A_NOUN, "advmod", "neg"):
        yield lowers[word], "before", lowers[word + 1]
        return
    if role == "of" and top == head + 1 and is_someones(sentence, head, word):
        return
    start = (sentence.phrase(top) or [top])[0]
    if sentence.deps[top] in _LOOSELY_ATTACHED and not is_movable(sentence, top):
        # Whatever the parser says, the phrase may belong to the words before it, so it must stay with them.
        yield lowers[word], "after", tuple(lowers[other] for other in range(start) if lowers[other] != ",")[-1:]
    if dep in ("relcl", "acl", "ccomp") and word > head and sentence.texts[start - 1] == ",":
        yield lowers[word], "set off"


def _has_a_frame(sentence: Parsed, word: int) -> bool:
    labels = (node.label for node in sentence.graph.nodes if node.start == word and node.kind == "concept")
    return any(split_sense(label)[0] != label and not label.endswith("-91") for label in labels)
