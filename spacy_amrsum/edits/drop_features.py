"""What the judge sees of a drop: its AMR role, its syntax, the parser's confidence, and the words around the gap."""

from collections.abc import Iterable, Iterator
from math import log, log1p

from spacy.lang.en.stop_words import STOP_WORDS

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.drops import head_of
from spacy_amrsum.edits.types import Drop
from spacy_amrsum.facts.mentions import is_report
from spacy_amrsum.facts.quantities import YEAR

VECTOR_GROUPS = 4
_SYMBOLS = frozenset("=<>±")
_SUBJECTS = ("nsubj", "nsubjpass")


def drop_features(sentence: Parsed, drop: Drop) -> dict[str, float]:
    head = head_of(sentence, drop)
    words = [word for word in range(drop.start, drop.end) if sentence.is_word(word)] or [head]
    governor = sentence.heads[head]
    kind = f"{sentence.deps[head]} of {sentence.tags[governor][0]}, {_marks(sentence, drop)}"
    opener, side = word_form(sentence, words[0]), "before" if head < governor else "after"
    core_type = sentence.ents[_core(sentence, head)][2:]
    labels = [
        kind,
        f"{kind}, {side}",
        f"{kind}, opens {opener}",
        f"{kind}, {sentence.tags[head]}",
        f"opens {opener}",
        f"opens {opener}, {side}",
        f"opens {' '.join(word_form(sentence, word) for word in words[:2])}",
        f"ends {word_form(sentence, words[-1])}",
        f"marks {_marks(sentence, drop)}",
        f"dep {sentence.deps[head]}",
        *(f"inside: {label}" for label in _inside(sentence, head, words)),
        *(f"governor: {label}" for label in _governor(sentence, governor, head)),
        *(f"gap: {label}" for label in _gap(sentence, drop)),
        *(f"graph: {label}" for label in _roles(sentence, words)),
        *(f"later: {label}" for label in _pointing_back(sentence, drop)),
        *(f"{core_type}, {side}, with {label}" for label in _amounts(sentence, words)),
    ]
    left = sentence.size - len(words)
    return dict.fromkeys(labels, 1.0) | {
        "confidence in the head": 4 * (sentence.confidence[head] - 1),
        "least confidence inside": 2 * (min(sentence.confidence[word] for word in words) - 1),
        "confidence in the governor": 2 * (sentence.confidence[governor] - 1),
        "confidence after the gap": 2 * (min(sentence.confidence[drop.end : drop.end + 4], default=1) - 1),
        "mean confidence": 8 * (sum(sentence.confidence) / sentence.size - 1),
        "words dropped": log(len(words)) - 1.5,
        "share dropped": 3 * len(words) / sentence.size - 0.6,
        "words left": log(max(left, 1)) - 3,
        "distance to the governor": log(abs(words[0] - governor) + 1) - 1,
        "words after the governor": log1p(_words_left_after(sentence, governor, drop)) - 1,
    }


def vector_groups(sentence: Parsed, drop: Drop) -> list[list[int]]:
    """The groups of words whose vectors the judge sees. They show a denial or a hedge, whatever its wording."""
    head = head_of(sentence, drop)
    inside = [word for word in range(drop.start, drop.end) if sentence.lowers[word] not in STOP_WORDS]
    verbs = [word for word in inside if sentence.tags[word][0] in "VRJ"]
    return [[_core(sentence, head)], inside, verbs, [sentence.heads[head]]]


def _core(sentence: Parsed, head: int) -> int:
    """A preposition says less of its phrase than its object does."""
    return next(iter(sentence.children(head, "pobj", "pcomp")), head)


def word_form(sentence: Parsed, word: int) -> str:
    """A function word or a mark as itself, and any other by its tag, so that the judge learns no list of words."""
    if not 0 <= word < sentence.size:
        return "edge"
    lower = sentence.lowers[word]
    return lower if lower in STOP_WORDS or not sentence.is_word(word) else sentence.tags[word]


def _marks(sentence: Parsed, drop: Drop) -> str:
    first = sentence.texts[drop.start]
    return "commas" if drop.is_aside else "brackets" if first == "(" else "dashes" if first in "—–" else "none"


def _inside(sentence: Parsed, head: int, words: list[int]) -> Iterator[str]:
    core = _core(sentence, head)
    yield f"core {sentence.tags[core]} {sentence.ents[core][2:]}"
    for word in words:
        yield from (f"tag {sentence.tags[word]}", f"entity {sentence.ents[word][2:]}", word_form(sentence, word))
        yield from ["year"] * bool(YEAR.fullmatch(sentence.texts[word]))
        yield from ["symbol"] * (not _SYMBOLS.isdisjoint(sentence.texts[word]))
        # In "which he rejects" or "police said", the verb's object is the rest of the sentence.
        if sentence.tags[word].startswith("VB") and sentence.children(word, "nsubj"):
            subject = sentence.children(word, "nsubj")[0]
            objects = [
                w for w in sentence.children(word, "dobj", "ccomp", "attr", "acomp", "prep", "xcomp") if w > word
            ]
            yield f"clause with {'relative' if sentence.tags[subject][0] == 'W' else 'own'} subject, {bool(objects)}"
    yield from (f"child {sentence.deps[child]}" for child in sentence.below[core])


