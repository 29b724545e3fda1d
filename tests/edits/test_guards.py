"""Each hard rule, on a parse written by hand: the drop is proposed, and only that rule refuses it."""

import pytest

from spacy_amrsum.edits.drops import proposed_drops
from spacy_amrsum.edits.guards import allowed_drops, broken_rule


def verdicts(by_hand, words, graph):
    sentence = by_hand((words, graph)).parsed[0]
    rules = {drop: broken_rule(sentence, drop) for drop in proposed_drops(sentence)}
    assert allowed_drops(sentence) == [drop for drop, rule in rules.items() if rule is None]
    return {" ".join(sentence.texts[drop.start : drop.end]): rule for drop, rule in rules.items()}


@pytest.mark.parametrize(
    ("subject", "helper", "adverb", "rule"),
    [
        ("Crews", "will/MD", "soon", None),
        ("Crews", "will/MD", "not", "negation"),
        ("Nobody", "will/MD", "soon", "negation"),
        ("Crews", "may/MD", "soon", "modal"),
    ],
)
def test_a_modifier_stays_under_a_negation_or_a_modal(by_hand, subject, helper, adverb, rule):
    words = f"{subject}/NN/3/nsubj {helper}/3/aux {adverb}/RB/3/advmod go/VB/3/ROOT on/IN/3/prep Monday/NNP/on/pobj ."
    assert verdicts(by_hand, words, "(g / go-02~3 :ARG0 (c / crew~0) :time (m / monday~5))") == {"on Monday": rule}


@pytest.mark.parametrize(("mark", "rule"), [("when", None), ("if", "condition")])
def test_a_condition_stays_with_all_of_its_words(by_hand, mark, rule):
    words = f"""Crews/NNS/go/nsubj go/VBP/go/ROOT {mark}/IN/falls/mark rain/NN/falls/nsubj falls/VBZ/go/advcl
        on/IN/falls/prep Monday/NNP/on/pobj ."""
    graph = "(g / go-02~1 :ARG0 (c / crew~0) :time (f / fall-01~4 :ARG1 (r / rain~3) :time (m / monday~6)))"
    assert verdicts(by_hand, words, graph) == {"on Monday": rule}


SUED = """Crews/NNS/sued/nsubj sued/VBD/sued/ROOT {} Voltane/NNP/sued/dobj/ORG , {}/DT/bank/det
    bank/NN/Voltane/appos{} , for/IN/sued/prep {}/pay/poss pay/NN/for/pobj {}"""
SUING = "(s / sue-02~1 :ARG0 (c / crew~0) :ARG1 (v / company~3 :mod (b / bank~6 {})) {})"
PAY = ":ARG2 (p / pay~10)"


@pytest.mark.parametrize(
    ("words", "graph", "rule"),
    [
        (("old/JJ/3/amod", "a", "", "its/PRP$", "."), ("", PAY), None),
        (("old/JJ/3/amod", "no", "", "its/PRP$", "."), ("", PAY), "negation"),
        (('"', "a", "", "its/PRP$", '. "'), ("", PAY), "quotation"),
        (("old/JJ/3/amod", "a", "/ORG", "its/PRP$", "."), ("", PAY), "antecedent"),
        (("old/JJ/3/amod", "a", "/ORG", "back/JJ", "."), ("", PAY), None),
        # The pay hangs on the bank alone.
        (("old/JJ/3/amod", "a", "", "its/PRP$", "."), (PAY, ""), "graph"),
        # The graph finds a negation in a word that is on no list.
        (("old/JJ/3/amod", "a", "", "its/PRP$", "."), ("", f"{PAY} :polarity -~5"), "graph"),
    ],
)
def test_an_aside(by_hand, words, graph, rule):
    assert verdicts(by_hand, SUED.format(*words), SUING.format(*graph))[f", {words[1]} bank ,"] == rule


def test_half_of_a_compound_stays(by_hand):
    words = "Crews/NNS/left/nsubj left/VBD/left/ROOT mid/JJ/left/advmod - morning/NN/left/npadvmod ."
    assert verdicts(by_hand, words, "(l / leave-11~1 :ARG0 (c / crew~0))") == {"morning": "quotation"}
