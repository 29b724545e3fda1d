import json
from itertools import compress

import pytest

from spacy_amrsum import AmrsumError
from spacy_amrsum.checking.terms import Terms
from spacy_amrsum.classifier import Classifier, shipped
from spacy_amrsum.training.fit_check import at_fault, fit_check


def test_the_network_is_fitted_on_features_that_the_shipped_one_knows(root, tmp_path):
    claim = {"true": "The flood killed 11 people.", "false": "The flood killed 80 people.", "kind": "figure"}
    (tmp_path / "claims.jsonl").write_text(json.dumps({"id": "flood", "claims": [claim]}))
    fit_check(tmp_path, tmp_path / "claims.jsonl", [root / "assets/topics.jsonl"], steps=5)
    fitted = Classifier.from_bytes((tmp_path / "doubts.safetensors").read_bytes())
    assert "support" in fitted.names and set(fitted.names) <= set(shipped("doubts").names)


@pytest.mark.parametrize(
    ("false", "words"),
    [
        ("Police arrested five men in Orvale.", ["five"]),
        ("Police never arrested two men in Orvale.", ["arrested", "men"]),
    ],
)
def test_the_terms_at_fault_are_those_that_changed(parsed, false, words):
    true, false = (Terms(parsed(text)[0]) for text in ("Police arrested two men in Orvale.", false))
    assert [false.sentence.texts[own] for own in compress(false.heads, at_fault(true, false))] == words


def test_a_corpus_with_nothing_to_falsify(root, tmp_path):
    (tmp_path / "topics.jsonl").write_text('{"id": 1, "sources": ["Yes."]}\n')
    with pytest.raises(AmrsumError, match="too few sentences"):
        fit_check(tmp_path, root / "assets/none.jsonl", [tmp_path / "topics.jsonl"], steps=5)
