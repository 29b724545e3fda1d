from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_amrsum import summarize
from spacy_amrsum.text.plain import sentences_of, words_of
from spacy_amrsum.text.unpunctuated import guessed_starts

BEFORE = "the river flooded the town early on monday morning we opened two schools as shelters for nine hundred people"
AFTER = "the crews are pumping water out of the mill quarter we expect to open the bridge again by the end of the week"


def pieces(nlp, text):
    return [sentence.words.text for sentence in sentences_of(nlp, f"{BEFORE} {text} {AFTER}")]


@pytest.mark.parametrize(
    "thought",
    [
        "the governor sent the national guard a fleet of boats and a field kitchen",
        "officials told the families the water would be off for a week",
        "the school the children attend will stay closed until the spring",
        "we will close the bridge if the river rises another foot",
        "there is no evidence the levee was damaged on purpose",
    ],
)
def test_a_phrase_is_not_cut(blank, thought):
    found = pieces(blank, thought)
    assert len(found) > 1 and any(thought in piece for piece in found)


@pytest.mark.parametrize(
    "denial",
    [
        "that is not true",
        "but it has held",
        "well that's simply false",
        "it hasn't",
        "no it is standing",
        "i can tell you that is a rumor",
        "none of that happened",
        "um we have never said that",
    ],
)
def test_a_claim_stays_with_its_denial(blank, denial):
    claim = "you may have heard the story the dam has collapsed"
    assert any(f"the dam has collapsed {denial}" in piece for piece in pieces(blank, f"{claim} {denial}"))


@pytest.mark.parametrize("words", [12, 20, 30, 45])
def test_no_summary_cuts_a_denial_away(words):
    text = f"{BEFORE} the dam above the town has collapsed they say but that is not true {AFTER}"
    summary = summarize(text, words).text
    assert "collapsed" not in summary or "not true" in summary


def test_line_breaks_count_only_if_they_start_sentences(blank):
    def split(lines):
        return [own.words.text for own in sentences_of(blank, "\n".join(lines))]

    spoken = ["we need more boats", "sandbags are on their way to the river road", "the school is full"] * 3
    assert split(spoken) == spoken
    words = f"{BEFORE} {AFTER} {BEFORE}".split()
    captions = [" ".join(words[a:b]) for a, b in pairwise([0, 3, 9, 13, 17, 23, 29, 35, 39, 46, 50, len(words)])]
    assert split(captions) == split([" ".join(words)])


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*AFTER.split(), "but", "um", "-", "水", "no", "if"]), min_size=45, max_size=200))
def test_pieces_cover_any_run_and_stay_short(blank, texts):
    words = words_of(blank, " ".join(texts))
    starts = guessed_starts(words, ())
    assert starts[0] == 0 and all(4 <= b - a <= 60 for a, b in zip(starts, [*starts[1:], len(words)], strict=True))
