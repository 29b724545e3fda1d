"""Details that one sentence can take from another source's sentence about the same entity or event."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from spacy_amrsum.amr.entities import Entities, Mention
from spacy_amrsum.amr.merge import with_entities
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.planning.draft import Edit
from spacy_amrsum.realize import vocabulary
from spacy_amrsum.realize.cuts import day_cuts, is_description, optional_cuts
from spacy_amrsum.realize.names import title_of
from spacy_amrsum.realize.scope import (
    SURE, clause_words, is_asserted, is_balanced, is_event, is_set_off, qualifies_the_rest,
)
from spacy_amrsum.realize.vocabulary import is_form_of
from spacy_amrsum.realize.wording import dropped_words

_LONGEST_DESCRIPTION = 14
_SAME_STORY_DAYS = 45
_LEANING = (
    vocabulary.POINTING_BACK - {"that", "or"} | vocabulary.SPEAKER_PRONOUNS | vocabulary.PLURAL_PRONOUNS
    | vocabulary.WEEKDAYS | vocabulary.MOVING_DAYS | {"also", "now", "same", "too", "ago", "last", "next"}
)  # fmt: skip
"""Words whose sense depends on the article that they stand in."""
_OWN_PRONOUNS = vocabulary.SINGULAR_PRONOUNS | {"it", "its"}


class Fuser:
    def __init__(self, entities: Entities, sentences: Sequence[int]) -> None:
        self.entities, self.topic = entities, entities.topic
        self._descriptions: dict[str, list[Edit]] = defaultdict(list)
        self._by_subject: dict[str, list[Parsed]] = defaultdict(list)
        self._events: dict[tuple[str, ...], list[tuple[Parsed, int]]] = defaultdict(list)
        for sentence in (entities.parsed[index] for index in sentences):
            for mention in entities.mentions[sentence.index]:
                self._descriptions[mention.entity] += _descriptions(sentence, mention)
            if subject := self._named_subject(sentence):
                self._by_subject[subject.entity].append(sentence)
            if event := self._event(sentence):
                self._events[event].append((sentence, sentence.root))

    def __call__(self, sentence: Parsed) -> Iterator[Edit]:
        for edit in (*self._described(sentence), *self._predicates(sentence), *self._details(sentence)):
            donor = self.entities.parsed[edit.donor]
            days = self.topic.day(sentence.index), self.topic.day(donor.index)
            # A description can go out of date.
            close = days[0] is None or days[1] is None or abs(days[0] - days[1]) <= _SAME_STORY_DAYS
            if close and donor.sentence.source != sentence.sentence.source and _adds_something(sentence, donor, edit):
                if grafted_nodes(donor, edit) is not None and sentence.node_at(edit.shared[0]) is not None:
                    yield edit

    def _described(self, sentence: Parsed) -> Iterator[Edit]:
        """A title, apposition or relative clause for a name that has none here."""
        seen = set()
        for mention in self.entities.mentions[sentence.index]:
            head = sentence.head_of(mention.words)
            bare = all(child in mention.words or sentence.lowers[child] == "the" or not sentence.is_word(child)
                       for child in sentence.below[head])  # fmt: skip
            free = sentence.deps[head] in ("nsubj", "nsubjpass", "dobj", "pobj") and mention.end < sentence.size
            follows = sentence.texts[mention.end : mention.end + 1] not in (["("], ["-"], ["'s"], ["’s"])
            if bare and free and follows and mention.entity not in seen and mention.start not in sentence.quoted:
                for edit in self._descriptions[mention.entity]:
                    if edit.before:
                        yield edit._replace(start=mention.end, end=mention.end, shared=(head, edit.shared[1]))
                    elif mention.text == mention.entity:
                        yield edit._replace(start=mention.start, end=mention.start, shared=(head, edit.shared[1]))
            seen.add(mention.entity)

    def _named_subject(self, sentence: Parsed) -> Mention | None:
        """The subject of a sentence that is one plain past event, if it is a name."""
        root, subject = sentence.root, sentence.subject(sentence.root)
        if subject is None or sentence.children(subject, "conj") or sentence.confidence[subject] < SURE:
            return None
        if not (is_event(sentence, root) and is_asserted(sentence, root) and sentence.sentence.complete):
            return None
        mention = self.entities.at(sentence.index, subject)
        reports_backwards = any(child < root for child in sentence.children(root, "ccomp"))
        if mention is None or subject > root or reports_backwards or sentence.children(root, "parataxis"):
            return None
        if "according" in sentence.lowers or not vocabulary.HEDGES.isdisjoint(sentence.lowers) or sentence.quotes:
            return None
        return mention if _is_unique(mention) else None

    def _predicates(self, sentence: Parsed) -> Iterator[Edit]:
        """A second thing that the subject did, joined with "and"."""
        subject, root = self._named_subject(sentence), sentence.root
        if subject is None or sentence.texts[-1] != "." or not _starts_with_subject(sentence):
            return
        # After a clause of its own, "and ..." could be read as a part of that clause.
        verbs = [word for word in range(root + 1, sentence.size) if sentence.tags[word] in ("VBD", "VBZ", "VBP", "MD")]
        if verbs or sentence.children(root, "conj", "ccomp") or sentence.tags[root] != "VBD":
            return
        for donor in self._by_subject[subject.entity]:
            days = self.topic.day(sentence.index) or 0, self.topic.day(donor.index) or 0
            donor_subject = donor.subject(donor.root)
            if days[1] < days[0] or donor_subject is None or not _starts_with_subject(donor) or donor.texts[-1] != ".":
                continue
            start = (donor.phrase(donor_subject) or range(donor.size)).stop
            cuts = [*day_cuts(donor)]
            for dropped in {frozenset(dropped_words(cuts)), frozenset(dropped_words([*cuts, *optional_cuts(donor)]))}:
                taken = [word for word in range(start + (donor.texts[start - 1 : start + 1][-1] == ","), donor.size - 1) if word not in dropped]
                is_contiguous = not any(donor.texts[w] == "," for w in dropped if taken and taken[0] < w < taken[-1])
                if len(taken) > 3 and is_contiguous and donor.lowers[donor.root] != sentence.lowers[root] and _stands_alone(donor, taken, _OWN_PRONOUNS):
                    comma = [","] * ("," in sentence.texts[root:] or "and" in sentence.lowers[root:])
                    end = sentence.size - 1
                    yield Edit("predicate", end, end, donor.index, taken, [*comma, "and"], shared=(subject.end - 1, donor_subject))

    def _event(self, sentence: Parsed) -> tuple[str, ...] | None:
        """What identifies the main event: its frame and its two arguments, of which one is named."""
        root, node = sentence.root, sentence.node_at(sentence.root)
        if node is None or not (is_event(sentence, root) and is_asserted(sentence, root)) or root in sentence.quoted:
            return None
        if is_form_of(sentence.lowers[root], vocabulary.ATTRIBUTING) or sentence.children(root, "parataxis", "ccomp"):
            return None
        labels, kinds, _ = with_entities(sentence, self.entities)
        arguments = sorted((role, target) for source, role, target in sentence.graph.edges if source == node and role[:3] == "ARG")
        if not any(kinds[target] == "entity" for _, target in arguments) or "according" in sentence.lowers:
            return None
        # Someone can visit or attack twice, but dies once.
        if len(arguments) < 2 and labels[node] not in ("die-01", "bear-02", "resign-01"):
            return None
        numbers = sorted(sentence.lowers[w] for w in clause_words(sentence, root) if sentence.ents[w].endswith("CARDINAL"))
        day = str(self.topic.day(sentence.index))
        return (labels[node], day, *(f"{role} {labels[target]}" for role, target in arguments), *numbers)

    def _details(self, sentence: Parsed) -> Iterator[Edit]:
        """The place or date of the same event, as another source of the same day gives it."""
        event, root = self._event(sentence), sentence.root
        if event is None or event[1] == "None":
            return
        own = _settings(sentence)
        objects = [sentence.phrase(word) for word in sentence.children(root, "dobj")]
        if any(phrase is None or any(sentence.tags[w].startswith("VB") for w in phrase) for phrase in objects):
            return
        at = max([root + 1, *(phrase.stop for phrase in objects if phrase)])
        if at < sentence.size and sentence.texts[at] not in (",", ".") and sentence.deps[at] not in ("prep", "npadvmod"):
            return
        for donor, verb in self._events[event]:
            theirs = _settings(donor)
            differ = any(_text(donor, theirs[role]) != _text(sentence, own[role]) for role in own.keys() & theirs.keys())
            for role, phrase in theirs.items():
                if not differ and role not in own and donor.deps[phrase.start] == "prep" and _stands_alone(donor, phrase):
                    yield Edit("detail", at, at, donor.index, phrase, shared=(root, verb))


def _text(sentence: Parsed, words: range) -> list[str]:
    return [sentence.lowers[word] for word in words if sentence.lowers[word] != "on"]


def _settings(sentence: Parsed) -> dict[str, range]:
    """The phrases that give the main event's place and time, by both syntax and graph."""
    node, found = sentence.node_at(sentence.root), {}
    for word in sentence.children(sentence.root, "prep", "npadvmod"):
        if (phrase := sentence.phrase(word)) and sentence.confidence[word] >= SURE:
            inside = sentence.nodes_in(phrase)
            for source, role, target in sentence.graph.edges:
                if source == node and target in inside and role in ("location", "time"):
                    found[role] = phrase
    return found


