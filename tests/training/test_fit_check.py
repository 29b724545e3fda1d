import pytest

from spacy_amrsum import AmrsumError
from spacy_amrsum.checking.doubts import THRESHOLDS
from spacy_amrsum.classifier import Classifier, shipped
from spacy_amrsum.training.fit_check import fit_check


def test_every_network_is_fitted_on_features_that_the_shipped_one_knows(root, tmp_path):
    fit_check(tmp_path, [root / "assets/topics.jsonl"], steps=5)
    for fault in THRESHOLDS:
        fitted = Classifier.from_bytes((tmp_path / f"doubt_{fault}.safetensors").read_bytes())
        assert "support" in fitted.names and set(fitted.names) <= set(shipped(f"doubt_{fault}").names)


def test_a_corpus_with_nothing_to_falsify(tmp_path):
    (tmp_path / "topics.jsonl").write_text('{"id": 1, "sources": ["Yes."]}\n')
    with pytest.raises(AmrsumError, match="too few sentences"):
        fit_check(tmp_path, [tmp_path / "topics.jsonl"], steps=5)
