"""The page. Its sentences are radio buttons, so the keyboard works, and CSS alone shows the chosen one's evidence."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from importlib.resources import files

from spacy_amrsum.report.disagreements import anchor_of, disagreements_section
from spacy_amrsum.report.graph import draw
from spacy_amrsum.report.quoting import marked, quotation, source_name
from spacy_amrsum.report.safety import HEAD, in_frame, web_link
from spacy_amrsum.summary.evidence import Backing, Evidence
from spacy_amrsum.summary.types import CHECK_CAVEAT, Summary, SummarySentence

_MOST_AGREEING = 20


def page(summary: Summary, evidence: Evidence) -> str:
    style = (files(__package__) / "page.css").read_text("utf-8")
    numbers = range(len(summary.sentences))
    style += "".join(
        f"body:has(#s{n}:checked) #e{n}{{display:block}}"
        f"body:has(#s{n}:checked) .c{n}{{background:var(--cited)}}"
        f"body:has(#s{n}:checked) .k{n}{{background:var(--kept);text-decoration:underline}}\n"
        for n in numbers
    )
    lang = escape(evidence.lang)
    choices = "".join(
        f'<input type="radio" name="sentence" id="s{n}" aria-controls="e{n}"{" checked" * (n == 0)}>'
        f'<label for="s{n}" lang="{lang}" dir="auto">{_with_doubts(sentence)}</label>\n'
        for n, sentence in enumerate(summary.sentences)
    )
    caveats = [CHECK_CAVEAT] * any(backing.is_checked for backing in evidence.backings)
    notes = "".join(f'<p class="note">{escape(note)}</p>' for note in (*summary.notes, *caveats))
    panels = "".join(_panel(n, summary.sentences[n], evidence.backings[n], evidence) for n in numbers)
    hint = '<p class="hint">Choose a sentence, or use the arrow keys, to see where it comes from.</p>' * bool(choices)
    return f"""<!doctype html>
<html lang="en"><head>{HEAD}
<title>Summary of {_counted(len(evidence.sources))}</title><style>{style}</style></head>
<body><main><div class="result"><h1 id="summary">Summary of {_counted(len(evidence.sources))}</h1>{hint}
<div role="radiogroup" aria-labelledby="summary" class="summary">{choices}</div>{notes}{panels}
{disagreements_section(summary.disagreements, evidence)}</div>
<div class="sources"><h2>Sources</h2>{"".join(_sources(summary, evidence))}</div></main></body></html>
"""


def framed(summary: Summary, evidence: Evidence) -> str:
    return in_frame(page(summary, evidence), "Summary")


def _counted(sources: int) -> str:
    return f"{sources} source{'s' * (sources != 1)}"


def _with_doubts(sentence: SummarySentence) -> str:
    marks, end = [], 0
    for words in sentence.unsupported:
        if found := re.compile(rf"(?<!\w){re.escape(words)}(?!\w)").search(sentence.text, end):
            marks.append((found.start(), end := found.end(), "doubt"))
    return marked(sentence.text, marks)


def _panel(number: int, sentence: SummarySentence, backing: Backing, evidence: Evidence) -> str:
    support = f"Supported by {len(sentence.support)} of {_counted(len(evidence.sources))}"
    if sentence.unsupported:
        support = "Not borne out by the sources: " + "; ".join(f"<q>{escape(own)}</q>" for own in sentence.unsupported)
    parts = [f'<section class="evidence" id="e{number}"><h2>{support}</h2>']
    for place, citation in enumerate(sentence.citations):
        kept = [(start - citation.start, end - citation.start, f"k{number}") for start, end in citation.kept]
        link = f'<a href="#c{number}-{place}">{source_name(evidence.sources[citation.source_index])}</a>'
        parts.append(quotation(marked(citation.text, kept), link, evidence.lang))
    if backing.agreeing:
        parts.append("<details><summary>Other sources that state its main fact</summary>")
        for index, start, end in backing.agreeing[:_MOST_AGREEING]:
            link = f'<a href="#source{index}">{source_name(evidence.sources[index])}</a>'
            parts.append(quotation(escape(evidence.sources[index].text[start:end]), link, evidence.lang))
        parts.append("</details>")
    if backing.drawing:
        svg, hidden = draw(backing.drawing)
        parts.append(
            '<h3>Its graph</h3><p class="hint">The sentence says the coloured part of the graph that was merged '
            f"from similar sentences.{f' {hidden} distant nodes are not drawn.' * bool(hidden)}</p>"
            f'<div class="graph" tabindex="0" role="group" aria-label="Graph">{svg}</div>'
        )
    return "".join(parts) + "</section>\n"


def _sources(summary: Summary, evidence: Evidence) -> Iterator[str]:
    marks: dict[int, list[tuple[int, int, str]]] = defaultdict(list)
    anchors: dict[int, dict[int, str]] = defaultdict(lambda: defaultdict(str))
    for number, sentence in enumerate(summary.sentences):
        for place, citation in enumerate(sentence.citations):
            marks[citation.source_index] += [(citation.start, citation.end, f"c{number}")]
            marks[citation.source_index] += [(start, end, f"k{number}") for start, end in citation.kept]
            anchors[citation.source_index][citation.start] += f'<span id="c{number}-{place}"></span>'
    for citation in (value.citation for own in summary.disagreements for value in own.values):
        marks[citation.source_index] += [(citation.start, citation.end, "rival")]
        if (anchor := f'<span id="{anchor_of(citation)}"></span>') not in anchors[citation.source_index][
            citation.start
        ]:
            anchors[citation.source_index][citation.start] += anchor
    for index, source in enumerate(evidence.sources):
        shown = (source.meta.get("title") and source.id, source.meta.get("date"))
        details = [f"<bdi>{escape(str(value))}</bdi>" for value in shown if value not in (None, "")]
        if url := str(source.meta.get("url") or ""):
            details.append(web_link(escape(url), url))
        yield (
            f'<article id="source{index}"><h3>{source_name(source)}</h3><p class="hint">{" · ".join(details)}</p>'
            f'<div class="text" lang="{escape(evidence.lang)}" dir="auto">'
            f"{marked(source.text, marks[index], anchors[index])}</div></article>\n"
        )
