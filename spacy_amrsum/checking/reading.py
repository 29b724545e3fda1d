"""The sources, as the check reads them. A sentence is parsed and encoded once, if it may bear on something."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from spacy_amrsum.amr.parse import Parse, Tokens
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.checking.index import SourceIndex
from spacy_amrsum.checking.terms import Terms
from spacy_amrsum.salience import encoder
from spacy_amrsum.salience.phrases import Floats
from spacy_amrsum.text.topic import Topic

ParseWords = Callable[[Sequence[Tokens]], list[Parse]]


class SourceReader:
    def __init__(self, topic: Topic, parse: ParseWords, parsed: Mapping[int, Parsed] | None = None) -> None:
        """`parsed` has the sentences that need no parsing again."""
        self.topic, self.index, self._parse = topic, SourceIndex(topic), parse
        self._parsed, self._terms = dict(parsed or {}), dict[int, Terms]()
        self._vectors: dict[str, Floats] = {}

    def parsed(self, wanted: Sequence[int]) -> list[Parsed]:
        new = {index: self.topic.sentences[index] for index in wanted if index not in self._parsed}
        for index, parse in zip(new, self._parse([own.words for own in new.values()]) if new else (), strict=True):
            self._parsed[index] = Parsed(index, new[index], parse)
        return [self._parsed[index] for index in wanted]

    def terms(self, wanted: Sequence[int]) -> list[Terms]:
        for sentence in self.parsed([index for index in wanted if index not in self._terms]):
            self._terms[sentence.index] = Terms(sentence, self.topic.exact_day(sentence.index))
        return [self._terms[index] for index in wanted]

    def encode(self, texts: Sequence[str]) -> Floats:
        new = [text for text in texts if text not in self._vectors]
        self._vectors.update(zip(new, encoder.encode(new), strict=True))
        return np.array([self._vectors[text] for text in texts])
