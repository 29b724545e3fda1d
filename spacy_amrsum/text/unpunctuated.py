"""Sentence boundaries for a transcript, which has no punctuation to go by.

A tagger gives each word its odds of starting a sentence, and the best set of cuts is found by dynamic programming.
A cut can change what a speaker says, so one is made only where it is likely, or where a piece would grow too long.
"""

import re
from collections.abc import Collection, Sequence

import numpy as np

from spacy_amrsum.classifier import Floats
from spacy_amrsum.text.start_tagger import is_spoken, shipped_tagger, spoken_form
from spacy_amrsum.text.usage import shipped_usage
from spacy_amrsum.text.words import Words

# The sizes and the log-odds here are by judgment.
_SHORTEST_RUN = 45
_WORDS_A_MARK = 30
_SHORTEST, _LONG, _LONGEST = 4, 35, 60
_COST_A_WORD = 0.15
"""For each word of a piece past `_LONG`."""
_COST_OF_A_CUT = 0.7
"""The log-odds that a cut needs: two to one, since a wrong cut spoils two sentences, and a missed one at most one."""
_STRONG_CUE = 6.0
_BARRED = 30.0
_SENTENCE_LIKE = 0.2
"""A mean chance of starting a sentence that is four times that of any word."""
_CLAUSE = 9
"""How far a condition or a denial is looked for, in words."""

_FILLERS = frozenset("um uh er erm".split())
_CONDITIONS = frozenset("if unless when whether although".split())
_DENIAL = re.compile(
    r"""(?:(?:and|so|now|well|okay|look|actually|frankly|of\ course|in\ fact)\ )*
    (?: (?:but|however|except|no|nope|wrong|false|not)\b(?!\ one\b)
      | (?:(?:that|this|it|which|those|these|none|nothing)\b.*?)\b(?:not|n't|never|no|none|nothing)\b
      | (?:none|nothing)\ (?:of|could)\b
      | .*\b(?:not|n't|never)\ (?:\w+\ ){0,2}(?:that|this|it|so|true|the\ case)\b
      | .*\b(?:false|untrue|wrong|incorrect|nonsense|myth|lies?|hoax|den(?:y|ies|ied)|rumou?rs?)\b
      | (?:i|we|he|she|they|there)\ \S+\ (?:not|n't)\b
    )""",
    re.VERBOSE,
)
"""The opening of a clause that may take back the one before it: "but", "that is not true", "he did n't"."""


def lacks_punctuation(words: Words) -> bool:
    # A long sentence that has its full stop needs no guesses.
    if len(words) < _SHORTEST_RUN * (1 + 2 * (not words.texts[-1][-1].isalnum())):
        return False
    return _WORDS_A_MARK * sum(text in ",.;:!?、，。" for text in words.texts) < len(words)


def guessed_starts(words: Words, line_starts: Collection[int]) -> list[int]:
    """The likeliest first words, in pieces of a sentence's length. `line_starts` are the words that open a line."""
    size = len(words)
    odds = _log_odds(words)
    gains = np.append(odds + _layout_cues(words, line_starts, odds) - _COST_OF_A_CUT, 0.0)
    costs = _COST_A_WORD * (np.arange(_LONGEST, _SHORTEST - 1, -1) - _LONG).clip(min=0)
    best, previous = np.full(size + 1, -np.inf), [0] * (size + 1)
    best[0] = 0.0
    for end in range(_SHORTEST, size + 1):
        first = max(end - _LONGEST, 0)
        before = best[first : end - _SHORTEST + 1]
        scores = before - costs[-len(before) :]
        choice = int(scores.argmax())
        best[end], previous[end] = scores[choice] + gains[end], first + choice
    starts = [previous[size]]
    while starts[-1]:
        starts.append(previous[starts[-1]])
    return starts[::-1]


def _log_odds(words: Words) -> Floats:
    """For each word, of a sentence's starting there."""
    places = [i for i, text in enumerate(words.texts) if is_spoken(text) and text.lower() not in _FILLERS]
    forms = [spoken_form(words.texts[place]) for place in places]
    odds = np.full(len(words), -_BARRED)
    for number, (place, own) in enumerate(zip(places, shipped_tagger()(forms).tolist(), strict=True)):
        # "um" goes with the words after it.
        while place and words.texts[place - 1].lower() in _FILLERS:
            place -= 1
        odds[place] = own - _risk(forms, number)
    return odds


def _risk(forms: Sequence[str], word: int) -> float:
    """What it costs to cut before this word, if the piece before would then say more than its speaker does."""
    if _DENIAL.match(" ".join(forms[word : word + _CLAUSE])):
        return _BARRED
    # "If it rains | we will cancel" is one claim.
    return _STRONG_CUE * (not _CONDITIONS.isdisjoint(forms[max(word - _CLAUSE, 0) : word]))


def _layout_cues(words: Words, line_starts: Collection[int], odds: Floats) -> Floats:
    """What the tagger does not see: capitals and line breaks."""
    openers = shipped_usage().opener_set
    cues: Floats = _STRONG_CUE * np.array([text in openers for text in words.texts], dtype=float)
    # Captions are broken wherever they fill the screen. Lines count only if they tend to start as sentences do.
    lines = [start for start in line_starts if start < len(words)]
    if lines and np.mean(1 / (1 + np.exp(-odds[lines]))) > _SENTENCE_LIKE:
        cues[lines] += _STRONG_CUE
    return cues
