import pytest

from spacy_amrsum import summarize
from spacy_amrsum.text.marks import UNCLEAR, UNSAFE


def test_a_surname_of_two_people_is_unclear(candidates_of):
    text = "Police held Tom van der Berg and Paul van der Berg. Van der Berg is training to be a judge."
    assert all(candidate.unclarity > 0.5 for candidate in candidates_of(text, sentence=1))


def test_a_caption_is_unclear(candidates_of):
    assert all(
        candidate.unclarity >= UNCLEAR
        for candidate in candidates_of("Maria Kell arrives at the court in Dunmere on May 2, 2026.")
    )


@pytest.mark.parametrize("text", ['"The board lied to every one of us."', 'The mayor said, "The board lied to us.'])
def test_a_quotation_needs_its_speaker_and_both_marks(candidates_of, text):
    assert [candidate.unclarity for candidate in candidates_of(text)] == [UNSAFE]


@pytest.mark.parametrize("words", [30, 60, 100])
def test_no_dangling_opening_or_debris(topics, words):
    for topic in topics:
        summary = summarize(topic["sources"], words)
        assert not summary.text.startswith(("The company", "The report", "The levee", "The objects"))
        for sentence in summary.sentences:
            assert sentence.text.split()[0].rstrip(",") not in {"He", "She", "Her", "It", "But", "Meanwhile"}
            assert not any(mark in sentence.text for mark in ("_", "``", " ,", "Harbor Wire", "Subscribe", "Photo"))


def test_an_i_that_is_not_the_writer_is_unclear(candidates_of):
    opening = "The river rose. The levee broke. The town flooded. Crews came. "
    said = "I lost my house and two cars in the flood."
    assert all(
        candidate.unclarity >= UNCLEAR for candidate in candidates_of(opening + said, "The river fell.", sentence=4)
    )
    assert all(candidate.unclarity < UNCLEAR for candidate in candidates_of(said, "I saw my street flood."))


def test_a_quotation_does_not_say_who_he_is(candidates_of):
    candidates = candidates_of('"The mayor ignored every warning about the levee," he said.')
    assert all(candidate.unclarity >= UNCLEAR for candidate in candidates)
