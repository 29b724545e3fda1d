import pytest

from spacy_amrsum import join_sources
from spacy_amrsum.salience.background import from_stop_words
from spacy_amrsum.salience.features import FEATURE_NAMES
from spacy_amrsum.salience.phrases import Phrases, text_keys
from spacy_amrsum.salience.statistics import Statistics
from spacy_amrsum.text.topic import Topic


def test_reprints_count_as_one_source(blank, flood):
    texts = [source["text"] for source in flood]
    reprints = [texts[0] + " Schools were shut.", texts[0].rpartition("\n")[0]]
    weights = Statistics(Phrases(Topic.of(join_sources(blank, texts + reprints)))).source_weights
    assert weights.tolist() == pytest.approx([1 / 3, 1, 1, 1, 1, 1 / 3, 1 / 3])


def test_each_feature_is_under_its_name(blank):
    sources = [{"title": "Levee", "text": "The levee broke in 1931. Crews came."}, "Schools shut. The levee held."]
    phrases = Phrases(Topic.of(join_sources(blank, sources)))
    table = Statistics(phrases).features(*from_stop_words(phrases))

    def row(text):
        return dict(zip(FEATURE_NAMES, table[phrases.find(text_keys("en", text))[-1]].tolist(), strict=True))

    levee, pair = row("levee"), row("in 1931")
    assert (levee["source_share"], levee["is_pair"], pair["source_share"], pair["is_pair"]) == (1, 0, 0.5, 1)
    assert levee["title_share"] == levee["lead_source_share"] == pytest.approx(0.5**0.5)
    assert (pair["first_word.is_stop_word"], pair["first_word.is_year"], pair["last_word.is_year"]) == (1, 0, 1)
