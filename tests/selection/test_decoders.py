from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.selection.decoders import BeamDecoder, ExactDecoder, Option, greedy_solutions, value_of

seeds = st.integers(0, 10_000)


def is_allowed(options, budget):
    conflicts = [conflict for option in options for conflict in option.conflicts]
    return sum(option.cost for option in options) <= budget and len(set(conflicts)) == len(conflicts)


def random_problem(seed):
    random = np.random.default_rng(seed)
    weights = random.random(12)
    options = [
        Option(
            index // 2,
            int(random.integers(1, 10)),
            set(random.integers(0, 12, 4).tolist()),
            random.normal(0, 0.3),
            random.integers(0, 9, 1).tolist(),
        )
        for index in range(10)
    ]
    return options, weights


def check(solutions, options, weights, budget):
    for solution in solutions:
        chosen = [options[index] for index in solution.chosen]
        assert is_allowed(chosen, budget) and len({option.group for option in chosen}) == len(chosen)
        assert solution.value == pytest.approx(value_of(chosen, weights), abs=1e-4)
        assert solution.cost == sum(option.cost for option in chosen)


@given(seeds, st.integers(1, 25))
def test_coverage_decoders_match_brute_force(seed, budget):
    options, weights = random_problem(seed)
    picks = ([o for o in pick if o] for pick in product(*([None, *options[i : i + 2]] for i in range(0, 10, 2))))
    best = max(value_of(pick, weights) for pick in picks if is_allowed(pick, budget))
    assert ExactDecoder()(options, weights, budget)[0].value == pytest.approx(best)
    solutions = BeamDecoder()(options, weights, budget)
    assert solutions[0].value >= 0.95 * best
    check(solutions, options, weights, budget)


@given(seeds, st.integers(1, 25))
def test_greedy_solutions_are_allowed_and_no_worse_than_any_one_option(seed, budget):
    options, weights = random_problem(seed)
    solutions = greedy_solutions(options, weights, budget)
    check(solutions, options, weights, budget)
    assert solutions == sorted(solutions, key=lambda solution: -solution.value)
    assert all(solutions[0].value >= value_of([own], weights) - 1e-9 for own in options if own.cost <= budget)


def test_a_vast_budget_goes_to_the_options_that_gain_most_for_their_cost():
    long = [Option(group, 100, [group]) for group in range(30)]
    short = [Option(group, 10, [group]) for group in range(30, 330)]
    best, *shorter = BeamDecoder()(long + short, np.array([1.5] * 30 + [1.0] * 300), 3000)
    assert best.chosen == list(range(30, 330)) and shorter[0].cost == 2990
