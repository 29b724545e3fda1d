"""The stretches of text that the transformer reads together. None crosses from one source to another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from spacy.tokens import Doc, Span

from spacy_amrsum.text.topic import Topic

Part = tuple[int, int, int]
"""A sentence, and a range of its words."""


def windows(topic: Topic, sentences: Iterable[int], characters: int) -> Iterator[list[Part]]:
    """Whole sentences where they fit, and a longer one in parts."""
    for _, own in groupby(sentences, key=lambda index: topic.sentences[index].source):
        window: list[Part] = []
        left = characters
        for part, size in (sized for index in own for sized in _parts(topic, index, characters)):
            if window and size > left:
                yield window
                window, left = [], characters
            window.append(part)
            left -= size
        yield window


def _parts(topic: Topic, sentence: int, characters: int) -> Iterator[tuple[Part, int]]:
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
