"""Noticing a source that is not in English, since the English rules would mangle it."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import chain
from typing import Any, TypeVar

from spacy_amrsum.text.sentences import Sentence
from spacy_amrsum.text.words import Words

_Item = TypeVar("_Item")
_ENGLISH = frozenset(
    "the and of to that is with for it this have has are were be by from at they we he she not said i my".split()
)
_SAMPLED_SENTENCES = 12
_FEWEST_CHARACTERS = 40
_PLAINLY_ENGLISH = 0.08
_SURE = 0.9


def foreign_language(sentences: Sequence[Sentence]) -> str | None:
    """The code of the language that these sentences are in, if it is surely not English."""
    return foreign_language_of([sentence.words for sentence in sample_of(sentences)])


def sample_of(items: Sequence[_Item]) -> Sequence[_Item]:
    """Enough sentences to tell a language by, from all through a text."""
    return items[:: max(len(items) // _SAMPLED_SENTENCES, 1)]


def foreign_language_of(sample: Sequence[Words]) -> str | None:
    texts = list(map(str.lower, chain.from_iterable(words.texts for words in sample)))
    # The identifier takes a second to load, which most English text need not wait for.
    if sum(map(_ENGLISH.__contains__, texts)) >= _PLAINLY_ENGLISH * len(texts):
        return None
    text = " ".join(words.text for words in sample)
    if len(text.encode()) < _FEWEST_CHARACTERS:
        return None
    code, chance = _identifier().classify(text[:5000])
    return str(code) if code != "en" and chance > _SURE and _has_spacy_language(code) else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _has_spacy_language(code: str) -> bool:
    return find_spec(f"spacy.lang.{code}") is not None
