"""Budgeted maximum coverage: choose options so that the concepts covered, each once, weigh the most."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import invert
from statistics import median
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from spacy_amrsum.salience.phrases import Floats, Ints

_LARGEST_BEAM_BUDGET = 2000
"""Beyond this the beam's lengths are so coarse that greedy choices cover more, and its time grows as the square."""
_PRICE_SHARES = (0.25, 0.5, 0.75)
"""The prices that are tried, as shares of what the median choice gains for its cost when nothing is charged."""
_NEARLY_SPENT, _SHORTER_SOLUTIONS = 0.9, 8


class Option(NamedTuple):
    group: int
    """At most one option of a group is chosen."""
    cost: int
    concepts: Collection[int]
    penalty: float = 0.0
    """What choosing the option takes off the weight covered."""
    conflicts: Collection[int] = ()
    """Two options that share one of these numbers are not both chosen."""


class Solution(NamedTuple):
    chosen: list[int]
    value: float
    cost: int


class CoverageDecoder(Protocol):
    def __call__(self, options: Sequence[Option], weights: Floats, budget: int) -> list[Solution]:
        """Solutions within the budget, the best first."""


def value_of(options: Sequence[Option], weights: Floats) -> float:
    covered = {concept for option in options for concept in option.concepts}
    return float(weights[list(covered)].sum()) - sum(option.penalty for option in options)


def greedy_solutions(options: Sequence[Option], weights: Floats, budget: int) -> list[Solution]:
    """The best that greedy choices find, and the same without its last few, for a caller who needs a little less.

    The largest gains alone favour long options, so where the budget runs out a few prices are tried for their cost.
    """
    best = _greedy_gains(options, weights, budget, 0.0)
    if sum(options[index].cost for index in best) > _NEARLY_SPENT * budget:
        usual = median(gain / max(options[index].cost, 1) for index, gain in best.items())
        priced = (_greedy_gains(options, weights, budget, share * usual) for share in _PRICE_SHARES)
        best = max(best, *priced, key=lambda gains: sum(gains.values()))
    choices = (list(best)[:count] for count in range(len(best), -1, -1)[:_SHORTER_SOLUTIONS])
    return [
        Solution(sorted(own), sum(map(best.__getitem__, own)), sum(options[i].cost for i in own)) for own in choices
    ]


def _greedy_gains(options: Sequence[Option], weights: Floats, budget: int, price: float) -> dict[int, float]:
    """Takes the option that gains most above its price, while any gains at all. Gives their gains, in that order."""
    uncovered: list[float] = weights.tolist()
    gains, groups, conflicts = dict[int, float](), set[int](), set[int]()
    # Gains only fall, so an option that still leads when it is weighed again is the best.
    queue = [(-np.inf, index) for index in range(len(options))]
    while queue:
        _, index = heapq.heappop(queue)
        option = options[index]
        if option.cost > budget or option.group in groups or not conflicts.isdisjoint(option.conflicts):
            continue
        gain = sum([uncovered[concept] for concept in option.concepts]) - option.penalty
        if gain <= 0:
            continue
        if queue and (entry := (price * option.cost - gain, index)) > queue[0]:
            heapq.heappush(queue, entry)
            continue
        gains[index], budget = gain, budget - option.cost
        groups.add(option.group)
        conflicts.update(option.conflicts)
        for concept in option.concepts:
            uncovered[concept] = 0.0
    return gains


