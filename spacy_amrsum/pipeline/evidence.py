"""The evidence behind a stored summary, for its report."""

from collections.abc import Callable, Sequence

import numpy as np

from spacy_amrsum.amr.numbers import is_number
from spacy_amrsum.amr.parser.morphology import NEGATIONS
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.report.page import framed, page
from spacy_amrsum.salience.phrases import Phrases, text_keys
from spacy_amrsum.selection.candidates import SummaryGraph
from spacy_amrsum.summary.evidence import Backing, Drawing, Evidence, SourceText
from spacy_amrsum.summary.types import Summary
from spacy_amrsum.text.words import text_of

_SHARED_WORDS = 0.6
_DENIALS = NEGATIONS | {"n’t", "denied", "denies", "false", "không", "chưa"}


def report_of(state: State, summary: Summary, is_framed: bool) -> str:
    """`state` is the one that the summary was made from. A notebook shows the page in a frame."""
    return (framed if is_framed else page)(summary, _evidence_of(state))


def _evidence_of(state: State) -> Evidence:
    topic, text = state.topic, text_of(state.doc)
    finder, drawings = _Similar(state.phrases), _drawings(state)
    backings = []
    for written, _, _, cited in state.summary.sentences if state.summary else ():
        source, start, *_ = cited[0]
        base = finder.at[topic.sources[source].start + start]
        backings.append(Backing(finder(written, base, {citation[0] for citation in cited}), drawings(base)))
    sources = [SourceText(source.id, text[source.start : source.end], source.meta) for source in topic.sources]
    return Evidence(topic.lang or "en", sources, backings)


class _Similar:
    """Finds sentences with most of a summary sentence's content words, all of its figures, and no other negation."""

    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self.topic = phrases, phrases.topic
        self.at = {sentence.words.starts[0]: index for index, sentence in enumerate(self.topic.sentences)}
        sentences, found = phrases.in_sentences
        order = np.argsort(found, kind="stable")
        self._holders = np.split(sentences[order], np.searchsorted(found[order], np.arange(1, phrases.singles + 1)))

    def _is_negated(self, sentence: int) -> bool:
        return any(text.lower() in _DENIALS for text in self.topic.sentences[sentence].words.texts)

    def __call__(self, written: str, base: int, cited: set[int]) -> list[tuple[int, int, int]]:
        phrases = self.phrases
        words = [
            word
            for word in phrases.find(text_keys(self.topic.lang, written)).tolist()
            if 0 <= word < phrases.singles and (not phrases.is_stop[word] or _is_figure(phrases.stems[word]))
        ]
        if not words:
            return []
        holders, counts = np.unique(np.concatenate([self._holders[word] for word in words]), return_counts=True)
        figures = {word for word in words if _is_figure(phrases.stems[word])}
        found: dict[int, tuple[int, int, int]] = {}
        for index in holders[np.argsort(-counts, kind="stable")][
            : (counts >= _SHARED_WORDS * len(words)).sum()
        ].tolist():
            sentence = self.topic.sentences[index]
            if sentence.source not in cited and sentence.source not in found:
                if figures <= set(phrases.words_of(index)) and self._is_negated(index) == self._is_negated(base):
                    offset = self.topic.sources[sentence.source].start
                    starts, ends = sentence.words.starts, sentence.words.ends
                    found[sentence.source] = (sentence.source, starts[0] - offset, ends[-1] - offset)
        return list(found.values())


def _is_figure(stem: str) -> bool:
    return stem not in ("a", "an", "per", "each", "may") and is_number(stem)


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
