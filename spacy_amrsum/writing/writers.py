"""Writers offer the decoder every wording that they can stand behind, and put its choice in order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Protocol

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.amr.graph import Graph
from spacy_amrsum.edits.cuts.connectives import inner_connectives, opening_connective
from spacy_amrsum.edits.cuts.proposals import day_cuts, optional_cuts
from spacy_amrsum.edits.fusion.fuser import Fuser
from spacy_amrsum.selection.draft import UNCLEAR, Draft, Edit
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.writing.clarity import Clarity
from spacy_amrsum.writing.meaning import graph_of
from spacy_amrsum.writing.names import full_names, shortened
from spacy_amrsum.writing.order import ordered
from spacy_amrsum.writing.wording import Wording, dropped_words, whole

Worth = Callable[[int], Sequence[float]]
"""From a sentence to what each of its words is worth."""

_COMBINED_CUTS = 3
_FUSIONS = 3
_FEWEST_WORDS = 5


class Writer(Protocol):
    topic: Topic

    def drafts(self, sentences: Sequence[int], worth: Worth) -> list[Draft]: ...

    def arrange(self, drafts: Sequence[Draft], scores: Mapping[int, float]) -> list[Draft]:
        """The drafts in reading order, and no longer than they were. `scores` rates their sentences."""

    def graph(self, draft: Draft) -> Graph | None: ...


class WholeSentences:
    """Source sentences as they are, in any language."""

    def __init__(self, topic: Topic) -> None:
        self.topic, self.clarity = topic, Clarity(topic)

    def drafts(self, sentences: Sequence[int], worth: Worth) -> list[Draft]:
        topic = self.topic
        return [Draft(i, (), whole(i, topic.sentences[i], topic.lang), self.clarity.of_whole(i)) for i in sentences]

    def arrange(self, drafts: Sequence[Draft], scores: Mapping[int, float]) -> list[Draft]:
        return ordered(self.topic, drafts, scores)

    def graph(self, draft: Draft) -> None:
        return None


class Rewriter:
    """English sentences, cut and fused where the graph and the syntax agree that it is safe."""

    def __init__(self, entities: Entities, compress: bool = True, fuse: bool = True) -> None:
        self.entities, self.topic, self.parsed = entities, entities.topic, entities.parsed
        self.compress, self.fuse = compress, fuse
        self.wording, self.clarity = Wording(self.parsed), Clarity(self.topic)

    def drafts(self, sentences: Sequence[int], worth: Worth) -> list[Draft]:
        doubts = {index: self.clarity.of_parsed(parsed, self.entities) for index, parsed in self.parsed.items()}
        # Rules cannot be trusted on what is not a well-formed English sentence.
        sound = {
            index
            for index, parsed in self.parsed.items()
            if doubts[index] < UNCLEAR and parsed.sentence.complete and self.clarity.is_english(index)
        }
        donors = [parsed for index, parsed in self.parsed.items() if self.fuse and index in sound]
        fuser = Fuser(self.entities, donors, self.clarity.is_shared)
        found: list[Draft] = []
        for index in sentences:
            doubt = doubts[index]
            if not self.clarity.is_english(index):
                found += WholeSentences(self.topic).drafts([index], worth)
                continue
            for edits in self._versions(index, worth, fuser) if index in sound else [[]]:
                pieces = self.wording(index, edits)
                own_doubt, needs = self.clarity.of_draft(pieces, self.parsed[index])
                draft = Draft(index, edits, pieces, max(doubt, own_doubt), needs)
                if not edits or draft.words >= _FEWEST_WORDS or not found or found[-1].sentence != index:
                    found.append(draft)
        return found

    def _versions(self, index: int, worth: Worth, fuser: Fuser) -> Iterator[list[Edit]]:
        sentence = self.parsed[index]
        days = list(day_cuts(sentence))
        always = [*filter(None, [opening_connective(sentence)]), *inner_connectives(sentence)]
        always += days if self.topic.spans_days else []
        optional = [*optional_cuts(sentence), *(day for day in days if day not in always)] if self.compress else []
        optional.sort(key=lambda cut: sum(worth(index)[cut.start : cut.end]) / (cut.end - cut.start))
        sets = [
            list(chosen)
            for size in range(_COMBINED_CUTS + 1)
            for chosen in combinations(optional[:_COMBINED_CUTS], size)
        ]
        sets += [optional[:size] for size in range(_COMBINED_CUTS + 1, len(optional) + 1)]
        versions = {}
        for chosen in sets:
            dropped = frozenset(dropped_words(always + chosen))
            if dropped not in versions and (not chosen or sentence.graph_without(dropped) is not None):
                versions[dropped] = _outermost(always + chosen)
        names = list(full_names(sentence, self.entities))
        fusions = sorted(
            fuser(sentence) if self.fuse else (),
            key=lambda edit: -sum(worth(edit.donor)[word] for word in edit.taken) / (len(edit.taken) + 2),
        )
        for number, (dropped, edits) in enumerate(versions.items()):
            edits += [name for name in names if name.shared[0] not in dropped]
            yield edits
            if number in (0, 1, len(versions) - 1):
                for fusion in fusions[:_FUSIONS]:
                    if _fits(fusion, edits, dropped):
                        yield [*edits, fusion]

    def arrange(self, drafts: Sequence[Draft], scores: Mapping[int, float]) -> list[Draft]:
        in_order = ordered(self.topic, drafts, scores)
        return [
            draft
            if edits == list(draft.edits)
            else draft._replace(edits=edits, pieces=self.wording(draft.sentence, edits))
            for draft, edits in zip(in_order, shortened(in_order, self.entities), strict=True)
        ]

    def graph(self, draft: Draft) -> Graph:
        return graph_of(draft, self.parsed)


def _outermost(edits: list[Edit]) -> list[Edit]:
    distinct = list(dict.fromkeys(edits))
    return [
        a for a in distinct if not any(b.start <= a.start and a.end <= b.end and b[1:3] != a[1:3] for b in distinct)
    ]


def _fits(fusion: Edit, edits: Sequence[Edit], dropped: frozenset[int]) -> bool:
    return fusion.shared[0] not in dropped and not any(edit.start < fusion.start < edit.end for edit in edits)
