import pytest

from spacy_amrsum import summarize
from spacy_amrsum.selection.candidates import Chosen
from spacy_amrsum.writing.realize import write


@pytest.fixture
def written(state_of, candidates_of):
    """A summary of the given sentences."""

    def text(sources, *sentences):
        state = state_of(*sources)
        chosen = [Chosen(candidates_of(*sources, sentence=index)[0], -index) for index in sentences]
        return " ".join(sentence.text for sentence in write(chosen, state.survey, state.entities))

    return text


def test_an_acronym_is_spelled_out_once(written):
    text = "Inspectors from the Product Safety Office came. Voltane has sued the PSO. Owners have praised the PSO."
    assert written([text], 1, 2) == "Voltane has sued the Product Safety Office (PSO). Owners have praised the PSO."


def test_a_name_is_full_once_then_short():
    text = "Kell opened two schools as shelters for the families. "
    text += "Mayor Maria Kell declared an emergency in Dunmere. Residents thanked Kell for the help."
    summary = summarize(text, max_sentences=3).text
    assert summary.count("Maria Kell") == 1 and summary.index("Maria Kell") + len("Maria ") == summary.index("Kell")


@pytest.mark.parametrize(("over", "name"), [("the shelters in the schools", "Kell"), ("a debt", "Mohamed Kell")])
def test_a_name_is_shortened_across_its_spellings_but_only_within_one_story(written, over, name):
    first = "Mohammed Kell opened two schools as shelters."
    sources = [f"{first} Kell is a teacher.", f"Angry residents have sued Mohamed Kell over {over}. Kell has a lawyer."]
    assert written(sources, 0, 2) == f"{first} Angry residents have sued {name} over {over}."


def test_a_pronoun_stays_after_its_own_sentence_if_the_name_has_no_short_form():
    text = "Governor Lena Oduya toured the Mill Quarter by boat. She promised $40 million in emergency aid for Dunmere."
    assert summarize([text], 30).text == text
