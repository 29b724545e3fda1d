import socket

import pytest

from spacy_amrsum import AmrsumError

TEXT = "The café closed.\n\nKell & Tull sued."
RSS = """<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>Harbor Wire</title>
<item><title>Flood &amp;amp; fog</title><link>https://example.org/1</link><guid isPermaLink="false">a1</guid>
<pubDate>Mon, 02 Mar 2026 23:00:00 -0500</pubDate><description>The café [&#8230;]</description>
<content:encoded><![CDATA[<p>The café closed.</p><p>Kell &amp; Tull sued.</p>]]></content:encoded></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Flood &amp; fog</title><id>a1</id>
<link href="https://example.org/1"/><published>2026-03-02T23:00:00-05:00</published>
<updated>2026-04-01T00:00:00Z</updated><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">
<p>The café closed.</p><p>Kell &amp; Tull sued.</p></div></content></entry></feed>"""
RECORD = {
    "text": TEXT,
    "id": "a1",
    "title": "Flood & fog",
    "date": "2026-03-02T23:00:00-05:00",
    "url": "https://example.org/1",
}


def rss(*items):
    space = 'xmlns:wp="http://wordpress.org/export/1.2/"'
    return f"<rss version='2.0' {space}><channel>{''.join(f'<item>{item}</item>' for item in items)}</channel></rss>"


@pytest.mark.parametrize(("name", "feed"), [("a.rss", RSS), ("a.xml", RSS), ("a.atom", ATOM), ("feed", ATOM)])
def test_feeds(read_all, save, name, feed):
    assert read_all(name, save(feed))[:2] == ([RECORD], [])


def test_a_feed_of_headlines_with_a_bad_date(read_all):
    records, (note,), _ = read_all("a.rss", rss("<title>Ferry sinks</title><pubDate>soon</pubDate>"))
    assert (records[0]["text"], "date" in records[0]) == ("Ferry sinks", False) and "date of article 1" in note


@pytest.mark.parametrize("mark", ["...", "…", " [&#8230;]", "… Read more »"])
def test_a_teaser_loses_its_half_sentence(read_all, mark):
    records, (note,), _ = read_all("a.rss", rss(f"<description>It sank. Gov. Kell will quit{mark}</description>"))
    assert records[0]["text"] == "It sank." and "only the start of article 1" in note


def test_wordpress_exports_only_what_is_published(read):
    post = "<description>{0} {1}.</description><wp:post_type>{0}</wp:post_type><wp:status>{1}</wp:status>".format
    feed = rss(post("post", "publish"), post("post", "draft"), post("attachment", "publish"))
    assert [record["text"] for record in read("a.xml", feed)] == ["post publish."]


def test_a_download_that_stopped(read_all):
    feed = rss("<description>It sank.</description>", "<description>Kell will quit unless it floats.</description>")
    records, notes, _ = read_all("a.rss", feed.partition(" unless")[0])
    assert "".join(record["text"] for record in records) == "It sank." and "ends before" in notes[-1]


def test_nothing_is_fetched(read, tmp_path, monkeypatch):
    attempts = []
    for name in ("getaddrinfo", "create_connection"):
        monkeypatch.setattr(socket, name, lambda *arguments, **_: attempts.append(arguments))
    (tmp_path / "other.rss").write_text(rss("<description>Another file.</description>"))
    for address in ("http://feed.invalid/rss", str(tmp_path / "other.rss")):
        with pytest.raises(AmrsumError, match="holds no RSS or Atom entries"):
            read("a.rss", address)
    entity = f'<!DOCTYPE rss [<!ENTITY x SYSTEM "{(tmp_path / "other.rss").as_uri()}">]>'
    assert "Another" not in read("a.rss", entity + rss("<description>It sank. &x;</description>"))[0]["text"]
    assert attempts == []
