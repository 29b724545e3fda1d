from spacy_amrsum.briefing.articles import read_articles
from spacy_amrsum.briefing.feed import Feed
from spacy_amrsum.briefing.ranking import ranked


def ranking(*stories, seen=()):
    """`seen` are the first story's earlier articles."""
    articles = [article for story in (*stories, seen) for article in story]
    places = iter(range(len(articles)))
    *new, known = ([next(places) for _ in story] for story in (*stories, seen))
    return dict(ranked(Feed(read_articles(articles), "en"), new, [known, *[[]] * len(new)]))


def texts(topic, count, **fields):
    return [{"text": source["text"], **fields} for source in topic["sources"][:count]]


def test_more_sources_come_first(topics):
    assert list(ranking(texts(topics[0], 1), texts(topics[1], 3), texts(topics[2], 2))) == [1, 2, 0]


def test_reprints_count_once_and_the_earliest_is_the_original(topics):
    wire = topics[0]["sources"][0]["text"]
    reprints = [
        {"text": wire.replace("burst", "broke"), "date": "2026-03-03"},
        {"text": wire, "date": "2026-03-02"},
        {"text": wire.rpartition("\n")[0], "date": "2026-03-03", "title": "Town under water"},
        {"text": wire, "date": "2026-03-03"},
    ]
    found = ranking(reprints, texts(topics[1], 2, date="2026-03-02"))
    assert list(found) == [1, 0] and found[0] == ([1, 0, 2, 3], 1)


def test_recent_stories_come_first_but_age_alone_buries_none(topics):
    today = texts(topics[1], 2, date="2026-03-20")
    assert list(ranking(texts(topics[0], 3, date="2026-03-10"), today)) == [1, 0]
    assert list(ranking(today[:1], texts(topics[0], 5, date="2020-01-01"))) == [1, 0]


def test_two_sites_count_for_more_than_one(topics):
    one_site = texts(topics[0], 2, url="https://a.example/news")
    two_sites = [own | {"url": f"https://{site}.example/"} for own, site in zip(texts(topics[1], 2), "ab", strict=True)]
    assert list(ranking(one_site, two_sites)) == [1, 0]


def test_what_was_seen_adds_nothing(topics):
    stories = texts(topics[0], 4), texts(topics[1], 2)
    assert list(ranking(*stories)) == [0, 1]
    assert list(ranking(*stories, seen=stories[0][:3])) == [1, 0]
