import pytest

from spacy_amrsum import Citation, CitedValue, Disagreement, Summary, SummarySentence
from spacy_amrsum.briefing.articles import read_articles
from spacy_amrsum.briefing.feed import Feed
from spacy_amrsum.briefing.headlines import central_title, main_fact


def headline(flood, titles, disagreements=()):
    feed = Feed(read_articles([own | {"title": title} for own, title in zip(flood, titles, strict=False)]), "en")
    return central_title(feed, range(len(titles)), Summary([], "amr", _find_disagreements=lambda: disagreements))


def test_the_most_central_title(flood):
    titles = ["A night to remember", "Arle River floods Dunmere | Harbor Wire", "", "Engineers look into the past"]
    assert headline(flood, titles) == "Arle River floods Dunmere"
    assert headline(flood, ["", ""]) is None


def test_a_title_with_an_outdated_figure_or_in_capitals_comes_last(flood):
    titles = ["Four dead as Arle River floods Dunmere", "Town under water"]
    values = [CitedValue(value, Citation(0, 0, 0, 0, "", [])) for value in ("at least four", "11")]
    assert headline(flood, titles) == titles[0]
    assert headline(flood, titles, [Disagreement("people killed", "update", values, "11")]) == titles[1]
    assert headline(flood, [titles[0].upper(), titles[1]]) == titles[1]


@pytest.mark.parametrize(
    ("fact", "rest"),
    [
        ("The levee broke in Dunmere", "."),
        (
            "Residents returned to their flooded homes on Friday",
            ", four days after the Arle River broke through a levee.",
        ),
        ("The mayor took money from the firm that built the levee, then hid it in her garden, police said", "."),
    ],
)
def test_the_main_fact_keeps_who_says_so(fact, rest):
    assert main_fact(Summary([SummarySentence(fact + rest, 1, [])], "amr"), "en") == fact
