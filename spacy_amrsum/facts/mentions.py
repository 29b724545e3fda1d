"""A mention is one claim in one sentence: a predicate of its graph, with its arguments and their words.

"A levee, which was built in 1931, collapsed, killing four, police said" has three: `build-01`, `collapse-01` and
`kill-01`. The police only pass them on, so `say-01` is no claim. "Police denied that the levee collapsed" has one,
since nobody there claims the collapse.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.facts.quantities import YEAR, is_revised, quantities_in
from spacy_amrsum.text.words import places_of

# The frames that pass on their clause as it is, without doubting, fearing or denying it.
REPORTING_FRAMES = frozenset(["say-01", "tell-01", "report-01", "announce-01", "state-01", "confirm-01", "add-01"])
CONDITIONS = frozenset(["if", "unless", "whether", "until", "provided", "lest"])
_NEGATING_WORDS = frozenset(["no", "nobody", "none", "nothing", "neither"])
_CLAUSES = frozenset(["conj", "advcl", "relcl", "acl", "parataxis"])
_CLAIMS = _CLAUSES | {"ROOT", "ccomp", "appos"}
"""Only a word with one of these dependencies may open a claim."""


@dataclass(frozen=True, eq=False)
class Mention:
    sentence: Parsed
    head: int
    """The verb, or the noun of an apposition."""
    words: tuple[int, ...]
    """The words of this claim that belong to no other."""
    borrowed: tuple[int, ...]
    """The words of the subject that it shares with another claim, as "killing four" shares the levee."""

    @cached_property
    def node(self) -> int | None:
        """The predicate in the graph. "Is" has no node, so "is unsafe" is known by its adjective."""
        sentence = self.sentence
        if (node := sentence.node_at(self.head)) is not None:
            return node
        words = sentence.children(self.head, "acomp", "attr", "xcomp", "dobj")
        return next((node for word in words if (node := sentence.node_at(word)) is not None), None)

    @property
    def frame(self) -> str:
        return "" if self.node is None else self.sentence.graph.nodes[self.node].label

    @property
    def roles(self) -> list[tuple[str, int]]:
        """Each role of the predicate, and the node that fills it."""
        return [] if self.node is None else self.sentence.roles[self.node]

    @cached_property
    def is_negated(self) -> bool:
        return is_negated(self.sentence, self.head) or any(role == "polarity" for role, _ in self.roles)

    @property
    def is_main(self) -> bool:
        """Whether the sentence is there to make this claim, and does not just make it in passing."""
        sentence, word = self.sentence, self.head
        while sentence.deps[word] in ("conj", "ccomp"):
            word = sentence.heads[word]
        return word == sentence.root

    @cached_property
    def _particulars(self) -> dict[str, frozenset[str]]:
        """The names under the predicate's two first roles, and its years."""
        sentence, nodes = self.sentence, self.sentence.graph.nodes
        found = {"year": frozenset(filter(YEAR.fullmatch, (sentence.texts[word] for word in self.words)))}
        for role, target in self.roles:
            if role in ("ARG0", "ARG1"):
                names = (nodes[other].label for other in sentence.linked[target] if nodes[other].kind == "name")
                found[role] = frozenset(word for name in names for word in name.lower().split())
        return {role: values for role, values in found.items() if values}

    @cached_property
    def _revisions(self) -> list[bool]:
        """For each of its quantities, whether the wording shows that it has moved."""
        texts = self.sentence.texts
        has_number = "CD" in [self.sentence.tags[word] for word in self.words]
        found = quantities_in(self.sentence.index, texts) if has_number else ()
        return [is_revised(texts, quantity) for quantity in found if quantity.start in self.words]

    def contradicts(self, other: "Mention") -> bool:
        """Whether the two cannot be one claim: they differ in negation or year, or in who fills a frame's role.

        Nor is "the toll from the fire rose to 31" the same as a mention of the fire that has no figure.
        """
        if (any(self._revisions) and not other._revisions) or (any(other._revisions) and not self._revisions):
            return True
        ours, theirs = self._particulars, other._particulars
        roles = ours.keys() & theirs.keys() & (ours.keys() if self.frame == other.frame else {"year"})
        return self.is_negated != other.is_negated or any(ours[role].isdisjoint(theirs[role]) for role in roles)


