"""Puts a feed's stories in order: by their independent sources, and by how recent those are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_amrsum.briefing.feed import Feed
from spacy_amrsum.salience.phrases import FIRST_PAIR_KEY, Floats, text_keys
from spacy_amrsum.salience.reprints import near_copies
from spacy_amrsum.text.sources import MAX_SOURCES

# All by judgment.
_HALF_LIFE_DAYS = 2
_OLD_WEIGHT = 1 / 3
"""What an article's weight falls to, from 1. Were it 0, an archive would be ranked by date alone."""
_SAME_SITE_WEIGHT = 0.5
"""A site's second article on a story is less of a witness than another site's first."""
_COMPARED_CHARACTERS = 6000


class RankedStory(NamedTuple):
    articles: list[int]
    """Places in the feed: the originals and then the reprints, each with the newest first."""
    originals: int


def ranked(feed: Feed, stories: Sequence[list[int]], seen: Sequence[list[int]]) -> Iterator[tuple[int, RankedStory]]:
    """Each story with its number, the top one first. `seen` has their earlier articles, whose reprints add nothing.

    Reprints can only lower a score, so they are looked for when a story comes to the top, and it is then put back.
    """
    ages = _ages(feed, [article for story in stories for article in story])
    weights = _OLD_WEIGHT + (1 - _OLD_WEIGHT) * 0.5 ** (ages / _HALF_LIFE_DAYS)
    queue = [(-float(weights[story].sum()), float(ages[story].min()), n) for n, story in enumerate(stories)]
    heapify(queue)
    checked: dict[int, RankedStory] = {}
    while queue:
        _, age, number = heappop(queue)
        if number in checked:
            yield number, checked.pop(number)
            continue
        oldest_first = sorted(stories[number], key=lambda article: -ages[article])
        is_reprint = dict(zip(oldest_first, _are_reprints(feed, oldest_first).tolist(), strict=True))
        articles = sorted(oldest_first, key=lambda article: (is_reprint[article], ages[article]))
        checked[number] = story = RankedStory(articles, len(articles) - sum(is_reprint.values()))
        score, sites, known = 0.0, Counter[str](), seen[number]
        originals = articles[: story.originals]
        if known:
            originals = list(compress(originals, ~_are_reprints(feed, [*known, *originals])[len(known) :]))
        for article in originals:
            site = feed.articles[article].site
            score += weights[article] * (_SAME_SITE_WEIGHT if site and sites[site] else 1)
            sites[site] += 1
        heappush(queue, (-score, age, number))


def _ages(feed: Feed, articles: Sequence[int]) -> Floats:
    """For the whole feed, the days until the newest of these articles. An undated one has their median age."""
    times = np.array([own.when.middle if own.when else np.nan for own in feed.articles])
    known = times[articles][~np.isnan(times[articles])] if articles else times[:0]
    if not len(known):
        return np.zeros(len(times))
    ages: Floats = (known.max() - np.nan_to_num(times, nan=np.median(known))).clip(min=0)
    return ages


def _are_reprints(feed: Feed, articles: Sequence[int]) -> NDArray[np.bool_]:
    """For each article, whether it repeats one before it. Boilerplate and titles play no part."""
    texts = [feed.prose(row)[:_COMPARED_CHARACTERS] or feed.passages.texts[row].title for row in feed.rows[articles]]
    firsts = {text: place for place, text in reversed(list(enumerate(texts)))}
    places = np.array(sorted(firsts.values()))
    is_reprint = np.ones(len(texts), dtype=bool)
    is_reprint[places] = False
    # Every two are compared, so those of an outsize story are taken a topic's worth at a time.
    for block in np.array_split(places, 1 + len(places) // MAX_SOURCES) if len(places) > 1 else ():
        keys = [own[own >= FIRST_PAIR_KEY] for own in (text_keys(feed.lang, texts[place]) for place in block)]
        owners = np.repeat(np.arange(len(block)), [len(own) for own in keys])
        is_reprint[block] = near_copies(owners, np.concatenate(keys), len(block)).argmax(1) < np.arange(len(block))
    return is_reprint
