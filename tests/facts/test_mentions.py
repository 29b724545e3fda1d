import pytest

from spacy_amrsum.facts.mentions import bare_definites, mentions_of


@pytest.mark.parametrize(
    ("text", "heads"),
    [
        ("The levee, which was built in 1931, collapsed, killing four people.", ["built", "collapsed*", "killing"]),
        ("Police said the levee collapsed.", ["collapsed*"]),
        ("Police denied that the levee collapsed.", ["denied*"]),
        ("Police did not say that the levee collapsed.", ["say*"]),
        ("The town will flood if the levee breaks.", ["flood*"]),
        ("Maria Kell, a former engineer, resigned and left the town.", ["engineer", "resigned*", "left*"]),
    ],
)
def test_a_sentences_claims_with_the_main_ones_starred(parsed, text, heads):
    sentence, _ = parsed(text)
    assert [sentence.texts[own.head] + "*" * own.is_main for own in mentions_of(sentence)] == heads


def test_a_claim_borrows_the_subject_that_it_shares(parsed):
    sentence, _ = parsed("The levee collapsed, killing four people.")
    assert [(own.words, own.borrowed) for own in mentions_of(sentence)] == [((0, 1, 2), ()), ((4, 5, 6), (0, 1))]


def test_bare_definites(parsed):
    sentence, _ = parsed("The company blamed the mayor of Dunmere for the worst flood.")
    assert [sentence.texts[word] for word in bare_definites(sentence)] == ["company"]
