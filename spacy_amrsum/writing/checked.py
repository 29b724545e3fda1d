"""A sentence that someone else wrote, as a sentence of a summary."""

from collections.abc import Iterable, Sequence

from spacy_amrsum.checking.check import Checked
from spacy_amrsum.edits.wording import Piece
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.writing.citations import Cited, citations
from spacy_amrsum.writing.realize import Written


def cited_evidence(topic: Topic, checked: Iterable[Checked], cited: Sequence[int]) -> list[Cited]:
    """The `kept` ranges are the source words that the sentence has too."""
    shared = [Piece(index, word, "", False) for own in checked for index, words in own.cited.items() for word in words]
    return citations(topic, cited, shared)


def as_written(topic: Topic, checked: Checked) -> Written:
    cited, backing = list(checked.cited), [own[:3] for own in citations(topic, checked.support, ())]
    pieces = [Piece(-1, -1, checked.text, False)]
    evidence = cited_evidence(topic, [checked], cited)
    return Written(pieces, 0.0, checked.sentence.graph, cited, evidence, backing, checked.unsupported)


def with_equal_scores(sentences: list[Written]) -> list[Written]:
    """No objective chose them, so none has a larger share than another."""
    return [sentence._replace(score=round(1 / len(sentences), 4)) for sentence in sentences]
