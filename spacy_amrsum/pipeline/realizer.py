"""The `amr_realizer` component, and the step that takes its place when sentences stay whole."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from spacy.tokens import Doc
from spacy.training import Example

from spacy_amrsum.amr.graph import to_one_line
from spacy_amrsum.edits.judge import LearnedJudge
from spacy_amrsum.metrics.rouge import mean_f
from spacy_amrsum.pipeline.gold import with_gold
from spacy_amrsum.pipeline.stage import TOPICS_AT_ONCE, Stage
from spacy_amrsum.pipeline.state import EXTRACTOR, State, StoredSummary, SummaryRow
from spacy_amrsum.salience import model as salience
from spacy_amrsum.selection.decoders import CoverageDecoder
from spacy_amrsum.selection.objective import Objective
from spacy_amrsum.selection.search import select
from spacy_amrsum.selection.variants import EditedSentences, WholeSentences
from spacy_amrsum.writing.realize import Written, arrange, write
from spacy_amrsum.writing.subgraphs import write_graphs


class Realized(NamedTuple):
    sentences: Sequence[Written]
    notes: Sequence[str] = ()


Realizer = Callable[[State], Realized]


def from_source_words(state: State) -> Realized:
    variants = EditedSentences(state.entities, state.survey, LearnedJudge())
    return Realized(write_graphs(state.summary_graphs, state.source_graphs, variants, state.budget, state.facts))


class AmrRealizer(Stage):
    """Writes the summary graphs as English sentences, with citations."""

    def __init__(self, name: str, realizer: Realizer) -> None:
        super().__init__(name)
        self.realizer = realizer

    def run(self, states: Sequence[State]) -> None:
        for state in states:
            state.require(EXTRACTOR, self.name)
        # A realizer that waits for a server has `many`, so that the topics' requests overlap.
        many = getattr(self.realizer, "many", partial(map, self.realizer))
        for state, realized in zip(states, many(states), strict=True):
            set_summary(state, "amr", realized)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = TOPICS_AT_ONCE) -> Iterator[Doc]:
        return self.in_batches(stream, batch_size)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return score_summaries(examples)


def score_summaries(examples: Iterable[Example]) -> dict[str, Any]:
    pairs = list(with_gold(examples))
    rows = ((doc._.summary.text, gold.references, State.load(doc).budget.max_words) for doc, gold in pairs)
    return {name.replace("-", "_"): f for name, f in mean_f(rows, pairs[0][0].lang_).items()} if pairs else {}


def extract_sentences(state: State, decoder: CoverageDecoder, method: str = "extractive") -> None:
    """The extractive method: the clusters' sentences, whole, by the same objective and decoder."""
    survey, budget, chosen = state.survey, state.budget, []
    if len(state.phrases) and state.pool:
        weights = salience.phrase_weights(state.phrases, *state.phrase_salience())
        objective, arranged = Objective(state.phrases, weights, state.has_query), partial(arrange, survey=survey)
        chosen = select(objective, survey, WholeSentences(survey), state.pool, budget, decoder, arranged)
    set_summary(state, method, Realized(write(chosen, survey, as_given=budget.keeps_everything)))


def summary_row(own: Written) -> SummaryRow:
    penman = own.graph and to_one_line(own.graph)
    return SummaryRow(own.text, own.score, penman, own.citations, own.support, own.unsupported)


def set_summary(state: State, method: str, realized: Realized) -> None:
    rows = [summary_row(sentence) for sentence in realized.sentences]
    notes = [*state.notes, *realized.notes]
    if not state.topic.sentences:
        notes = ["the sources hold no sentences"]
    elif not state.pool and notes:
        pass  # the clusterer has said why no sentence is wanted
    elif not rows:
        notes.append("no sentence fits the budget and can stand alone without misleading: raise the budget")
    elif len(rows) < (wanted := state.budget.max_sentences or 0):
        notes.append(
            f"the summary has {len(rows)} of the {wanted} sentences asked for: no other is new, current and clear"
        )
    state.summary = StoredSummary(method, rows, notes)
