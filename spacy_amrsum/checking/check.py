"""The check as a whole: a text goes in, and each sentence comes out with its evidence and its words in doubt."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy.language import Language

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.checking.alignment import Alignment
from spacy_amrsum.checking.doubts import doubted_words, phrases_of
from spacy_amrsum.checking.evidence import find_evidence
from spacy_amrsum.checking.reading import ParseWords, SourceReader
from spacy_amrsum.checking.terms import Terms
from spacy_amrsum.facts.stories import Stories
from spacy_amrsum.text.debris import opening_debris
from spacy_amrsum.text.sentences import Sentence
from spacy_amrsum.text.sources import join_sources
from spacy_amrsum.text.words import Words, read_words

_LONGEST_SENTENCE = 150
"""In tokens. The work grows as the square of this, so a longer sentence is checked in parts."""


class Checked(NamedTuple):
    text: str
    sentence: Parsed
    unsupported: list[str]
    """Parts of `text`."""
    cited: Mapping[int, Sequence[int]]
    """The source sentences that are its evidence, each with the words that the two share."""
    support: Sequence[int]
    """A sentence from each source that states its main claim. Reprints count once."""


class Checker:
    def __init__(
        self, nlp: Language, stories: Stories, parse: ParseWords, parsed: Mapping[int, Parsed] | None = None
    ) -> None:
        """`nlp` only tokenizes. `parsed` has the topic's sentences that need no parsing again."""
        self.nlp, self.stories, self.topic, self._parse = nlp, stories, stories.topic, parse
        self.reader = SourceReader(self.topic, parse, parsed)

    def __call__(self, text: str) -> list[Checked]:
        return [self.check(text, words) for words in self.sentences(text)]

    def sentences(self, text: str) -> Iterator[Words]:
        """Unlike a source's, none is left out as debris."""
        doc = join_sources(self.nlp, [text])
        words = read_words(doc, [(0, len(doc))])[0]
        starts = {bisect_left(words.tokens, token.i) for token in doc if token.is_sent_start}
        for start, end in pairwise(sorted({*starts, len(words)})):
            for part in range(start, end, _LONGEST_SENTENCE):
                yield words[part : min(part + _LONGEST_SENTENCE, end)]

    def check(self, text: str, words: Words) -> Checked:
        """`words` are one sentence of the text."""

        def as_written(own: Words) -> str:
            return " ".join(text[own.starts[0] : own.ends[-1]].split())

        # The "2." of a list is no figure.
        prose = words[opening_debris(words) :] or words
        sentence = Parsed(0, Sentence(0, 0, prose), self._parse([prose])[0])
        aligned = Alignment(Terms(sentence), self.reader)
        evidence = find_evidence(aligned)
        doubted = doubted_words(aligned).union(evidence.baseless)
        phrases = phrases_of(sentence, doubted, aligned.terms.heads)
        unsupported = [as_written(prose[phrase.start : phrase.stop]) for phrase in phrases]
        support: dict[int, int] = {}
        for index in evidence.stating if doubted.isdisjoint(evidence.main_words) else ():
            support.setdefault(self.stories.originals[self.topic.sentences[index].source], index)
        return Checked(as_written(words), sentence, unsupported, evidence.cited, list(support.values()))
