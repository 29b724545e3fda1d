from spacy_amrsum.facts.echoes import SharedWords, likely_echoes


def test_an_echo_is_a_like_sentence_of_another_source(survey_of):
    phrases = survey_of(
        "The flood destroyed the old bridge. The old bridge fell in the flood.",
        "Shares fell sharply. A flood has destroyed the bridge.",
    ).phrases
    assert likely_echoes(phrases, [0], [1.0] * 4) == [3]
    assert likely_echoes(phrases, [], [1.0] * 4) == []


def test_shared_words_need_the_same_figures_and_polarity(survey_of):
    phrases = survey_of(
        "The flood destroyed 30 homes in Dunmere.",
        "In Dunmere, 30 homes were destroyed.",
        "The flood destroyed 45 homes in Dunmere.",
        "The flood did not destroy 30 homes in Dunmere.",
        "Dunmere has 30 schools.",
    ).phrases
    assert SharedWords(phrases)(0) == [0, 1]
