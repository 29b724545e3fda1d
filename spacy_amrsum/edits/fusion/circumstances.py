"""The place or date of an event, as another source of the same day gives it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.amr.merge import with_entities
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits import vocabulary
from spacy_amrsum.edits.fusion.donors import IsShared, stands_alone
from spacy_amrsum.edits.scope import SURE, clause_words, is_asserted, is_event
from spacy_amrsum.edits.types import Excerpt, Graft

_ONCE_IN_A_LIFE = ("die-01", "bear-02", "resign-01")


class Circumstances:
    def __init__(self, entities: Entities, donors: Iterable[Parsed], is_shared: IsShared) -> None:
        self.entities, self.is_shared = entities, is_shared
        self._events = {donor.index: self._event(donor) for donor in donors}
        self._tellers: dict[object, list[Parsed]] = defaultdict(list)
        for index, event in self._events.items():
            if event:
                self._tellers[event].append(entities.parsed[index])

    def _event(self, sentence: Parsed) -> tuple[object, ...] | None:
        """What identifies the main event: its day, frame, numbers and arguments, of which one is named."""
        root, node, day = sentence.root, sentence.node_at(sentence.root), self.entities.topic.day(sentence.index)
        if node is None or day is None or root in sentence.quoted or "according" in sentence.lowers:
            return None
        if vocabulary.is_form_of(sentence.lowers[root], vocabulary.ATTRIBUTING) or sentence.children(
            root, "parataxis", "ccomp"
        ):
            return None
        if not (is_event(sentence, root) and is_asserted(sentence, root)):
            return None
        labels, kinds, _ = with_entities(sentence, self.entities)
        arguments = sorted((r, t) for s, r, t in sentence.graph.edges if s == node and r.startswith("ARG"))
        if all(kinds[target] != "entity" for _, target in arguments) or (
            len(arguments) < 2 and labels[node] not in _ONCE_IN_A_LIFE
        ):
            return None
        numbers = sorted(
            sentence.lowers[w] for w in clause_words(sentence, root) if sentence.ents[w].endswith("CARDINAL")
        )
        return (day, labels[node], *((role, labels[target]) for role, target in arguments), *numbers)

    def __call__(self, sentence: Parsed) -> Iterator[Graft]:
        tellers = self._tellers.get(self._events.get(sentence.index), [])
        place = _after_object(sentence) if len(tellers) > 1 else None
        if place is None:
            return
        own = _circumstances(sentence)
        for donor in tellers:
            theirs = _circumstances(donor)
            if all(_text(donor, theirs[role]) == _text(sentence, own[role]) for role in own.keys() & theirs.keys()):
                for role, phrase in theirs.items():
                    if (
                        role not in own
                        and donor.deps[phrase.start] == "prep"
                        and stands_alone(donor, phrase, self.is_shared)
                    ):
                        yield Graft(
                            place, sentence.root, (Excerpt(donor.index, phrase.start, phrase.stop),), donor.root
                        )


def _after_object(sentence: Parsed) -> int | None:
    """Where a phrase can go and belong to the main verb alone."""
    objects = [sentence.phrase(word) for word in sentence.children(sentence.root, "dobj", "prt")]
    if any(phrase is None or any(sentence.tags[word].startswith("VB") for word in phrase) for phrase in objects):
        return None
    place = max([sentence.root + 1, *(phrase.stop for phrase in objects if phrase)])
    is_free = place < sentence.size and (sentence.texts[place] in (",", ".") or sentence.deps[place] == "npadvmod")
    return place if is_free else None


def _text(sentence: Parsed, words: range) -> list[str]:
    return [sentence.lowers[word] for word in words if sentence.lowers[word] != "on"]


def _circumstances(sentence: Parsed) -> dict[str, range]:
    """The phrases that give the main event's place and time, by both syntax and graph."""
    node, found = sentence.node_at(sentence.root), {}
    for word in sentence.children(sentence.root, "prep", "npadvmod"):
        if (phrase := sentence.phrase(word)) and sentence.confidence[word] >= SURE:
            inside = sentence.nodes_in(phrase)
            for source, role, target in sentence.graph.edges:
                if source == node and target in inside and role in ("location", "time"):
                    found[role] = phrase
    return found
