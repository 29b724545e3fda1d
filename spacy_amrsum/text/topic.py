"""A topic as the stages see it."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property

from spacy.tokens import Doc
from spacy.util import get_lang_class

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.text.dates import When, times_of
from spacy_amrsum.text.language import foreign_language
from spacy_amrsum.text.scripts import count_words
from spacy_amrsum.text.sentences import Sentence
from spacy_amrsum.text.sources import Source, ensure_topic, sources_of, words_of_sources
from spacy_amrsum.text.store import stored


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
        sources = sources_of(doc)
        all_words = words_of_sources(doc, sources)
        counts: Counter[int] = Counter()
        sentences = []
        for source, start, end, opens_paragraph, quoted in stored(doc)["sentences"]:
            words = all_words[source].between(start, end)
            sentences.append(Sentence(source, counts[source], words, opens_paragraph, quoted))
            counts[source] += 1
        return cls(sources, sentences, doc.lang_, stop_words(doc.lang_))

    @cached_property
    def word_count(self) -> int:
        return sum(count_words(sentence.words.text) for sentence in self.sentences)

    @cached_property
    def sentences_of(self) -> list[list[int]]:
        """The sentences of each source."""
        found: list[list[int]] = [[] for _ in self.sources]
        for index, sentence in enumerate(self.sentences):
            found[sentence.source].append(index)
        return found

    @cached_property
    def is_punctuated(self) -> bool:
        return 2 * sum(sentence.complete for sentence in self.sentences) > len(self.sentences)

    @cached_property
    def foreign(self) -> dict[int, str]:
        """Under English settings, the language of each source that is in another."""
        if self.lang != "en":
            return {}
        found = (foreign_language([self.sentences[index] for index in own]) for own in self.sentences_of)
        return {source: code for source, code in enumerate(found) if code}

    def is_english(self, sentence: int) -> bool:
        return self.lang == "en" and self.sentences[sentence].source not in self.foreign

    def day(self, sentence: int) -> int | None:
        return self.sources[self.sentences[sentence].source].day

    @cached_property
    def _times(self) -> list[When | None]:
        return times_of([source.meta.get("date") for source in self.sources])

    def when(self, sentence: int) -> When | None:
        return self._times[self.sentences[sentence].source]

    def exact_day(self, sentence: int) -> date | None:
        return when.day if (when := self.when(sentence)) and when.is_exact else None

    def is_later(self, sentence: int, other: int) -> bool:
        """Whether the dates show that one sentence was written after another."""
        one, two = self.when(sentence), self.when(other)
        return one is not None and two is not None and one.is_after(two)

    @cached_property
    def newest_day(self) -> date | None:
        return max((when.day for when in self._times if when), default=None)

    def age(self, sentence: int) -> int:
        """The days from a sentence's source to the newest. An undated one is taken to be new."""
        return (self.newest_day - when.day).days if (when := self.when(sentence)) and self.newest_day else 0


@cache
def stop_words(lang: str) -> frozenset[str]:
    try:
        return frozenset(get_lang_class(lang).Defaults.stop_words) if lang else frozenset()
    except ImportError as error:
        raise AmrsumError(f"spaCy has no language {lang!r}") from error
