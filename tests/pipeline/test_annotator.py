import pytest
import spacy
from spacy.tokens import Doc

from spacy_amrsum import AmrsumError
from spacy_amrsum.training.corpora import sentence_examples


def test_given_sentences_are_kept(parser):
    doc = parser(Doc(parser.vocab, ["Rain", "fell", "crews", "came"], sent_starts=[True, False, True, False]))
    assert [span._.amr.metadata["snt"] for span in doc.sents] == ["Rain fell", "crews came"]
    assert doc[1:3]._.amr is None
    assert len(parser("")) == 0


def test_other_languages_are_refused():
    german = spacy.blank("de")
    german.add_pipe("amr_annotator")
    with pytest.raises(AmrsumError, match="parses English"):
        german("Es regnet.")


def test_evaluate_reports_smatch(parser, root):
    scores = parser.evaluate(list(sentence_examples(parser, root / "assets/graphs.amr")))
    assert 0.75 < scores["smatch"] < 1 and 0.8 < scores["amr_concepts_f"] < 1
    assert {"amr_names_f", "amr_negation_f", "amr_reentrancy_f"} <= scores.keys()