@dataclass(frozen=True)
class BeamDecoder:
    """A knapsack over the groups that keeps the best few selections of every length, up to very large budgets."""

    width: int = 4
    most_states: int = 400

    def __call__(self, options: Sequence[Option], weights: Floats, budget: int) -> list[Solution]:
        if budget > _LARGEST_BEAM_BUDGET:
            return greedy_solutions(options, weights, budget)
        groups: dict[int, list[int]] = defaultdict(list)
        for index, option in enumerate(options):
            if option.cost <= budget:
                groups[option.group].append(index)
        holds, forfeits, totals = _shared_items(options, weights)
        alone = totals - [*(option.penalty for option in options), 0.0]
        option_costs = np.array([*(option.cost for option in options), 0])
        step = max(1, -(-budget * self.width // self.most_states))
        width = max(self.width, self.most_states // (2 * budget + 2)) if budget < 30 else self.width

        covered = np.zeros((1, len(forfeits)), dtype=bool)
        values: Floats = np.zeros(1)
        costs: Ints = np.zeros(1, dtype=np.int64)
        history = []
        for members in groups.values():
            # The first row stands for taking nothing from the group.
            rows = np.array([-1, *members])
            has = holds.take(rows, 0)
            columns = np.flatnonzero(has.any(0))
            has = has.take(columns, 1)
            lost = covered.take(columns, 1).astype(np.float32) @ (has * forfeits[columns]).T
            new_values = (values[:, None] + alone[rows] - lost).ravel()
            new_costs: Ints = (costs[:, None] + option_costs[rows]).ravel()
            live = np.flatnonzero((new_costs <= budget) & (new_values > -1e5))
            bins = -(-new_costs[live] // step)
            order = np.lexsort((-new_values[live], bins))
            # One is among the best of its length unless the one so many places before it has that length too.
            bins, is_kept = bins[order], np.ones(len(order), dtype=bool)
            is_kept[width:] = bins[width:] != bins[:-width]
            kept = live[order[is_kept]]
            parents, picks = np.divmod(kept, len(has))
            covered = covered.take(parents, 0)
            covered[:, columns] |= has.take(picks, 0)
            values, costs = new_values[kept], new_costs[kept]
            history.append((parents, rows[picks]))

        states = best = np.argsort(-values, kind="stable")
        trail = np.full((len(best), len(history)), -1)
        for place, (parents, picked) in enumerate(reversed(history)):
            trail[:, place], states = picked[states], parents[states]
        # Sorted, each row has its -1 for every group that gave nothing first.
        found = np.sort(trail).tolist(), (trail < 0).sum(1).tolist(), values[best].tolist(), costs[best].tolist()
        return [Solution(row[unused:], value, cost) for row, unused, value, cost in zip(*found, strict=True)]


def _shared_items(options: Sequence[Option], weights: Floats) -> tuple[NDArray[np.bool_], Floats, Floats]:
    """Which of the items that two groups share each option has, what having one twice loses, and each option's weight.

    An item is a concept, or a conflict, which is ruinous to have twice. A last row is for taking no option.
    """
    listed = [[*option.concepts, *map(invert, option.conflicts)] for option in options]
    owners = np.arange(len(options)).repeat(list(map(len, listed)))
    items, numbers = np.unique(np.fromiter(chain.from_iterable(listed), np.int64), return_inverse=True)
    item_weights = np.full(len(items), 1e6)
    item_weights[items >= 0] = weights[items[items >= 0]]
    totals = np.bincount(owners, np.where(items >= 0, item_weights, 0)[numbers], len(options) + 1)
    groups, some_group = np.array([option.group for option in options])[owners], np.zeros(len(items))
    some_group[numbers] = groups
    is_shared = np.bincount(numbers, groups != some_group[numbers], len(items)) > 0
    holds, is_tracked = np.zeros((len(options) + 1, is_shared.sum()), dtype=bool), is_shared[numbers]
    holds[owners[is_tracked], is_shared.cumsum()[numbers[is_tracked]] - 1] = True
    return holds, item_weights[is_shared].astype(np.float32), totals.astype(float)


@dataclass(frozen=True)
class ExactDecoder:
    """The same problem as an integer program. At the node limit it gives the best solution so far."""

    node_limit: int = 200

    def __call__(self, options: Sequence[Option], weights: Floats, budget: int) -> list[Solution]:
        from spacy_amrsum.selection.solver import Program

        program = Program(self.node_limit)
        picks = [program.flag(-option.penalty) for option in options]
        program.at_most(budget, [(pick, option.cost) for pick, option in zip(picks, options, strict=True)])
        holders, rivals = defaultdict(list), defaultdict(list)
        for pick, option in zip(picks, options, strict=True):
            for concept in option.concepts:
                holders[concept].append(pick)
            for key in [("group", option.group), *(("conflict", conflict) for conflict in option.conflicts)]:
                rivals[key].append(pick)
        for group in rivals.values():
            program.at_most(1, [(pick, 1) for pick in group])
        for concept, group in holders.items():
            program.at_most(0, [(program.number(1, float(weights[concept])), 1), *((pick, -1) for pick in group)])
        found = BeamDecoder()(options, weights, budget)
        if (chosen := program.solve(picks)) is not None:
            taken = [options[index] for index in chosen]
            found.append(Solution(chosen, value_of(taken, weights), sum(option.cost for option in taken)))
        return sorted(found, key=lambda solution: -solution.value)
