"""Whether a reader is prepared for a sentence: "the meeting" needs a meeting to have come up, and a name a bearer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from spacy_amrsum.amr.entities import Entities, Mention, is_surname
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.grafts import description_nouns
from spacy_amrsum.edits.types import Edit, Graft, Rename, dropped_words, excerpts
from spacy_amrsum.facts.mentions import bare_definites
from spacy_amrsum.facts.stories import Stories
from spacy_amrsum.selection.candidates import Candidate
from spacy_amrsum.selection.clarity_features import ClarityFeatures
from spacy_amrsum.text.marks import UNCLEAR
from spacy_amrsum.text.stems import stem

_DEMONSTRATIVES = frozenset(["this", "that", "these", "those", "either"])
_WIDESPREAD = 0.3
"""What this share of the sources have among their first sentences belongs to the main story."""
_MANY_SOURCES = 4
"""Among fewer, one source's own word is already widespread."""


class Needs:
    """The stems that an earlier sentence must have: of subjects like "the company", and of names that mean nothing."""

    def __init__(self, index: int, entities: Entities, features: ClarityFeatures) -> None:
        """Finds the words that may point back, which are the same whatever the sentence's edits."""
        self.entities, self.features, self.sentence = entities, features, entities.parsed[index]
        self.stems, topic, position = features.phrases.words_of(index), features.topic, self.sentence.sentence.position
        is_lead = position == 0 or (position == 1 and not topic.sentences[index - 1].complete)  # under a heading
        is_exempt = is_lead or features.is_personal
        self.pointing = (
            list(_pointing_words(self.sentence)) if len(topic.sources) > 1 and not features.is_personal else []
        )
        self.definites = [] if is_exempt else list(self._unknown_definites())
        self.names = [] if is_exempt else entities.mentions[index]

    def __call__(self, edits: Sequence[Edit]) -> Iterator[int]:
        stems, dropped = self.stems, dropped_words(edits)
        yield from (stems[word] for word in self.pointing if word not in dropped)
        for noun in self.definites:
            is_repeated = any(stems[word] == stems[noun] for word in range(noun) if word not in dropped)
            if noun not in dropped and not is_repeated:
                yield stems[noun]
        firsts = {name.entity: name for name in reversed(self.names) if name.start not in dropped}
        for name in firsts.values():
            if (
                name.kind == "PERSON"
                and name.start not in self.sentence.quoted
                and self._is_stranger(name, edits, dropped)
            ):
                yield stems[name.end - 1]

    def _is_known(self, word: int) -> bool:
        return self.features.spread[self.stems[word]] >= _WIDESPREAD

    def _unknown_definites(self) -> Iterator[int]:
        sentence, features = self.sentence, self.features
        is_wide = len(features.topic.sources) >= _MANY_SOURCES
        for noun in bare_definites(sentence):
            is_subject = sentence.deps[noun] in ("nsubj", "nsubjpass")
            points_back = sentence.deps[noun] == "dobj" and self.stems[noun] in features.phrases.words_of(
                sentence.index - 1
            )
            if (is_subject or points_back) and not (is_wide and self._is_known(noun)):
                yield noun

    def _is_stranger(self, name: Mention, edits: Sequence[Edit], dropped: set[int]) -> bool:
        sentence, entities = self.sentence, self.entities
        written = [e for e in edits if isinstance(e, Rename | Graft) and e.anchor in name.words]
        head = sentence.head_of(name.words)
        is_described = (
            not dropped.issuperset(description_nouns(sentence, name))
            or sentence.deps[head] == "appos"
            or (
                not dropped.issuperset(sentence.children(head, "relcl", "prep", "compound"))
                and _is_titled(entities, name)
            )
            or any(isinstance(edit, Graft) or _size(edit) > len(name.entity.split()) for edit in written)
        )
        is_full = bool(written) or not is_surname(name.text)
        acts = sentence.deps[head] in ("nsubj", "nsubjpass")
        return not is_described and (not is_full or (acts and not self._is_known(name.end - 1)))


def _pointing_words(sentence: Parsed) -> Iterator[int]:
    """The nouns of "this town" and "those bills", and a "here". Even a lead can have them, after its dateline."""
    for word, lower in enumerate(sentence.lowers):
        if (lower != "here" and lower not in _DEMONSTRATIVES) or word in sentence.quoted:
            continue
        noun = sentence.heads[word]
        is_determiner = sentence.deps[word] == "det" and not sentence.ents[noun][2:]
        if lower == "here":
            yield word
        elif is_determiner and stem(sentence.texts[noun]) not in map(stem, sentence.texts[:word]):
            yield noun


def _is_titled(entities: Entities, name: Mention) -> bool:
    sentence = entities.parsed[name.sentence]
    modifiers = sentence.children(sentence.head_of(name.words), "relcl", "prep", "compound")
    return any(word not in name.words for word in modifiers)


def _size(edit: Rename | Graft) -> int:
    return sum(end - start for _, start, end in excerpts(edit.text))


def unprepared(candidates: Sequence[Candidate], stories: Stories, knows_the_story: bool = False) -> Iterator[Candidate]:
    """Those that a reader could not follow in this order. Each of them is taken to be left out.

    To one who `knows_the_story`, as a reader with a query does, the first sentence may lean on it.
    """
    holders: dict[int, list[int]] = defaultdict(list)
    last: int | None = None
    for candidate in candidates:
        index = candidate.sentence
        if _is_prepared(candidate, index if knows_the_story and last is None else last, holders, stories):
            last = index
            stems = {sentence: stories.phrases.words_of(sentence) for sentence in candidate.sentences}
            for own in {stems[sentence][word] for sentence, word in candidate.said}:
                holders[own].append(index)
        else:
            yield candidate


def _is_prepared(candidate: Candidate, last: int | None, holders: dict[int, list[int]], stories: Stories) -> bool:
    index, reading = candidate.sentence, candidate.reading
    if last == index - 1 and stories.topic.sentences[index].position:
        return True  # it reads as it did in its source
    if reading.unclarity >= UNCLEAR or (reading.leans and (last is None or not stories.are_one(last, index))):
        return False
    # That both sources have a mayor does not show that it is the same one.
    return all(any(stories.are_one(holder, index, [need]) for holder in holders[need]) for need in candidate.needs)