def _is_unique(mention: Mention) -> bool:
    """Whether the same name in another source is the same entity. "Smith" or "the Army" need not be."""
    if mention.kind == "PERSON":
        return " " in mention.entity
    generic = {"ministry", "department", "court", "army", "navy", "police", "parliament", "senate", "house", "congress",
               "cabinet", "council", "government", "assembly", "committee", "commission", "force", "guard"}  # fmt: skip
    return mention.kind in ("ORG", "GPE", "EVENT", "PRODUCT", "FAC") and generic.isdisjoint(mention.entity.lower().split())


def _starts_with_subject(sentence: Parsed) -> bool:
    subject = sentence.subject(sentence.root)
    phrase = None if subject is None else sentence.phrase(subject)
    return phrase is not None and phrase.start == 0


def _stands_alone(sentence: Parsed, words: Sequence[int], allowed: frozenset[str] = frozenset()) -> bool:
    lowers = {sentence.lowers[word] for word in words}
    if not lowers.isdisjoint(_LEANING | (_OWN_PRONOUNS - allowed)) or not sentence.quoted.isdisjoint(words):
        return False
    # "The attack" or "the group" would be read as the one in the sentence that takes these words.
    for word in words:
        noun = sentence.heads[word]
        if sentence.lowers[word] == "the" and sentence.tags[noun] in ("NN", "NNS"):
            specific = any(sentence.tags[w].startswith("NNP") or sentence.tags[w] == "JJS" for w in sentence.phrase(noun) or ())
            if not specific and sentence.lowers[noun] not in vocabulary.SELF_EXPLAINING:
                return False
    return is_balanced(sentence.texts[word] for word in words)


