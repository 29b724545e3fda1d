"""Whether a generated sentence says what its graph, and the source wording behind that graph, say."""

from collections import Counter
from collections.abc import Sequence

from spacy_amrsum.amr.graph import Graph
from spacy_amrsum.amr.grounding import bare
from spacy_amrsum.amr.merge import collapse
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.amr.parser.lexicon import split_sense
from spacy_amrsum.metrics.counts import Overlap
from spacy_amrsum.planning.draft import Draft, Edit, Piece
from spacy_amrsum.planning.phrases import stems
from spacy_amrsum.realize import vocabulary
from spacy_amrsum.realize.scope import is_balanced

_AGREEMENT = 0.7
_BOUNDS = frozenset(
    "about almost nearly more less over under least before after since until against without up".split()
)
# A graph has no tense or number, and a parse can drop any of these. None may come or go.
_GUARDED = frozenset().union(
    vocabulary.HEDGES,
    vocabulary.LIMITS - {"n't"},
    vocabulary.CONDITIONS - {"although", "though", "however"},
    _BOUNDS,
    "may might could can would should must will former alleged or".split(),
)


def agrees(graph: Graph, wording: Parsed, generated: Parsed) -> bool:
    """`wording` is the default realizer's sentence for the graph."""
    if not generated.sentence.complete or not is_balanced(generated.texts) or generated.quotes:
        return False
    if _fixed(graph) != _fixed(generated.graph) or _guarded(wording) != _guarded(generated):
        return False
    old, new = _content(wording), _content(generated)
    if new - old or _tenses(wording) != _tenses(generated):
        return False
    wanted, found = _relations(graph), _relations(generated.graph)
    # Who does what must not change, and a lost modifier could widen the claim.
    core = Counter(
        {(s, r, t): n for (s, r, t), n in found.items() if r.startswith("ARG") or r in ("quant", "polarity")}
    )
    known = wanted + _relations(wording.graph)
    return (
        not core - known
        and not _concepts(graph) - _concepts(generated.graph)
        and Overlap.of(found, wanted).f >= _AGREEMENT
    )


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


def _concepts(graph: Graph) -> Counter[str]:
    kept = zip(graph.nodes, _labels(graph), strict=True)
    by_convention = ("-91", "-entity", "-quantity", "person", "thing", "and", "multi-sentence")
    return Counter({label for node, label in kept if node.kind == "concept" and not node.label.endswith(by_convention)})


def _relations(graph: Graph) -> Counter[tuple[str, str, str]]:
    labels = _labels(graph)
    named = ((labels[s], "op" if role.startswith("op") else role, labels[t]) for s, role, t in graph.edges)
    return Counter({triple for triple in named if triple[1] != "name"})


def _guarded(sentence: Parsed) -> Counter[str]:
    return Counter(
        "not" if lower == "n't" else lower for lower in sentence.lowers if lower in _GUARDED or lower == "n't"
    )


def _content(sentence: Parsed) -> set[tuple[str, bool]]:
    """The stem of each content word and pronoun, and whether it is a plural."""
    triples = zip(stems("en", sentence.lowers), sentence.tags, sentence.deps, strict=True)
    return {
        (stem, tag in ("NNS", "NNPS"))
        for stem, tag, dep in triples
        if tag.startswith(("NN", "VB", "JJ", "RB", "CD", "PRP")) and not dep.startswith("aux")
    }


def _tenses(sentence: Parsed) -> set[bool]:
    """Whether the sentence tells of the past, the present, or both. "Has died" is past."""
    perfect = {
        word for word, dep in enumerate(sentence.deps) if dep == "aux" and sentence.lowers[word] in ("has", "have")
    }
    return {tag == "VBD" or word in perfect for word, tag in enumerate(sentence.tags) if tag in ("VBD", "VBZ", "VBP")}


def reworded(draft: Draft, texts: Sequence[str], spaces: Sequence[bool]) -> Draft:
    """The draft in new words. It cites what it did, and `kept` marks the source words that are still there."""
    unused = list(zip(stems("en", [piece.text for piece in draft.pieces]), draft.pieces, strict=True))
    pieces = []
    for stem, text, space in zip(stems("en", texts), texts, spaces, strict=True):
        twin = next((pair for pair in unused if stem and pair[0] == stem), None)
        pieces.append(Piece(*(twin[1][:2] if twin else (-1, -1)), text, space))
        unused = [pair for pair in unused if pair is not twin]
    cited = sorted({piece.sentence for piece in draft.pieces} - {-1})
    return draft._replace(pieces=pieces, edits=[*draft.edits, Edit("cut", 0, 0, evidence=cited)])
