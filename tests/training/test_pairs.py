from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.training.corpora import TopicCorpus
from spacy_amrsum.training.pairs import MEASURES, Pairing, common_subsequence


@given(st.lists(st.integers(0, 3), max_size=7), st.lists(st.integers(0, 3), max_size=7))
def test_common_subsequence(one, other):
    def parts(items):
        return {part for size in range(len(items) + 1) for part in combinations(items, size)}

    assert common_subsequence(one, other) == max(map(len, parts(one) & parts(other)))


SHIPPED = {"clusterer": "default", "annotator": "default"}


def corpus(nlp, root, pairing=None):
    return TopicCorpus([(root / "assets/topics.jsonl", 1.0, 1)], SHIPPED, pairing)(nlp)


@pytest.mark.parametrize("measure", MEASURES)
def test_each_pairing_finds_the_source_sentence(blank, root, measure):
    (example,) = corpus(blank, root, Pairing(measure, 2))
    # The second reference ends with this sentence.
    assert example.predicted._.sentence_clusters[-1][0].text == "Insurers expect claims of up to $150 million."
    assert "gold" not in example.predicted.user_data["spacy_amrsum"]
