"""The gap that a cut leaves: its commas, and the checks that every cut must pass."""

from collections.abc import Iterator

from spacy_amrsum.amr.entities import PERSON_NOUNS
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits import vocabulary
from spacy_amrsum.edits.cuts.connectives import opening_connective
from spacy_amrsum.edits.scope import splits_quotation
from spacy_amrsum.edits.types import Drop
from spacy_amrsum.text.marks import is_balanced

ENDS = frozenset(".!;")
RELATIVE_OPENERS = frozenset(["which", "who", "whom", "whose", "where"])


_GOING_ON = frozenset("and but or according including after before with as while because although though".split())


def as_aside(sentence: Parsed, phrase: range) -> Drop | None:
    """The cut of a phrase that commas, or a comma and an end of the sentence, set off."""
    start, end, texts = phrase.start, phrase.stop, sentence.texts
    for opening, closing in sentence.quotes:
        if start <= opening < end < closing <= min(end + 2, sentence.size):
            end = closing  # the closing mark, and a stop inside it
    opener = opening_connective(sentence)
    opens = start == (opener.end if opener else 0)
    closes = end >= sentence.size or (texts[end] in ENDS and end == sentence.size - 1)
    comma_after = not closes and (texts[end] == "," or (texts[end - 2] == "," and end - 1 in sentence.quoted))
    if opens and comma_after:
        return Drop(start, end + (texts[end] == ","), is_aside=True)
    if not opens and texts[start - 1] == "," and (closes or comma_after):
        return Drop(start - 1, end + (not closes and texts[end] == ","), is_aside=True)
    return None


def plain_or_aside(sentence: Parsed, phrase: range) -> Drop | None:
    if aside := as_aside(sentence, phrase):
        return aside
    if phrase.start and sentence.texts[phrase.start - 1] == ",":
        return None
    following = sentence.lowers[phrase.stop : phrase.stop + 2]
    goes_on = (
        following[-1:] == [","]
        or not following
        or following[-1] in _GOING_ON
        or sentence.tags[phrase.stop + len(following) - 1] == "VBG"
    )
    if following[:1] == [","] and not goes_on:
        # What follows may describe the words that would go, unless it is a report's speaker.
        speaker = sentence.subject(sentence.root)
        if speaker is None or phrase.stop + 1 not in (sentence.phrase(speaker) or ()):
            return None
    return Drop(phrase.start, phrase.stop)


def checked(sentence: Parsed, head: int, cut: Drop | None) -> Iterator[Drop]:
    if cut is None or splits_quotation(sentence, cut.start, cut.end):
        return
    words = range(cut.start, cut.end)
    if not is_balanced(sentence.texts[cut.start : cut.end]) or _strands_a_reference(sentence, words):
        return
    # Part of a compound, as in "Monday-night", cannot go alone.
    if "-" in sentence.texts[max(cut.start - 1, 0) : cut.start] + sentence.texts[cut.end : cut.end + 1]:
        return
    # In "with her boyfriend, [who drove,] Tom Reed said", the cut would make Reed the boyfriend.
    after_noun = cut.is_aside and cut.start and sentence.tags[cut.start - 1] in ("NN", "NNS")
    if after_noun and cut.end < sentence.size and sentence.tags[cut.end] == "NNP":
        return
    if _leaves_a_stump(sentence, cut):
        return
    gone, nodes = sentence.nodes_in(words), sentence.graph.nodes
    if any(n.start < cut.start < n.end or n.start < cut.end < n.end for n in nodes):
        return
    if any(role == "polarity" and t in gone and s not in gone for s, role, t in sentence.graph.edges):
        return
    if sentence.graph_without(words) is not None:
        yield cut


def _leaves_a_stump(sentence: Parsed, cut: Drop) -> bool:
    """Whether the words at the gap show that the syntax has misread the phrase, or would run together."""
    start, end = cut.start, cut.end
    if not start or end >= sentence.size:
        return False
    if sentence.tags[end - 1] == "CC":
        return True
    # "A report out Thursday" is not "a report out".
    if sentence.lowers[start - 1] in ("out", "due") and sentence.tags[start - 2].startswith("NN"):
        return True
    if sentence.texts[end - 1] in ("—", "–"):  # these dashes also close an opening phrase
        subject = sentence.subject(sentence.root)
        return subject is not None and end in (sentence.phrase(subject) or ())[:1]
    # A second verb with no "and" is rather the verb of the noun before the gap.
    is_second_verb = sentence.deps[end] == "conj" and sentence.tags[end] in vocabulary.FINITE_TAGS
    return is_second_verb and not sentence.children(end, "cc", "conj") and sentence.texts[end - 1] == ","


def _strands_a_reference(sentence: Parsed, words: range) -> bool:
    """Whether a later pronoun or "the ..." may point into these words."""
    later = range(words.stop, sentence.size)
    pronouns = {sentence.lowers[word] for word in later}
    # After "Kell, the mayor of Dunmere, said he ...", the noun that was described is still there.
    is_description = words.start > 0 and sentence.texts[words.start] == "," and sentence.tags[words.start - 1] == "NNP"
    has_person = any(sentence.ents[w].endswith("PERSON") or sentence.lowers[w] in PERSON_NOUNS for w in words)
    named_before = any(sentence.ents[w].endswith("PERSON") for w in range(words.start))
    if has_person and not pronouns.isdisjoint(vocabulary.SINGULAR_PRONOUNS):
        if not named_before or any(sentence.ents[w].endswith("PERSON") for w in words):
            return True
    nouns = {sentence.lowers[w]: sentence.tags[w] for w in words if sentence.tags[w].startswith("NN")}
    nouns = {noun: tag for noun, tag in nouns.items() if noun not in vocabulary.WEEKDAYS | vocabulary.MOVING_DAYS}
    if any(tag.endswith("S") for tag in nouns.values()) and not pronouns.isdisjoint(vocabulary.PLURAL_PRONOUNS):
        return True
    pointing = {"it", "its", "there", "then", "later", "earlier", "another", "other", "others", "same", "so", "such"}
    if is_description and not any(sentence.tags[w].startswith(("VB", "NNP")) for w in words):
        pointing -= {"it", "its"}
    if (nouns or pronouns & {"later", "earlier", "then"}) and not pronouns.isdisjoint(pointing):
        return True
    return any(sentence.lowers[w] in nouns and sentence.lowers[w - 1] == "the" for w in later)
