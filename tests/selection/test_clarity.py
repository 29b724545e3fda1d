from itertools import pairwise

import pytest

from spacy_amrsum import summarize
from spacy_amrsum.text.marks import UNSAFE


def test_a_surname_of_two_people_cannot_stand_alone(candidates_of):
    text = "Police held Tom van der Berg and Paul van der Berg. Van der Berg is training to be a judge."
    assert all(candidate.needs for candidate in candidates_of(text, sentence=1))


@pytest.mark.parametrize(
    ("text", "is_caption"),
    [
        ("Maria Kell arrives at the court in Dunmere on May 2, 2026.", True),
        ("Maria Kell, left, met the rescue crews.", True),
        ("Maria Kell arrived at the court in Dunmere on May 2, 2026.", False),
    ],
)
def test_a_caption_is_unsafe(candidates_of, text, is_caption):
    assert {candidate.reading.unclarity == UNSAFE for candidate in candidates_of(text)} == {is_caption}


@pytest.mark.parametrize("text", ['"The board lied to every one of us."', 'The mayor said, "The board lied to us.'])
def test_a_quotation_needs_its_speaker_and_both_marks(candidates_of, text):
    assert [candidate.reading.unclarity for candidate in candidates_of(text)] == [UNSAFE]


@pytest.mark.parametrize("words", [30, 60, 100])
def test_no_dangling_opening_or_debris(topics, words):
    for topic in topics:
        summary = summarize(topic["sources"], words)
        assert not summary.text.startswith(("The company", "The report", "The levee", "The objects"))
        for before, sentence in pairwise([None, *summary.sentences]):
            opening, cited = sentence.text.split()[0].rstrip(","), sentence.citations[0]
            assert opening not in {"Her", "It", "But", "Meanwhile"}
            if opening in ("He", "She"):
                assert (before.citations[0].source, before.citations[0].end + 1) == (cited.source, cited.start)
            assert not any(mark in sentence.text for mark in ("_", "``", " ,", "Harbor Wire", "Subscribe", "Photo"))


@pytest.mark.parametrize("method", ["amr", "extractive"])
@pytest.mark.parametrize(
    ("reply", "is_kept"),
    [("That is untrue, records show.", False), ("But that claim isn't true.", False), ("That is illegal.", True)],
)
def test_a_claim_that_its_source_takes_back_is_left_out(reply, is_kept, method):
    text = f"A school bus overturned near Tarn. A witness said the bus driver was using her phone. {reply}"
    assert ("phone" in summarize([text], method=method).text) == is_kept
