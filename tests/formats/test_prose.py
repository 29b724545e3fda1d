"""Each kind of wrong text, in every format that holds HTML."""

import html
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum import AmrsumError
from spacy_amrsum.formats.prose import prose_of
from spacy_amrsum.formats.raised import subscript, superscript

FILLER = "Rescue teams worked through the night, and the army sent boats and helicopters to reach those on the roofs."
CARRIERS = {
    "a.html": lambda body: f"<html><body><article>{body}<p>{FILLER}</p></article></body></html>",
    "a.md": lambda body: body,
    "a.json": lambda body: json.dumps([{"content": body}]),
    "a.csv": lambda body: 'id,text\n1,"{}"'.format(body.replace('"', '""')),
    "a.rss": lambda body: f"<rss><channel><item><description>{html.escape(body)}</description></item></channel></rss>",
    "a.eml": lambda body: f"Subject: Flood\nContent-Type: text/html; charset=utf-8\n\n{body}",
}
KINDS = {
    "linked mark": ("<p>It rose to 11<sup><a href='#n'>2</a></sup> today.</p>", "It rose to 11 today."),
    "raised link": ("<p>It rose to 11<a href='#n'><sup>2</sup></a> today.</p>", "It rose to 11 today."),
    "mark on the line": ("<p>It rose to 11<a href='#fn2'>2</a> today.</p>", "It rose to 11 today."),
    "bare marks": ("<p>It rose.<sup>1,2</sup> Police<sup>3</sup> saw 11<sup>[4]</sup>.</p>", "It rose. Police saw 11."),
    "power": ("<p>It lost 10<sup>6</sup> m<sup>3</sup> on the 2<sup>nd</sup>.</p>", "It lost 10⁶ m³ on the 2nd."),
    "fraction": ("<p>CO<sub>2</sub> rose 3<sup>1</sup>/<sub>2</sub> times.</p>", "CO2 rose 3¹/₂ times."),
    "raised by style": ("<p>It lost 10<span style='vertical-align: super'>6</span> tons.</p>", "It lost 10⁶ tons."),
    "formula": ("<p>It lost <math><msup><mn>10</mn><mn>6</mn></msup></math> tons.</p>", "It lost 10⁶ tons."),
    "struck": ("<p>It killed <del>12</del><s>13</s><strike>9</strike><ins>11</ins> men.</p>", "It killed 11 men."),
    "struck by class": (
        "<style>.c1{text-decoration:line-through}</style><p>It killed <span class='c1'>12</span>11 men.</p>",
        "It killed 11 men.",
    ),
    "hidden": (
        "<p>It killed <span hidden>1</span><b style='DISPLAY:none'>2</b><i class='sr-only'>3</i>11 men.</p>",
        "It killed 11 men.",
    ),
    "hidden only in print": (
        "<style>@media print{.a{display:none}}</style><p>It was <span class='a'>not</span> shut.</p>",
        "It was not shut.",
    ),
    "comment": ("<p>It was shut.<!-- cut -> Kell was arrested. --></p>", "It was shut."),
    "symbols": ("<p>It was &minus;5&nbsp;&deg;C &amp; fal&shy;ling.</p>", "It was −5 °C & falling."),
    "line break": ("<p>There is no evidence that<br>Kell lied.</p>", "There is no evidence that Kell lied."),
    "breaks that stay": (
        "<p><b>Flood</b><br>By Tove Ekdal<br>It rose.<br><br>It fell.</p>",
        "Flood\n\nBy Tove Ekdal\n\nIt rose.\n\nIt fell.",
    ),
    "time": ("<p>It began on <time datetime='1998-03-02'>March 2</time> here.</p>", "It began on March 2 here."),
    "classed words": ("<p>It was <span class='meta share'>not</span> shut.</p>", "It was not shut."),
    "credit": (
        "<p><span><img src='a.jpg'><span class='credit'>Tove Ekdal/PIX</span></span>The wall fell.</p>",
        "The wall fell.",
    ),
    "table": (
        "<table><tr><th>Town<th>Day<th>Bridge<tr><td rowspan=2>Marn<td>Monday<td>It is shut.<tr><td>Friday<td>It is"
        " open.</table>",
        "Town: Marn; Day: Monday; Bridge: It is shut.\n\nTown: Marn; Day: Friday; Bridge: It is open.",
    ),
    "keys and values": ("<table><tr><td>Name<td>Kell<tr><td>Age<td>54</table>", "Name; Kell\n\nAge; 54"),
    "deep": ("<div>" * 200 + "<p>It was shut.</p>" + "</div>" * 200 + "<p>It fell.</p>", "It was shut.\n\nIt fell."),
    "after the end": ("<p>It was shut.</p></body></html><p>It fell.</p>", "It was shut.\n\nIt fell."),
}


