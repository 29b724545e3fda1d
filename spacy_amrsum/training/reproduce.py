"""Our versions of Tables 1 and 2 of Liao, Lebanoff and Liu (2018), as Markdown."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_amrsum.formats.topics import TopicLine, read_corpus
from spacy_amrsum.metrics.counts import Overlap
from spacy_amrsum.metrics.rouge import NAMES, copied_share, rouge
from spacy_amrsum.pipeline.gold import with_gold
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.text.sources import join_sources
from spacy_amrsum.training.corpora import Upstream
from spacy_amrsum.training.pairs import MEASURES, Pairing

_PRF = ("p", "r", "f")


def tables(config: Path, corpus: Path, trained: Path, words: int) -> str:
    topics = read_corpus(corpus)
    graph_rows, summaries = [], {}
    for measure in MEASURES:
        weights = trained / measure / "model-last" / "amr_graph_extractor"
        nlp = _paper_pipeline(config, weights)
        graph_rows.append(_row(f"{measure} (diagnostic)", _graph_scores(nlp, topics, measure)))
        if measure == "vsm":
            summaries["Clusters"] = [nlp(_doc(nlp, topic, words))._.summary.text for topic in topics]
            summaries["VSM (diagnostic)"] = [_paired_summary(nlp, topic, words) for topic in topics]
    columns = [f"{kind}{part} {name.upper()}" for part in ("node", "edge") for kind in ("", "oracle ") for name in _PRF]
    measures = [f"{name.upper()} {part.upper()}" for name in NAMES for part in _PRF]
    copied = [f"copied {n}-grams" for n in (1, 2, 3)]
    return "\n".join(
        [
            "Table 1. Summary graphs against the graphs of reference sentences.",
            "",
            *_head(["Pairs", *columns]),
            *graph_rows,
            "",
            "Table 2. Summaries.",
            "",
            *_head(["Sentences from", *measures, *copied]),
            *(_row(name, _summary_scores(texts, topics, words)) for name, texts in summaries.items()),
            "",
            "A diagnostic row picks its source sentences with the references, so no user can get it.",
        ]
    )


def _head(names: Sequence[str]) -> list[str]:
    return [f"| {' | '.join(names)} |", "|---" * len(names) + "|"]


def _row(name: str, values: Iterable[float]) -> str:
    return f"| {name} | " + " | ".join(f"{100 * value:.1f}" for value in values) + " |"


def _paper_pipeline(config: Path, weights: Path) -> Language:
    settings = spacy.util.load_config(config, {"components.amr_graph_extractor.weights": str(weights)})
    return spacy.util.load_model_from_config(settings, auto_fill=True)


def _doc(nlp: Language, topic: TopicLine, words: int | None = None) -> Doc:
    return join_sources(nlp, topic.fields["sources"], max_words=words)


def _upstream(nlp: Language, measure: str) -> Upstream:
    return Upstream(nlp, nlp.get_pipe("sentence_clusterer"), nlp.get_pipe("amr_annotator"), Pairing(measure))


def _graph_scores(nlp: Language, topics: Sequence[TopicLine], measure: str) -> list[float]:
    extractor: Any = nlp.get_pipe("amr_graph_extractor")
    planner, upstream = extractor.planner, _upstream(nlp, measure)
    extractor.ready()
    rows: dict[str, list[dict[str, float]]] = {"decoded": [], "oracle": []}
    for doc, gold in with_gold(upstream.example(_doc(nlp, topic), topic.fields["references"], 1.0) for topic in topics):
        state = State.load(doc)
        rows["decoded"] += planner.score(state, planner(state).graphs, gold)
        rows["oracle"] += planner.score(state, planner.oracle(state, gold), gold)
    return [
        mean(row[f"{part}_{name}"] for row in found)
        for part in ("node", "edge")
        for found in rows.values()
        for name in _PRF
    ]


def _paired_summary(nlp: Language, topic: TopicLine, words: int) -> str:
    """The summary from source sentences that were picked to match the first reference."""
    doc = _upstream(nlp, "vsm").example(_doc(nlp, topic, words), topic.fields["references"][:1], 1.0).predicted
    return str(nlp.get_pipe("amr_realizer")(nlp.get_pipe("amr_graph_extractor")(doc))._.summary.text)


def _summary_scores(texts: Sequence[str], topics: Sequence[TopicLine], words: int) -> list[float]:
    pairs = list(zip(texts, topics, strict=True))
    scores = [rouge(text, topic.fields["references"], words) for text, topic in pairs]
    sources = [[s if isinstance(s, str) else s["text"] for s in topic.fields["sources"]] for topic in topics]
    copied = [sum((copied_share(*pair, n) for pair in zip(texts, sources, strict=True)), Overlap()) for n in (1, 2, 3)]
    return [
        *(
            mean(getattr(score[name], part) for score in scores)
            for name in NAMES
            for part in ("precision", "recall", "f")
        ),
        *(overlap.precision for overlap in copied),
    ]
