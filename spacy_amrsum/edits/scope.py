"""Where in a sentence words can go or come without changing what the rest claims."""

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.amr.parser.morphology import NEGATIONS
from spacy_amrsum.edits import vocabulary
from spacy_amrsum.edits.vocabulary import is_form_of

SURE, VERY_SURE = 0.65, 0.75


def splits_quotation(sentence: Parsed, start: int, end: int) -> bool:
    """Whether a change to these words would touch the inside of a quotation that stays."""
    return any(a < end and start < b and not (start <= a and b <= end) for a, b in sentence.quotes) or any(
        a < start == end < b for a, b in sentence.quotes
    )


def clause_words(sentence: Parsed, verb: int) -> list[int]:
    """A verb and what it governs, without other full clauses and asides."""
    words = [verb]
    for word in words:
        for child in sentence.below[word]:
            own_clause = word == verb and sentence.deps[child] in ("ccomp", "conj", "advcl", "parataxis")
            if not own_clause and not (sentence.deps[child] in ("appos", "relcl") and is_set_off(sentence, child)):
                words.append(child)
    return words


def is_set_off(sentence: Parsed, word: int) -> bool:
    phrase = sentence.phrase(word)
    return phrase is not None and phrase.start > 0 and sentence.texts[phrase.start - 1] == ","


def is_enclosed(sentence: Parsed, word: int) -> bool:
    """Whether a comma opens the word's phrase, and a comma or the full stop closes it."""
    phrase = sentence.phrase(word)
    closing = sentence.texts[phrase.stop : phrase.stop + 1] if phrase else []
    return is_set_off(sentence, word) and closing in ([","], ["."])


def is_limited(sentence: Parsed, verb: int) -> bool:
    """Whether the clause is negated, conditional or otherwise true only as far as its modifiers go."""
    for word in clause_words(sentence, verb):
        if sentence.lowers[word] in vocabulary.LIMITS or sentence.tags[word] in ("JJS", "RBS"):
            # "Last week" and "at least ten" limit nothing else.
            is_date = sentence.lowers[word] == "last" and sentence.ents[word].endswith(("DATE", "TIME"))
            if not is_date and sentence.lowers[max(word - 1, 0) : word + 1] != ["at", "least"]:
                return True
    modals = [w for w in sentence.children(verb, "aux") if sentence.tags[w] == "MD" and sentence.lowers[w] != "will"]
    if modals or is_form_of(sentence.lowers[verb], vocabulary.REVERSING):
        return True
    node = sentence.node_at(verb)
    return any(source == node and role in ("polarity", "condition") for source, role, _ in sentence.graph.edges)


def is_asserted(sentence: Parsed, verb: int) -> bool:
    """Whether the clause is claimed, and without limits."""
    return is_claimed(sentence, verb) and not is_limited(sentence, verb)


def is_claimed(sentence: Parsed, verb: int) -> bool:
    """Whether the sentence, or someone that it plainly reports, claims this clause."""
    while (dep := sentence.deps[verb]) != "ROOT":
        head = sentence.heads[verb]
        reported = dep == "ccomp" and is_form_of(sentence.lowers[head], vocabulary.SAYING)
        joined = dep == "conj" and all(sentence.lowers[cc] in ("and", "but") for cc in sentence.children(head, "cc"))
        if not (reported or joined) or sentence.confidence[verb] < SURE or is_limited(sentence, head):
            return False
        verb = head
    return True


def is_event(sentence: Parsed, verb: int) -> bool:
    """Whether the verb tells of one occasion. A habit or a rule may hold only at its place and time."""
    tag, helpers = (sentence.tags[verb], [sentence.lowers[w] for w in sentence.children(verb, "aux", "auxpass")])
    if tag == "VBN" and not helpers and sentence.deps[verb] == "conj":
        return is_event(sentence, sentence.heads[verb])
    return tag == "VBD" or (tag in ("VBN", "VBG") and not {"was", "were", "has", "have", "had"}.isdisjoint(helpers))


def qualifies_the_rest(sentence: Parsed, head: int, words: range) -> bool:
    """Whether these words may hedge, limit or attribute what stands around them."""
    lowers = [sentence.lowers[word] for word in words]
    if not vocabulary.HEDGES.isdisjoint(lowers) or not vocabulary.CONDITIONS.isdisjoint(lowers):
        return True
    if not NEGATIONS.isdisjoint(lowers) or "according" in lowers:
        return True
    # "..., officials said," has no clause of its own to report, so it reports its neighbours.
    for word in words:
        is_verb = sentence.tags[word].startswith("VB")
        if is_verb and is_form_of(sentence.lowers[word], vocabulary.ATTRIBUTING):
            reported = [child for child in sentence.children(word, "ccomp", "xcomp") if child in words]
            if not reported or sentence.deps[head] == "relcl" or is_form_of(sentence.lowers[word], vocabulary.DENYING):
                return True
    return False
