import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.facts.disagreements.neighbours import mutual_neighbours


@given(st.integers(0, 1000), st.integers(1, 12), st.integers(1, 4))
def test_an_item_has_the_same_pairs_whichever_others_are_wanted(seed, size, count):
    random = np.random.default_rng(seed)
    scores = np.triu(random.random((size, size)) - 0.3, 1).clip(min=0)
    scores, wanted = scores + scores.T, np.flatnonzero(random.random(size) < 0.4)
    every = mutual_neighbours(scores.__getitem__, np.arange(size), size, count)
    some = mutual_neighbours(scores.__getitem__, wanted, size, count)
    assert some.tolist() == every[:, np.isin(every, wanted).any(0)].tolist()
    assert (scores[tuple(every)] > 0).all() and np.bincount(every.ravel(), minlength=1).max() <= count
