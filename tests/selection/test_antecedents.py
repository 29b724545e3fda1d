from dataclasses import replace

import pytest

from spacy_amrsum.selection.antecedents import unprepared
from spacy_amrsum.selection.clarity import Reading


@pytest.fixture
def is_followed(survey_of, unedited):
    """Whether the last sentence, which needs its second word or else leans, is clear after the first."""

    def check(*sources, leans=False):
        survey = survey_of(*sources)
        first, *_, last = unedited(survey.topic)
        needs = [] if leans else survey.phrases.words_of(last.sentence)[1:2]
        last = replace(last, needs=needs, reading=Reading(leans=leans))
        assert list(unprepared([last], survey.stories)) == [last]
        return not list(unprepared([first, last], survey.stories))

    return check


@pytest.mark.parametrize(
    ("earlier", "noun", "introduces"),
    [
        ("Police came.", "policy", False),
        ("A contractor came.", "contrast", False),
        ("Two policies failed.", "policy", True),
        ("The town was flooded.", "flood", True),
    ],
)
def test_only_the_same_word_introduces_a_noun(is_followed, earlier, noun, introduces):
    assert is_followed(f"{earlier} Shares fell. The {noun} was bad.") == introduces


def test_the_sentence_before_it_in_its_source_always_does(is_followed):
    assert is_followed("A hurricane came. The storm was bad.")


@pytest.mark.parametrize("leans", [False, True])
def test_the_mayor_of_another_story_is_another_mayor(is_followed, leans):
    first = "Dunmere's mayor opened a bridge over the river."
    assert is_followed(first, "Dunmere has a new river bridge. The mayor was booed.", leans=leans)
    assert not is_followed(first, "Orvale lost its court case about unpaid taxes. The mayor was booed.", leans=leans)


@pytest.mark.parametrize(
    ("text", "needs"),
    [("The company fired two guards.", ["compani"]), ("Voltane left this town.", ["town"]), ("Crews came.", [])],
)
def test_what_a_sentence_needs(candidates_of, survey_of, text, needs):
    sources = f"A fire broke out in Dunmere. {text}", "Shares fell."
    (candidate,) = candidates_of(*sources, sentence=1)
    assert [survey_of(*sources).phrases.stems[need] for need in candidate.needs] == needs
