"""A fact is the mentions, across sources, that make the same claim."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.facts.matching import match_chances
from spacy_amrsum.facts.mentions import Mention, mentions_of
from spacy_amrsum.facts.stories import Stories
from spacy_amrsum.salience.phrases import Phrases

_SAME_CLAIM = 0.4
"""The mean chance at which two groups of mentions join. The labels miss some repeats, so it is below a half."""
_KEPT_CHANCE = 0.15


class Claim(NamedTuple):
    """A mention as plain numbers, which is how a Doc stores it."""

    sentence: int
    head: int
    words: tuple[int, ...]
    borrowed: tuple[int, ...]
    is_main: bool


class Facts(NamedTuple):
    claims: Sequence[Claim]
    groups: Sequence[Sequence[int]]
    """For each fact, its places in `claims`."""
    matches: Sequence[tuple[int, int, float]]
    """Pairs of claims with some chance of being the same, whether or not they were joined."""
    weights: Sequence[float]

    @classmethod
    def from_plain(cls, plain: Sequence[Any]) -> "Facts":
        claims, groups, matches, weights = plain
        claims = [Claim(index, head, tuple(own), tuple(borrowed), main) for index, head, own, borrowed, main in claims]
        return cls(claims, groups, [tuple(match) for match in matches], weights)

    def weighed(self, claim_weights: Sequence[float]) -> "Facts":
        """A fact weighs as much as its best telling."""
        return self._replace(weights=[round(max(claim_weights[claim] for claim in group), 4) for group in self.groups])

    def fact_of(self) -> dict[int, int]:
        return {claim: fact for fact, group in enumerate(self.groups) for claim in group}

    def of_sentences(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = defaultdict(list)
        for number, claim in enumerate(self.claims):
            found[claim.sentence].append(number)
        return found


def find_facts(phrases: Phrases, sentences: Iterable[Parsed], careful: bool = True) -> Facts:
    """If `careful`, mentions that differ in polarity, actor, place or year are never one fact."""
    mentions = [mention for sentence in sentences for mention in mentions_of(sentence)]
    first, second, chances = match_chances(phrases, mentions)
    kept = chances >= _KEPT_CHANCE
    matches = list(zip(first[kept].tolist(), second[kept].tolist(), chances[kept].round(3).tolist(), strict=True))
    stories = Stories(phrases)

    def are_apart(one: Mention, other: Mention) -> bool:
        return one.contradicts(other) or stories.are_other_events(one.sentence.index, other.sentence.index)

    matches = [(a, b, chance) for a, b, chance in matches if not (careful and are_apart(mentions[a], mentions[b]))]
    groups = _joined(mentions, matches, careful)
    claims = [Claim(m.sentence.index, m.head, m.words, m.borrowed, m.is_main) for m in mentions]
    return Facts(claims, groups, matches, [0.0] * len(groups))


def _joined(mentions: Sequence[Mention], matches: Sequence[tuple[int, int, float]], careful: bool) -> list[list[int]]:
    """The surest pairs join first, and two groups join if their members match on average."""
    groups = {number: [number] for number in range(len(mentions))}
    owners = list(groups)
    links: dict[int, dict[int, float]] = defaultdict(dict)
    for one, other, chance in matches:
        links[one][other] = links[other][one] = chance
    for one, other, chance in sorted(matches, key=lambda match: -match[2]):
        larger, smaller = sorted((owners[one], owners[other]), key=lambda owner: -len(groups[owner]))
        if chance < _SAME_CLAIM or larger == smaller:
            continue
        # A mention is compared with its nearest few only, so those stand for the rest of a large group.
        nearest = min(len(groups[larger]), 3)
        best = (sorted([c for n, c in links[own].items() if owners[n] == larger])[-nearest:] for own in groups[smaller])
        if sum(map(sum, best)) / (nearest * len(groups[smaller])) < _SAME_CLAIM:
            continue
        if careful and any(mentions[a].contradicts(mentions[b]) for a in groups[smaller] for b in groups[larger][:20]):
            continue
        for member in groups[smaller]:
            owners[member] = larger
        groups[larger] += groups.pop(smaller)
    return sorted(sorted(group) for group in groups.values())
