"""The corpus readers and pairings that training configs name. Each imports its code when it is called."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

Reader = Callable[[Language], Iterable[Example]]


def is_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size


@registry.readers("spacy_amrsum.AmrCorpus.v1")
def amr_corpus(path: str) -> Reader:
    """Sentences and their graphs, from a PENMAN file or a folder of them."""
    from spacy_amrsum.training.corpora import sentence_examples

    return partial(sentence_examples, path=Path(path))


@registry.readers("spacy_amrsum.TopicCorpus.v1")
def topic_corpus(
    path: str,
    limit: int = 0,
    extra: str | None = None,
    extra_weight: float = 0.2,
    extra_limit: int = 0,
    clusterer: str | None = None,
    annotator: str = "default",
    pairing: Any = None,
    labels: str | None = None,
) -> Reader:
    """Topics with references. `extra` is a second corpus, whose topics count for less. A limit of 0 is none.

    Given the weights of a `clusterer` and an `annotator`, topics come with their source
    graphs, ready for the extractor. With a `pairing` too, their clusters are the paper's training pairs.
    With `labels`, a file of key facts, the weights of facts are learned from those, and not from the references.
    """
    from spacy_amrsum.training.corpora import TopicCorpus

    # A workflow names an empty file for none, since spaCy can watch only files that exist.
    extra, labels = (name if name and not is_empty(Path(name)) else None for name in (extra, labels))
    parts = [(Path(path), 1.0, limit), *([(Path(extra), extra_weight, extra_limit)] if extra else [])]
    return TopicCorpus(
        parts,
        {"clusterer": clusterer, "annotator": annotator} if clusterer else None,
        pairing,
        Path(labels) if labels else None,
    )


@registry.misc("spacy_amrsum.Pairing.v1")
def pairing(measure: str = "vsm", sentences: int = 5) -> Any:
    from spacy_amrsum.training.pairs import Pairing

    return Pairing(measure, sentences)
