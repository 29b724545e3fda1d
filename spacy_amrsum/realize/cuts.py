"""The words that a sentence can lose and stay true and grammatical.

The syntax proposes each cut and the graph must agree: the nodes of the dropped words have to come
away and leave the rest connected. Where the two disagree, the words stay.
"""

from collections.abc import Iterator

from spacy_amrsum.amr.entities import HONORIFICS, PERSON_NOUNS
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.planning.draft import Edit
from spacy_amrsum.realize import vocabulary
from spacy_amrsum.realize.scope import (
    SURE,
    clause_words,
    is_asserted,
    is_balanced,
    is_claimed,
    is_event,
    is_limited,
    qualifies_the_rest,
    splits_quotation,
)
from spacy_amrsum.realize.vocabulary import is_form_of

_VERY_SURE = 0.75
_ENDS = frozenset(".!;")
_RELATIVE_OPENERS = frozenset(["which", "who", "whom", "whose", "where"])
_CLAUSE_OPENERS = frozenset(["after", "as", "while", "because", "when", "before"])
_SETTING = frozenset(["in", "at", "on", "near", "during", "after", "following", "amid", "despite", "outside", "ahead"])
_AMOUNTS = frozenset(["CARDINAL", "MONEY", "PERCENT", "QUANTITY"])
_NAMING = frozenset(["known", "called", "named", "dubbed"])
_DROPPABLE = frozenset(["appos", "relcl", "acl", "advcl", "prep", "conj", "npadvmod", "advmod"])
_SETTING_ROLES = frozenset(["location", "time", "medium", "concession"])


def opening_connective(sentence: Parsed) -> Edit | None:
    """The "But" or "In addition," that ties a sentence to one that the reader has not seen."""
    lowers, end = sentence.lowers, 0
    while end < sentence.size - 3:
        phrase = next(
            (p for p in vocabulary.CONNECTIVE_PHRASES if tuple(lowers[end : end + len(p) + 1]) == (*p, ",")), ()
        )
        bare = lowers[end] in ("but", "and", "yet", "meanwhile") or lowers[end + 1] == ","
        if not phrase and not (
            lowers[end] in vocabulary.CONNECTIVES and (bare or sentence.heads[end] == sentence.root)
        ):
            break
        if lowers[end + 1] in ("far", "on", "in", "-") and lowers[end] in ("so", "also", "still"):
            break
        end += len(phrase) or 1
        end += lowers[end] == ","
    return Edit("cut", 0, end) if end else None


def inner_connectives(sentence: Parsed) -> Iterator[Edit]:
    yield from _inner_phrases(sentence)
    for word in sentence.children(sentence.root, "advmod"):
        if word and word not in sentence.quoted and word + 1 < sentence.size:
            commas = sentence.texts[word - 1] == sentence.texts[word + 1] == ","
            if commas and sentence.lowers[word] in vocabulary.CONNECTIVES:
                yield Edit("aside", word - 1, word + 2)
            elif sentence.lowers[word] == "also" and "only" not in sentence.lowers:
                yield Edit("cut", word, word + 1)


def _inner_phrases(sentence: Parsed) -> Iterator[Edit]:
    for phrase in vocabulary.CONNECTIVE_PHRASES:
        for start in (word for word in range(1, sentence.size) if sentence.texts[word] == ","):
            end = start + len(phrase) + 2
            if (
                tuple(sentence.lowers[start + 1 : end]) == (*phrase, ",")
                and start < sentence.root
                and start not in sentence.quoted
            ):
                yield Edit("aside", start, end)


def day_cuts(sentence: Parsed) -> Iterator[Edit]:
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
            yield from _checked(sentence, top, _plain_or_aside(sentence, phrase))


def optional_cuts(sentence: Parsed) -> Iterator[Edit]:
    yield from _enclosed(sentence)
    for word, dep in enumerate(sentence.deps):
        if dep in _DROPPABLE and sentence.confidence[word] >= SURE and (phrase := sentence.phrase(word)):
            on_verb = sentence.tags[sentence.heads[word]].startswith("VB")
            cut = (_verb_modifier if on_verb else _noun_modifier)(sentence, word, phrase)
            if cut and _has_sure_extent(sentence, phrase) and not qualifies_the_rest(sentence, word, phrase):
                yield from _checked(sentence, word, cut)


def _has_sure_extent(sentence: Parsed, phrase: range) -> bool:
    """Whether what follows a comma inside a phrase is surely a part of it, and not the sentence resuming."""
    commas = [word for word in phrase if sentence.texts[word] == ","]
    if not commas:
        return True
    resumed = [word for word in range(commas[0] + 1, phrase.stop) if sentence.is_word(word)]
    return all(sentence.lowers[word + 1] != "to" for word in commas) and all(
        sentence.confidence[word] >= _VERY_SURE for word in resumed
    )


