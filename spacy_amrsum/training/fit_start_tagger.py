"""Fits the network that finds the sentences of a transcript. Any punctuated text labels itself for that."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np

from spacy_amrsum.extras import needs_extra
from spacy_amrsum.text.start_tagger import (
    DILATIONS,
    StartTagger,
    embedding_rows,
    ending,
    is_spoken,
    numbered,
    spoken_form,
)

# The sizes were set once, for a file under a megabyte and a few minutes of training on one core.
_COMMON_FORMS = 10_000
_ENDINGS = 300
_EMBEDDING, _WIDTH = 32, 64
_PASSAGES, _PASSAGE_WORDS = 32, 128
_LEARN_RATE = 0.006
_DISCOURSE_MARKERS = ("so", "now", "okay", "well", "and", "anyway", "okay so", "all right", "yeah")
_MARKED_SHARE = 0.08
"""Speakers open sentences with words that writers leave out, so this share of the sentences is given one. A guess."""


def fit_start_tagger(sentences: Sequence[Sequence[str]], steps: int, seed: int) -> StartTagger:
    """`sentences` are in the order of their texts."""
    with needs_extra("train"):
        import torch
        from torch.nn.functional import binary_cross_entropy_with_logits, embedding, pad

    forms, starts = _as_spoken(sentences, random.Random(seed))
    counts = Counter(forms).most_common()
    endings = Counter(ending(form) for form, _ in counts[_COMMON_FORMS:]).most_common(_ENDINGS)
    rows = numbered(list(dict(counts[:_COMMON_FORMS] + endings)))
    inputs, targets = torch.tensor(embedding_rows(rows, forms)), torch.tensor(starts, dtype=torch.float32)

    torch.manual_seed(seed)
    shapes: dict[str, tuple[int, ...]] = {"embedding": (len(rows) + 1, _EMBEDDING), "projection": (_EMBEDDING, _WIDTH)}
    for layer in range(len(DILATIONS)):
        shapes |= {f"weights{layer}": (3 * _WIDTH, _WIDTH), f"bias{layer}": (_WIDTH,)}
    shapes |= {"output": (_WIDTH,), "output_bias": (1,)}
    arrays = {name: (0.05 * torch.randn(shape)).requires_grad_() for name, shape in shapes.items()}
    optimizer = torch.optim.AdamW(arrays.values(), _LEARN_RATE, weight_decay=0.05)
    rates = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, steps)
    length = min(_PASSAGE_WORDS, len(forms))
    for _ in range(steps):
        places = torch.randint(len(forms) - length + 1, (_PASSAGES, 1)) + torch.arange(length)
        hidden = embedding(inputs[places], arrays["embedding"]) @ arrays["projection"]
        for layer, gap in enumerate(DILATIONS):
            padded = pad(hidden, (0, 0, gap, gap))
            window = torch.cat([padded[:, : -2 * gap], hidden, padded[:, 2 * gap :]], 2)
            hidden = hidden + (window @ arrays[f"weights{layer}"] + arrays[f"bias{layer}"]).relu()
        optimizer.zero_grad()
        binary_cross_entropy_with_logits(hidden @ arrays["output"] + arrays["output_bias"], targets[places]).backward()
        optimizer.step()
        rates.step()
    return StartTagger(rows, {name: np.asarray(array.detach()) for name, array in arrays.items()})


def _as_spoken(sentences: Sequence[Sequence[str]], chance: random.Random) -> tuple[list[str], list[bool]]:
    """One run of words, and whether a sentence starts at each."""
    forms: list[str] = []
    starts: list[bool] = []
    known = {word: spoken_form(word) for word in {word for sentence in sentences for word in sentence}}
    for sentence in sentences:
        own = chance.choice(_DISCOURSE_MARKERS).split() if chance.random() < _MARKED_SHARE else []
        own += [known[word] for word in sentence if is_spoken(word)]
        forms += own
        starts += [place == 0 for place in range(len(own))]
    return forms, starts
