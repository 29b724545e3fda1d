"""The report's section on disagreements: the rival sentences side by side, and a chart of a figure that moved."""

from collections.abc import Sequence
from html import escape

from spacy_amrsum.report.quoting import marked, quotation, source_name
from spacy_amrsum.summary.evidence import Evidence
from spacy_amrsum.summary.types import Citation, CitedValue, Disagreement
from spacy_amrsum.text.dates import readings

_OPEN_AT_FIRST, _MOST_SHOWN = 3, 6
"""The first few disagreements are unfolded, and each shows this many of its values. The JSON has all."""
_WIDTH, _HEIGHT, _MARGIN = 340, 120, 22


def anchor_of(citation: Citation) -> str:
    return f"v{citation.source_index}-{citation.start}"


def disagreements_section(disagreements: Sequence[Disagreement], evidence: Evidence) -> str:
    parts = [_disagreement(own, evidence, place < _OPEN_AT_FIRST) for place, own in enumerate(disagreements)]
    return f'<section class="differences"><h2>Where the sources differ</h2>{"".join(parts)}</section>' * bool(parts)


def _disagreement(disagreement: Disagreement, evidence: Evidence, is_open: bool) -> str:
    values = disagreement.distinct_values
    if (left_out := len(values) - _MOST_SHOWN) > 0:
        values = [values[round(step * (len(values) - 1) / (_MOST_SHOWN - 1))] for step in range(_MOST_SHOWN)]
    verdict = "disputed" if disagreement.latest is None else f"now {escape(disagreement.latest)}"
    has_chart = disagreement.kind == "update" and all(own.number for own in values)
    return (
        f"<details{' open' * is_open}><summary><b>{escape(disagreement.about)}</b>: {verdict}</summary>"
        + (_chart(values) if has_chart else "")
        + f'<div class="rivals">{"".join(_rival(own, evidence) for own in values)}</div>'
        + f'<p class="hint">{left_out} more values are not shown.</p>' * (left_out > 0)
        + "</details>"
    )


def _rival(value: CitedValue, evidence: Evidence) -> str:
    citation = value.citation
    kept = [(start - citation.start, end - citation.start, "value") for start, end in citation.kept]
    link = f'<a href="#{anchor_of(citation)}">{source_name(evidence.sources[citation.source_index])}</a>'
    return quotation(marked(citation.text, kept), " · ".join(filter(None, [link, _day(citation)])), evidence.lang)


def _day(citation: Citation) -> str:
    found = readings(citation.meta.get("date") or "")
    return f"{found[0]:%b} {found[0].day}" if found else ""


def _chart(values: Sequence[CitedValue]) -> str:
    """A bar for each report, in their order in time. Bars start at zero, so that a small change looks small."""
    step, top = _WIDTH / max(len(values), 4), max(own.number or 0 for own in values)
    floor, bars = _HEIGHT - _MARGIN, []
    for place, own in enumerate(values):
        middle, height = (place + 0.5) * step, max((own.number or 0) / top * (floor - _MARGIN), 1)
        # The bound and the unit are in the sentence below. Here there is room only for the number.
        label = next((word for word in own.value.split() if any(map(str.isdigit, word))), f"{own.number:g}")
        bars.append(
            f'<rect x="{middle - step / 4:.0f}" y="{floor - height:.1f}" width="{step / 2:.0f}" height="{height:.1f}"/>'
            f'<text x="{middle:.0f}" y="{floor - height - 5:.0f}">{escape(label)}</text>'
            f'<text class="day" x="{middle:.0f}" y="{floor + 15}">{_day(own.citation)}</text>'
        )
    described = escape(", then ".join(own.value for own in values))
    return (
        f'<svg class="chart" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{described}">{"".join(bars)}</svg>'
    )
