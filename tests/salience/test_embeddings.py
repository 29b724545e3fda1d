import numpy as np
import pytest

from spacy_amrsum.salience.embeddings import WIDTH, word_vectors


@pytest.mark.parametrize("words", [("tornado", "twister", "lawyer"), ("lawyer", "attorney", "flood")])
def test_words_of_like_meaning_lie_close(words):
    word, like, unlike = word_vectors(words)
    assert word @ like > word @ unlike + 0.2


def test_a_stem_has_one_unit_vector_and_an_unknown_word_has_none():
    flood, flooded, unknown = word_vectors(["flood", "Flooded", "zzqxvk"])
    assert (flood == flooded).all() and np.linalg.norm(flood) == pytest.approx(1, abs=0.03) and not unknown.any()
    assert word_vectors([]).shape == (0, WIDTH)
