"""The hard rules on drops. They cover only closed classes, which no synonym can get round."""

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.amr.parser.morphology import NEGATIONS
from spacy_amrsum.edits.drops import head_of, proposed_drops
from spacy_amrsum.edits.types import Drop
from spacy_amrsum.facts.mentions import CONDITIONS, bare_definites
from spacy_amrsum.text.marks import is_balanced


def allowed_drops(sentence: Parsed) -> list[Drop]:
    return [drop for drop in proposed_drops(sentence) if not broken_rule(sentence, drop)]


def broken_rule(sentence: Parsed, drop: Drop) -> str | None:
    """The name of the first rule that forbids a drop, if one does."""
    words = range(drop.start, drop.end)
    lowers = {sentence.lowers[word] for word in words}
    if not lowers.isdisjoint(NEGATIONS) or "only" in lowers:
        return "negation"
    opening = next((sentence.lowers[word] for word in words if sentence.is_word(word)), "")
    head = head_of(sentence, drop)
    is_clause = sentence.deps[head] == "advcl"
    if not lowers.isdisjoint(CONDITIONS) or (is_clause and opening in ("when", "whenever", "once")):
        return "condition"
    if _splits_a_pair(sentence, words):
        return "quotation"
    if _holds_an_antecedent(sentence, words):
        return "antecedent"
    is_set_off = drop.is_aside or not sentence.is_word(drop.start)
    if (not is_set_off or is_clause) and (rule := scope_of(sentence, sentence.heads[head])):
        return rule
    return None if _comes_away(sentence, words) else "graph"


def _splits_a_pair(sentence: Parsed, words: range) -> bool:
    """Whether the drop would change the inside of a quotation, or part two brackets or the halves of a compound."""
    start, end = words.start, words.stop
    in_quotation = any(a < end and start < b and not (start <= a and b <= end) for a, b in sentence.quotes)
    edges = sentence.texts[max(start - 1, 0) : start] + sentence.texts[end : end + 1]
    return in_quotation or "-" in edges or not is_balanced(sentence.texts[start:end])


def _holds_an_antecedent(sentence: Parsed, words: range) -> bool:
    """Whether the drop has a name, and a later "it" or "the company" may stand for that, or no name is left."""
    has_name = any(sentence.ents[word][2:] in ("PERSON", "ORG") for word in words)
    if has_name and not words.start and "NNP" not in sentence.tags[words.stop :]:
        return True
    pronouns = (word for word in range(words.stop, sentence.size) if sentence.tags[word].startswith("PRP"))
    return has_name and any(word >= words.stop for word in (*pronouns, *bare_definites(sentence)))


def scope_of(sentence: Parsed, governor: int) -> str | None:
    """Under a negation, a modal or a condition, a modifier narrows the claim: "did not go on Monday"."""
    for word in [governor, *sentence.ancestors(governor)]:
        arguments = sentence.children(word, "nsubj", "nsubjpass", "dobj", "attr")
        nearby = [child for owner in (word, *arguments) for child in sentence.below[owner]]
        if any(sentence.lowers[child] in NEGATIONS for child in nearby):
            return "negation"
        if any(sentence.lowers[child] in CONDITIONS for child in sentence.children(word, "mark")):
            return "condition"
        if any(sentence.tags[child] == "MD" and sentence.lowers[child] != "will" for child in sentence.below[word]):
            return "modal"
    return None


def _comes_away(sentence: Parsed, words: range) -> bool:
    """Whether the words are whole phrases and whole nodes, and the rest of the graph stays connected."""
    children = (child for word in filter(sentence.is_word, words) for child in sentence.below[word])
    if any(child not in words and sentence.is_word(child) for child in children):
        return False
    graph, gone = sentence.graph, sentence.nodes_in(words)
    start, stop = words.start, words.stop
    if sentence.root in words or any(a < start < b or a < stop < b for _, _, a, b in graph.nodes if b - a > 1):
        return False
    if any(role == "polarity" and target in gone and source not in gone for source, role, target in graph.edges):
        return False
    return sentence.graph_without(words) is not None
