from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.selection.decoders import BeamDecoder, ExactDecoder, Option, value_of

seeds = st.integers(0, 10_000)


def is_allowed(options, budget):
    conflicts = [conflict for option in options for conflict in option.conflicts]
    return sum(option.cost for option in options) <= budget and len(set(conflicts)) == len(conflicts)


@given(seeds, st.integers(1, 25))
def test_coverage_decoders_match_brute_force(seed, budget):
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
    picks = ([o for o in pick if o] for pick in product(*([None, *options[i : i + 2]] for i in range(0, 10, 2))))
    best = max(value_of(pick, weights) for pick in picks if is_allowed(pick, budget))
    assert ExactDecoder()(options, weights, budget)[0].value == pytest.approx(best)
    solutions = BeamDecoder()(options, weights, budget)
    assert solutions[0].value >= 0.95 * best
    for solution in solutions:
        chosen = [options[index] for index in solution.chosen]
        assert is_allowed(chosen, budget) and len({option.group for option in chosen}) == len(chosen)
        assert solution.value == pytest.approx(value_of(chosen, weights), abs=1e-4)