def _noun_modifier(sentence: Parsed, word: int, phrase: range) -> Edit | None:
    """Only what describes a noun can go. What picks it out, as "built before 1980" does, must stay."""
    head, dep, first = sentence.heads[word], sentence.deps[word], sentence.lowers[phrase.start]
    if word < head or _is_list_item(sentence, phrase):
        return None
    is_name = sentence.tags[head].startswith("NNP")
    if (
        dep == "prep"
        and first in ("of", "from")
        and sentence.ents[head].endswith("PERSON")
        and sentence.ents[head - 1].endswith("PERSON")
    ):
        return None if _is_unknown_speaker(sentence, head) else _plain_or_aside(sentence, phrase)
    describes = (
        (dep == "appos" and is_description(sentence, word) and not _is_unknown_speaker(sentence, head))
        or (dep == "relcl" and not _RELATIVE_OPENERS.isdisjoint(sentence.lowers[phrase.start : phrase.start + 3]))
        or (dep == "acl" and (is_name or sentence.lowers[word] in _NAMING) and sentence.tags[word] == "VBN")
        or (dep == "prep" and sentence.lowers[word] == "including")
        or (
            dep == "prep"
            and sentence.lowers[phrase.start : word + 1] == ["such", "as"]
            and sentence.children(head, "det")
        )
    )
    if describes and (aside := _aside(sentence, phrase)):
        return aside
    return _last_detail(sentence, word, phrase)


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


def _last_detail(sentence: Parsed, word: int, phrase: range) -> Edit | None:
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
        return Edit("cut", phrase.start, phrase.stop)
    return None


def _verb_modifier(sentence: Parsed, word: int, phrase: range) -> Edit | None:
    verb, dep, first = sentence.heads[word], sentence.deps[word], sentence.lowers[phrase.start]
    aside = _aside(sentence, phrase)
    if dep == "conj":
        return _last_conjunct(sentence, word, phrase)
    if first in ("including", "which"):
        return aside
    if not is_claimed(sentence, verb):
        return None
    participle = dep == "advcl" and sentence.tags[word] == "VBG" and not sentence.children(word, "mark", "nsubj", "aux")
    # In "quoted sources, saying that ...", the participle carries what was reported.
    completes = is_form_of(sentence.lowers[verb], vocabulary.ATTRIBUTING) and not sentence.children(verb, "ccomp")
    if participle and word > verb and first not in ("when", "using") and not completes:
        return aside  # ", killing three" adds a fact and limits none
    if dep == "prep" and first in ("despite", "like", "unlike") and word < verb:
        return aside
    if is_limited(sentence, verb) or not is_event(sentence, verb):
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
        timed = first in ("after", "as", "while") and (first != "as" or sentence.subject(word) is not None)
        aimed = first == "to" and _roles_into(sentence, verb, phrase) == {"purpose"}
        return (
            Edit("cut", phrase.start, phrase.stop)
            if is_last and (timed or aimed) and sentence.texts[phrase.start - 1] != ","
            else None
        )
    is_time = dep != "prep" and sentence.ents[word].endswith(("DATE", "TIME"))
    if dep == "prep" and first == "with" and word > verb:
        return aside
    if (is_time or (dep == "prep" and first in _SETTING)) and _is_setting(sentence, word, phrase):
        return _plain_or_aside(sentence, phrase)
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


def _is_full(sentence: Parsed, verb: int, without: int) -> bool:
    """Whether the verb says something once a modifier has gone."""
    if sentence.children(verb, "ccomp") and is_form_of(sentence.lowers[verb], vocabulary.SAYING):
        # A modifier after the reported clause may well be a part of it.
        return all(not verb < clause < without for clause in sentence.children(verb, "ccomp"))
    if is_form_of(sentence.lowers[verb], vocabulary.NEEDS_A_PLACE) or sentence.children(verb, "xcomp", "ccomp"):
        return False
    others = [w for w in sentence.children(verb, "prep") if verb < w < without]
    return bool(others or sentence.children(verb, "dobj", "nsubjpass"))


def _is_setting(sentence: Parsed, word: int, phrase: range) -> bool:
    """Whether a phrase only says where or when, by the graph's account too."""
    verb = sentence.heads[word]
    if not _is_full(sentence, verb, word) or sentence.confidence[word] < _VERY_SURE:
        return False
    # Thirty killed in one town, or in one year, are not thirty killed in all.
    if any(sentence.ents[w][2:] in _AMOUNTS and w not in phrase for w in clause_words(sentence, verb)):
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


def _last_conjunct(sentence: Parsed, word: int, phrase: range) -> Edit | None:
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
    if (following and following[0] not in _ENDS | {","}) or sentence.children(head, "preconj"):
        return None
    return Edit("cut", start - (sentence.texts[start - 1] == ","), phrase.stop)


def _aside(sentence: Parsed, phrase: range) -> Edit | None:
    """The cut of a phrase that commas, or a comma and an end of the sentence, set off."""
    start, end, texts = phrase.start, phrase.stop, sentence.texts
    for opening, closing in sentence.quotes:
        if start <= opening < end < closing <= min(end + 2, sentence.size):
            end = closing  # the closing mark, and a stop inside it
    opener = opening_connective(sentence)
    opens = start == (opener.end if opener else 0)
    closes = end >= sentence.size or (texts[end] in _ENDS and end == sentence.size - 1)
    comma_after = not closes and (texts[end] == "," or (texts[end - 2] == "," and end - 1 in sentence.quoted))
    if opens and comma_after:
        return Edit("aside", start, end + (texts[end] == ","))
    if not opens and texts[start - 1] == "," and (closes or comma_after):
        return Edit("aside", start - 1, end + (not closes and texts[end] == ","))
    return None


