import json

from spacy_amrsum.text.start_tagger import FILE, StartTagger
from spacy_amrsum.training.fit_sentences import count_usage, fit_sentences


def test_usage_tells_openers_from_names():
    usage = count_usage(["Many left the Senate when many of the civil staff left Rome in May .".split()] * 5)
    assert (usage.openers, usage.with_article, usage.names) == (["Many"], ["Senate"], ["Rome"])
    assert usage.is_clipped("Civ") and not usage.is_clipped("Rome")


def test_the_tagger_learns_where_sentences_start(tmp_path):
    text = "Rain fell on the town. Crews closed the bridge. " * 20
    (tmp_path / "topics.jsonl").write_text(json.dumps({"sources": [text], "references": ["Rain fell."]}))
    fit_sentences(tmp_path, tmp_path / "topics.jsonl", steps=25)
    tagger = StartTagger.from_bytes((tmp_path / FILE).read_bytes())
    odds = tagger("on the town crews closed the bridge rain fell on".split())
    assert sorted(odds.argsort()[-2:]) == [3, 7]
