"""The stretches of text that the transformer reads together.

A transformer reads only so much at once, so a topic is cut into windows of a given number of characters. A window
holds whole sentences where it can. None crosses from one source to another, or a sentence's vector would depend on
which article happened to come before it.

>>> import spacy
>>> from spacy_amrsum import join_sources
>>> doc = join_sources(spacy.blank("en"), ["The river rose. The levee broke.", "Crews came at dawn."])
>>> [span.text.strip() for span in SourceWindows(characters=500)([doc])[0] if span.text.strip()]
['The river rose. The levee broke.', 'Crews came at dawn.']
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from spacy.tokens import Doc, Span

from spacy_amrsum.text.topic import Topic

Part = tuple[int, int, int]
"""A sentence, and a range of its words."""


def windows(topic: Topic, sentences: Iterable[int], characters: int) -> Iterator[list[Part]]:
    """Whole sentences where they fit, and a longer one in parts."""
    for _, of_one_source in groupby(sentences, key=lambda index: topic.sentences[index].source):
        window: list[Part] = []
        room = characters
        for part, size in (sized for index in of_one_source for sized in _parts(topic, index, characters)):
            if window and size > room:
                yield window
                window, room = [], characters
            window.append(part)
            room -= size
        yield window


def _parts(topic: Topic, sentence: int, characters: int) -> Iterator[tuple[Part, int]]:
    """The sentence in parts that each fit a window, with their sizes. A word counts with the space after it."""
    start = size = 0
    texts = topic.sentences[sentence].words.texts
    for word, text in enumerate(texts):
        if size and size + len(text) + 1 > characters:
            yield (sentence, start, word), size
            start, size = word, 0
        size += len(text) + 1
    yield (sentence, start, len(texts)), size


@dataclass(frozen=True)
class SourceWindows:
    """A span getter for a shared `transformer`. It covers every token, since other listeners need them all."""

    characters: int

    def __call__(self, docs: Sequence[Doc]) -> list[list[Span]]:
        return [self._spans(doc) for doc in docs]

    def _spans(self, doc: Doc) -> list[Span]:
        topic = Topic.of(doc)
        firsts = (window[0] for window in windows(topic, range(len(topic.sentences)), self.characters))
        cuts = {topic.sentences[sentence].words.tokens[start] for sentence, start, _ in firsts}
        cuts |= {edge for source in doc.spans["sources"] for edge in (source.start, source.end)}
        spans, start = [], 0
        for token in doc:
            # Debris between sentences can overfill a window too.
            if token.i > start and (token.i in cuts or token.idx + len(token) - doc[start].idx > self.characters):
                spans.append(doc[start : token.i])
                start = token.i
        return [*spans, doc[start:]] if len(doc) else []
