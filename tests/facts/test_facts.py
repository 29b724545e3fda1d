import json

import numpy as np
import pytest

from spacy_amrsum.facts import facts
from spacy_amrsum.facts.facts import Facts, find_facts


def test_two_wordings_are_one_fact(state_of):
    found = state_of(
        "Bombs tore through seven trains in Dunmere on Tuesday. The mayor closed the schools.",
        "Blasts ripped across seven trains in Dunmere on Tuesday. Shares fell sharply.",
    ).facts
    assert [[found.claims[n].sentence for n in group] for group in found.groups] == [[0, 2], [1], [3]]
    assert Facts.from_plain(json.loads(json.dumps(found))) == found


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        ("Voltane has recalled the scooters.", True),
        ("Voltane did not recall the scooters in 2025.", False),
        ("Brightway recalled the scooters in 2025.", False),
        ("Voltane recalled the scooters in 2019.", False),
    ],
)
def test_polarity_actor_and_year_keep_apart_what_the_network_would_join(state_of, monkeypatch, other, is_same):
    state = state_of("Voltane recalled the scooters in 2025.", other)
    monkeypatch.setattr(facts, "match_chances", lambda *_: (np.array([0]), np.array([1]), np.array([0.99])))
    sentences = state.entities.parsed.values()
    assert find_facts(state.phrases, sentences, careful=False).groups == [[0, 1]]
    assert find_facts(state.phrases, sentences).groups == ([[0, 1]] if is_same else [[0], [1]])
