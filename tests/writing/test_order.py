from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.selection.candidates import Chosen
from spacy_amrsum.writing.order import ordered

SOURCES = [
    {"text": "Crews repaired the Dunmere levee. The levee held.", "date": "2026-03-09"},
    {"text": "Shares fell. Banks closed.", "date": "2026-03-01"},
    {"text": "The Dunmere levee broke. Crews came.", "date": "2026-03-04"},
    {"text": "The Dunmere levee leaked.", "date": "2026-03-02"},
]


@given(st.permutations(range(7)), st.lists(st.floats(0, 0.9), min_size=7, max_size=7))
def test_the_main_event_then_its_story_by_time_then_other_stories(survey_of, unedited, order, prominence):
    survey = survey_of(*SOURCES)
    candidates = unedited(survey.topic)
    chosen = [Chosen(candidates[index], 1.0 if index == 4 else prominence[index]) for index in order]
    assert [one.candidate.sentence for one in ordered(chosen, survey.stories)] == [4, 5, 6, 0, 1, 2, 3]
