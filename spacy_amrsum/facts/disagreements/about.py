"""A few of the sources' own words that say what a disagreement is about: "people killed", "when the ferry sank"."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import takewhile

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.facts.disagreements.clauses import Clause, clause_at, noun_phrase, own_words, words_text
from spacy_amrsum.facts.disagreements.counted import counted_noun
from spacy_amrsum.facts.disagreements.statements import Statement, Subject
from spacy_amrsum.facts.units import Amount

_LONGEST_PART = 7
"""A longer subject or object is named by its noun alone."""
_BREAKS = frozenset([",", ".", ";", ":", "(", ")", "—", '"'])


def about_amounts(tellings: Sequence[tuple[Parsed, Amount]], known: Iterable[str]) -> str:
    """Most tellings give a name, and the one whose words most of the others have stands for all. Failing that,
    one is quoted with a gap for its figure. `known` are the sources' words, where "killing" finds "killed".
    """
    pasts = {word[:-2] + "ing": word for word in known if word.endswith("ed")}
    worded = (dict.fromkeys(_name(sentence, amount, pasts).split()) for sentence, amount in tellings)
    names = [" ".join(words) for words in worded if len(words) > 1]
    counts = Counter(word for name in names for word in set(name.split()))

    def merit(name: str) -> float:
        return sum(counts[word] for word in name.split()) / (len(name.split()) + 0.5)

    return max(names, key=merit) if names else max((_with_gap(*own) for own in tellings), key=_is_telling)


def _is_telling(quotation: str) -> tuple[bool, int]:
    """The best is short, and has a few words before its gap."""
    return len(quotation.partition("…")[0].split()) > 1, -len(quotation)


def _name(sentence: Parsed, amount: Amount, pasts: Mapping[str, str]) -> str:
    quantity = amount.quantity
    noun, clause = counted_noun(sentence, quantity), clause_at(sentence, quantity.end - 1)

    def named(head: int | None) -> str:
        words = [*noun_phrase(sentence, head), *_of_phrase(sentence, head)]
        own = [word for word in words if not quantity.start <= word < quantity.end and sentence.tags[word] != "CD"]
        return words_text(sentence, own) if head is not None and sentence.tags[head][:2] in ("NN", "CD") else ""

    counted, is_party = named(noun), noun in (clause.agent, clause.patient) and sentence.deps[noun] != "attr"
    if amount.dimension:
        owners = sentence.ancestors(noun)[1:2] if sentence.lowers[sentence.heads[noun]] == "of" else []
        whose = named(owners[0]) if owners else counted * (" of " in counted)  # winds of 110 mph, percent of the reefs
        return f"{whose} in {counted}" if whose.isalpha() and counted.isalpha() else whose
    if states := [word for word in sentence.children(noun, "acl", "amod") if word > noun]:
        return f"{counted} {words_text(sentence, states[:1])}".strip()  # six people missing
    if not is_party:
        return counted or named(sentence.subject(clause.verb))  # the death toll rose to 31
    last = clause.predicate[-1] if sentence.deps[clause.predicate[-1]] in ("acomp", "oprd") else clause.verb
    act = pasts.get(sentence.lowers[last], sentence.lowers[last])
    is_state = last != clause.verb or act.endswith("ed") or sentence.tags[last] == "VBN"
    act = " ".join([act, *(sentence.lowers[word] for word in sentence.children(clause.verb, "prt"))])
    return f"{counted} {act}".strip() if is_state and (noun == clause.patient or clause.patient is None) else counted


def _with_gap(sentence: Parsed, amount: Amount) -> str:
    """The smallest phrase around an amount that says what it is of: "240 scientists in … countries"."""
    start, end, noun = amount.quantity.start, amount.quantity.end, counted_noun(sentence, amount.quantity)

    def tells(word: int) -> bool:
        return sentence.tags[word][:2] in ("NN", "VB") and not start <= word <= max(amount.end - 1, end)

    def run(words: range, phrase: Collection[int]) -> list[int]:
        """Away from the amount, and without small words at its far end."""
        found = list(takewhile(lambda w: w in phrase and sentence.texts[w] not in _BREAKS, words[:_LONGEST_PART]))
        while found and sentence.tags[found[-1]] in ("IN", "DT", "CC", "TO", "PRP$", "WDT", "HYPH"):
            found.pop()
        return found

    for phrase in (*(own_words(sentence, head) for head in sentence.ancestors(noun)), range(sentence.size)):
        before, after = run(range(start - 1, -1, -1), phrase)[::-1], run(range(end, sentence.size), phrase)
        if sum(map(tells, before + after)) + (after[:1] == [end]) > 1:
            break
    return f"{words_text(sentence, before)} … {words_text(sentence, after)}".strip()


def _of_phrase(sentence: Parsed, noun: int | None) -> list[int]:
    """As in "number of dead" and "percent of the reefs"."""
    ofs = [] if noun is None else [word for word in sentence.children(noun, "prep") if sentence.lowers[word] == "of"]
    heads = [head for word in ofs[:1] for head in sentence.children(word, "pobj")]
    words = [word for head in heads[:1] for word in own_words(sentence, head) if word <= head]
    return [*ofs[:1], *words] if words and not any(sentence.tags[word] in ("CD", "$") for word in words) else []


def about_statement(subject: Subject, sentence: Parsed, statement: Statement, value: range) -> str:
    """For a denial, the statement is the one that asserts."""
    clause = statement.clause
    opening = {"denial": "whether", "date": "when", "who": "who"}[subject]
    if subject == "denial" and len(value) <= 2 * _LONGEST_PART:
        return f"{opening} {words_text(sentence, value)}"
    words = sorted(_core(sentence, clause, range(0) if subject == "denial" else value))
    if subject == "who" and clause.verb < value.start:
        by = [word for word in sentence.children(clause.verb, "agent") if sentence.heads[value[-1]] == word]
        return f"{words_text(sentence, [*words, *by])} whom"
    return f"{opening} {words_text(sentence, words)}"


def _core(sentence: Parsed, clause: Clause, left_out: range) -> set[int]:
    """The clause's verb and parties, and the next phrase where the verb would say too little alone."""

    def part(head: int | None) -> list[int]:
        words = [word for word in own_words(sentence, head) if sentence.ents[word][2:] not in ("DATE", "TIME")]
        short = words if len(words) <= _LONGEST_PART else [word for word in words if word <= (head or 0)]
        return [] if head in left_out else short

    verb = clause.verb
    after = [word for word in sentence.children(verb, "prep", "agent", "xcomp") if word > verb]
    usable = [word for word in after if set(own_words(sentence, word)).isdisjoint(left_out) and len(part(word)) > 1]
    heads = [clause.agent, clause.patient, *clause.predicate[1:], *usable[:1]]
    return {verb, *sentence.children(verb, "aux", "auxpass"), *(word for head in heads for word in part(head))}
