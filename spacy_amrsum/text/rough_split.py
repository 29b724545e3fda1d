"""Cuts a text into passages, which are lines or roughly sentences, with no tokenizer.

spaCy finds better boundaries, but would take longer over a feed than all the rest of grouping.

>>> text = "Subscribe now\\nThe levee broke. Dr. Kell left."
>>> [text[start:end] for start, end in passage_ranges(text)]
['Subscribe now\\n', 'The levee broke. ', 'Dr. ', 'Kell left.']
"""

import re
from collections.abc import Iterator
from itertools import pairwise

_PASSAGE_END = re.compile(r"""[\n\r]\s*|[.!?…]["'”’)]*\s+|[。！？]""")


def passage_ranges(text: str) -> Iterator[tuple[int, int]]:
    """They cover the whole text."""
    return pairwise(dict.fromkeys([0, *(match.end() for match in _PASSAGE_END.finditer(text)), len(text)]))
