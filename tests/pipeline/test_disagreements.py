import json
import pickle

import pytest
from spacy.tokens import DocBin

from spacy_amrsum import join_sources, summarize

DAY, NEXT_DAY = "2026-03-03", "2026-03-05"


def reports(*texts, dates=(DAY, DAY, DAY)):
    return [{"id": name, "text": text, "date": date} for name, text, date in zip("abc", texts, dates, strict=False)]


TOLLS = reports(
    "A bomb killed 65 people at a market in Tarvel on Tuesday. Police closed the district.",
    "A bombing at a Tarvel market on Tuesday left 60 people dead. Shops nearby lost their windows.",
)
RISING = reports(
    "A fire at a hotel in Orvale killed four people on Tuesday. Guests fled by the roof.",
    "The death toll from the Orvale hotel fire rose to 31 on Thursday. The owner has been arrested.",
    dates=(DAY, NEXT_DAY),
)


def values(disagreement):
    return [own.value for own in disagreement.values]


def test_rival_tolls_of_one_day_are_a_dispute_and_never_stated_as_settled():
    summary = summarize(TOLLS)
    (found,) = summary.disagreements
    assert (found.about, found.kind, values(found), found.latest) == ("people killed", "dispute", ["65", "60"], None)
    assert summary.notes == ["sources differ on people killed: 65 or 60"]
    assert "Sources differ on people killed: 65 [" in summary.with_citations()


def test_a_toll_that_rose_is_an_update():
    summary = summarize(RISING)
    (found,) = summary.disagreements
    assert (found.kind, values(found), found.latest) == ("update", ["four", "31"], "31")
    assert "31" in summary.text and summary.notes == []
    for value, source in zip(found.values, RISING, strict=True):
        ((start, end),) = value.citation.kept
        assert (value.citation.source, source["text"][start:end]) == (source["id"], value.value)


def test_the_latest_deaths_are_no_toll():
    later = "The death toll from the Orvale hotel fire rose to six on Thursday after two people died in hospital."
    (found,) = summarize(reports(RISING[0]["text"], later, dates=(DAY, NEXT_DAY))).disagreements
    assert values(found) == ["four", "six"]


def test_a_query_is_answered_with_the_latest_figure_and_its_own_disagreements():
    last = "Rescuers ended their search of the Orvale hotel on Saturday, and 34 people are now known to have died."
    sources = reports(*(own["text"] for own in RISING), last, dates=(DAY, NEXT_DAY, "2026-03-07"))
    assert "34" in summarize(sources, query="death toll").text
    assert summarize(sources, query="Who won the football cup?").disagreements == []


def test_a_figure_that_comes_back_is_a_dispute():
    texts = [f"The fire at a hotel in Orvale {own}." for own in ("killed 55", "has killed 62", "killed 55 people")]
    (found,) = summarize(reports(*texts, dates=(DAY, NEXT_DAY, "2026-03-07"))).disagreements
    assert (found.kind, values(found)) == ("dispute", ["55", "62", "55"])


@pytest.mark.parametrize(
    ("one", "other", "about", "expected"),
    [
        ("The Orvale dam collapsed on Sunday.", "The dam at Orvale collapsed on Monday.", "when", ["Sunday", "Monday"]),
        (
            "Rebels shelled the hospital in Tarvel.",
            "The hospital in Tarvel was shelled by the army.",
            "who",
            ["Rebels", "army"],
        ),
        (
            "Witnesses said the ferry was overloaded.",
            "The owner denied that the ferry was overloaded.",
            "whether",
            None,
        ),
        ("Police said the driver was drunk.", "His lawyer said the driver was not drunk.", "whether", None),
    ],
)
def test_dates_actors_and_denials(one, other, about, expected):
    (found,) = summarize(reports(one, other)).disagreements
    assert found.about.startswith(about) and found.kind == "dispute"
    assert values(found) == expected or (expected is None and one.endswith(found.values[0].value + "."))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("A bomb killed at least 60 people in Tarvel.", "A bomb in Tarvel killed about 65 people."),
        ("The flood destroyed 1,200 homes in Dunmere.", "The flood in Dunmere destroyed 1,187 homes."),
        ("The quake struck 25 miles north of Orvale.", "The quake struck 40 km north of Orvale."),
        ("The repairs will cost $5 million.", "The repairs will cost €4.2 million."),
        ("A bomb killed 20 to 30 people in Tarvel.", "A bomb in Tarvel killed 25 people."),
        ("A bomb killed 65 people in Tarvel, including 12 children.", "The Tarvel bomb killed 12 children."),
        ("A bomb killed 65 people in Tarvel.", "A bomb in Tarvel injured 140 people."),
        ("A crash near Orvale killed 121 people.", "A crash near Orvale killed 115 passengers and six crew members."),
        ("A stampede in Tarvel killed 23 people.", "A stampede in Tarvel killed 22 women and a child."),
        ("The eruption at Orvale lasted 24 minutes.", "A tremor shook Orvale for 50 minutes."),
        ("Some 1,600 pandas live in the wild.", "The other 1,300 pandas live in the wild elsewhere."),
        ("The mayor urged people not to leave Orvale.", "People are leaving Orvale."),
        ("The dog found her scent at the Linden apartments.", "The dog did not find her scent at other apartments."),
        ("A fire killed 12 people in Orvale.", "A fire killed 30 people in Dunmere."),
        ("The Orvale dam collapsed on Monday.", "The dam at Orvale collapsed on March 2."),
        ("There is no doubt that the ferry was overloaded.", "Witnesses said the ferry was overloaded."),
        ("The owner denied that the ferry was overloaded.", "The ferry was not overloaded, its owner said."),
    ],
)
def test_what_only_looks_like_a_dispute(one, other):
    assert summarize(reports(one, other)).disagreements == []


def test_a_source_does_not_differ_from_itself_or_its_reprint():
    text = " ".join(source["text"] for source in TOLLS)
    assert summarize([text]).disagreements == summarize([text, text]).disagreements == []


def test_a_method_without_a_parser_reports_none():
    assert summarize(TOLLS, method="extractive").disagreements == []


def test_a_stored_doc_has_them_too_and_reading_leaves_it_as_it_was(nlp):
    doc = nlp(join_sources(nlp, RISING))
    before, found = dict(doc.user_data), doc._.summary.to_dict()["disagreements"]
    (loaded,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    assert doc.user_data == before and loaded._.summary.to_dict()["disagreements"] == found
    assert pickle.loads(pickle.dumps(doc._.summary)).to_dict()["disagreements"] == json.loads(json.dumps(found))
    assert [set(found[0]), set(found[0]["values"][0])] == [{"about", "kind", "values", "latest"}, {"value", "citation"}]


def test_those_that_were_seen_are_left_out():
    assert summarize(TOLLS, seen=TOLLS).disagreements == []