@pytest.mark.parametrize("name", CARRIERS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_text_is_what_is_shown(read, name, kind):
    body, shown = KINDS[kind]
    (source,) = read(name, CARRIERS[name](body))
    assert source["text"].removesuffix(FILLER).strip() == shown and "date" not in source


@pytest.mark.parametrize("name", CARRIERS)
def test_deeper_nesting_is_refused(read, name):
    with pytest.raises(AmrsumError, match=f"{name}.* 256 deep"):
        read(name, CARRIERS[name]("<div>" * 300 + "<p>It was shut.</p>"))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("It rose to 11[^2] today.[^x]\n\n[^2]: A note.", "It rose to 11 today."),
        ("It lost 10^6^ tons and killed ~~12~~11 men.", "It lost 10⁶ tons and killed 11 men."),
        ("No evidence that  \nKell lied, or that\nTull did.", "No evidence that Kell lied, or that Tull did."),
        ("| Town | Bridge |\n|-|-|\n| Marn | It is shut. |", "Town: Marn; Bridge: It is shut."),
        ("It rose. ![A photo](a.png)\n\n```\nrm -rf x\n```\n\n- Crews dug.\n", "It rose.\n\nCrews dug."),
        (">" * 50 + " It rose.\n\nIt fell.", "It rose.\n\nIt fell."),
        ("---\nIt rose.\n\n---\nIt fell.", "It rose.\n\nIt fell."),
    ],
)
def test_markdown(read, text, shown):
    assert read("a.md", text)[0]["text"] == shown


def test_markdown_past_its_limit(read):
    with pytest.raises(AmrsumError, match=r"a.md.*MAX_NESTING"):
        read("a.md", "".join("  " * level + "- It rose.\n" for level in range(60)))


def test_front_matter(read_all):
    (source,), notes, _ = read_all("a.md", "---\ntitle: >-\n  Flood: toll\n  rises\ndate: 2026-03-02 # day\n---\nRain.")
    assert (source["title"], source["date"], notes) == ("Flood: toll rises", "2026-03-02", [])
    (source,), (note,), _ = read_all("a.md", "---\ntitle: Flood: toll\n---\n# Flood\nRain.")
    assert (source["title"], source["text"]) == ("Flood", "Flood\n\nRain.") and "not YAML" in note


def test_an_article_that_a_script_would_reveal(read):
    assert read("a.html", f"<html><body><p>Wait.</p><div hidden><p>{FILLER}</p></div>")[0]["text"].endswith(FILLER)


def test_a_table_that_only_lays_out_a_page():
    page = "<table><tr><td>Menu</td><td><h1>Flood</h1><p>It rose.</p></td></tr></table>"
    assert prose_of(page, "a") == "Menu\n\nFlood\n\nIt rose."


@given(st.from_regex(r"[0-9]{1,4}", fullmatch=True), st.text("0123456789abq-,. [", min_size=1))
def test_raised_text_never_lengthens_a_number(number, text):
    for shift in (superscript, subscript):
        assert not shift(text, number)[:1].isdecimal()
