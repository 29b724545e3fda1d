import pytest

from spacy_amrsum.briefing.articles import read_articles
from spacy_amrsum.briefing.boilerplate import blanked
from spacy_amrsum.briefing.feed import Feed

NOTICE = "Harbor Wire is funded by its readers, and a membership costs less than a coffee a week."
NEWS = {
    "Ferry runs aground": "A ferry with 212 passengers ran aground off Port Ansel. Tugs freed the ferry at high tide.",
    "Bakery wins prize": "The Marn bakery won the regional bread prize. Its rye loaf beat ninety others.",
    "Scooters recalled": "Voltane recalled its scooters because their batteries can catch fire.",
}


def prose(articles):
    feed = Feed(read_articles(articles), "en")
    return [feed.prose(row).strip() for row in feed.rows]


@pytest.mark.parametrize("form", ["{text}\n{notice}", "{text} {notice}", "{notice}\n\n{text}"])
def test_what_recurs_across_unrelated_articles_goes(form):
    assert prose([form.format(text=text, notice=NOTICE) for text in NEWS.values()]) == list(NEWS.values())


def test_a_footer_that_holds_the_title_goes():
    feed = [
        {"title": title, "text": f"{text}\nThe post {title} appeared first on Wire."} for title, text in NEWS.items()
    ]
    assert prose(feed) == list(NEWS.values())


def test_a_notice_in_place_of_the_text_goes():
    assert prose([{"title": title, "text": NOTICE} for title in NEWS]) == [""] * 3
    assert prose(["This article is for subscribers only. Already a member? Log in to keep reading."] * 2) == [""] * 2


def test_a_quotation_in_one_story_stays():
    quotation = "\n“It was the longest night of my life,” said Ines Varga."
    feed = [NEWS["Ferry runs aground"] + quotation, "Passengers left the grounded ferry in Port Ansel." + quotation]
    assert prose(feed) == feed


def test_a_wire_story_stays_whatever_each_paper_adds(flood):
    wire = flood[0]["text"]
    feed = [
        {"title": "Town under water", "text": f"{wire}\nOur gardening column returns soon."},
        {"title": "Four killed", "text": f"{wire}\nMarn Post is printed on recycled paper."},
        f"Tomas Reed writes.\n{wire}",
        wire,
        wire,
    ]
    assert all(wire in own for own in prose(feed))


def test_only_whole_sentences_are_blanked_and_offsets_stay(blank):
    texts = [f"{text[:-1]} at St. Kell.\n{NOTICE}\n{title}" for title, text in NEWS.items()]
    feed = Feed(read_articles(texts), "en")
    assert "Kell" not in feed.prose(feed.rows[0])
    assert blanked(blank, texts[0], feed.boilerplate_of(feed.rows[0])) == texts[0].replace(NOTICE, " " * len(NOTICE))
