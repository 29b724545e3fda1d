"""What an amount counts or measures, by the syntax around it."""

from itertools import takewhile

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.facts.disagreements.clauses import clause_at, noun_phrase, own_words
from spacy_amrsum.facts.disagreements.harms import harm_in
from spacy_amrsum.facts.quantities import Quantity

_NEAR_WORDS, _BREAKS = 4, frozenset([",", ";", "and", "after", "when", "as", "while", "with"])


def counted_noun(sentence: Parsed, quantity: Quantity) -> int:
    """The noun that an amount counts, or the number itself in "killing four"."""
    head = sentence.head_of(range(quantity.start, quantity.end))
    return sentence.heads[head] if sentence.deps[head] in ("nummod", "compound", "quantmod", "nmod") else head


def harm_of(sentence: Parsed, quantity: Quantity) -> str:
    """The words just after an amount tell it first, as in "killed four and left 30 injured", then those just before."""

    def near(words: range) -> list[str]:
        return list(
            takewhile(lambda text: text not in _BREAKS, (sentence.lowers[word] for word in words[:_NEAR_WORDS]))
        )

    clause = clause_at(sentence, quantity.end - 1)
    around = [*near(range(quantity.end, sentence.size)), *near(range(quantity.start - 1, -1, -1))]
    above = [*clause.predicate, *noun_phrase(sentence, sentence.subject(clause.verb))]
    return harm_in([*around, *(sentence.lowers[word] for word in above)])


def parts_around(sentence: Parsed, quantity: Quantity) -> dict[str, list[int]]:
    """Of "The blast injured 80 young miners in Orvale on Monday"."""
    noun, clause = counted_noun(sentence, quantity), clause_at(sentence, quantity.end - 1)
    above = [word for word in sentence.ancestors(noun) if word in clause.words and sentence.tags[word][:2] == "NN"]
    states = [word for word in sentence.below[noun] if word > noun and sentence.deps[word] in ("acl", "amod", "relcl")]
    subject = clause.patient if clause.agent is None or clause.agent in (noun, *above) else clause.agent
    found = {
        "counted": noun_phrase(sentence, noun),  # young miners
        "phrase": [*own_words(sentence, noun), *states],
        "owner": noun_phrase(sentence, above[0]) if above and sentence.deps[noun] != "conj" else [],
        "act": [*clause.predicate, *states],  # injured
        "other party": own_words(sentence, subject),  # blast
        "clause": clause.words,
        "clause's names": [w for w in clause.words if sentence.tags[w] == "NNP" and sentence.ents[w][2:] != "DATE"],
        "clause's times": [word for word in clause.words if sentence.ents[word][2:] in ("DATE", "TIME")],
        "other numbers": [word for word, tag in enumerate(sentence.tags) if tag == "CD"],
    }
    return {name: [w for w in words if not quantity.start <= w < quantity.end] for name, words in found.items()}
