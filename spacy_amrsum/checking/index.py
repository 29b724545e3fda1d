"""Where in the sources each term of a sentence may be found. Nothing is parsed for this."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from spacy_amrsum.checking.terms import Term, Terms, acronym, keys_of_word
from spacy_amrsum.checking.values import is_rounded, keys_of_day, values_in
from spacy_amrsum.facts.quantities import Quantity
from spacy_amrsum.salience.embeddings import word_vectors
from spacy_amrsum.salience.phrases import Floats
from spacy_amrsum.text.topic import Topic

ROUNDED = 0.95
"""The likeness of a figure to the one that it rounds. Only the same word or value has 1."""
_UNRELATED, _SYNONYMS, _MOST_LIKE = 0.25, 0.8, 0.9
"""The cosines of word vectors at which likeness starts and peaks, and that peak. By judgment."""
_CAPITALIZED_RUN = re.compile(r"[A-Z][a-z]+(?: (?:(?:of|and|for|the) )*[A-Z][a-z]+)+")


def likeness(cosines: Floats) -> Floats:
    scaled: Floats = _MOST_LIKE * ((cosines - _UNRELATED) / (_SYNONYMS - _UNRELATED)).clip(0, 1)
    return scaled


def plain_words(texts: Sequence[str]) -> str:
    """Words as a quotation is compared by them: without case, marks or spacing."""
    return " ".join(["", *re.findall(r"\w+", " ".join(texts).lower()), ""])


class SourceIndex:
    def __init__(self, topic: Topic) -> None:
        self.topic, self.size = topic, len(topic.sentences)
        self.sources = np.array([sentence.source for sentence in topic.sentences], dtype=np.int64)
        self._holders: dict[str, list[int]] = defaultdict(list)
        self._quantities: list[Quantity] = []
        spellings: dict[str, int] = {}
        tokens, starts = list[int](), list[int]()
        for index, sentence in enumerate(topic.sentences):
            starts.append(len(tokens))
            tokens += [spellings.setdefault(text, len(spellings)) for text in sentence.words.texts]
            for key in self._add_values(index).union(*map(keys_of_word, sentence.words.texts), _acronyms(topic, index)):
                self._holders[key].append(index)
        self._tokens, self._starts = np.array(tokens, dtype=np.int64), np.array(starts, dtype=np.int64)
        is_stop = np.array([text.lower() in topic.stop_words for text in spellings], dtype=bool)
        self._vectors = word_vectors(spellings) * ~is_stop[:, None]
        days = (topic.exact_day(own[0]) if own else None for own in topic.sentences_of)
        self._dates = [keys_of_day(day) if day else set() for day in days]

    def _add_values(self, index: int) -> set[str]:
        values = values_in(self.topic.sentences[index].words.texts, self.topic.exact_day(index))
        self._quantities += [value.quantity._replace(sentence=index) for value in values if value.quantity]
        return {key for value in values for key in value.bears_out}

    def cover(self, terms: Terms) -> Floats:
        """For each term and each source sentence, the likeness of the term to its nearest word there."""
        found = np.zeros((len(terms), self.size), dtype=np.float32)
        for row, term in enumerate(terms.all):
            if terms.is_word[row] and self.size:
                spellings = likeness(self._vectors @ terms.vectors[row])
                found[row] = np.maximum.reduceat(spellings[self._tokens], self._starts)
            if term.quantity:
                found[row, [own.sentence for own in self._quantities if is_rounded(term.quantity, own)]] = ROUNDED
            for key in term.states:
                found[row, self._holders.get(key, [])] = 1
        return found

    def written_then(self, term: Term) -> Floats:
        """For each source sentence, 1 if its source's own date bears the term out."""
        return np.array([not term.states.isdisjoint(keys) for keys in self._dates], dtype=np.float32)[self.sources]

    def has_quotation(self, texts: Sequence[str]) -> bool:
        words = plain_words(texts)
        return any(words in source for source in self._plain_sources)

    @cached_property
    def _plain_sources(self) -> list[str]:
        sentences = self.topic.sentences
        return [plain_words([sentences[index].words.text for index in own]) for own in self.topic.sentences_of]


def _acronyms(topic: Topic, index: int) -> set[str]:
    """Without a parse, any run of capitalized words may be a name."""
    words = topic.sentences[index].words
    runs = ("".join(filter(str.isupper, run)) for run in _CAPITALIZED_RUN.findall(words.text))
    full = {f"full {run[start:]}" for run in runs for start in (0, 1)}
    return full | {f"short {short}" for text in words.texts if text[0].isupper() and (short := acronym(text))}
