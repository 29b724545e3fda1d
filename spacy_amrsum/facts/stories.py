"""Whether two sources tell the same story. A topic may hold several, such as two air crashes, or two mayors."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import chain, compress, pairwise, takewhile
from math import prod, sqrt
from operator import mul

from spacy_amrsum.amr.numbers import MONTHS
from spacy_amrsum.facts.quantities import YEAR
from spacy_amrsum.salience.phrases import Phrases
from spacy_amrsum.salience.reprints import reprints

_PLACE_PREPOSITIONS = frozenset(["in", "near", "at", "off", "across"])
_OPENING_SENTENCES = 6
_SAME_STORY = 0.17
"""The cosine of two openings. One in a hundred pairs of sources from different training topics reaches it."""


class Stories:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self.topic = phrases, phrases.topic
        self._openings: dict[int, Counter[int]] = {}
        self._year_of: dict[int, int | None] = {}
        self._places_of: dict[int, set[str]] = {}
        self._words_of: dict[int, set[str]] = {}

    @cached_property
    def _is_stop(self) -> list[bool]:
        is_stop: list[bool] = self.phrases.is_stop.tolist()
        return is_stop

    @cached_property
    def originals(self) -> list[int]:
        """For each source, the first that it is a reprint of, or itself."""
        return reprints(self.phrases).originals

    def opening(self, source: int) -> Counter[int]:
        """For each content word, how many of the source's first sentences have it."""
        if source not in self._openings:
            sentences = self.topic.sentences_of[source][:_OPENING_SENTENCES]
            stems, is_stop = chain.from_iterable(map(set, map(self.phrases.words_of, sentences))), self._is_stop
            self._openings[source] = Counter([stem for stem in stems if stem >= 0 and not is_stop[stem]])
        return self._openings[source]

    def likeness(self, one: int, other: int, ignored: Collection[int] = ()) -> float:
        first, second = dict(self.opening(one)), dict(self.opening(other))
        for stem in ignored:
            first.pop(stem, None)
            second.pop(stem, None)
        lengths = sqrt(prod(sum(map(mul, own.values(), own.values())) for own in (first, second)))
        return sum([first[stem] * second[stem] for stem in first.keys() & second.keys()]) / max(lengths, 1)

    def are_one(self, sentence: int, other: int, ignored: Collection[int] = ()) -> bool:
        """Whether two sentences' sources do. To ask if a name is one person's in both, ignore that name's stems."""
        one, other = (self.topic.sentences[index].source for index in (sentence, other))
        return one == other or self.likeness(one, other, ignored) >= _SAME_STORY

    def are_other_events(self, sentence: int, other: int) -> bool:
        return (
            self._is_history(sentence, other)
            or self._is_history(other, sentence)
            or self._are_elsewhere(sentence, other)
        )

    def _is_history(self, dated: int, news: int) -> bool:
        """Whether only the first sentence is set in a year, and that was long past when the second was news."""
        year = self._year(dated)
        return bool(year and (when := self.topic.when(news)) and year < when.day.year - 1 and not self._year(news))

    def _year(self, sentence: int) -> int | None:
        """The year in its first clause. Any later one mostly dates an aside, and "since 1987" dates nothing."""
        if sentence not in self._year_of:
            texts = self.topic.sentences[sentence].words.texts
            clause = takewhile(lambda pair: pair[0] != "," or YEAR.fullmatch(pair[1]), pairwise(texts))
            years = (int(text) for before, text in clause if YEAR.fullmatch(text) and before.lower() != "since")
            self._year_of[sentence] = next(years, None) if YEAR.search(" ".join(texts)) else None
        return self._year_of[sentence]

    def _are_elsewhere(self, sentence: int, other: int) -> bool:
        """Whether each names a place that the other's source never does, as with two fires in two towns."""
        named = self._places(sentence), self._places(other)
        if not all(named):
            return False
        sentences = [self.topic.sentences[index] for index in (sentence, other)]
        # "In Austria" and "in Galtür" may well be one place, if each source knows both.
        is_one_source = sentences[0].source == sentences[1].source
        known = [own.words.texts if is_one_source else self.words(own.source) for own in sentences]
        return named[0].isdisjoint(known[1]) and named[1].isdisjoint(known[0])

    def _places(self, sentence: int) -> set[str]:
        if sentence not in self._places_of:
            texts = self.topic.sentences[sentence].words.texts
            self._places_of[sentence] = {texts[word] for word in places(texts)}
        return self._places_of[sentence]

    def words(self, source: int) -> set[str]:
        if source not in self._words_of:
            sentences = (self.topic.sentences[index] for index in self.topic.sentences_of[source])
            self._words_of[source] = set[str]().union(*(sentence.words.texts for sentence in sentences))
        return self._words_of[source]


def places(texts: Sequence[str]) -> list[int]:
    """Without a parser, a place is a capitalized English word after "in" or "near", if it is no month."""
    after = compress(range(1, len(texts)), map(_PLACE_PREPOSITIONS.__contains__, map(str.lower, texts)))
    return [word for word in after if texts[word][0].isupper() and texts[word].lower() not in MONTHS]
