"""Sorts loose articles into stories, each of one event.

Every article starts as a group of its own, and the most alike groups are joined until none are alike enough:
average-linkage clustering. `likeness.py` says how alike two groups are.

>>> feed = ["The levee broke in Dunmere.", "Voltane recalled its scooters.", "Dunmere's levee broke on Monday."]
>>> [topic["sources"] for topic in group(feed)]
[['The levee broke in Dunmere.', "Dunmere's levee broke on Monday."], ['Voltane recalled its scooters.']]
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from spacy_amrsum.briefing.articles import read_articles
from spacy_amrsum.briefing.feed import Feed
from spacy_amrsum.briefing.likeness import LIKENESS, WEIGHTS, WEIGHTS_WITHOUT_ENCODER, Profiles, Weights, signals
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.salience.phrases import Ints
from spacy_amrsum.text.sources import SourceLike

_CROWD, _NEAR_TIE = 20, 0.03
"""If more groups than this have the same nearest, those that all but tie join it together. One a round, a thousand
variants of one text would take a thousand rounds. By judgment."""


def group(
    articles: Iterable[SourceLike], *, lang: str = "en", likeness: float | None = None, progress: bool = False
) -> list[dict[str, Any]]:
    """Topics as `{"id", "sources"}`, in the order of their first articles. Each article is in one, unchanged.

    A higher `likeness`, from 0 to 1, gives narrower topics.
    """
    likeness = checked_likeness(likeness)
    feed = Feed(read_articles(articles), lang, progress)
    return [
        {"id": f"topic-{number}", "sources": [feed.articles[place].given for place in story]}
        for number, story in enumerate(stories_of(feed, likeness), 1)
    ]


def checked_likeness(likeness: float | None) -> float:
    if likeness is not None and not 0 < likeness <= 1:
        raise AmrsumError(f"likeness must be above 0 and at most 1, not {likeness!r}")
    return likeness or LIKENESS


def stories_of(feed: Feed, likeness: float, weights: Weights | None = None) -> list[list[int]]:
    """Each story's places in the feed, in order."""
    weights = weights or (WEIGHTS_WITHOUT_ENCODER if feed.profiles.meanings is None else WEIGHTS)
    labels = _average_linkage(feed.profiles, weights, likeness).tolist()
    stories: dict[int, list[int]] = {}
    for place, row in enumerate(feed.rows.tolist()):
        # An article that is empty, or all boilerplate, gets a negative label of its own.
        stories.setdefault(labels[row] if feed.openings[row] else -1 - place, []).append(place)
    return list(stories.values())


def _average_linkage(profiles: Profiles, weights: Weights, cut: float) -> Ints:
    """Each row's group. Every round joins all pairs of groups that are each other's nearest."""
    count = len(profiles.days)
    labels = np.arange(count)
    nearest, likeness = np.zeros(count, dtype=np.int64), np.zeros(count)
    outdated = labels  # the groups whose nearest has to be found again
    while len(outdated):
        for block in signals(profiles.of_groups(labels), outdated):
            table = block.likeness(weights)
            table[np.arange(len(block.rows)), block.rows] = -1  # no group is its own nearest
            nearest[block.rows], likeness[block.rows] = table.argmax(1), table.max(1)

        groups, can_join = np.arange(len(nearest)), likeness.clip(max=1) > cut
        absorbing = np.flatnonzero(can_join & (nearest[nearest] == groups) & (groups < nearest))
        if not len(absorbing) and can_join.any():  # ties and rounding can leave a ring with no mutual pair
            absorbing = np.array([likeness.argmax()])
        joined = groups.copy()
        joined[nearest[absorbing]] = absorbing
        changed = np.isin(groups, [*absorbing, *nearest[absorbing]])
        has_crowd = changed & (np.bincount(nearest[can_join], minlength=len(groups)) > _CROWD)
        follows = can_join & ~changed & has_crowd[nearest] & (likeness > likeness[nearest] - _NEAR_TIE)
        joined[follows] = joined[nearest[follows]]
        changed |= follows
        kept, renumbered = np.unique(joined, return_inverse=True)
        outdated = np.flatnonzero((can_join & (changed | changed[nearest]))[kept])
        labels, nearest, likeness = renumbered[labels], renumbered[nearest[kept]], likeness[kept]
    return labels
