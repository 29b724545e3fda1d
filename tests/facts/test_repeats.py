from spacy_amrsum.classifier import shipped
from spacy_amrsum.facts.repeats import sentence_pairs


def test_the_likeliest_repeat_is_the_other_wording(survey_of):
    survey = survey_of(
        "A tornado destroyed dozens of homes in Dunmere. The mayor of Dunmere closed the schools.",
        "Insurers expect many claims for homes. Dozens of Dunmere houses were wrecked by a twister.",
    )
    first, second, table = sentence_pairs(survey.phrases, range(4))
    best = shipped("repeats")(table)[:, 0].argmax()
    assert {first[best], second[best]} == {0, 3}
