"""The typed values that the Doc and Span extensions hand out. Each is built anew from stored data."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import penman
import penman.surface
from penman.models.amr import model as amr_model
from spacy.tokens import Doc, Span

from spacy_amrsum.amr.graph import to_penman, to_tree
from spacy_amrsum.amr.parse import Parse
from spacy_amrsum.edits.wording import text_of_pieces
from spacy_amrsum.pipeline.citer import Citer
from spacy_amrsum.pipeline.disagreements import disagreements_of, notes_of
from spacy_amrsum.pipeline.evidence import report_of
from spacy_amrsum.pipeline.state import CLUSTERER, EXTRACTOR, MERGER, State, StoredSummary
from spacy_amrsum.summary.types import Fact, SentenceScore, Summary, SummarySentence
from spacy_amrsum.text.debris import opening_debris
from spacy_amrsum.text.sources import ensure_topic, sources_of, token_ranges
from spacy_amrsum.text.store import StoredParse, stored, stored_parse
from spacy_amrsum.text.words import Words, read_words, text_of
from spacy_amrsum.writing.citations import citations, claim_pieces

if TYPE_CHECKING:
    from networkx import DiGraph


class SentenceGraph(penman.Graph):
    """A sentence's AMR graph, which also knows its tokens."""

    def __init__(self, span: Span, words: Words, own: StoredParse) -> None:
        parse = Parse.from_plain(json.loads(own.json))
        # Taking the fields over spares penman checking every triple a second time.
        self.__dict__.update(vars(to_penman(parse.graph)), metadata={"snt": words.text})
        self._span, self._words, self._parse = span, words, parse
        self.is_stand_in = own.is_stand_in
        """Whether amrlib's graph failed the checks, so that this is the embedded parser's."""

    def to_penman(self, alignments: bool = False) -> str:
        """With `alignments`, nodes are marked `~e.N` with their tokens, which a `::tok` line lists."""
        if not alignments:
            return str(penman.encode(self, model=amr_model))
        tree = to_tree(self._parse.graph, range(len(self._words)))
        tree.metadata = {**self.metadata, "tok": " ".join(text.replace(" ", "_") for text in self._words.texts)}
        return str(penman.format(tree))

    @property
    def alignments(self) -> dict[tuple[str, str, Any], Span]:
        """The words of each aligned instance or attribute triple."""
        marked = penman.surface.alignments(to_penman(self._parse.graph, range(len(self._words))))
        starts, ends, doc = self._words.starts, self._words.ends, self._span.doc
        return {triple: _span(doc, starts[mark.indices[0]], ends[mark.indices[-1]]) for triple, mark in marked.items()}

    @property
    def syntax(self) -> list["WordSyntax"]:
        """The parser's own analysis of each word. The Doc's tags and heads are left alone."""
        tokens = self._words.tokens
        return [
            WordSyntax(token, tag, tokens[head], dep, ent)
            for token, tag, head, dep, ent in zip(tokens, *self._parse.syntax, strict=True)
        ]


class WordSyntax(NamedTuple):
    token: int
    tag: str
    head: int
    """`token` and `head` are indexes in the Doc."""
    dep: str
    ent: str


def _span(doc: Doc, start: int, end: int) -> Span:
    span = doc.char_span(start, end, alignment_mode="expand")
    assert span is not None
    return span


def amr_of(span: Span) -> SentenceGraph | None:
    """The graph of the one parsed sentence that fills the span, give or take a dateline."""
    words = read_words(span.doc, [(span.start, span.end)])[0]
    if not words:
        return None
    # A stray semicolon after a sentence is no part of it.
    for end in (len(words), len(words) - (words.texts[-1] == ";")):
        for start in (0, opening_debris(words)):
            if start < end and (parse := stored_parse(span.doc, words[start:end])):
                return SentenceGraph(span, words[start:end], parse)
    return None


def _sentence_spans(doc: Doc) -> list[Span]:
    return [doc[first:last] for first, last in token_ranges(doc, [row[1:3] for row in stored(doc)["sentences"]])]


def sentence_clusters(doc: Doc) -> list[list[Span]] | None:
    state = State.load(doc)
    if not state.has(CLUSTERER):
        return None
    spans = _sentence_spans(doc)
    return [[spans[index] for index in cluster] for cluster in state.clusters]


