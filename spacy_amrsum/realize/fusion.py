"""Details that one sentence can take from another source's sentence about the same entity or event."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from spacy_amrsum.amr.entities import Entities, Mention
from spacy_amrsum.amr.merge import with_entities
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.planning.draft import Edit
from spacy_amrsum.realize import vocabulary
from spacy_amrsum.realize.cuts import day_cuts, inner_connectives, is_description, opening_connective, optional_cuts
from spacy_amrsum.realize.names import title_of
from spacy_amrsum.realize.scope import (
    SURE,
    clause_words,
    is_asserted,
    is_balanced,
    is_event,
    is_set_off,
    qualifies_the_rest,
)
from spacy_amrsum.realize.vocabulary import is_form_of
from spacy_amrsum.realize.wording import dropped_words

_LONGEST_DESCRIPTION = 14
_LONGEST_PREDICATE = 24
_SAME_STORY_DAYS = 45
_SAME_STATE_DAYS = 2
_COMMON_NAMES = frozenset(
    """ministry department court army navy police parliament senate house congress cabinet council government
    assembly committee commission force guard president minister""".split()
)
_LEANING = (
    vocabulary.POINTING_BACK - {"that", "or"}
    | vocabulary.SPEAKER_PRONOUNS
    | vocabulary.PLURAL_PRONOUNS
    | vocabulary.WEEKDAYS
    | vocabulary.MOVING_DAYS
    | {"also", "now", "same", "too", "ago", "last", "next"}
)
"""Words whose sense depends on the article that they stand in."""
_OWN_PRONOUNS = vocabulary.SINGULAR_PRONOUNS | {"it", "its"}


class Fuser:
    def __init__(self, entities: Entities, sentences: Sequence[int]) -> None:
        self.entities, self.topic = entities, entities.topic
        self._descriptions: dict[str, list[Edit]] = defaultdict(list)
        self._statements_of: dict[str, list[Edit]] = defaultdict(list)
        self._events: dict[tuple[str, ...], list[tuple[Parsed, int]]] = defaultdict(list)
        for sentence in (entities.parsed[index] for index in sentences):
            for mention in entities.mentions[sentence.index]:
                self._descriptions[mention.entity] += _descriptions(sentence, mention)
            if subject := self._subject(sentence, sentence.root):
                self._statements_of[subject] += dict.fromkeys(self._statements(sentence))
            if event := self._event(sentence):
                self._events[event].append((sentence, sentence.root))

    def __call__(self, sentence: Parsed) -> Iterator[Edit]:
        for edit in (*self._described(sentence), *self._predicates(sentence), *self._details(sentence)):
            donor = self.entities.parsed[edit.donor]
            days = self.topic.day(sentence.index), self.topic.day(donor.index)
            # A description can go out of date.
            close = days[0] is None or days[1] is None or abs(days[0] - days[1]) <= _SAME_STORY_DAYS
            if (
                (close and donor.sentence.source != sentence.sentence.source and _adds_something(sentence, donor, edit))
                and grafted_nodes(donor, edit) is not None
                and sentence.node_at(edit.shared[0]) is not None
            ):
                yield edit

    def _described(self, sentence: Parsed) -> Iterator[Edit]:
        """A title, apposition or relative clause for a name that has none here."""
        seen = set()
        for mention in self.entities.mentions[sentence.index]:
            head = sentence.head_of(mention.words)
            bare = all(
                child in mention.words or sentence.lowers[child] == "the" or not sentence.is_word(child)
                for child in sentence.below[head]
            )
            free = sentence.deps[head] in ("nsubj", "nsubjpass", "dobj", "pobj") and mention.end < sentence.size
            follows = sentence.texts[mention.end : mention.end + 1] not in (["("], ["-"], ["'s"], ["’s"])
            if bare and free and follows and mention.entity not in seen and mention.start not in sentence.quoted:
                for edit in self._descriptions[mention.entity]:
                    if edit.before:
                        yield edit._replace(start=mention.end, end=mention.end, shared=(head, edit.shared[1]))
                    elif mention.text == mention.entity:
                        yield edit._replace(start=mention.start, end=mention.start, shared=(head, edit.shared[1]))
            seen.add(mention.entity)

    def _subject(self, sentence: Parsed, verb: int) -> str | None:
        """What identifies a verb's subject in any source: a unique name, or a kind such as "sea ice"."""
        subject = sentence.subject(verb)
        if (
            subject is None
            or subject > verb
            or sentence.children(subject, "conj")
            or sentence.confidence[subject] < SURE
        ):
            return None
        if (pronoun := self.entities.pronouns.get(sentence.index)) and pronoun[0] == subject:
            return None  # the name that replaces it would need its own citation
        if mention := self.entities.at(sentence.index, subject):
            return (
                mention.entity
                if _is_unique(mention) and mention.end == subject + 1 and self._is_alone(sentence, mention)
                else None
            )
        words = range(min([subject, *sentence.below[subject]]), subject + 1)
        plain = all(sentence.deps[w] in ("compound", "amod") for w in words[:-1]) and not sentence.children(
            subject, "prep", "acl", "relcl"
        )
        is_kind = (
            sentence.tags[subject] == "NN"
            and len(words) > 1
            and sentence.tags[verb] == "VBZ"
            and not sentence.children(verb, "aux")
        )
        is_name = sentence.tags[subject] == "NNP" and sentence.lowers[subject] not in _COMMON_NAMES and subject > 0
        return " ".join(sentence.lowers[w] for w in words) if plain and (is_kind or is_name) else None

    def _is_alone(self, sentence: Parsed, mention: Mention) -> bool:
        """Whether the name is all that identifies the subject, unlike "Ann Kell's party" or "northern Iraq"."""
        head = mention.end - 1
        extra = [
            w for w in sentence.below[head] if w < mention.start and sentence.is_word(w) and sentence.lowers[w] != "the"
        ]
        return mention.kind == "PERSON" or (not extra and not sentence.children(head, "prep"))

    def _statements(self, donor: Parsed) -> Iterator[Edit]:
        """What a sentence says of its subject, as words that can follow that subject anywhere."""
        root, subject = donor.root, donor.subject(donor.root)
        phrase = None if subject is None else donor.phrase(subject)
        opener = opening_connective(donor)
        # Whatever stands before the subject may limit the claim.
        if subject is None or phrase is None or phrase.start != (opener.end if opener else 0) or donor.texts[-1] != ".":
            return
        if (
            donor.children(root, "parataxis")
            or "according" in donor.lowers
            or any(mark in donor.texts for mark in (";", ":", "—"))
        ):
            return
        if "had" in (donor.lowers[w] for w in donor.children(root, "aux")):
            return
        needed = [*day_cuts(donor), *inner_connectives(donor)]
        for cuts in (needed, [*needed, *optional_cuts(donor)]):
            dropped = dropped_words(cuts)
            taken = [
                w for w in range(phrase.stop + (donor.texts[phrase.stop] == ","), donor.size - 1) if w not in dropped
            ]
            loses_comma = any(donor.texts[w] == "," for w in dropped if taken and taken[0] < w < taken[-1])
            opens_with_verb = bool(taken) and (
                taken[0] == root
                or (donor.heads[taken[0]] == root and donor.deps[taken[0]] in ("aux", "auxpass", "advmod"))
            )
            if (
                3 < len(taken) <= _LONGEST_PREDICATE
                and opens_with_verb
                and not loses_comma
                and _stands_alone(donor, taken, _OWN_PRONOUNS)
            ):
                yield Edit("predicate", 0, 0, donor.index, tuple(taken), shared=(0, subject))

    def _predicates(self, sentence: Parsed) -> Iterator[Edit]:
        """A second thing said of the subject: after "and", or as a relative clause."""
        root, subject = sentence.root, sentence.subject(sentence.root)
        name = self._subject(sentence, root)
        phrase = None if subject is None else sentence.phrase(subject)
        if name is None or subject is None or phrase is None or subject in sentence.quoted:
            return
        # After a clause of its own, or under a negation or a fronted phrase, "and ..." could be misread.
        verbs = any(sentence.tags[word] in ("VBD", "VBZ", "VBP", "MD") for word in range(root + 1, sentence.size))
        plain = (
            is_asserted(sentence, root)
            and phrase.start == 0
            and sentence.texts[-1] == "."
            and "according" not in sentence.lowers
        )
        joinable = plain and not verbs and not sentence.children(root, "conj", "ccomp", "xcomp") and not sentence.quotes
        mention = self.entities.at(sentence.index, subject)
        for edit in self._statements_of[name]:
            donor = self.entities.parsed[edit.donor]
            later = (self.topic.day(donor.index) or 0) - (self.topic.day(sentence.index) or 0)
            edit = edit._replace(shared=(subject, edit.shared[1]))
            if _says_the_same(sentence, donor) or (
                later < -_SAME_STATE_DAYS and donor.tags[edit.taken[0]] != "VBD" and mention
            ):
                continue
            helped = (
                sentence.children(root, "aux", "auxpass")
                and donor.tags[edit.taken[0]] == "VBD"
                and edit.taken[0] == donor.root
            )
            if joinable and later >= 0 and not helped:
                comma = [","] * ("," in sentence.texts[root:] or "and" in sentence.lowers[root:])
                yield edit._replace(start=sentence.size - 1, end=sentence.size - 1, before=(*comma, "and"))
            elif (
                (
                    phrase.stop == subject + 1
                    and sentence.texts[phrase.stop] != "("
                    and len(edit.taken) <= _LONGEST_DESCRIPTION + 4
                )
                and "," not in (donor.texts[w] for w in edit.taken)
                and (mention is None or mention.kind != "GPE")
            ):
                pronoun = "who" if mention and mention.kind == "PERSON" else "which"
                yield edit._replace(
                    kind="relative", start=phrase.stop, end=phrase.stop, before=(",", pronoun), after=(",",)
                )

    def _event(self, sentence: Parsed) -> tuple[str, ...] | None:
        """What identifies the main event: its frame and its two arguments, of which one is named."""
        root, node = sentence.root, sentence.node_at(sentence.root)
        if node is None or not (is_event(sentence, root) and is_asserted(sentence, root)) or root in sentence.quoted:
            return None
        if is_form_of(sentence.lowers[root], vocabulary.ATTRIBUTING) or sentence.children(root, "parataxis", "ccomp"):
            return None
        labels, kinds, _ = with_entities(sentence, self.entities)
        arguments = sorted(
            (role, target) for source, role, target in sentence.graph.edges if source == node and role[:3] == "ARG"
        )
        if not any(kinds[target] == "entity" for _, target in arguments) or "according" in sentence.lowers:
            return None
        # Someone can visit or attack twice, but dies once.
        if len(arguments) < 2 and labels[node] not in ("die-01", "bear-02", "resign-01"):
            return None
        numbers = sorted(
            sentence.lowers[w] for w in clause_words(sentence, root) if sentence.ents[w].endswith("CARDINAL")
        )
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
        if (
            at < sentence.size
            and sentence.texts[at] not in (",", ".")
            and sentence.deps[at] not in ("prep", "npadvmod")
        ):
            return
        for donor, verb in self._events[event]:
            theirs = _settings(donor)
            differ = any(
                _text(donor, theirs[role]) != _text(sentence, own[role]) for role in own.keys() & theirs.keys()
            )
            for role, phrase in theirs.items():
                if (
                    not differ
                    and role not in own
                    and donor.deps[phrase.start] == "prep"
                    and _stands_alone(donor, phrase)
                ):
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
    return mention.kind in ("ORG", "GPE", "EVENT", "PRODUCT", "FAC") and _COMMON_NAMES.isdisjoint(
        mention.entity.lower().split()
    )


