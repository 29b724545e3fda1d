"""Modifiers and further clauses that a verb can lose."""

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits import vocabulary
from spacy_amrsum.edits.cuts.gaps import ENDS, as_aside, plain_or_aside
from spacy_amrsum.edits.scope import SURE, VERY_SURE, clause_words, is_claimed, is_event, is_limited
from spacy_amrsum.edits.types import Drop
from spacy_amrsum.edits.vocabulary import is_form_of

_CLAUSE_OPENERS = frozenset(["after", "as", "while", "because", "when", "before"])
_SETTING = frozenset(["in", "at", "on", "near", "during", "after", "following", "amid", "despite", "outside", "ahead"])
_CHANNELS = frozenset("statement interview conference briefing release email e-mail phone telephone post".split())
_OCCASIONS = [phrase.split() for phrase in ("in an effort", "in a bid", "in an attempt", "in a move", "at one point")]
_COMPARING = frozenset(["compared", "based", "given", "adjusted", "measured", "taken", "left", "combined", "used"])
_AMOUNTS = frozenset(["CARDINAL", "MONEY", "PERCENT", "QUANTITY"])
_SETTING_ROLES = frozenset(["location", "time", "medium", "concession"])


def verb_modifier(sentence: Parsed, word: int, phrase: range) -> Drop | None:
    verb, dep, first = sentence.heads[word], sentence.deps[word], sentence.lowers[phrase.start]
    aside = as_aside(sentence, phrase)
    if dep == "conj":
        return _last_conjunct(sentence, word, phrase)
    if first in ("including", "which"):
        return aside
    if _is_channel(sentence, word, phrase):
        return plain_or_aside(sentence, phrase)
    if not is_claimed(sentence, verb):
        return None
    participle = dep == "advcl" and sentence.tags[word] == "VBG" and not sentence.children(word, "mark", "nsubj", "aux")
    # In "quoted sources, saying that ...", the participle carries what was reported.
    completes = is_form_of(sentence.lowers[verb], vocabulary.ATTRIBUTING) and not sentence.children(verb, "ccomp")
    if participle and word > verb and first not in ("when", "using") and not completes:
        return aside  # ", killing three" adds a fact and limits none
    if dep == "prep" and first in ("despite", "like", "unlike") and word < verb:
        return aside
    # ", two days after the clashes" and "Built in 1931," are facts of their own, whatever the main clause's tense.
    is_background = (
        (dep == "advcl" and word < verb and sentence.tags[word] == "VBN" and first == sentence.lowers[word])
        or (dep == "prep" and first == "with" and word > verb and _has_own_verb(sentence, phrase))
        or (
            word > verb
            and sentence.ents[phrase.start].endswith(("DATE", "TIME"))
            and "after" in sentence.lowers[phrase.start : phrase.start + 5]
        )
    )
    if is_limited(sentence, verb):
        return None
    if aside and is_background and first not in _COMPARING:
        return aside
    if not is_event(sentence, verb):
        return None
    if dep == "advcl":
        opens = (
            participle
            or first in _CLAUSE_OPENERS
            or (sentence.tags[word] == "VBN" and not sentence.children(word, "mark", "nsubjpass"))
        )
        if aside and opens:
            return aside
        is_last = (
            word > verb
            and sentence.texts[phrase.stop : phrase.stop + 1] in (["."], [","])
            and _is_full(sentence, verb, word)
        )
        timed = first in ("after", "as", "while", "because") and (first != "as" or sentence.subject(word) is not None)
        aimed = first == "to" and _roles_into(sentence, verb, phrase) == {"purpose"}
        return (
            Drop(phrase.start, phrase.stop)
            if is_last and (timed or aimed) and sentence.texts[phrase.start - 1] != ","
            else None
        )
    is_time = dep != "prep" and sentence.ents[word].endswith(("DATE", "TIME"))
    if dep == "prep" and first == "with" and word > verb:
        return aside
    # "After a long meeting," and "in an effort to ..." give the occasion or the aim.
    is_occasion = (
        first in ("after", "following", "amid") or sentence.lowers[phrase.start : phrase.start + 3] in _OCCASIONS
    )
    if dep == "prep" and is_occasion and aside and not _counts_something(sentence, verb, phrase):
        return aside
    if (is_time or (dep == "prep" and first in _SETTING)) and _is_setting(sentence, word, phrase):
        return plain_or_aside(sentence, phrase)
    return None


