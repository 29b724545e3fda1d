import json

import pytest

from spacy_amrsum import AmrsumError
from spacy_amrsum.classifier import Classifier, Table
from spacy_amrsum.salience.encoder import encode
from spacy_amrsum.training.fit_notices import fit_notices

NOTICES = ["Please sign in to your account to keep reading.", "Your browser must allow cookies to show this page."]


def test_what_recurs_across_topics_is_learned(topics, tmp_path):
    rows = [topic | {"sources": [*topic["sources"], *NOTICES]} for topic in topics]
    (tmp_path / "topics.jsonl").write_text("\n".join(map(json.dumps, rows)))
    fit_notices(tmp_path / "notices.safetensors", [tmp_path / "topics.jsonl"], steps=100)
    texts = ["Log in to your account to read on.", "The river flooded the town, killing four people."]
    fitted = Classifier.from_bytes((tmp_path / "notices.safetensors").read_bytes())
    notice, news = fitted(Table.of_rows([{}, {}], encode(texts)))[:, 0]
    assert notice > 0.5 > news


def test_a_corpus_without_notices(root, tmp_path):
    with pytest.raises(AmrsumError, match="recur in 3 topics"):
        fit_notices(tmp_path / "notices.safetensors", [root / "assets/topics.jsonl"])
