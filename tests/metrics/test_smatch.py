import random

import penman
import pytest
from penman.models.amr import model as amr_model

from spacy_amrsum.metrics.smatch import smatch_f, smatch_parts


def test_smatch_parts():
    gold = penman.decode("(w / want-01 :polarity - :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b))")
    parts = smatch_parts([(penman.decode("(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02))"), gold)])
    assert (parts["smatch"].matched, parts["smatch"].gold) == (6, 8)
    assert (parts["concepts"].f, parts["negation"].f, parts["reentrancy"].f) == (1, 0, 0)


def test_smatch_repeats_and_leaves_the_random_state_alone():
    # Alike concepts leave the matching to the random restarts.
    def tangle(seed):
        chance = random.Random(seed)
        edges = [(f"v{chance.randrange(n)}", f":ARG{chance.randrange(2)}", f"v{n}") for n in range(1, 14)]
        return penman.Graph([(f"v{n}", ":instance", "thing") for n in range(14)] + edges)

    state = random.getstate()
    assert len({smatch_f(tangle(1), tangle(2)) for _ in range(10)}) == 1 and random.getstate() == state


@pytest.mark.parametrize("model", [None, amr_model])
def test_consist_of_is_one_relation_however_it_is_laid_out_or_read(model):
    forward, backward = "(r / ring :consist-of (g / gold))", "(g / gold :consist-of-of (r / ring))"
    other = penman.decode("(r / ring :consist-of-of (g / gold))", model)
    assert smatch_f(penman.decode(forward, model), penman.decode(forward, amr_model)) == 1
    assert smatch_f(penman.decode(forward, model), penman.decode(backward, model)) == 0.75  # all but the top
    assert smatch_f(penman.decode(forward, model), other) == 0.75  # all but the relation
