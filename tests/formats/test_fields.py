import json

import pandas
import pytest

from spacy_amrsum import AmrsumError
from spacy_amrsum.formats.frames import unframed

TEXT, TITLE, DAY, URL = "Kell’s café shut.", "Kell & Tull", "2026-03-02", "https://example.org/1"
HTML = "<!-- wp:paragraph --><p>Kell&#8217;s caf&eacute; shut.</p>"
TRAILER = "<p>The post <a href='/1'>Kell</a> appeared first on <a href='/'>Dunmere Post</a>.</p>"


@pytest.mark.parametrize(
    "row",
    [
        {"source": {"id": None}, "title": TITLE, "url": URL, "publishedAt": DAY, "content": TEXT, "description": "No."},
        {"title": TITLE, "url": URL, "publishedAt": DAY, "content": None, "description": TEXT},
        {
            "title": TITLE,
            "url": URL,
            "date_publish": DAY,
            "date_download": "2026-04-01",
            "text": None,
            "maintext": TEXT,
        },
        {"title": {"rendered": "Kell &#038; Tull"}, "link": URL, "date": DAY, "content": {"rendered": HTML + TRAILER}},
        {"post_title": TITLE, "permalink": URL, "post_date": DAY, "post_content": HTML},
        {"title": TITLE, "url": URL, "date_published": DAY, "content_html": "Kell&amp;#8217;s caf&eacute; shut."},
    ],
    ids=["NewsAPI", "NewsAPI without content", "news-please", "WordPress API", "WordPress table", "JSON Feed"],
)
def test_field_names(read, row):
    (source,) = read("a.json", json.dumps({"status": "ok", "articles": [row]}))
    assert [source[key] for key in ("text", "title", "date", "url")] == [TEXT, TITLE, DAY, URL]


@pytest.mark.parametrize("text", ["If a <b and c> d, ask <kell@example.org>.", "AT&T&copy=1 rose.", "It was fine..."])
def test_text_that_only_looks_marked_up_or_cut(read_all, text):
    (source,), notes, _ = read_all("a.json", json.dumps([text]))
    assert (source["text"], notes) == (text, [])


@pytest.mark.parametrize("mark", ["… [+2140 chars]", "... [960 chars]", " [&hellip;]", "… Continue reading Flood"])
@pytest.mark.parametrize("half", [" Gov. Kell said that nobody was seriou", " Police deny that the U.S.", ""])
def test_a_cut_article_loses_its_half_sentence(read_all, mark, half):
    (source,), (note,), _ = read_all("a.csv", f'id,text\n1,"The ferry sank.{half}{" " * (not half)}{mark}"')
    assert source["text"] == "The ferry sank." and "only the start of article 1" in note


def test_deep_metadata_is_refused(read):
    with pytest.raises(AmrsumError, match=r"a.json, record 1 .*MAX_NESTING"):
        read("a.json", '[{"text": "Rain.", "meta": ' + "[" * 500 + "]" * 500 + "}]")


def test_a_data_frame():
    frame = pandas.DataFrame({"Body": [HTML, None], "Headline": [TITLE, None], "date": pandas.to_datetime([DAY, None])})
    first, second = unframed(frame)
    assert (first["text"], first["title"], str(first["date"].date())) == (TEXT, TITLE, DAY)
    assert (second["text"], second["title"], second["date"]) == ("", None, None)
    with pytest.raises(AmrsumError, match="give the name 'text' to one of 'de', 'en'"):
        unframed(pandas.DataFrame({"de": [TEXT], "en": [TEXT]}))
