"""A stored summary's disagreements, and the notes on those that it touches. Both are worked out when first read."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.facts.disagreements.find import find_disagreements
from spacy_amrsum.facts.disagreements.types import Difference, Value
from spacy_amrsum.facts.seen import NEW
from spacy_amrsum.pipeline.citer import Citer
from spacy_amrsum.pipeline.reader import load_parser
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.summary.types import CitedValue, Disagreement

_shipped_parser = cache(lambda: load_parser("default"))


def disagreements_of(stored: State) -> list[Disagreement]:
    """The story's main facts first: those in salient sentences, of many sources."""
    state = replace(stored)  # what is derived here should not outlive the call
    found = [own for own in _differences(state) if _is_wanted(state, own)]

    def importance(own: Difference) -> float:
        scores = sorted(state.sentence_scores[value.sentence] for value in own.values)
        return own.chance * sum(scores[-3:])

    cite = Citer(state.doc)
    return [_cited(state, cite, own) for own in sorted(found, key=importance, reverse=True)]


def notes_of(stored: State) -> list[str]:
    """The summary's own notes, and one for each value that it states as settled although the sources differ."""
    assert stored.summary
    state = replace(stored)
    said, cite = set(_said(state)), Citer(state.doc)
    notes = list(stored.summary.notes)
    for own in _differences(state, {sentence for sentence, _ in said}) if said else ():
        stated = [value for value in own.values if _is_said(value, said)]
        is_current = own.latest is not None and any(_is_same(value, own.latest) for value in stated)
        gives_both = any(not _is_same(value, stated[0]) for value in stated)
        if stated and not (is_current or gives_both):
            notes.append(f"sources differ on {_cited(state, cite, own)}")
    return notes


def _differences(state: State, wanted: Collection[int] | None = None) -> list[Difference]:
    if not state.summary or state.summary.method != "amr" or not state.pool:
        return []
    parsed: dict[int, Parsed] = {}

    def parse(sentences: Collection[int]) -> Mapping[int, Parsed]:
        """The Doc's own parses, and the shipped parser's for the rest. Reading a summary leaves its Doc as it was."""
        parsed.update(state.parsed(index for index in sentences if index not in parsed))
        missing = {index: state.topic.sentences[index] for index in sorted(sentences) if index not in parsed}
        parses = _shipped_parser().without_graphs([sentence.words for sentence in missing.values()]) if missing else []
        parsed.update({i: Parsed(i, sentence, own) for (i, sentence), own in zip(missing.items(), parses, strict=True)})
        return parsed

    return find_disagreements(state.survey, parse, wanted)


def _is_wanted(state: State, difference: Difference) -> bool:
    """With a query, one that bears on it. With seen sources, one that has a value that is new."""
    sentences = [value.sentence for value in difference.values]
    if state.wanted is not None and (state.has_query or not state.seen) and set(sentences).isdisjoint(state.wanted):
        return False
    seen = state.survey.seen
    return not seen or bool(np.any(seen.novelty([(i, range(state.phrases.lengths[i])) for i in sentences]) >= NEW))


def _said(state: State) -> Iterator[tuple[int, int]]:
    """The sentence and the place of each word that the summary cites as its own."""
    assert state.summary
    topic = state.topic
    for source, start, _, kept in (own for row in state.summary.sentences for own in row.citations):
        offset = topic.sources[source].start
        for index in (i for i in topic.sentences_of[source] if topic.sentences[i].words.starts[0] == offset + start):
            starts = topic.sentences[index].words.starts
            yield from ((index, w) for w, at in enumerate(starts) if any(a <= at - offset < b for a, b in kept))


def _is_said(value: Value, said: set[tuple[int, int]]) -> bool:
    return any((value.sentence, word) in said for word in range(value.start, value.end))


def _is_same(one: Value, other: Value) -> bool:
    return one == other or (one.number is not None and one.number == other.number)


def _cited(state: State, cite: Citer, difference: Difference) -> Disagreement:
    def cited(value: Value) -> CitedValue:
        sentence = state.topic.sentences[value.sentence]
        words, offset = sentence.words, state.topic.sources[sentence.source].start
        kept = [(words.starts[value.start] - offset, words.ends[value.end - 1] - offset)]
        citation = cite(sentence.source, words.starts[0] - offset, words.ends[-1] - offset, kept)
        return CitedValue(words[value.start : value.end].text, citation, value.number)

    values: Sequence[CitedValue] = [cited(value) for value in difference.values]
    if difference.latest is None:
        return Disagreement(difference.about, "dispute", values)
    return Disagreement(difference.about, "update", values, cited(difference.latest).value)
