from dataclasses import replace
from datetime import date
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from spacy_amrsum import Citation, CitedValue, Digest, Disagreement, Summary, SummarySentence, digest
from spacy_amrsum.formats.files import read_sources
from spacy_amrsum.report.outline import one_line, period
from spacy_amrsum.report.stories import LeftOut, Story, StorySource

PIECES = [*"\\`*_[]()<>~$#-+=|:!&;\n\t\x1b\"' a1.", "&amp;", "&#42;", "<b>", "](", "https://a.example", "1. ", "    "]
MARKUP = (
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(lambda own: own.strip("\x1b \n\t"))
)


def source(title="Ferry aground", url="https://a.example/", day=None):
    return StorySource(title, title, url, None, None, day, False)


def citation(place, text="It ran aground."):
    return Citation(place, place, 0, len(text), text, [])


def one_story(text, sources, disagreements=(), unsupported=()):
    sentence = SummarySentence(text, 1, [citation(0, text)], unsupported=unsupported)
    summary = Summary([sentence], "amr", _find_disagreements=lambda: disagreements)
    return Digest(text, [Story(f"{text} {text}", summary, sources)], LeftOut(0, 0, 0, 0), None, "en")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name == "href" and not value.startswith("#")]

    def handle_data(self, data):
        self.text += data


def pages(made):
    return Page(made.to_html()), Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(str(made)))


@given(MARKUP)
def test_users_text_stays_text(text):
    def everywhere(text):
        values = [CitedValue(text, citation(0, text)), CitedValue("other", citation(0, text))]
        return pages(one_story(text, [source(text)], [Disagreement(text, "dispute", values)], [text]))

    for page, plain in zip(everywhere(text), everywhere("PLAIN"), strict=True):
        assert page.tags == plain.tags and page.links == ["https://a.example/"]
        assert page.text.split() == plain.text.replace("PLAIN", one_line(text)).split()


@pytest.mark.parametrize("url", ["javascript:alert(1)", "data:text/html,x", "//a.example", "file:///notes.txt"])
def test_only_web_addresses_are_links(url):
    assert [page.links for page in pages(one_story("News", [source(url=url)]))] == [[], []]


def test_a_link_cannot_be_broken_out_of():
    url = 'https://a.example/a)b"><i>?c=1&copy;'
    html, markdown = pages(one_story("News", [source(url=url)]))
    assert html.links == [url] and markdown.links == ["https://a.example/a%29b%22%3E%3Ci%3E?c=1&copy;"]


def test_disagreements_cite_each_value():
    def values(*own):
        return [CitedValue(value, citation(place)) for place, value in enumerate(own)]

    update = Disagreement("people injured", "update", values("four", "six", "Nine"), "Nine")
    dispute = Disagreement("workers on strike", "dispute", values("400", "250"))
    text = str(one_story("News", [source("a"), source("b"), source("c")], [update, dispute]))
    assert "- **Changed:** people injured: now nine [2]; earlier four [1], then six [3]\n" in text
    assert "- **Sources differ:** workers on strike: 400 [1] or 250 [3]\n" in text
    assert "\n2. [c](" in text


def test_a_disagreement_that_has_no_name_is_shown_only_beside_its_figure():
    values = [CitedValue(value, citation(0)) for value in ("nine", "three")]
    unnamed = [Disagreement("a town of … thousand", "dispute", values)]
    assert "Sources differ" in str(one_story("Nine thousand live there", [source()], unnamed))
    assert "Sources differ" not in str(one_story("Nineteen fled", [source()], unnamed))


def test_the_reader_is_told_of_a_chat_model():
    made = one_story("News", [source()])
    assert "chat model" not in str(made)
    assert all("The chat model <b>small wrote" in page.text for page in pages(replace(made, writer="<b>small")))


def test_every_source_is_linked_however_many():
    urls = [f"https://a.example/{number}" for number in range(30)]
    made = one_story("News", [source(url=url) for url in urls])
    assert [page.links for page in pages(made)] == [urls, urls] and "And 25 more" in str(made)


def test_a_sentence_that_heads_its_story_is_not_repeated():
    assert str(digest("The levee broke in Dunmere.")).count("The levee broke in Dunmere") == 1


@pytest.mark.parametrize(
    ("last", "expected"),
    [
        (None, "March 2, 2026"),
        (date(2026, 3, 6), "March 2–6, 2026"),
        (date(2026, 4, 1), "March 2 – April 1, 2026"),
        (date(2027, 3, 2), "March 2, 2026 – March 2, 2027"),
    ],
)
def test_periods(last, expected):
    assert period([source(day=last), source(day=date(2026, 3, 2))]) == expected


@pytest.fixture(scope="module")
def sample(root):
    articles = read_sources([root / "assets/feed.rss"]).records
    return articles, digest([*articles[:-1], articles[-1] | {"title": "Chess" * 40}], max_words=40)


def test_the_page_holds_only_the_cited_sentences(sample):
    articles, made = sample
    values = [value.citation for story in made.stories for own in story.disagreements for value in own.values]
    cited = [*values, *(own for story in made.stories for line in story.sentences for own in line.citations)]
    text = Page(made.to_html()).text
    lines = [line for article in articles for line in article["text"].splitlines() if line]
    uncited = [line for line in lines if not any(own.text in line for own in cited)]
    assert uncited and not any(line in text for line in uncited)
    assert all(one_line(line.citations[0].text) in text for story in made.stories for line in story.sentences)


@pytest.mark.parametrize(("width", "medium"), [(1280, "screen"), (320, "screen"), (700, "print")])
def test_the_page_in_a_browser(browser, sample, width, medium):
    made, page, requests = sample[1], browser.new_page(viewport={"width": width, "height": 600}), []
    page.on("request", requests.append)
    page.emulate_media(media=medium, color_scheme="dark")
    page.set_content(made.to_html())
    assert page.locator("h2:visible").all_inner_texts() == [story.headline for story in made.stories]
    assert page.locator(".sources a:visible").count() == 10
    assert page.evaluate("document.documentElement.scrollWidth") <= width and not requests
    if medium == "print":
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
        assert not page.locator("nav").is_visible()
    else:
        page.locator("#story2 sup a").first.click()
        assert page.locator("li:target").get_attribute("id") == "story2-1"
        page.locator("#story2 .quotations summary").click()
        assert page.locator("blockquote:visible").count() >= len(made.stories[1].sentences)


def test_a_notebook_shows_the_page(browser, sample):
    page = browser.new_page()
    page.set_content(sample[1]._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("nav a").last.click()
    assert frame.locator("article:target h2").inner_text() == sample[1].stories[-1].headline
