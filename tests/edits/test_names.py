import pytest


def test_a_sure_pronoun_gets_its_name(texts_of):
    texts = texts_of("Maria Kell visited the shelters. She promised a new levee for the town.", sentence=1)
    assert texts == {"Maria Kell promised a new levee for the town."}


@pytest.mark.parametrize(
    "before",
    [
        "Maria Kell met Lena Oduya at the town hall.",
        "Maria Kell thanked a woman who had rescued a dog.",
        "The flood reached the house of Maria Kell.",
        "Mr. Owen Pratt visited the shelters.",
    ],
)
def test_an_unsure_pronoun_is_never_replaced(candidates_of, before):
    candidates = candidates_of(f"{before} She promised a new levee for the town.", sentence=1)
    assert [candidate.text for candidate in candidates] == ["She promised a new levee for the town."]


def test_a_shared_surname_is_not_guessed(texts_of):
    text = "Maria Kell and Tom Kell own the mill. Police said Kell had called for help."
    assert texts_of(text, sentence=1) == {"Police said Kell had called for help."}


def test_a_name_inside_a_compound_stays(texts_of):
    text = "Mayor Maria Kell resigned. The pro-Kell marchers blocked the bridge."
    assert texts_of(text, sentence=1) == {"The pro-Kell marchers blocked the bridge."}


def test_a_title_is_no_given_name(texts_of):
    text = "Sheriff Owen Pratt led the search. Crews thanked Sheriff Pratt. Pratt promised a new levee for the town."
    assert texts_of(text, sentence=2) == {"Sheriff Owen Pratt promised a new levee for the town."}


def test_a_given_name_that_is_also_a_word_is_not_doubled(texts_of, lenient):
    text = "The actor Will Arden opened the show. Will Arden thanked the crew. Arden left early."
    assert texts_of(text, sentence=1, judge=lenient) == {"Will Arden thanked the crew."}


@pytest.mark.parametrize(
    ("name", "pronoun", "is_named"),
    [
        ("Maria Kell", "he", False),
        ("Owen Pratt", "she", False),
        ("Maria Kell", "she", True),
        ("Owen Pratt", "he", True),
    ],
)
def test_a_pronoun_is_not_given_a_name_that_seldom_goes_with_it(candidates_of, lenient, name, pronoun, is_named):
    text = f'{name} resigned. "The mayor ignored every warning about the levee," {pronoun} said.'
    texts = [candidate.text for candidate in candidates_of(text, sentence=1, judge=lenient)]
    assert any(f"{name} said" in own for own in texts) == is_named
