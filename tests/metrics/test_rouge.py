import pytest

from spacy_amrsum.metrics.rouge import copied_share, mean_f, rouge


def test_rouge_by_hand():
    scores = rouge("Rivers flooded the town.", ["The river floods a town", "the town"])
    assert (scores["rouge-1"].matched, scores["rouge-1"].predicted, scores["rouge-1"].gold) == (6, 8, 7)
    assert (scores["rouge-2"].matched, scores["rouge-2"].gold) == (2, 5)
    assert rouge("a b c d", ["a b x y"], max_words=2)["rouge-2"].f == 1
    assert copied_share("the river rose fast", ["The river rose."], 2).precision == pytest.approx(2 / 3)


def test_vietnamese_rouge_counts_distinct_pairs_of_words():
    scores = mean_f([("Học sinh đi học sinh đi", ["học sinh đi thi"], 1)], "vi")
    assert scores == {"rouge-1": pytest.approx(0.8), "rouge-2": pytest.approx(0.5)}