def _is_channel(sentence: Parsed, word: int, phrase: range) -> bool:
    """The "in a statement" of someone who said something. Who spoke stays."""
    verb, nouns = sentence.heads[word], sentence.children(word, "pobj")
    if (
        sentence.lowers[verb] not in ("said", "told", "wrote", "added")
        or len(nouns) != 1
        or sentence.subject(verb) is None
    ):
        return False
    is_dated = any(sentence.ents[w].endswith("DATE") and sentence.lowers[w] not in vocabulary.WEEKDAYS for w in phrase)
    return (
        sentence.lowers[word] in ("in", "at", "during", "by", "via")
        and sentence.lowers[nouns[0]] in _CHANNELS
        and not is_dated
        and all(sentence.confidence[w] >= SURE and sentence.tags[w] not in vocabulary.FINITE_TAGS for w in phrase)
        and any(not word > clause > verb for clause in sentence.children(verb, "ccomp"))
    )


def _has_own_verb(sentence: Parsed, phrase: range) -> bool:
    return any(sentence.tags[word] in ("VBG", "VBN") and sentence.deps[word] in ("pcomp", "acl") for word in phrase)


def _counts_something(sentence: Parsed, verb: int, phrase: range) -> bool:
    """Thirty killed in one town, or in one year, are not thirty killed in all."""
    return any(sentence.ents[w][2:] in _AMOUNTS and w not in phrase for w in clause_words(sentence, verb))


def _is_full(sentence: Parsed, verb: int, without: int) -> bool:
    """Whether the verb says something once a modifier has gone."""
    if sentence.children(verb, "ccomp") and is_form_of(sentence.lowers[verb], vocabulary.SAYING):
        # A modifier after the reported clause may well be a part of it.
        return all(not verb < clause < without for clause in sentence.children(verb, "ccomp"))
    # "Made the discovery" is whole without "while digging", though "put the bomb" is not without its place.
    is_clause = (
        sentence.deps[without] == "advcl" and sentence.children(without, "mark") and sentence.children(verb, "dobj")
    )
    if sentence.children(verb, "xcomp", "ccomp") or (
        is_form_of(sentence.lowers[verb], vocabulary.NEEDS_A_PLACE) and not is_clause
    ):
        return False
    others = [w for w in sentence.children(verb, "prep") if verb < w < without]
    return bool(others or sentence.children(verb, "dobj", "nsubjpass"))


def _is_setting(sentence: Parsed, word: int, phrase: range) -> bool:
    """Whether a phrase only says where or when, by the graph's account too."""
    verb = sentence.heads[word]
    if not _is_full(sentence, verb, word) or sentence.confidence[word] < VERY_SURE:
        return False
    if _counts_something(sentence, verb, phrase):
        return False
    roles = _roles_into(sentence, verb, phrase)
    # Without "two years ago" or "in 2019", an old event would read as part of the news.
    if any(
        sentence.lowers[w] in ("ago", "year", "years") or (len(sentence.texts[w]) == 4 and sentence.texts[w].isdigit())
        for w in phrase
    ):
        return False
    # "In April last year" is one date, and half of it is another.
    if "time" in roles and any(
        sentence.ents[w][2:] in ("DATE", "TIME") and w not in phrase and sentence.lowers[w] not in vocabulary.WEEKDAYS
        for w in range(sentence.size)
    ):
        return False
    return bool(roles) and roles <= _SETTING_ROLES


def _roles_into(sentence: Parsed, verb: int, phrase: range) -> set[str]:
    inside, node = sentence.nodes_in(phrase), sentence.node_at(verb)
    return {role for source, role, target in sentence.graph.edges if source == node and target in inside}


def _last_conjunct(sentence: Parsed, word: int, phrase: range) -> Drop | None:
    """The "and ..." that ends a pair of clauses or predicates."""
    head, start = sentence.heads[word], phrase.start - 1
    if not (sentence.tags[word].startswith("VB") and sentence.tags[head].startswith("VB")) or start < 2:
        return None
    if sentence.lowers[start] != "and" or sentence.deps[head] == "conj" or not is_claimed(sentence, head):
        return None
    # "Did not eat and drink" denies the pair, not each. A clause with its own subject is a claim apart.
    if is_limited(sentence, head) and sentence.subject(word) is None:
        return None
    if (sentence.heads[start - 1] == head and sentence.deps[start - 1] == "prep") or (
        start - 1 == head and (not sentence.children(head, "nsubjpass"))
    ):
        return None  # "stormed and seized the town" share an object
    following = sentence.texts[phrase.stop : phrase.stop + 1]
    if (following and following[0] not in ENDS | {","}) or sentence.children(head, "preconj"):
        return None
    return Drop(start - (sentence.texts[start - 1] == ","), phrase.stop)