def _networks(state: State) -> list["DiGraph[int]"]:
    from networkx import DiGraph

    doc, pool, spans = state.doc, state.pool, _sentence_spans(state.doc)
    words = dict(zip(pool, read_words(doc, [(spans[index].start, spans[index].end) for index in pool]), strict=True))

    def span_of(sentence: int, start: int, end: int) -> Span:
        return _span(doc, words[sentence].starts[start], words[sentence].ends[max(start, end - 1)])

    networks = []
    for graph in state.source_graphs:
        network: DiGraph[int] = DiGraph()
        for index, (label, kind, origins) in enumerate(graph.nodes):
            sentences = [spans[number] for number in dict.fromkeys(origin.sentence for origin in origins)]
            places = dict.fromkeys((origin.sentence, origin.start, origin.end) for origin in origins)
            network.add_node(
                index, label=label, kind=kind, sentences=sentences, words=[span_of(*place) for place in places]
            )
        for source, target, roles, places_of_edge in graph.edges:
            network.add_edge(
                source,
                target,
                roles=roles,
                sentences=[spans[number] for number, *_ in places_of_edge],
                words=[(span_of(number, a, a), span_of(number, b, b)) for number, a, b in places_of_edge],
            )
        networks.append(network)
    return networks


def source_graphs(doc: Doc) -> list["DiGraph[int]"] | None:
    state = State.load(doc)
    return _networks(state) if state.has(MERGER) else None


def summary_graphs(doc: Doc) -> list["DiGraph[int]"] | None:
    state = State.load(doc)
    if not state.has(EXTRACTOR):
        return None
    networks, found = _networks(state), []
    for graph in state.summary_graphs:
        ends = [state.source_graphs[graph.cluster].edges[edge][:2] for edge in graph.edges]
        found.append(networks[graph.cluster].edge_subgraph(ends).copy())
        found[-1].graph.update(cluster=graph.cluster, score=graph.score)
    return found


def summary(doc: Doc) -> Summary | None:
    return _stored_summary(doc, stored(doc))


def summaries(doc: Doc) -> dict[str, Summary]:
    plain = stored(doc)
    by_name = {**plain.get("other_summaries", {}), **({plain["summarizer"]: plain} if plain.get("summarizer") else {})}
    return {name: found for name, own in by_name.items() if (found := _stored_summary(doc, own))}


def _stored_summary(doc: Doc, plain: Mapping[str, Any]) -> Summary | None:
    """The graphs and facts take a while to read back, and the text needs none of them."""
    shown = State.from_plain(doc, {"summary": plain.get("summary")}).summary
    return shown and _summary(doc, shown, partial(State.from_plain, doc, plain))


def facts(doc: Doc) -> list[Fact] | None:
    state = State.load(doc)
    if state.facts is None:
        return None
    state.survey.figures.compare({claim.sentence for claim in state.facts.claims})
    cite, topic, found = Citer(doc), state.topic, []
    for group, weight in zip(state.facts.groups, state.facts.weights, strict=True):
        claims = [state.facts.claims[number] for number in group]
        # The fact is told in its latest figure, and by a claim that has a subject of its own if one does.
        claims.sort(key=lambda claim: (state.survey.figures.is_stale(claim), bool(claim.borrowed), not claim.is_main))
        wordings = [claim_pieces(topic, claim) for claim in claims]
        mentions = [cite(*citations(topic, [own[0].sentence], own)[0]) for own in wordings]
        sources = {state.survey.stories.originals[own.source_index]: own.source for own in reversed(mentions)}
        found.append(Fact(text_of_pieces(wordings[0]), weight, list(reversed(sources.values())), mentions))
    return sorted(found, key=lambda fact: -fact.weight)


def summary_of(state: State) -> Summary:
    assert state.summary
    # The copy leaves out the state's derived values, which a summary should not keep alive.
    return _summary(state.doc, state.summary, partial(replace, replace(state)))


def _summary(doc: Doc, shown: StoredSummary, load: Callable[[], State]) -> Summary:
    """`load` gives the whole state, for the parts that are worked out only if they are read."""
    cite = Citer(doc)
    sources = cite.sources
    sentences = [
        SummarySentence(
            row.text,
            row.score,
            [cite(*own) for own in row.citations],
            row.penman,
            # 0.2.0 stored no support. A checked sentence need not be supported by what it cites.
            [sources[index].id for index, *_ in row.support or row.citations[: row.unsupported is None]],
            tuple(row.unsupported or ()),
        )
        for row in shown.sentences
    ]
    later = (partial(_with_state, find, load) for find in (_sentence_scores, notes_of, report_of, disagreements_of))
    return Summary(sentences, shown.method, *later)


def _with_state(function: Callable[..., Any], load: Callable[[], State], *arguments: Any) -> Any:
    """Unlike a closure, a partial of this can be pickled."""
    return function(load(), *arguments)


def _sentence_scores(state: State) -> list[SentenceScore]:
    ensure_topic(state.doc)
    sources, text = sources_of(state.doc), text_of(state.doc)
    scores = [
        SentenceScore(
            sources[source].id, start - sources[source].start, end - sources[source].start, text[start:end], score
        )
        for (source, start, end, *_), score in zip(stored(state.doc)["sentences"], state.sentence_scores, strict=True)
    ]
    return sorted(scores, key=lambda row: -row.score)
