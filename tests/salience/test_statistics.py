import pytest

from spacy_amrsum import join_sources
from spacy_amrsum.salience.phrases import Phrases
from spacy_amrsum.salience.statistics import Statistics
from spacy_amrsum.text.topic import Topic


def test_reprints_count_as_one_source(blank, flood):
    texts = [source["text"] for source in flood]
    reprints = [texts[0] + " Schools were shut.", texts[0].rpartition("\n")[0]]
    weights = Statistics(Phrases(Topic.of(join_sources(blank, texts + reprints)))).source_weights
    assert weights.tolist() == pytest.approx([1 / 3, 1, 1, 1, 1, 1 / 3, 1 / 3])
