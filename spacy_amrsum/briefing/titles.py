"""Titles as a reader should see them: without the site's name or a news desk's notes.

No list of sites is needed: the link, the text and the feed's other titles tell what is no part of the news.

>>> tidy_titles([TitledText("Ferry runs aground | News | Harbor Wire", "A ferry ran aground.", "")])
['Ferry runs aground']
>>> tidy_titles([TitledText("Ferry Aground - Nobody Hurt", "The crew said that nobody was hurt.", "")])
['Ferry Aground - Nobody Hurt']
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_SEPARATOR = re.compile(r"( ?[|｜] ?| (?:[-–—·•»«/]|--|::) |: | (?=[A-Z]{5,} - ))")
"""The last is before a wire service's note, as in "Ferry aground ATTENTION - UPDATES toll"."""
_ASIDE = re.compile(r"(?<=[^\s=])[ =]+(?:\([^()]{1,30}\)|\[[^\[\]]{1,30}\])[ =]*$")
"""Such as "(video)"."""
_WORD = re.compile(r"[^\W_]+")
_LONGEST_NAME = 5
"""In words. By judgment."""


class TitledText(NamedTuple):
    title: str
    text: str
    site: str


def tidy_titles(articles: Sequence[TitledText]) -> list[str]:
    titles = [" ".join(article.title.split()) for article in articles]
    # A part that several titles have may also be their story's name, but then their texts have its words too.
    distinct = dict(zip(titles, articles, strict=True))
    parts = ((part, own) for title, own in distinct.items() for part in set(_SEPARATOR.split(title)[::2]) - {title})
    unexplained = Counter(part for part, own in parts if not _has_words(own.text.casefold(), part.casefold()))
    recurring = {part for part, count in unexplained.items() if count > 1}
    trimmed = (_trimmed(title, article, recurring) for title, article in zip(titles, articles, strict=True))
    return [_ASIDE.sub("", title) for title in trimmed]


def _trimmed(title: str, article: TitledText, recurring: set[str]) -> str:
    pieces = _SEPARATOR.split(title)

    def is_name(part: str) -> bool:
        return _spells_host(part, article.site) or (part in recurring and len(_WORD.findall(part)) <= _LONGEST_NAME)

    def is_opening_name(part: str) -> bool:
        # "Opinion" and "Fact check" recur too, but a reader needs them.
        is_proper = part.isupper() or (part.istitle() and " " in part)
        return _spells_host(part, article.site) or (is_name(part) and is_proper)

    while len(pieces) > 1:
        *rest, separator, last = pieces
        if is_opening_name(pieces[0]) and len(pieces[0]) < len("".join(pieces[2:])):
            pieces = pieces[2:]
        # What follows a colon is the news, or who told it.
        elif (separator != ": " and (is_name(last) or _looks_like_name(last, "".join(rest), article.text))) or (
            separator != ": " and any(map(is_name, rest[2::2]))
        ):
            pieces = rest
        elif is_opening_name(pieces[0]):
            pieces = pieces[2:]
        else:
            break
    return "".join(pieces)


def _spells_host(part: str, host: str) -> bool:
    """ "The Harbor Wire" and "harborwire.example" both spell harborwire.example."""
    letters = "".join(_WORD.findall(part.casefold()))
    labels = [label.replace("-", "") for label in host.split(".")]
    return bool(host) and not {letters, letters.removeprefix("the")}.isdisjoint([*labels[:-1], "".join(labels)])


def _looks_like_name(part: str, rest: str, text: str) -> bool:
    """Short and capitalized, in words that the text does not use as ordinary ones."""
    words = _WORD.findall(part)
    if not words:
        return True
    is_short = len(words) <= _LONGEST_NAME and len(words) <= len(_WORD.findall(rest))
    is_capitalized = not part.split()[-1].islower() and not words[0][0].isdigit()
    return is_short and is_capitalized and not _has_words(text, part.lower())


def _has_words(text: str, part: str) -> bool:
    return all(word in text for word in _WORD.findall(part))
