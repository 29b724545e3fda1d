"""An optional second opinion: an entailment model reads a sentence beside its evidence.

Such a model knows opposites, which the rest of the check does not. It is only asked whether the evidence contradicts
the sentence: a true sentence that draws on several sources is often not entailed by the few that it cites.
"""

from functools import lru_cache

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.extras import needs_extra

_CONTRADICTED = 0.9
"""The chance from which a sentence is doubted. Set on half of the topics of `tac2010-claims`."""
_MOST_TOKENS = 400


class Entailment:
    def __init__(self, name: str) -> None:
        """`name` is a folder, or a model on the Hugging Face Hub."""
        with needs_extra("transformers"):
            from transformers import AutoModelForSequenceClassification, AutoTokenizer
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name)
            self._model = AutoModelForSequenceClassification.from_pretrained(name, use_safetensors=True)
        except (OSError, ValueError) as error:
            raise AmrsumError(f"cannot load the entailment model {name}: {error}") from error
        labels = {label.lower(): number for number, label in self._model.config.id2label.items()}
        if "contradiction" not in labels:
            raise AmrsumError(f'{name} is no entailment model: it has no label "contradiction"')
        self._label = labels["contradiction"]
        self._model.requires_grad_(False)

    def contradicts(self, evidence: str, sentence: str) -> bool:
        tokens = self._tokenizer(evidence, sentence, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt")
        return bool(self._model(**tokens).logits[0].softmax(0)[self._label] >= _CONTRADICTED)


@lru_cache(maxsize=1)
def load_entailment(name: str) -> Entailment:
    return Entailment(name)