def _descriptions(sentence: Parsed, mention: Mention) -> Iterator[Edit]:
    head = sentence.head_of(mention.words)
    # What is said inside a report is the speaker's claim, and would lose its speaker.
    reported = any(sentence.deps[word] in ("ccomp", "xcomp") for word in [head, *sentence.ancestors(head)])
    if not _is_unique(mention) or mention.kind == "GPE" or reported or mention.start in sentence.quoted:
        return
    title = title_of(sentence, mention)
    if len(title) > 1 and sentence.texts[title.start] != "Mr." and _stands_alone(sentence, title):
        yield Edit("description", 0, 0, sentence.index, title, shared=(0, head))
    for word in sentence.children(head, "appos", "relcl"):
        phrase = sentence.phrase(word)
        if phrase is None or not is_set_off(sentence, word) or sentence.confidence[word] < 0.9 or phrase.start != mention.end + 1:
            continue
        if sentence.deps[word] == "appos":
            fits = is_description(sentence, word) and (not sentence.tags[word].startswith("NNP") or sentence.children(word, "prep"))
        else:
            fits = sentence.lowers[phrase.start] in ("who", "which") and _is_timeless(sentence, word)
        closed = sentence.texts[phrase.stop : phrase.stop + 1] in ([","], ["."])
        short = len(phrase) <= _LONGEST_DESCRIPTION and "," not in sentence.texts[phrase.start : phrase.stop]
        if fits and closed and short and _stands_alone(sentence, phrase) and not qualifies_the_rest(sentence, word, phrase):
            yield Edit("description", 0, 0, sentence.index, phrase, [","], [","], (0, head))


def _is_timeless(sentence: Parsed, verb: int) -> bool:
    """Whether a relative clause holds apart from its sentence's time: "had left" and "will go" do not."""
    return not any(sentence.lowers[word] in ("had", "will", "would") for word in sentence.children(verb, "aux"))


def _adds_something(sentence: Parsed, donor: Parsed, edit: Edit) -> bool:
    content = [donor.lowers[word][:5] for word in edit.taken if donor.tags[word][:2] in ("NN", "VB", "JJ", "CD")]
    known = {lower[:5] for lower in sentence.lowers}
    return bool(content) and sum(stem in known for stem in content) <= len(content) // 4


def grafted_nodes(donor: Parsed, edit: Edit) -> tuple[int, set[int]] | None:
    """The donor's node for the shared entity or event, and the nodes that hang on it. None if they don't."""
    anchor, nodes = donor.node_at(edit.shared[1]), donor.nodes_in(set(edit.taken))
    if anchor is None or not nodes or donor.reachable(anchor, nodes) != nodes | {anchor}:
        return None
    return anchor, nodes
