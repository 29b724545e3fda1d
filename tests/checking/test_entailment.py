import pytest
import torch
from transformers import AutoTokenizer, BertForSequenceClassification

from spacy_amrsum import AmrsumError, cite

TRUE = "The flood killed eleven people."


def model_that_says(verdict, tiny, folder):
    labels = dict(enumerate(["ENTAILMENT", "NEUTRAL", "CONTRADICTION"]))
    model = BertForSequenceClassification.from_pretrained(tiny["encoder"], id2label=labels)
    model.classifier.bias.data = torch.tensor([20.0 * (label == verdict) for label in labels.values()])
    model.save_pretrained(folder)
    AutoTokenizer.from_pretrained(tiny["encoder"]).save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize(("verdict", "doubted"), [("CONTRADICTION", [TRUE]), ("NEUTRAL", [])])
def test_only_a_contradiction_puts_a_sentence_in_doubt(flood, tiny, tmp_path, verdict, doubted):
    model = model_that_says(verdict, tiny, tmp_path)
    true, false = cite(f"{TRUE} The flood damaged 5,000 homes.", flood, entailment=model).sentences
    assert (list(true.unsupported), list(false.unsupported)) == (doubted, ["5,000"])
    assert bool(true.support) != bool(doubted)


def test_a_wrong_model_is_named(flood, tiny, tmp_path):
    for model, cause in ((tiny["encoder"], "no entailment model"), (str(tmp_path), "cannot load")):
        with pytest.raises(AmrsumError, match=cause):
            cite(TRUE, flood, entailment=model)