def _governor(sentence: Parsed, governor: int, head: int) -> Iterator[str]:
    yield from (f"tag {sentence.tags[governor]}", f"dep {sentence.deps[governor]}", word_form(sentence, governor))
    yield f"entity {sentence.ents[governor][2:]}"
    others = [child for child in sentence.below[governor] if child != head and sentence.is_word(child)]
    yield from (f"child {sentence.deps[child]}" for child in others)
    yield from (f"has {word_form(sentence, child)}" for child in others)
    yield from ["bare"] * all(sentence.deps[child] in ("det", "aux", *_SUBJECTS) for child in others)
    yield from ["reports"] * is_report(sentence, governor)
    if sentence.deps[governor] in _SUBJECTS:
        yield f"subject of {'a report' if sentence.children(sentence.heads[governor], 'ccomp') else 'a verb'}"
        yield f"subject {'with' if any(sentence.ents[word] == 'O' for word in others) else 'without'} a title"
    for word in sentence.ancestors(governor):
        yield f"under {'a report' if is_report(sentence, word) else sentence.deps[word]}"


def _gap(sentence: Parsed, drop: Drop) -> Iterator[str]:
    before, after = word_form(sentence, drop.start - 1), word_form(sentence, drop.end)
    yield from (f"before {before}", f"after {after}", f"after {after} {word_form(sentence, drop.end + 1)}")
    following = next((word for word in range(drop.end, sentence.size) if sentence.is_word(word)), None)
    if following is not None:
        top = next(w for w in [following, *sentence.ancestors(following)] if not drop.end <= sentence.heads[w] != w)
        yield f"goes on with {sentence.deps[top]} of {sentence.tags[sentence.heads[top]][0]}"


def _roles(sentence: Parsed, words: Iterable[int]) -> Iterator[str]:
    gone, nodes = sentence.nodes_in(set(words)), sentence.graph.nodes
    yield from ["takes the top"] * (sentence.graph.top in gone)
    for source, role, target in sentence.graph.edges:
        if (source in gone) != (target in gone):
            yield role if target in gone else f"{role}-of"
            if source in gone and nodes[target].label[-1].isdigit():
                yield f"{role} is an event that stays"
    yield from (nodes[node].label for node in gone if nodes[node].label.endswith(("-91", "-entity", "-quantity")))


def _pointing_back(sentence: Parsed, drop: Drop) -> Iterator[str]:
    """The later words that may refer to something among the dropped ones."""
    inside = range(drop.start, drop.end)
    nouns = {sentence.tags[w] + sentence.ents[w][2:] for w in inside if sentence.tags[w].startswith("NN")}
    earlier = {sentence.tags[w] + sentence.ents[w][2:] for w in range(drop.start) if sentence.tags[w].startswith("NN")}
    for word in range(drop.end, sentence.size):
        lower = sentence.lowers[word]
        if sentence.tags[word].startswith("PRP"):
            yield lower
            yield from (f"{lower} after the only {noun}" for noun in nouns - earlier)
        elif sentence.tags[word] in ("DT", "RB", "RBR", "JJ") and lower in STOP_WORDS:
            yield lower
            noun = sentence.heads[word]
            if lower == "the" and len(sentence.below[noun]) == 1 and nouns:
                yield f"a bare definite {sentence.deps[noun]}"
                yield from (f"a bare definite after the only {own}" for own in nouns - earlier)
        elif sentence.tags[word].startswith("NN") and lower in sentence.lowers[drop.start : drop.end]:
            yield "a dropped noun again"


def _amounts(sentence: Parsed, dropped: list[int]) -> Iterator[str]:
    """A figure or a superlative that stays may hold only for the place or time that goes."""
    for word in (word for word in range(sentence.size) if word not in dropped):
        if sentence.ents[word][2:] in ("CARDINAL", "PERCENT", "MONEY", "ORDINAL", "DATE", "GPE"):
            yield sentence.ents[word][2:]
        elif sentence.tags[word] in ("JJS", "RBS", "JJR", "RBR"):
            yield sentence.tags[word][-1]
    yield f"a verb in {sentence.tags[sentence.root]}"


def _words_left_after(sentence: Parsed, governor: int, drop: Drop) -> int:
    under = [child for child in sentence.below[governor] if child > governor]
    for word in under:
        under += sentence.below[word]
    return sum(sentence.is_word(word) and not drop.start <= word < drop.end for word in under)
