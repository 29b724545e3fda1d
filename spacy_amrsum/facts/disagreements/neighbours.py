"""Choosing the pairs to compare, so that their number grows only as the topic does."""

from collections.abc import Callable, Iterator

import numpy as np

from spacy_amrsum.salience.phrases import Floats, Ints
from spacy_amrsum.text.topic import Topic

_BLOCK_PAIRS, _BLOCK_CELLS = 2000, 2_000_000
"""A large topic is compared a block at a time, which bounds the memory."""


def blocks(pairs: Ints) -> Iterator[Ints]:
    return (pairs[:, start : start + _BLOCK_PAIRS] for start in range(0, pairs.shape[1], _BLOCK_PAIRS))


def told_first(topic: Topic) -> set[int]:
    """The English sentences, without the copies that reprints make of them. A copy is no second account."""
    order = sorted(range(len(topic.sentences)), key=lambda index: (-topic.age(index), index), reverse=True)
    return set(
        {tuple(topic.sentences[index].words.texts): index for index in order if topic.is_english(index)}.values()
    )


def passage_of(topic: Topic, index: int) -> list[int]:
    """A sentence, and those that may say what it is about: the two before it, and its article's first."""
    first = index - topic.sentences[index].position
    return [first, *range(max(index - 2, first), index + 1)]


def mutual_neighbours(likeness: Callable[[Ints], Floats], wanted: Ints, size: int, count: int) -> Ints:
    """Two rows of items, each among the `count` most like the other. One of each pair is wanted.

    `likeness` gives a row for each of some items, with zero for those that it is not to be paired with. Since both
    must choose each other, a wanted item has the same pairs whichever others are wanted.
    """

    def chosen_by(items: Ints) -> Ints:
        found = [np.zeros(0, dtype=np.int64)]
        for rows in np.array_split(items, 1 + len(items) * size // _BLOCK_CELLS) if len(items) else ():
            scores = likeness(rows).round(4)
            nearest = np.argpartition(-scores, min(count, size) - 1)[:, :count]
            found.append((rows[:, None] * size + nearest)[np.take_along_axis(scores, nearest, 1) > 0])
        return np.concatenate(found)

    ours = chosen_by(wanted)
    first, second = np.divmod(ours, size)
    is_mutual = np.isin(second * size + first, np.r_[ours, chosen_by(np.setdiff1d(second, wanted))])
    return np.unique(np.sort(np.stack([first, second])[:, is_mutual], axis=0), axis=1)
