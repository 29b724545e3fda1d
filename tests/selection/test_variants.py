from spacy_amrsum.edits.judge import LearnedJudge
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.salience.phrases import Phrases
from spacy_amrsum.selection.variants import EditedSentences

WORDS = """Ann/NNP/Kell/compound/PERSON Kell/NNP/sued/nsubj/PERSON , a/DT/lawyer/det lawyer/NN/Kell/appos ,
    sued/VBD/sued/ROOT the/DT/firm/det old/JJ/firm/amod firm/NN/sued/dobj , a/DT/bank/det bank/NN/firm/appos ."""
GRAPH = """(s / sue-02~6 :ARG0 (p / person~0,1 :name "Ann Kell"~0,1 :mod (l / lawyer~4 {}))
    :ARG1 (f / firm~9 {} :mod (b / bank~12 {})))"""
EACH_ALONE = {
    "Ann Kell, a lawyer, sued the old firm, a bank.",
    "Ann Kell sued the old firm, a bank.",
    "Ann Kell, a lawyer, sued the old firm.",
}


def texts(entities, **settings):
    variants = EditedSentences(entities, Survey(Phrases(entities.topic)), LearnedJudge(threshold=0), **settings)
    return {one.text for one in variants.candidates([0], lambda index: [1.0] * 14)}


def test_drops_combine_unless_together_they_break_the_graph(by_hand):
    entities = by_hand((WORDS, GRAPH.format("", ":mod (o / old~8)", "")))
    assert texts(entities) == {*EACH_ALONE, "Ann Kell sued the old firm."}
    # Here "old" hangs on both of the descriptions, and on nothing else.
    assert texts(by_hand((WORDS, GRAPH.format(":mod (o / old~8)", "", ":mod o")))) == EACH_ALONE


def test_without_compress_nothing_is_dropped(by_hand):
    entities = by_hand((WORDS, GRAPH.format("", ":mod (o / old~8)", "")))
    assert texts(entities, compress=False) == {"Ann Kell, a lawyer, sued the old firm, a bank."}
