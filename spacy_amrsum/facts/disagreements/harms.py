"""What befell the people that an amount counts.

The dead, the injured and the missing are what news counts most, side by side and in the same kind of sentence. Word
vectors place those words together for that very reason, and so cannot tell them apart.
"""

from collections.abc import Iterable

# Whole words, since by their stems "lives lost" would be "live there", and "missing" "missed".
_WORDS = {
    "dead": "dead die died dies dying death deaths kill killed killing kills toll bodies fatalities lives drowned "
    "perished slain",
    "injured": "injured injuring injures injuries wounded wounding wounds hurt hospitalized",
    "missing": "missing unaccounted trapped trapping",
    "sick": "sick sickened sickening ill illnesses infected infecting infections cases",
    "displaced": "homeless displaced displacing evacuate evacuated evacuating evacuees fled flee",
    "rescued": "rescued rescuing survivors survived saved",
    "arrested": "arrested arresting arrests detained",
}
_HARMS = {word: harm for harm, words in _WORDS.items() for word in words.split()}


def harm_in(words: Iterable[str]) -> str:
    """The first that the words name, or the empty string."""
    return next((_HARMS[own] for word in words if (own := word.lower()) in _HARMS), "")
