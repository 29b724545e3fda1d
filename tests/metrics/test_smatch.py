import penman

from spacy_amrsum.metrics.smatch import smatch_parts


def test_smatch_parts():
    gold = penman.decode("(w / want-01 :polarity - :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b))")
    parts = smatch_parts([(penman.decode("(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02))"), gold)])
    assert (parts["smatch"].matched, parts["smatch"].gold) == (6, 8)
    assert (parts["concepts"].f, parts["negation"].f, parts["reentrancy"].f) == (1, 0, 0)
