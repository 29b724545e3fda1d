"""A digest as one page, to send on. Of the articles it holds only the cited sentences."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

from spacy_amrsum.report.outline import Cited, Outline, Reference, closing, one_line, overview
from spacy_amrsum.report.safety import HEAD, web_link
from spacy_amrsum.report.stories import Briefing

_FEWEST_FOR_CONTENTS = 5
"""By judgment: fewer stories are quicker to scroll through."""


def page(briefing: Briefing) -> str:
    style = (files(__package__) / "digest.css").read_text("utf-8")
    title, text = escape(one_line(briefing.title)), f'lang="{escape(briefing.lang)}" dir="auto"'
    outlines = {f"story{rank}": Outline(story) for rank, story in enumerate(briefing.stories, 1)}
    entries = (f'<li><a href="#{name}" {text}>{escape(own.headline.text)}</a></li>' for name, own in outlines.items())
    contents = f'<nav aria-label="Stories"><ol>{"".join(entries)}</ol></nav>' * (len(outlines) >= _FEWEST_FOR_CONTENTS)
    stories = (f'<article id="{name}">{"".join(_story(own, name, text))}</article>\n' for name, own in outlines.items())
    return f"""<!doctype html>
<html lang="en"><head>{HEAD}
<title>{title}</title><style>{style}</style></head>
<body><header><h1 dir="auto">{title}</h1><p>{escape(overview(briefing))}</p></header>
{contents}
<main>{"".join(stories)}</main>
<footer><p>{escape(closing(briefing))}</p></footer></body></html>
"""


def _story(outline: Outline, name: str, text: str) -> Iterator[str]:
    """`text` is the attributes of an element that holds the articles' words."""
    yield f'<h2 {text}>{_cited(outline.headline, name)}</h2><p class="facts">{outline.facts}</p>'
    if outline.sentences:
        yield f'<p class="summary" {text}>{" ".join(_cited(own, name) for own in outline.sentences)}</p>'
    for label, pieces in outline.differences:
        yield f'<p class="difference"><b>{label}:</b> {"".join(_cited(own, name) for own in pieces)}</p>'
    yield _references(outline.references, name)
    if further := outline.further_references:
        yield f'<details class="more"><summary>{len(further):,} more</summary>{_references(further, name)}</details>'
    if outline.quotations:
        yield '<details class="quotations"><summary>The cited sentences</summary>'
        for (number, _), quotation in sorted(outline.quotations.items()):
            yield f"<blockquote {text}>{_cited(Cited(quotation, [number]), name)}</blockquote>"
        yield "</details>"


def _cited(own: Cited, name: str) -> str:
    markers = ",".join(f'<a href="#{name}-{n}" aria-label="Source {n}">{n}</a>' for n in own.numbers)
    doubts = f' <span class="doubts">(not found in the sources: {escape(", ".join(own.doubts))})</span>'
    # In brackets, since a raised 2 after a figure would read as a power.
    return escape(own.text) + f"<sup>&#8239;[{markers}]</sup>" * bool(markers) + doubts * bool(own.doubts)


def _references(references: Sequence[Reference], name: str) -> str:
    items = (
        f'<li id="{name}-{own.number}">{web_link(f"<bdi>{escape(own.name)}</bdi>", own.url)}'
        + f"&nbsp;· <span>{escape(own.details)}</span>" * bool(own.details)
        + "</li>"
        for own in references
    )
    return f'<ol class="sources" start="{references[0].number}">{"".join(items)}</ol>'
