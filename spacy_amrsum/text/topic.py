"""A topic as the stages see it."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property

from spacy.tokens import Doc
from spacy.util import get_lang_class

from spacy_amrsum.text.sentences import Sentence
from spacy_amrsum.text.sources import Source, ensure_topic, token_ranges
from spacy_amrsum.text.store import stored
from spacy_amrsum.text.words import read_words


@dataclass
class Topic:
    sources: list[Source]
    sentences: list[Sentence]
    """The candidates of all sources, in order. A sentence is known everywhere by its index here."""
    lang: str = "en"
    stop_words: frozenset[str] = frozenset()

    @classmethod
    def of(cls, doc: Doc) -> "Topic":
        ensure_topic(doc)
        data = stored(doc)
        all_words = read_words(doc, token_ranges(doc, [(start, end) for _, start, end, *_ in data["sentences"]]))
        counts: Counter[int] = Counter()
        sentences = []
        for (source, _, _, opens_paragraph, quoted), words in zip(data["sentences"], all_words, strict=True):
            sentences.append(Sentence(source, counts[source], words, opens_paragraph, quoted))
            counts[source] += 1
        return cls([Source(*source) for source in data["sources"]], sentences, doc.lang_, _stop_words(doc.lang_))

    @cached_property
    def word_count(self) -> int:
        return sum(sum(sentence.words.spaces[:-1]) + 1 for sentence in self.sentences)

    @cached_property
    def sentences_of(self) -> list[list[int]]:
        """The sentences of each source."""
        found: list[list[int]] = [[] for _ in self.sources]
        for index, sentence in enumerate(self.sentences):
            found[sentence.source].append(index)
        return found

    @cached_property
    def capitalized(self) -> list[frozenset[str]]:
        """The capitalized words of each source."""
        words = ({text for index in own for text in self.sentences[index].words.texts} for own in self.sentences_of)
        return [frozenset(text for text in own if text[0].isupper()) for own in words]

    def day(self, sentence: int) -> int | None:
        return self.sources[self.sentences[sentence].source].day

    @cached_property
    def spans_days(self) -> bool:
        """Whether "today" may mean different days in different sources."""
        days = {source.day for source in self.sources}
        return len(days - {None}) > 1


@cache
def _stop_words(lang: str) -> frozenset[str]:
    return frozenset(get_lang_class(lang).Defaults.stop_words) if lang else frozenset()
