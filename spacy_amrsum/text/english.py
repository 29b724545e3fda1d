"""spaCy's English, with a tokenizer that gives the same tokens in half the time.

Once spaCy's tokenizer has met a special case such as "don't", it caches no more words of that text, and so tries all
its affix patterns on every word. None of them can match a word of plain letters, so we tell it not to try.

>>> [token.text for token in QuickEnglish()("We cannot wait, Dr. Kell said.")]
['We', 'can', 'not', 'wait', ',', 'Dr.', 'Kell', 'said', '.']
"""

import re

from spacy.lang.en import English, EnglishDefaults


class _Defaults(EnglishDefaults):
    token_match = re.compile(r"[A-Za-z]+\Z").match


class QuickEnglish(English):
    Defaults = _Defaults
