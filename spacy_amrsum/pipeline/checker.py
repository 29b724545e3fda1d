"""The check on a topic's state, and `cite`, which makes a summary of a text that anyone wrote."""

from collections.abc import Iterable
from functools import cache

import spacy
from spacy.language import Language

from spacy_amrsum.checking.check import Checker
from spacy_amrsum.checking.reading import ParseWords
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.pipeline.reader import load_parser
from spacy_amrsum.pipeline.realizer import summary_row
from spacy_amrsum.pipeline.state import State, StoredSummary, SummaryRow
from spacy_amrsum.pipeline.views import summary_of
from spacy_amrsum.summary.types import Summary
from spacy_amrsum.text.sources import SourceLike, join_sources
from spacy_amrsum.writing.checked import as_written, with_equal_scores

MAX_CITED_CHARACTERS = 100_000
"""Each sentence is compared with all the sources, so this bounds the time."""


@cache
def _shipped_parser() -> ParseWords:
    return load_parser("default")


@cache
def _english() -> Language:
    return spacy.blank("en")


def checker_of(state: State) -> Checker:
    return Checker(_english(), state.survey.stories, _shipped_parser(), state.parsed([*state.pool, *state.context]))


def cited_summary(nlp: Language, text: str, sources: Iterable[SourceLike] | SourceLike) -> Summary:
    """`nlp` has an `amr_summarizer`, whose clusterer rates the sources' sentences."""
    _check_text(text)
    state = State.load(join_sources(nlp, sources))
    nlp.get_pipe("amr_summarizer").stages["clusterer"].run([state])  # type: ignore[attr-defined]
    written = with_equal_scores([as_written(state.topic, own) for own in checker_of(state)(text)])
    rows = [summary_row(own) for own in written]
    state.summary = StoredSummary("cite", rows, _notes(state, rows))
    return summary_of(state)


def _check_text(text: object) -> None:
    if not isinstance(text, str):
        raise AmrsumError(f"the text to cite must be a string, not {type(text).__name__}")
    if len(text) > MAX_CITED_CHARACTERS:
        raise AmrsumError(
            f"the text has {len(text):,} characters, and MAX_CITED_CHARACTERS is {MAX_CITED_CHARACTERS:,}"
        )
    if text != text.encode(errors="ignore").decode():
        raise AmrsumError("the text to cite is not valid Unicode: it holds half a surrogate pair")


def _notes(state: State, rows: list[SummaryRow]) -> list[str]:
    notes = ["the sources hold no sentences"] * (not state.topic.sentences) + ["the text holds no sentences"] * (
        not rows
    )
    if foreign := [state.topic.sources[source].id for source in state.topic.foreign]:
        notes.append(f"the check is for English, but source {foreign[0]!r} seems to be in another language")
    if doubted := sum(bool(row.unsupported) for row in rows):
        notes.append(f"the sources do not bear out some words in {doubted} of {len(rows)} sentences")
    return notes