def is_negated(sentence: Parsed, head: int) -> bool:
    """By the syntax alone: "did not die", "nobody died", "killed no one"."""
    if "neg" not in sentence.deps and _NEGATING_WORDS.isdisjoint(sentence.lowers):
        return False
    return any(
        sentence.deps[child] == "neg" or sentence.lowers[child] in _NEGATING_WORDS
        for word in (head, *sentence.below[head])
        if word == head or sentence.deps[word] in ("nsubj", "nsubjpass", "dobj", "attr")
        for child in sentence.below[word]
    )


def is_report(sentence: Parsed, verb: int) -> bool:
    """Whether a verb only says who the source of its clause is."""
    if not sentence.children(verb, "ccomp") or sentence.children(verb, "neg"):
        return False
    node = sentence.node_at(verb)
    return node is not None and sentence.graph.nodes[node].label in REPORTING_FRAMES


def mentions_of(sentence: Parsed) -> list[Mention]:
    owners: dict[int, int] = {}
    waiting = [sentence.root]
    for word in waiting:
        owners[word] = (
            word if sentence.deps[word] in _CLAIMS and _opens_a_claim(sentence, word) else owners[sentence.heads[word]]
        )
        waiting += sentence.below[word]
    owned: dict[int, list[int]] = {}
    for word in filter(sentence.is_word, sorted(owners)):
        owned.setdefault(owners[word], []).append(word)
    return [
        Mention(sentence, head, tuple(words), tuple(_borrowed(sentence, head, owners)))
        for head, words in sorted(owned.items())
        if not is_report(sentence, head)
    ]


def _opens_a_claim(sentence: Parsed, word: int) -> bool:
    dep, head = sentence.deps[word], sentence.heads[word]
    if dep == "ROOT":
        return True
    if dep == "ccomp":
        return is_report(sentence, head) and _opens_a_claim(sentence, head)
    if not sentence.below[word]:
        return False  # a lone participle, as in "the man arrested", only picks out its noun
    if dep == "appos":
        return sentence.tags[word] in ("NN", "NNS") and sentence.ents[word] == "O"
    if dep not in _CLAUSES or not sentence.tags[word].startswith("VB"):
        return False
    # A condition or a purpose is not claimed to have happened, and neither is what "and" joins to one.
    openers = {sentence.lowers[child] for child in sentence.children(word, "mark", "aux")}
    if "to" in openers or not openers.isdisjoint(CONDITIONS):
        return False
    return dep != "conj" or _opens_a_claim(sentence, head)


def _borrowed(sentence: Parsed, head: int, owners: dict[int, int]) -> Iterator[int]:
    noun: int | None = None
    if sentence.deps[head] in ("relcl", "acl", "appos"):
        noun = sentence.heads[head]
    elif sentence.subject(head) is None:
        noun = next((own for verb in sentence.ancestors(head) if (own := sentence.subject(verb)) is not None), None)
    if noun is not None:
        start = min([noun, *sentence.below[noun]])
        yield from (
            word for word in range(start, noun + 1) if owners.get(word) == owners[noun] and sentence.is_word(word)
        )


def bare_definites(sentence: Parsed) -> Iterator[int]:
    """The nouns of phrases like "the company", which do not say which one is meant."""
    articles = [word for word in places_of({"the"}, sentence.lowers) if sentence.heads[word] != word]
    for word in sorted({sentence.heads[article] for article in articles}):
        if sentence.tags[word] in ("NN", "NNS") and sentence.ents[word] == "O" and word not in sentence.quoted:
            is_specified = any(
                child > word
                or sentence.tags[child] in ("NNP", "JJS")
                or sentence.ents[child] not in ("O", "B-CARDINAL")
                for child in filter(sentence.is_word, sentence.below[word])
            )
            if not is_specified:
                yield word
