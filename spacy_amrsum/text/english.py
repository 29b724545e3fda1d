"""spaCy's English, with a tokenizer that gives the same tokens in less than half the time.

Once spaCy's tokenizer has met a special case such as "don't", it caches no more words of that text, and so tries all
its affix patterns on every word. None of them can match a word of plain letters, so we tell it not to try.
Nor need it try a suffix or an infix at a letter, but for a unit after a digit, as in "5km".

>>> [token.text for token in QuickEnglish()("We cannot wait, Dr. Kell said.")]
['We', 'can', 'not', 'wait', ',', 'Dr.', 'Kell', 'said', '.']
"""

import re
from typing import Any

from spacy import attrs
from spacy.lang.en import English, EnglishDefaults


def _guarded(guard: str, patterns: Any) -> list[str]:
    """One pattern that tries the given ones only where the guard holds."""
    return [f"{guard}(?:{'|'.join(patterns)})"]


class _Defaults(EnglishDefaults):
    token_match = re.compile(r"[A-Za-z]+\Z").match
    suffixes = _guarded("(?:(?![A-Za-z])|(?<=[0-9]))", EnglishDefaults.suffixes)
    infixes = _guarded("(?![A-Za-z])", EnglishDefaults.infixes)
    # Each new word is asked these. spaCy's own are Python functions that do no more than these methods.
    lex_attr_getters = EnglishDefaults.lex_attr_getters | {
        attrs.LOWER: str.lower,
        attrs.IS_ALPHA: str.isalpha,
        attrs.IS_ASCII: str.isascii,
        attrs.IS_DIGIT: str.isdigit,
        attrs.IS_LOWER: str.islower,
        attrs.IS_SPACE: str.isspace,
        attrs.IS_TITLE: str.istitle,
        attrs.IS_UPPER: str.isupper,
    }


class QuickEnglish(English):
    Defaults = _Defaults
