"""A topic's phrases: its stemmed words and pairs of neighbouring words, as arrays."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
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

_TERM = re.compile(r"\w(?:[\w.,]*\w)?")
_STEMMED_LANGUAGES = frozenset("ar ca da de el en es eu fi fr ga hi hu hy id it lt ne nl pt ro ru sr sv ta tr".split())


def stems(lang: str, words: Iterable[str]) -> list[str]:
    """Each word's stem, or "" for punctuation."""
    matches = [_TERM.search(word.lower()) for word in words]
    terms = [match[0] if match else "" for match in matches]
    if lang not in _STEMMED_LANGUAGES:
        return terms
    stemmed: list[str] = Stemmer.Stemmer(lang, 0).stemWords(terms)
    return stemmed


def text_keys(lang: str, text: str) -> Ints:
    """The distinct keys of the phrases in a short text, such as a title or a reference."""
    words = UNIT.findall(normalize("NFC", text)) if lang in READ_IN_UNITS else _TERM.findall(text)
    keys = _keys(filter(None, stems(lang, whole_words(lang, words))))
    return np.unique(np.concatenate([keys, pair_keys(keys[:-1], keys[1:])]))


def whole_words(lang: str, texts: list[str]) -> list[str]:
    """In Vietnamese, a word stands in the place of its first syllable, and its other places are empty."""
    return join_syllables(texts) if lang == "vi" else texts


def word_keys(lang: str, words: Iterable[str]) -> Ints:
    return _keys(stems(lang, words))


def _keys(terms: Iterable[str]) -> Ints:
    return np.array([crc32(term.encode(errors="replace")) >> 1 | 1 for term in terms], dtype=np.int64)


def pair_keys(first: Ints, second: Ints) -> Ints:
    return first << 31 | second


class Occurrences(NamedTuple):
    """One entry each time that a phrase occurs."""

    phrases: Ints
    sentences: Ints
    words: Ints
    """The place in its sentence of the phrase's first word."""
    capitalized: NDArray[np.bool_]
    quoted: NDArray[np.bool_]


class Phrases:
    """Phrases are numbered in the order of their keys, so single words come first.

    A key is a hash of the stems, and is the same in every topic.
    """

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        types: dict[str, int] = {}
        flat = np.array(
            [
                types.setdefault(text, len(types))
                for s in topic.sentences
                for text in whole_words(topic.lang, s.words.texts)
            ],
            dtype=np.int64,
        )
        terms = stems(topic.lang, types)
        self.lengths = np.array([len(sentence.words) for sentence in topic.sentences], dtype=np.int64)
        self.offsets = np.concatenate([[0], self.lengths.cumsum()])
        places = np.flatnonzero(np.array([bool(term) for term in terms], dtype=bool)[flat])
        sentences = np.repeat(np.arange(len(self.lengths)), self.lengths)[places]
        words, used = places - self.offsets[sentences], flat[places]

        singles, first, single_ids = np.unique(_keys(terms)[used], return_index=True, return_inverse=True)
        follows = np.flatnonzero(sentences[:-1] == sentences[1:])
        pairs, pair_ids = np.unique(
            pair_keys(singles[single_ids[follows]], singles[single_ids[follows + 1]]), return_inverse=True
        )
        self.keys: Ints = np.concatenate([singles, pairs])
        self.singles = len(singles)
        self.first_parts: Ints = np.concatenate([np.arange(len(singles)), np.searchsorted(singles, pairs >> 31)])
        self.last_parts: Ints = np.concatenate([np.arange(len(singles)), np.searchsorted(singles, pairs & (2**31 - 1))])
        self.stems: list[str] = [terms[index] for index in used[first].tolist()]
        stop = np.array([text.lower().replace("’", "'") in topic.stop_words for text in types], dtype=bool)[used]
        self.is_stop = np.bincount(single_ids, stop, len(singles)) * 2 > np.bincount(single_ids, minlength=len(singles))

        self.of_words = np.full(len(flat), -1)
        self.of_words[places] = single_ids
        capitalized = np.array([text[:1].isupper() for text in types], dtype=bool)[used] & (words > 0)
        quoted = self._quoted()[places]
        self.occurrences = Occurrences(
            np.concatenate([single_ids, len(singles) + pair_ids]),
            np.concatenate([sentences, sentences[follows]]),
            np.concatenate([words, words[follows]]),
            np.concatenate([capitalized, capitalized[follows + 1]]),
            np.concatenate([quoted, quoted[follows]]),
        )

    def __len__(self) -> int:
        return len(self.keys)

    def _quoted(self) -> NDArray[np.bool_]:
        quoted = np.zeros(self.offsets[-1], dtype=bool)
        for sentence, offset in zip(self.topic.sentences, self.offsets.tolist(), strict=False):
            size = len(sentence.words)
            for start, end in [(0, size)] if sentence.quoted else quotations(sentence.words):
                quoted[offset + max(start, 0) : offset + min(end, size)] = True
        return quoted

    def words_of(self, sentence: int) -> list[int]:
        """The phrase of each word of a sentence, or -1 for punctuation and the later syllables of a word."""
        found: list[int] = self.of_words[self.offsets[sentence] : self.offsets[sentence + 1]].tolist()
        return found

    def find(self, keys: Ints) -> Ints:
        """The phrase with each key, or -1."""
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[places] == keys, places, -1) if len(self.keys) else np.full(len(keys), -1)

    @cached_property
    def in_sentences(self) -> tuple[Ints, Ints]:
        """Each distinct pair of a sentence and a phrase in it, sorted by sentence."""
        pairs = np.unique(self.occurrences.sentences * len(self) + self.occurrences.phrases)
        return pairs // max(len(self), 1), pairs % max(len(self), 1)

    def shares(self, texts: Sequence[str]) -> Floats:
        """For each phrase, the share of these texts that have it."""
        total = np.zeros(len(self) + 1)
        for text in texts:
            total[self.find(text_keys(self.topic.lang, text))] += 1
        return total[:-1] / max(len(texts), 1)
