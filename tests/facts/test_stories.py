def test_a_shared_name_alone_is_no_shared_story(survey_of):
    survey = survey_of("Ann Kell won the prize.", "The prize went to Ann Kell.", "Ann Kell escaped from prison.")
    stories, name = survey.stories, survey.phrases.words_of(0)[:2]
    assert stories.are_one(0, 2)
    assert stories.are_one(0, 1, ignored=name) and not stories.are_one(0, 2, ignored=name)


def test_two_places_are_apart_unless_a_source_knows_both(survey_of):
    fire = "A fire broke out in Dunmere in May."
    assert survey_of(fire, "A fire broke out in Orvale in May.").stories.are_other_events(0, 1)
    assert not survey_of(fire, "A fire broke out in Orvale. Dunmere is its capital.").stories.are_other_events(0, 1)
    assert not survey_of(fire, "A fire broke out in June.").stories.are_other_events(0, 1)
