import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_amrsum.salience.encoder import MOST_TOKENS, encode


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.lists(st.text(st.characters(), max_size=30), max_size=4))
def test_any_text_has_one_unit_vector_whatever_it_is_given_with(texts):
    texts = [*texts, "", "Half a pair: \ud83d"]
    vectors = encode(texts)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert np.array_equal(vectors, np.concatenate([encode([text]) for text in texts]))


def test_no_texts_give_a_table_with_no_rows():
    assert encode([]).shape == (0, 384)


def test_only_the_opening_of_a_long_text_is_read():
    opening = "river " * MOST_TOKENS
    assert np.array_equal(*encode([opening, opening + "election " * 100_000]))


def test_rewordings_are_nearest_to_each_other():
    said = ["The jet crashed.", "The firm fired 200 staff.", "Doctors found a new virus.", "Voters chose a mayor."]
    reworded = ["A plane went down.", "Layoffs hit a company.", "An unknown illness appeared.", "A city's election."]
    assert (encode(said) @ encode(reworded).T).argmax(1).tolist() == [0, 1, 2, 3]
