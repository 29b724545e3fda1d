"""Whether two English words are forms of one word: they are if their Snowball stems are the same.

>>> stem("Floods") == stem("flooding")
True
>>> stem("police") == stem("policy")
False
"""

from functools import lru_cache

import Stemmer


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    # A stemmer must not be shared between threads, and one without a cache of its own is quick to make.
    return str(Stemmer.Stemmer("en", 0).stemWord(word.lower()))
