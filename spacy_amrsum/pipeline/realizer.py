"""The `amr_realizer` component, and the step that takes its place when sentences stay whole."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from spacy_amrsum.amr.graph import to_one_line
from spacy_amrsum.metrics.rouge import mean_f
from spacy_amrsum.paper.trees import realize_trees
from spacy_amrsum.pipeline.gold import with_gold
from spacy_amrsum.pipeline.stage import Stage
from spacy_amrsum.pipeline.workspace import Workspace
from spacy_amrsum.salience import model as salience
from spacy_amrsum.selection.decoders import CoverageDecoder
from spacy_amrsum.selection.draft import Plan
from spacy_amrsum.selection.selection import Chosen, Selection
from spacy_amrsum.text.store import stored
from spacy_amrsum.writing.citations import citations
from spacy_amrsum.writing.writers import Rewriter, WholeSentences, Writer

Realizer = Callable[[Workspace, Rewriter, Sequence[Plan]], list[Chosen]]


def from_source_words(work: Workspace, writer: Rewriter, plans: Sequence[Plan]) -> list[Chosen]:
    """A plan that has its wording keeps it. Any other gets the nearest safe one."""
    if all(plan.draft for plan in plans):
        return [Chosen(plan.draft, plan.score) for plan in plans if plan.draft]
    graphs = work.source_graphs("amr_realizer")
    return realize_trees(writer, [(graphs[plan.cluster], plan.nodes) for plan in plans], work.budget)


class AmrRealizer(Stage):
    """Writes the summary graphs as English sentences, with citations."""

    def __init__(self, name: str, realizer: Realizer) -> None:
        super().__init__(name)
        self.realizer = realizer

    def __call__(self, doc: Doc) -> Doc:
        work = Workspace.of(doc)
        plans = work.plans(self.name)
        writer = Rewriter(work.entities(self.name))
        store_summary(work, writer, self.realizer(work, writer, plans), "amr")
        return doc

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return score_summaries(examples)


def score_summaries(examples: Iterable[Example]) -> dict[str, Any]:
    pairs = list(with_gold(examples))
    rows = ((doc._.summary.text, gold.references, Workspace.of(doc).budget.max_words) for doc, gold in pairs)
    return {name.replace("-", "_"): f for name, f in mean_f(rows, pairs[0][0].lang_).items()} if pairs else {}


def extract_sentences(doc: Doc, decoder: CoverageDecoder, method: str = "extractive") -> Doc:
    """The extractive method: the clusters' sentences, whole, by the same objective and decoder."""
    work = Workspace.of(doc)
    writer, weights = WholeSentences(work.topic), salience.phrase_weights(work.phrases, *work.salience())
    chosen = (
        Selection(writer, work.phrases, weights, work.pool("extraction"), work.budget)(decoder) if len(weights) else []
    )
    store_summary(work, writer, chosen, method)
    return doc


def store_summary(work: Workspace, writer: Writer, chosen: Sequence[Chosen], method: str) -> None:
    sentences = []
    for draft, score in chosen:
        graph = writer.graph(draft)
        sentences.append([draft.text, score, graph and to_one_line(graph), citations(work.topic, draft)])
    notes = list(stored(work.doc)["notes"])
    if not work.topic.sentences:
        notes = ["the sources hold no sentences"]
    elif not sentences:
        notes.append("no sentence fits the budget and can stand alone without misleading: raise the budget")
    work.set(summary={"method": method, "sentences": sentences, "notes": notes})
