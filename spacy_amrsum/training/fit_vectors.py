"""Makes the table of word vectors, by letting a sentence encoder read each word alone."""

import re
from collections import Counter
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from spacy_amrsum.extras import needs_extra
from spacy_amrsum.formats.topics import read_corpus
from spacy_amrsum.salience.embeddings import SCALE, WIDTH
from spacy_amrsum.salience.phrases import Floats, word_keys

_WORD = re.compile(r"\b[a-z]+\b")
_BATCH_WORDS = 512


def fit_vectors(
    output: Path, corpora: list[Path], encoder: str = "sentence-transformers/all-MiniLM-L6-v2", stems: int = 28_000
) -> None:
    """Write vectors for the commonest stems of the corpora, and for the encoder's own words."""
    with needs_extra("transformers"):
        from transformers import AutoTokenizer

    counts = Counter(word for word in AutoTokenizer.from_pretrained(encoder).get_vocab() if _WORD.fullmatch(word))
    counts += counts + counts  # such a word counts as much as one that three topics have
    for topic in (topic for corpus in corpora for topic in read_corpus(corpus)):
        texts = (source if isinstance(source, str) else source["text"] for source in topic.fields["sources"])
        counts.update({word for text in texts for word in _WORD.findall(text)})
    words = sorted(counts, key=lambda word: (-counts[word], word))
    commonest_forms: dict[int, str] = {}
    for key, word in zip(word_keys("en", words).tolist(), words, strict=True):
        commonest_forms.setdefault(key, word)
    keys = sorted(list(commonest_forms)[:stems])
    vectors = _principal_parts(_encoded([commonest_forms[key] for key in keys], encoder))
    output.mkdir(parents=True, exist_ok=True)
    arrays = {"keys": np.array(keys, dtype=np.int32), "vectors": (vectors * SCALE).round().clip(-127, 127).astype("i1")}
    save_file(arrays, output / "words.safetensors")


def _encoded(words: list[str], encoder: str) -> Floats:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(encoder), AutoModel.from_pretrained(encoder).float().eval()
    rows = []
    for start in range(0, len(words), _BATCH_WORDS):
        tokens = tokenizer(words[start : start + _BATCH_WORDS], return_tensors="pt", padding=True)
        with torch.inference_mode():
            sums = (model(**tokens).last_hidden_state * tokens["attention_mask"][..., None]).sum(1)
        rows.append(torch.nn.functional.normalize(sums).numpy())
    return np.concatenate(rows)


def _principal_parts(vectors: Floats) -> Floats:
    centred = vectors - vectors.mean(0)
    reduced = centred @ np.linalg.svd(centred, full_matrices=False)[2][:WIDTH].T
    unit: Floats = reduced / np.linalg.norm(reduced, axis=1, keepdims=True)
    return unit
