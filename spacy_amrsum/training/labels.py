"""Labels on topics. They hold no text: a place is a source's number and a character's offset in it.

`labels/README.md` gives each file's form.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import spacy

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.topics import read_lines, read_topics
from spacy_amrsum.pipeline.reader import load_parser
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.selection.claim_targets import KeyFacts
from spacy_amrsum.text.sources import join_sources
from spacy_amrsum.text.topic import Topic

Place = Sequence[int]
Labels = dict[str, Any]
NO_LABELS: Labels = {"facts": [], "sentences": []}


def read_labels(path: Path) -> dict[str, Labels]:
    """By the topic's id."""
    found = {}
    for line in read_lines(path):
        if line.error:
            raise AmrsumError(line.error)
        found[str(line.id)] = line.fields
    return found


def place_of(topic: Topic, sentence: int, word: int) -> tuple[int, int]:
    own = topic.sentences[sentence]
    return own.source, own.words.starts[word] - topic.sources[own.source].start


def word_at(topic: Topic, place: Place) -> tuple[int, int] | None:
    """The sentence and the word at a place, unless it is in no sentence that a summary could take."""
    source, offset = place[0], topic.sources[place[0]].start + place[1]
    for index in topic.sentences_of[source]:
        words = topic.sentences[index].words
        if words.starts[0] <= offset < words.ends[-1]:
            return index, bisect_right(words.starts, offset) - 1
    return None


def key_facts(topic: Topic, labels: Labels) -> KeyFacts:
    def words(places: Iterable[Place]) -> list[tuple[int, int]]:
        return [found for place in places if (found := word_at(topic, place))]

    facts = [(fact["weight"], words(fact["mentions"])) for fact in labels["facts"]]
    return KeyFacts([sentence for sentence, _ in words(labels["sentences"])], facts)


class LabelledCorpus:
    """The topics of some corpora that have labels."""

    def __init__(self, corpora: Iterable[Path], labels: Path) -> None:
        self.nlp, self.parser = spacy.blank("en"), load_parser("default")
        self._corpora, self._labels = corpora, read_labels(labels)

    def __iter__(self) -> Iterator[tuple[str, State, Labels]]:
        for line in (line for corpus in self._corpora for line in read_topics(corpus)):
            if line.error:
                raise AmrsumError(line.error)
            if labels := self._labels.get(str(line.id)):
                yield str(line.id), State.load(join_sources(self.nlp, line.fields["sources"])), labels

    def parsed(self, topic: Topic, places: Iterable[Place]) -> dict[int, Parsed]:
        """The sentences that hold these places."""
        wanted = sorted({found[0] for place in places if (found := word_at(topic, place))})
        parses = self.parser([topic.sentences[index].words for index in wanted])
        return {
            index: Parsed(index, topic.sentences[index], parse) for index, parse in zip(wanted, parses, strict=True)
        }
