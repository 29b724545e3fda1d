import pytest

from spacy_amrsum.briefing.titles import TitledText, tidy_titles

TEXT = "A ferry ran aground in Dunmere on Monday, and nobody was hurt."


@pytest.mark.parametrize(
    ("title", "site"),
    [
        ("Ferry runs aground | Harbor Wire", ""),
        ("Ferry runs aground - Harbor Wire", ""),
        ("Ferry runs aground — Local News — The Ansel Courier", ""),
        ("Harbor Wire: Ferry runs aground", "harborwire.example"),
        ("The Harbor Wire | Ferry runs aground", "news.harbor-wire.example"),
        ("Ferry runs aground · harborwire.example", "harborwire.example"),
        ("Ferry runs\n aground (video)", ""),
    ],
)
def test_the_sites_name_goes(title, site):
    assert tidy_titles([TitledText(title, TEXT, site)]) == ["Ferry runs aground"]


@pytest.mark.parametrize(
    "title",
    ["Ferry runs aground - police", "Ferry Aground - Nobody Hurt", "Dunmere: Ferry Aground", "Marn win 2 - 1", "(x)"],
)
def test_the_news_stays(title):
    assert tidy_titles([TitledText(title, TEXT, "harborwire.example")]) == [title]


@pytest.mark.parametrize(
    ("form", "is_kept"),
    [
        ("Harbor Wire | {}", False),
        ("{} - harbor wire", False),
        ("{} ATTENTION - UPDATES with {} and much more", False),
        ("Dunmere Ferry: {}", True),
        ("Opinion: {}", True),
    ],
)
def test_other_titles_show_what_is_no_news(form, is_kept):
    news = ["Crew safe after night at sea", "Tugs wait for the high tide"]
    titles = [form.format(own, own) for own in news]
    assert tidy_titles([TitledText(title, TEXT, "") for title in titles]) == (titles if is_kept else news)