def _says_the_same(sentence: Parsed, donor: Parsed) -> bool:
    """Whether two main verbs may be one event, which a fusion would present as two."""
    one, other = (s.lowers[s.root] for s in (sentence, donor))
    return one[:4] == other[:4] or all(is_form_of(verb, vocabulary.ATTRIBUTING) for verb in (one, other))


def _stands_alone(sentence: Parsed, words: Sequence[int], allowed: frozenset[str] = frozenset()) -> bool:
    lowers = {sentence.lowers[word] for word in words}
    if not lowers.isdisjoint(_LEANING | (_OWN_PRONOUNS - allowed)) or not sentence.quoted.isdisjoint(words):
        return False
    # "The attack" or "the group" would be read as the one in the sentence that takes these words.
    for word in words:
        noun = sentence.heads[word]
        if sentence.lowers[word] == "the" and sentence.tags[noun] in ("NN", "NNS"):
            specific = any(
                sentence.tags[w].startswith("NNP") or sentence.tags[w] == "JJS" for w in sentence.phrase(noun) or ()
            )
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
        if (
            phrase is None
            or not is_set_off(sentence, word)
            or sentence.confidence[word] < 0.9
            or phrase.start != mention.end + 1
        ):
            continue
        if sentence.deps[word] == "appos":
            fits = is_description(sentence, word) and (
                not sentence.tags[word].startswith("NNP") or sentence.children(word, "prep")
            )
        else:
            fits = sentence.lowers[phrase.start] in ("who", "which") and _is_timeless(sentence, word)
        closed = sentence.texts[phrase.stop : phrase.stop + 1] in ([","], ["."])
        short = len(phrase) <= _LONGEST_DESCRIPTION and "," not in sentence.texts[phrase.start : phrase.stop]
        if (
            fits
            and closed
            and short
            and _stands_alone(sentence, phrase)
            and not qualifies_the_rest(sentence, word, phrase)
        ):
            yield Edit("description", 0, 0, sentence.index, phrase, [","], [","], (0, head))


def _is_timeless(sentence: Parsed, verb: int) -> bool:
    """Whether a relative clause holds apart from its sentence's time: "had left" and "will go" do not."""
    return not any(sentence.lowers[word] in ("had", "will", "would") for word in sentence.children(verb, "aux"))


def _adds_something(sentence: Parsed, donor: Parsed, edit: Edit) -> bool:
    content = [donor.lowers[word][:5] for word in edit.taken if donor.tags[word][:2] in ("NN", "VB", "JJ", "CD")]
    known = {lower[:5] for lower in sentence.lowers}
    # An age alone is not worth a second citation.
    return len(content) > 1 and sum(stem in known for stem in content) <= len(content) // 4


def grafted_nodes(donor: Parsed, edit: Edit) -> tuple[int, set[int]] | None:
    """The donor's node for the shared entity or event, and the nodes that hang on it. None if they don't."""
    anchor, nodes = donor.node_at(edit.shared[1]), donor.nodes_in(set(edit.taken))
    if anchor is None or not nodes or donor.reachable(anchor, nodes) != nodes | {anchor}:
        return None
    return anchor, nodes
