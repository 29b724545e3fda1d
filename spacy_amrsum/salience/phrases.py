"""A topic's phrases: its stemmed words and its pairs of neighbouring words.

Phrases are the unit in which the content of a text is measured. Each has a *key*, a hash of its stems that is the
same in every topic, and within a topic a *number*, which indexes arrays of features and weights.

>>> stems("en", ["Rivers", "flooded", "."])
['river', 'flood', '']
>>> len(text_keys("en", "Rivers flooded."))  # river, flood, and the pair of them
3
>>> text_keys("en", "Rivers flooded.").tolist() == text_keys("en", "river floods").tolist()
True
"""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple
from unicodedata import normalize
from zlib import crc32

import numpy as np
import Stemmer
from numpy.typing import NDArray

from spacy_amrsum.salience.vietnamese import join_syllables
from spacy_amrsum.text.scripts import READ_IN_UNITS, UNIT
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.text.words import quotations

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]

_WORD_KEY_BITS = 31
"""So that two words' keys, side by side, fit a signed 64-bit integer."""
FIRST_PAIR_KEY = 2**_WORD_KEY_BITS
"""Every word's key is below this, and no pair's is."""

_TERM = re.compile(r"\w(?:[\w.,]*\w)?")
"""A word without the punctuation around it."""
# Languages that the Snowball stemmers cover.
_STEMMED_LANGUAGES = frozenset("ar ca da de el en es eu fi fr ga hi hu hy id it lt ne nl pt ro ru sr sv ta tr".split())


def stems(lang: str, words: Iterable[str]) -> list[str]:
    """Each word's stem, or "" for punctuation."""
    lowered = map(str.lower, words)
    terms = [word if word.isalnum() else match[0] if (match := _TERM.search(word)) else "" for word in lowered]
    if lang not in _STEMMED_LANGUAGES:
        return terms
    stemmed: list[str] = Stemmer.Stemmer(lang, 0).stemWords(terms)
    return stemmed


def text_keys(lang: str, text: str) -> Ints:
    """The distinct keys of the phrases in a short text, such as a title or a reference."""
    words = UNIT.findall(normalize("NFC", text)) if lang in READ_IN_UNITS else _TERM.findall(text)
    keys = _keys(filter(None, stems(lang, whole_words(lang, words))))
    return distinct(np.concatenate([keys, pair_keys(keys[:-1], keys[1:])]))


def whole_words(lang: str, texts: list[str]) -> list[str]:
    """In Vietnamese, a word stands in the place of its first syllable, and its other places are empty."""
    return join_syllables(texts) if lang == "vi" else texts


def word_keys(lang: str, words: Iterable[str]) -> Ints:
    return _keys(stems(lang, words))


def _keys(terms: Iterable[str]) -> Ints:
    # The last bit is set so that no key is 0, which as a first word would make a pair look like a word.
    return np.array([crc32(term.encode(errors="replace")) >> 1 | 1 for term in terms], dtype=np.int64)


def pair_keys(first: Ints, second: Ints) -> Ints:
    return first << _WORD_KEY_BITS | second


