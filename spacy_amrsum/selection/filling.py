"""Greedy choices: taking candidates in a given order, and spending the budget that a choice has left."""

from collections.abc import Collection, Sequence

from spacy_amrsum.selection.problem import Problem


def first_that_fit(problem: Problem, order: Sequence[int]) -> list[int]:
    """The first candidates of `order` that are clear, fit, and do not conflict."""
    chosen: list[int] = []
    left, taken = problem.limit, set[int]()
    for index in order:
        option = problem.options[index]
        if option.cost <= left and problem.is_clear(index) and taken.isdisjoint(option.conflicts):
            chosen.append(index)
            left -= option.cost
            taken.update(option.conflicts)
    return filled(problem, chosen)


def filled(problem: Problem, chosen: list[int], barred: Collection[int] = ()) -> list[int]:
    """Where much of the budget is left, add what is clear, or becomes so after the sentence before it in its source."""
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

    def gain(index: int) -> float:
        """The new weight for its cost, or 0 if it cannot be added."""
        sentence, option = problem.candidates[index].sentence, options[index]
        if option.group in used or option.cost > left or index in barred or not conflicts.isdisjoint(option.conflicts):
            return 0.0
        follows = sentence - 1 in used and problem.topic.sentences[sentence].position > 0
        if not (problem.is_clear(index) or (follows and problem.is_safe[index] and problem.is_prose(index))):
            return 0.0
        weight = float(problem.weights[list(set(option.concepts) - covered)].sum())
        # Of one sentence's variants the fullest comes first, since a cut would buy nothing here.
        return weight / (1 if problem.in_sentences else len(problem.topic.sentences[sentence].words))

    for index in chosen:
        take(index)
    while left > enough and (offers := sorted((-own, i) for i in range(len(options)) if (own := gain(i)) > 0)):
        # Taking several at a time keeps a large budget from costing its square.
        for _, index in offers[: 1 + len(chosen) // 16]:
            if left > enough and gain(index) > 0:
                chosen.append(index)
                take(index)
                left -= options[index].cost
    return chosen
