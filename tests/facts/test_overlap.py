from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_amrsum.facts import overlap
from spacy_amrsum.facts.overlap import BagMaker, Bags
from spacy_amrsum.salience.embeddings import word_vectors
from spacy_amrsum.salience.phrases import word_keys

WORDS = ["tornado", "twister", "house", "home", "mayor", "bank", "Xqzzyv"]  # the last has no vector


def found_by_definition(wanted, held):
    def nearest(word):
        cosines = (1.0 if word == other else float(np.dot(*word_vectors([word, other]))) for other in held)
        return max([0.0, *cosines])

    total = sum(map(len, wanted)) or 1
    return sum(len(w) for w in wanted if w in held) / total, sum(len(w) * nearest(w) ** 2 for w in wanted) / total


@pytest.mark.parametrize("few_items", [0, 300])
@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(WORDS), unique=True), min_size=1, max_size=4))
def test_few_bags_and_many_are_compared_as_defined(few_items, groups):
    words = [word for group in groups for word in group]
    with patch.object(overlap, "_FEW_CELLS", few_items):
        bags = Bags(np.array([len(own) for own in groups]), word_keys("en", words), np.array([len(w) for w in words]))
    first, second = np.divmod(np.arange(len(groups) ** 2), len(groups))
    with patch.multiple(overlap, _FEW_ITEMS=few_items, _BLOCK_STEMS=5):
        found, cosines = np.column_stack(bags.found_in(first, second)), bags.cosines(first, second)
    expected = [found_by_definition(groups[a], groups[b]) for a, b in zip(first, second, strict=True)]
    assert found == pytest.approx(np.array(expected), abs=1e-5)
    assert cosines == pytest.approx((bags.means[first] * bags.means[second]).sum(1), abs=1e-5)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=2, max_size=9), st.integers(1, 4))
def test_neighbours_are_the_nearest_and_of_equals_the_first(words, count):
    bags = Bags(np.ones(len(words), dtype=int), word_keys("en", words), np.ones(len(words)))
    cosines, expected = (bags.means @ bags.means.T).round(5), set()
    for one, row in enumerate(cosines):
        others = sorted(set(range(len(words))) - {one}, key=lambda other: (-row[other], other))
        expected |= {(min(one, other), max(one, other)) for other in others[:count]}
    assert list(zip(*bags.neighbours(count), strict=True)) == sorted(expected)


def test_a_bag_has_each_content_word_once(survey_of):
    make_bags = BagMaker(survey_of("The river flooded, and rivers flood.").phrases)
    groups = [(0, range(8)), (0, [0, 3]), (0, [])]
    assert make_bags(groups).sizes.tolist() == [2, 0, 0]
    assert make_bags(groups, keep_stop_words=True).sizes.tolist() == [4, 1, 0]
    assert len(make_bags([]).means) == 0