def distinct(values: Ints) -> Ints:
    """`np.unique`, by sorting. From numpy 2.3 on it hashes unless asked for more, which takes ten times as long."""
    ordered = np.sort(values)
    is_first = np.ones(len(ordered), dtype=bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return ordered[is_first]


class Occurrences(NamedTuple):
    """One entry each time that a phrase occurs."""

    phrases: Ints
    sentences: Ints
    words: Ints
    """The place in its sentence of the phrase's first word."""
    capitalized: NDArray[np.bool_]
    quoted: NDArray[np.bool_]


class Phrases:
    """Phrases are numbered in the order of their keys, so the single words come first.

    - `singles`: how many of the phrases are single words.
    - For each phrase: `keys`, and the numbers of its words, `first_parts` and `last_parts`.
    - For each single word: `stems` and `is_stop`.
    - For each sentence: `lengths` in tokens, and `offsets`, where it starts among the topic's tokens.
    - For each token: `of_words`, the number of its single word, or -1.
    """

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self.lengths = np.array([len(sentence.words) for sentence in topic.sentences], dtype=np.int64)
        self.offsets = np.concatenate([[0], self.lengths.cumsum()])
        self._bounds: list[int] = self.offsets.tolist()

        # A type is a distinct spelling. Each is stemmed once, however many tokens have it.
        texts = list(chain.from_iterable(whole_words(topic.lang, own.words.texts) for own in topic.sentences))
        types = {text: number for number, text in enumerate(dict.fromkeys(texts))}
        token_types = np.fromiter(map(types.__getitem__, texts), dtype=np.int64, count=len(texts))
        type_stems = stems(topic.lang, types)
        is_word = np.array(list(map(bool, type_stems)), dtype=bool)
        with_stem = np.flatnonzero(is_word)

        # From here on, arrays have an entry for each token that is not punctuation.
        tokens = np.flatnonzero(is_word[token_types])
        sentences = np.repeat(np.arange(len(self.lengths)), self.lengths)[tokens]
        places, word_types = tokens - self.offsets[sentences], token_types[tokens]
        single_keys, firsts, numbers = np.unique(_keys(type_stems)[with_stem], return_index=True, return_inverse=True)
        words = numbers[(is_word.cumsum() - 1)[word_types]]
        left = np.flatnonzero(sentences[:-1] == sentences[1:])
        right = left + 1
        keys_of_pairs, pairs = np.unique(
            pair_keys(single_keys[words[left]], single_keys[words[right]]), return_inverse=True
        )

        self.keys: Ints = np.concatenate([single_keys, keys_of_pairs])
        self.singles = len(single_keys)
        first_keys, last_keys = np.divmod(keys_of_pairs, FIRST_PAIR_KEY)
        self.first_parts: Ints = np.concatenate([np.arange(self.singles), np.searchsorted(single_keys, first_keys)])
        self.last_parts: Ints = np.concatenate([np.arange(self.singles), np.searchsorted(single_keys, last_keys)])
        self.stems: list[str] = [type_stems[index] for index in with_stem[firsts].tolist()]
        # A stem can stand for a stop word and for another, as for "will" and "willing". The majority decides.
        is_stop = np.array([text.lower().replace("’", "'") in topic.stop_words for text in types], dtype=bool)
        stop_counts = np.bincount(words, is_stop[word_types], self.singles)
        self.is_stop = 2 * stop_counts > np.bincount(words, minlength=self.singles)

        self.of_words = np.full(len(token_types), -1)
        self.of_words[tokens] = words
        # A sentence's first word has its capital whatever it is.
        capitalized = np.array([text[:1].isupper() for text in types], dtype=bool)[word_types] & (places > 0)
        quoted = self._quoted()[tokens]
        self.occurrences = Occurrences(
            phrases=np.concatenate([words, self.singles + pairs]),
            sentences=np.concatenate([sentences, sentences[left]]),
            words=np.concatenate([places, places[left]], dtype=np.int32),
            capitalized=np.concatenate([capitalized, capitalized[right]]),
            quoted=np.concatenate([quoted, quoted[left]]),
        )

    def __len__(self) -> int:
        return len(self.keys)

    def _quoted(self) -> NDArray[np.bool_]:
        quoted = np.zeros(self.offsets[-1], dtype=bool)
        for sentence, offset in zip(self.topic.sentences, self._bounds, strict=False):
            size = len(sentence.words)
            for start, end in [(0, size)] if sentence.quoted else quotations(sentence.words):
                quoted[offset + max(start, 0) : offset + min(end, size)] = True
        return quoted

    def words_of(self, sentence: int) -> list[int]:
        """The phrase of each word of a sentence, or -1 for punctuation and the later syllables of a word."""
        found: list[int] = self.of_words[self._bounds[sentence] : self._bounds[sentence + 1]].tolist()
        return found

    def find(self, keys: Ints) -> Ints:
        """The phrase with each key, or -1."""
        places = np.minimum(self.keys.searchsorted(keys), len(self.keys) - 1)
        return np.where(self.keys[places] == keys, places, -1) if len(self.keys) else np.full(len(keys), -1)

    @cached_property
    def in_sentences(self) -> tuple[Ints, Ints]:
        """Each distinct pair of a sentence and a phrase in it, sorted by sentence."""
        pairs = distinct(self.occurrences.sentences * len(self) + self.occurrences.phrases)
        return pairs // max(len(self), 1), pairs % max(len(self), 1)

    def shares(self, texts: Sequence[str]) -> Floats:
        """For each phrase, the share of these texts that have it."""
        total = np.zeros(len(self) + 1)  # the last place takes the phrases that the topic lacks
        for text in texts:
            total[self.find(text_keys(self.topic.lang, text))] += 1
        return total[:-1] / max(len(texts), 1)
