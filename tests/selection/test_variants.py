from spacy_amrsum.selection.variants import EditedSentences

WORDS = """Kell/NNP/sued/nsubj/PERSON , a/DT/lawyer/det lawyer/NN/Kell/appos , sued/VBD/sued/ROOT
    the/DT/firm/det old/JJ/firm/amod firm/NN/sued/dobj , a/DT/bank/det bank/NN/firm/appos ."""
GRAPH = """(s / sue-02~5 :ARG0 (p / person~0 :name "Kell"~0 :mod (l / lawyer~3 {}))
    :ARG1 (f / firm~8 {} :mod (b / bank~11 {})))"""
EACH_ALONE = {
    "Kell, a lawyer, sued the old firm, a bank.",
    "Kell sued the old firm, a bank.",
    "Kell, a lawyer, sued the old firm.",
}


def texts(entities, **settings):
    return {one.text for one in EditedSentences(entities, **settings).candidates([0], lambda index: [1.0] * 13)}


def test_drops_combine_unless_together_they_break_the_graph(by_hand):
    assert texts(by_hand((WORDS, GRAPH.format("", ":mod (o / old~7)", "")))) == {*EACH_ALONE, "Kell sued the old firm."}
    # Here "old" hangs on both of the descriptions, and on nothing else.
    assert texts(by_hand((WORDS, GRAPH.format(":mod (o / old~7)", "", ":mod o")))) == EACH_ALONE


def test_without_compress_nothing_is_dropped(by_hand):
    entities = by_hand((WORDS, GRAPH.format("", ":mod (o / old~7)", "")))
    assert texts(entities, compress=False) == {"Kell, a lawyer, sued the old firm, a bank."}
