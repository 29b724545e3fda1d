"""Greedy choices: taking candidates in a given order, and spending the budget that a choice has left."""

from collections.abc import Sequence

from spacy_amrsum.selection.problem import Problem
from spacy_amrsum.text.marks import UNCLEAR, UNSAFE


def first_that_fit(problem: Problem, order: Sequence[int]) -> list[int]:
    """The first candidates of `order` that are clear, fit, and do not conflict."""
    chosen: list[int] = []
    left, taken = problem.limit, set[int]()
    for index in order:
        option = problem.options[index]
        if option.cost <= left and problem.candidates[index].unclarity < UNCLEAR and taken.isdisjoint(option.conflicts):
            chosen.append(index)
            left -= option.cost
            taken.update(option.conflicts)
    return filled(problem, chosen)


def filled(problem: Problem, chosen: list[int]) -> list[int]:
    """Where clear sentences leave much of the budget unused, add the best of the others."""
    options = problem.options
    left = problem.limit - sum(options[index].cost for index in chosen)
    enough = 0 if problem.in_sentences else problem.limit // 4
    if left <= enough:
        return chosen
    chosen, used, covered, conflicts = list(chosen), set[int](), set[int](), set[int]()

    def take(index: int) -> None:
        used.add(options[index].group)
        covered.update(options[index].concepts)
        conflicts.update(options[index].conflicts)

    def offer(index: int) -> tuple[bool, float, int] | None:
        """Whether it would read well, its new weight for its cost, and its place, negated so that the first wins."""
        candidate, option = problem.candidates[index], options[index]
        if option.group in used or option.cost > left or not (fresh := set(option.concepts) - covered):
            return None
        follows = candidate.sentence - 1 in used and problem.topic.sentences[candidate.sentence].position > 0
        is_clear = candidate.unclarity < UNCLEAR or (follows and candidate.unclarity < UNSAFE)
        reads_well = is_clear and conflicts.isdisjoint(option.conflicts)
        # Exactly N sentences, or any summary at all, is worth an unclear sentence.
        if not reads_well and not ((problem.in_sentences or not chosen) and candidate.unclarity < UNSAFE):
            return None
        return reads_well, (1.1 - candidate.unclarity) * float(problem.weights[list(fresh)].sum()) / option.cost, -index

    for index in chosen:
        take(index)
    while left > enough and (offers := sorted(filter(None, map(offer, range(len(options)))), reverse=True)):
        # Taking several at a time keeps a large budget from costing its square.
        for reads_well, _, negated in offers[: 1 + len(chosen) // 16]:
            if left > enough and (now := offer(-negated)) and now[0] == reads_well:
                chosen.append(-negated)
                take(-negated)
                left -= options[-negated].cost
    return chosen
