from html.parser import HTMLParser

import pytest

from spacy_amrsum import join_sources, summarize

HOSTILE = '"><img src=x onerror=alert(1)></textarea></style><script>alert(1)</script>'


def highlighted(page):
    script = "marks => marks.filter(m => getComputedStyle(m).textDecorationLine != 'none').map(m => m.textContent)"
    return page.eval_on_selector_all(".sources mark", script)


@pytest.mark.parametrize("width", [1280, 360])
def test_the_keyboard_shows_each_sentences_evidence(browser, flood, width):
    summary = summarize(flood)
    page, requests = browser.new_page(viewport={"width": width, "height": 700}), []
    page.on("request", requests.append)
    page.set_content(summary.to_html())
    page.keyboard.press("Tab")
    for sentence in summary.sentences:
        kept = [flood[c.source_index]["text"][start:end] for c in sentence.citations for start, end in c.kept]
        assert sorted("".join(highlighted(page))) == sorted("".join(kept))
        panel = page.locator(".evidence:visible")
        assert panel.locator("h2").inner_text().startswith("Supported by") and panel.locator(".node.said").count() > 1
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.keyboard.press("ArrowDown")
    assert not requests


def test_a_notebook_shows_the_same(browser, flood):
    summary, page = summarize(flood), browser.new_page()
    page.set_content(summary._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("label").nth(1).click()
    frame.locator(".evidence:visible figcaption a").first.click()
    assert frame.locator(".evidence:visible blockquote").first.inner_text() == summary.sentences[1].citations[0].text


@pytest.mark.parametrize("method", ["amr", "extractive"])
def test_users_text_stays_text(method):
    urls = ["javascript:alert(1)", " https://a.example", f"https://news.example/{HOSTILE.replace(' ', '')}"]
    text = f"Maria <b>Kell</b> said the river flooded the town. {HOSTILE}"
    sources = [{"id": HOSTILE, "title": HOSTILE, "text": text, "url": url} for url in urls]
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(summarize(sources, method=method, query=HOSTILE[::-1]).to_html())
    assert {"img", "script", "b"}.isdisjoint(tag for tag, _ in tags)
    assert [own["href"] for tag, own in tags if tag == "a" and own["href"][0] != "#"] == urls[2:]


def test_support_needs_the_same_figures_and_no_denial():
    said = "The Arle River flooded 300 homes in Dunmere."
    others = [said.replace("The", "At dawn the"), said.replace("300", "900"), said.replace("flooded", "never flooded")]
    # Each source goes on in its own way, or they would be reprints.
    ends = [
        "Crews opened two schools as shelters for the night.",
        "Insurers expect heavy claims from local shops and farms.",
        "Forecasters warned that more rain could fall soon.",
        "Police closed every road that leads to the mill.",
    ]
    sources = [f"{first} {end}" for first, end in zip([said, *others], ends, strict=True)]
    panel = summarize([*sources, "Shares fell."], ratio=1.0).to_html().split("Supported by ")[1]
    assert panel.startswith("2 of 5 sources")
    assert [other in panel.split("</section>")[0] for other in others] == [True, False, False]


def test_a_second_summary_has_its_own_report(nlp, flood):
    doc = nlp(join_sources(nlp, flood))
    assert nlp.get_pipe("amr_summarizer").summarize(doc, max_sentences=1).to_html().count('type="radio"') == 1


def test_an_empty_summary_says_why():
    assert "the sources hold no sentences" in summarize("").to_html()


@pytest.mark.parametrize("width", [1280, 360])
def test_rival_sentences_stand_side_by_side_under_a_chart(browser, width):
    sources = [
        {"id": HOSTILE, "date": "2026-03-03", "text": "A fire at a hotel in Orvale killed four people on Tuesday."},
        {"id": "b", "date": "2026-03-05", "text": "The death toll from the Orvale hotel fire rose to 31 on Thursday."},
    ]
    page = browser.new_page(viewport={"width": width, "height": 700})
    page.set_content(summarize(sources).to_html())
    assert page.locator(".rivals mark").all_inner_texts() == ["four", "31"] and not page.locator("img, script").count()
    assert page.locator(".chart text").all_text_contents() == ["4", "Mar 3", "31", "Mar 5"]
    low, high = (bar.bounding_box()["height"] for bar in page.locator(".chart rect").all())
    first, second = (own.bounding_box() for own in page.locator(".rivals figure").all())
    assert low / high == pytest.approx(4 / 31, abs=0.02) and (first["y"] == second["y"]) == (width > 360)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
