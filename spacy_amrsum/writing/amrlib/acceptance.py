"""Whether a generated sentence parses back to its graph."""

from collections import Counter

from spacy_amrsum.amr.graph import Graph
from spacy_amrsum.amr.grounding import bare
from spacy_amrsum.amr.merge import collapse
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.amr.parser.lexicon import split_sense
from spacy_amrsum.metrics.counts import Overlap
from spacy_amrsum.text.marks import is_balanced

_AGREEMENT = 0.7


def agrees(graph: Graph, wording: Parsed, generated: Parsed) -> bool:
    """`wording` is the default realizer's sentence for the graph."""
    if not generated.sentence.complete or not is_balanced(generated.texts) or generated.quotes:
        return False
    wanted, found = _relations(graph), _relations(generated.graph)
    known = wanted + _relations(wording.graph)
    # Who does what must not change.
    is_new = any(role.startswith("ARG") or role in ("quant", "polarity") for _, role, _ in found - known)
    return _fixed(graph) == _fixed(generated.graph) and not is_new and Overlap.of(found, wanted).f >= _AGREEMENT


def _labels(graph: Graph) -> list[str]:
    labels, kinds, _ = collapse(graph)
    return [
        split_sense(label)[0] if kind == "concept" else bare(label) or label
        for label, kind in zip(labels, kinds, strict=True)
    ]


def _fixed(graph: Graph) -> Counter[str]:
    """Names, numbers and negations. A name may be repeated where a graph was split."""
    constants = Counter(node.label for node in graph.nodes if node.kind == "constant")
    return constants + Counter({bare(node.label) for node in graph.nodes if node.kind == "name"})


def _relations(graph: Graph) -> Counter[tuple[str, str, str]]:
    labels = _labels(graph)
    named = ((labels[s], "op" if role.startswith("op") else role, labels[t]) for s, role, t in graph.edges)
    return Counter({triple for triple in named if triple[1] != "name"})
