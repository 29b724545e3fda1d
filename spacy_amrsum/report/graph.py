"""A source graph as SVG: a tree from left to right, with further edges as dashed curves."""

from html import escape

from spacy_amrsum.summary.evidence import Drawing

_MOST_OTHER_NODES = 45
_ROW, _LETTER, _GAP, _LONGEST_LABEL = 26, 7.3, 78, 20


def _tree(drawing: Drawing) -> dict[int, int]:
    """The edge that leads to each node shown. The sentence's own edges come first, so its graph stays together."""
    leaving: dict[int, list[int]] = {}
    for number, (source, _, _) in enumerate(drawing.edges):
        leaving.setdefault(source, []).append(number)
    leads = {0: -1}

    def grow(wanted: frozenset[int] | None, room: int) -> None:
        reached = list(leads)
        for node in reached:
            for number in leaving.get(node, ()):
                target = drawing.edges[number][1]
                if target not in leads and (wanted is None or number in wanted) and room > 0:
                    leads[target] = number
                    reached.append(target)
                    room -= target not in drawing.said_nodes

    grow(drawing.said_edges, len(drawing.labels))
    into_said = frozenset(n for n, edge in enumerate(drawing.edges) if edge[1] in drawing.said_nodes)
    grow(into_said, len(drawing.labels))
    grow(None, _MOST_OTHER_NODES)
    return leads


def _label(text: str) -> str:
    text = text.removeprefix("date-entity ")
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _places(drawing: Drawing, leads: dict[int, int]) -> dict[int, tuple[float, float]]:
    """The left middle of each node. A node is on the row of its first child."""
    children: dict[int, list[int]] = {node: [] for node in leads}
    for node, number in list(leads.items())[1:]:
        children[drawing.edges[number][0]].append(node)
    places, row, waiting = {}, 0, [(0, 4.0)]
    while waiting:
        node, left = waiting.pop()
        places[node] = (left, row * _ROW + 20.0)
        row += not children[node]
        waiting += [(child, left + _width(drawing, node) + _GAP) for child in reversed(children[node])]
    return places


def _width(drawing: Drawing, node: int) -> float:
    return len(_label(drawing.labels[node])) * _LETTER + 12


def draw(drawing: Drawing) -> tuple[str, int]:
    """The SVG, and how many nodes it leaves out."""
    leads = _tree(drawing)
    places = _places(drawing, leads)
    edges, nodes = [], []
    for number, (source, target, role) in enumerate(drawing.edges):
        if source in places and target in places:
            (left, top), (right, bottom) = places[source], places[target]
            left += _width(drawing, source)
            style = "said" if number in drawing.said_edges else "other"
            if leads[target] == number:
                shape = f'<path d="M{left:.0f} {top:.0f}h10V{bottom:.0f}H{right:.0f}"/>'
                shape += f'<text x="{left + 14:.0f}" y="{bottom - 4:.0f}">{escape(role[:10])}</text>'
            else:
                bends = f"{left + 40:.0f} {top:.0f} {right - 40:.0f} {bottom + 16:.0f}"
                shape = f'<path class="again" d="M{left:.0f} {top:.0f}C{bends} {right:.0f} {bottom + 5:.0f}"/>'
            edges.append(f'<g class="edge {style}"><title>{escape(role)}</title>{shape}</g>')
    for node, (left, middle) in places.items():
        style, label = "said" if node in drawing.said_nodes else "other", drawing.labels[node]
        nodes.append(
            f'<g class="node {style}"><title>{escape(label)}</title>'
            f'<rect x="{left:.0f}" y="{middle - 10:.0f}" width="{_width(drawing, node):.0f}" height="20" rx="5"/>'
            f'<text x="{left + 6:.0f}" y="{middle + 4:.0f}">{escape(_label(label))}</text></g>'
        )
    width = max(left + _width(drawing, node) for node, (left, _) in places.items()) + 44
    height = max(middle for _, middle in places.values()) + 20
    described = ", ".join(drawing.labels[node] for node in places if node in drawing.said_nodes)
    opening = (
        f'<svg role="img" aria-label="Summary graph: {escape(described)}" width="{width:.0f}" height="{height:.0f}">'
    )
    return f"{opening}{''.join(edges + nodes)}</svg>", len(drawing.labels) - len(places)
