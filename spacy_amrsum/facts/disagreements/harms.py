"""What befell the people that an amount counts.

The dead, the injured and the missing are what news counts most, side by side and in the same kind of sentence. Word
vectors place those words together for that very reason, and so cannot tell them apart.
"""

from collections.abc import Iterable

from spacy_amrsum.text.stems import stem

_WORDS = {
    "dead": "dead died dying death killed toll bodies fatalities lives drowned perished slain",
    "injured": "injured injuries wounded hurt hospitalized",
    "missing": "missing unaccounted trapped",
    "sick": "sick sickened ill illnesses infected infections cases",
    "displaced": "homeless displaced evacuated evacuees fled",
    "rescued": "rescued survivors survived saved",
    "arrested": "arrested detained",
}
_HARMS = {stem(word): harm for harm, words in _WORDS.items() for word in words.split()}


def harm_in(words: Iterable[str]) -> str:
    """The first that the words name, or the empty string."""
    return next((_HARMS[own] for word in words if (own := stem(word.lower())) in _HARMS), "")
