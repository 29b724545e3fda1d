"""The evidence behind a stored summary, for its report."""

from collections.abc import Callable, Sequence

from spacy_amrsum.pipeline.state import State
from spacy_amrsum.report.page import framed, page
from spacy_amrsum.selection.candidates import SummaryGraph
from spacy_amrsum.summary.evidence import Backing, Drawing, Evidence, SourceText
from spacy_amrsum.summary.types import Summary
from spacy_amrsum.text.words import text_of


def report_of(state: State, summary: Summary, is_framed: bool) -> str:
    """`state` is the one that the summary was made from. A notebook shows the page in a frame."""
    return (framed if is_framed else page)(summary, _evidence_of(state))


def _evidence_of(state: State) -> Evidence:
    topic, text = state.topic, text_of(state.doc)
    at = {sentence.words.starts[0]: index for index, sentence in enumerate(topic.sentences)}
    drawings, backings = _drawings(state), []
    for row in state.summary.sentences if state.summary else ():
        own = [at[topic.sources[source].start + start] for source, start, *_ in row.citations[:1]]
        backings.append(Backing(row.support[1:], drawings(own[0]) if own else None, row.unsupported is not None))
    sources = [SourceText(source.id, text[source.start : source.end], source.meta) for source in topic.sources]
    return Evidence(topic.lang or "en", sources, backings)


def _drawings(state: State) -> Callable[[int], Drawing | None]:
    """From a summary sentence's own source sentence to its drawing."""
    said_by: dict[int, SummaryGraph] = {}
    for graph in state.summary_graphs:
        origins = (origin.sentence for node in state.source_graphs[graph.cluster].nodes for origin in node.origins)
        said_by |= dict.fromkeys(origins if graph.sentence is None else [graph.sentence], graph)

    def drawing(sentence: int) -> Drawing | None:
        if sentence not in said_by:
            return None
        said = said_by[sentence]
        nodes, edges = state.source_graphs[said.cluster]
        links: Sequence[tuple[int, int, str]] = [(edge.source, edge.target, edge.roles[0]) for edge in edges]
        return Drawing([node.label for node in nodes], links, frozenset(said.nodes), frozenset(said.edges))

    return drawing
