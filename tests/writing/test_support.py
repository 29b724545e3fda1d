import pytest

from spacy_amrsum.facts.facts import Claim, Facts
from spacy_amrsum.writing.support import Support

FIRST = "The flood destroyed 30 homes in Dunmere. Crews pumped water from the cellars of the old town all night."
SOURCES = [
    FIRST,
    FIRST,
    "In Dunmere, 30 homes were destroyed. Insurers expect many claims from farmers along the river.",
    "The flood destroyed 45 homes in Dunmere. Governor Owen Pratt promised to send troops and money.",
    "Water wrecked many houses. Schools will stay shut until engineers have inspected every roof.",
]


@pytest.mark.parametrize(("has_facts", "sentences"), [(True, [0, 4, 8]), (False, [0, 4])])
def test_a_reprint_counts_once_and_another_figure_not_at_all(survey_of, has_facts, sentences):
    claims = [Claim(index, 2, tuple(range(5)), (), True) for index in range(0, 10, 2)]
    facts = Facts(claims, [range(5)], [], [1.0]) if has_facts else None
    assert Support(survey_of(*SOURCES), facts)(0) == sentences