def _plain_or_aside(sentence: Parsed, phrase: range) -> Edit | None:
    if aside := _aside(sentence, phrase):
        return aside
    if phrase.start and sentence.texts[phrase.start - 1] == ",":
        return None
    following = sentence.lowers[phrase.stop : phrase.stop + 2]
    if following[:1] == [","] and following[-1] in _RELATIVE_OPENERS | {"when", "a", "an", "the"}:
        # What follows may describe the words that would go, unless it is a report's speaker.
        speaker = sentence.subject(sentence.root)
        if speaker is None or phrase.stop + 1 not in (sentence.phrase(speaker) or ()):
            return None
    return Edit("cut", phrase.start, phrase.stop)


def _enclosed(sentence: Parsed) -> Iterator[Edit]:
    """Cuts of words in brackets or between two dashes."""
    texts = sentence.texts
    dashes = [word for word, text in enumerate(texts) if text in ("—", "–")]
    pairs = [
        (start, texts.index(")", start)) for start, text in enumerate(texts) if text == "(" and ")" in texts[start:]
    ]
    if len(dashes) == 2 and sentence.spaces[dashes[0]] == sentence.spaces[dashes[1]]:
        pairs.append((dashes[0], dashes[1]))
    yield from _tail(sentence, dashes)
    for start, last in pairs:
        inside = range(start + 1, last)
        if start and inside and sentence.root not in inside and sentence.spaces[last] | (texts[start] == "("):
            head = sentence.head_of(inside)
            self_contained = all(
                sentence.heads[w] not in inside or not sentence.is_word(w)
                for w in range(sentence.size)
                if w not in inside
            )
            if (
                self_contained
                and not qualifies_the_rest(sentence, head, inside)
                and sentence.deps[head] not in ("nsubj", "dobj", "pobj")
            ):
                yield from _checked(sentence, head, Edit("cut", start, last + 1))


def _tail(sentence: Parsed, dashes: list[int]) -> Iterator[Edit]:
    """The cut of an afterthought: all that follows a lone dash or semicolon."""
    marks = dashes + [word for word, text in enumerate(sentence.texts) if text == ";"]
    if len(marks) != 1 or sentence.texts[-1] != "." or not sentence.root + 2 < marks[0] < sentence.size - 3:
        return
    tail = range(marks[0] + 1, sentence.size - 1)
    head = sentence.head_of(tail)
    adds = (
        sentence.deps[head] in ("appos", "npadvmod", "conj", "parataxis") or sentence.lowers[tail.start] == "including"
    )
    whole_phrase = sentence.phrase(head) == tail and sentence.tags[marks[0] - 1][0] in "NC"
    if (
        adds
        and whole_phrase
        and sentence.lowers[tail.start] in ("a", "an", "the", "including")
        and not qualifies_the_rest(sentence, head, tail)
    ):
        yield from _checked(sentence, head, Edit("cut", marks[0], tail.stop))


def _checked(sentence: Parsed, head: int, cut: Edit | None) -> Iterator[Edit]:
    if cut is None or splits_quotation(sentence, cut.start, cut.end):
        return
    words = range(cut.start, cut.end)
    if not is_balanced(sentence.texts[cut.start : cut.end]) or _strands_a_reference(sentence, words):
        return
    # Part of a compound, as in "Monday-night", cannot go alone.
    if "-" in sentence.texts[max(cut.start - 1, 0) : cut.start] + sentence.texts[cut.end : cut.end + 1]:
        return
    # In "with her boyfriend, [who drove,] Tom Reed said", the cut would make Reed the boyfriend.
    after_noun = cut.kind == "aside" and cut.start and sentence.tags[cut.start - 1] in ("NN", "NNS")
    if after_noun and cut.end < sentence.size and sentence.tags[cut.end] == "NNP":
        return
    gone, nodes = sentence.nodes_in(words), sentence.graph.nodes
    if any(n.start < cut.start < n.end or n.start < cut.end < n.end for n in nodes):
        return
    if any(role == "polarity" and t in gone and s not in gone for s, role, t in sentence.graph.edges):
        return
    if sentence.graph_without(words) is not None:
        yield cut


def _strands_a_reference(sentence: Parsed, words: range) -> bool:
    """Whether a later pronoun or "the ..." may point into these words."""
    later = range(words.stop, sentence.size)
    pronouns = {sentence.lowers[word] for word in later}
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
    if (nouns or pronouns & {"later", "earlier", "then"}) and not pronouns.isdisjoint(pointing):
        return True
    return any(sentence.lowers[w] in nouns and sentence.lowers[w - 1] == "the" for w in later)
