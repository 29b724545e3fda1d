import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum import classifier
from spacy_amrsum.classifier import Classifier, Table
from spacy_amrsum.errors import AmrsumError

random = np.random.default_rng(0)
NETWORK = Classifier(["a", "b", "c"], *(random.normal(size=shape) for shape in [(5, 8), 8, (8, 2), 2]))
rows = st.lists(st.dictionaries(st.sampled_from(["a", "b", "c", "unseen"]), st.floats(-1, 1)), min_size=1, max_size=5)


def table(rows):
    return Table.of_rows(rows, np.ones((len(rows), 2)))


@given(rows)
def test_features_go_by_name_and_an_unseen_one_counts_for_nothing(rows):
    inputs = np.array([[*(row.get(name, 0) for name in "abc"), 1, 1] for row in rows])
    hidden = np.maximum(inputs @ NETWORK.hidden_weights + NETWORK.hidden_bias, 0)
    chances = pytest.approx(1 / (1 + np.exp(-hidden @ NETWORK.output_weights - NETWORK.output_bias)), abs=0.01)
    assert NETWORK(table(rows)) == chances
    assert NETWORK(Table.stacked([table([row]) for row in rows])) == chances
    assert Classifier.from_bytes(NETWORK.to_bytes())(table(rows)) == chances


def test_weights_of_a_later_format_are_refused(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(classifier, "FORMAT", classifier.FORMAT + 1)
        data = NETWORK.to_bytes()
    with pytest.raises(AmrsumError, match="upgrade"):
        Classifier.from_bytes(data)
