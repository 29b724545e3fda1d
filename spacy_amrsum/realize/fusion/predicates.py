"""A second thing that the subject did or said."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.planning.draft import Edit
from spacy_amrsum.realize import vocabulary
from spacy_amrsum.realize.cuts.connectives import inner_connectives, opening_connective
from spacy_amrsum.realize.cuts.proposals import day_cuts, optional_cuts
from spacy_amrsum.realize.fusion.descriptions import is_free
from spacy_amrsum.realize.fusion.donors import (
    COMMON_NAMES,
    OWN_PRONOUNS,
    TIMES,
    IsShared,
    identity,
    is_unique,
    stands_alone,
)
from spacy_amrsum.realize.scope import SURE, is_asserted
from spacy_amrsum.realize.vocabulary import is_form_of
from spacy_amrsum.realize.wording import dropped_words

_LONGEST = 24
_LONGEST_RELATIVE = 21
_SAME_STATE_DAYS = 2
_ENDINGS = frozenset(
    "die kill murder slay drown execute resign retire quit leave flee vanish disappear collapse".split()
)
_LASTING = frozenset(
    """is has owns lives works runs leads heads makes sells serves represents includes employs operates faces remains
    causes produces provides oversees plays teaches covers stretches affects lies""".split()
)


class Predicates:
    def __init__(self, entities: Entities, donors: Iterable[Parsed], is_shared: IsShared) -> None:
        self.entities, self.topic, self.is_shared = entities, entities.topic, is_shared
        self._of: dict[str, list[Edit]] = defaultdict(list)
        for donor in donors:
            subject, name = donor.subject(donor.root), self._subject_name(donor)
            if subject is not None and name and _is_plain(donor):
                edits = dict.fromkeys([*self._statements(donor, subject), *self._reports(donor)])
                self._of[name] += (edit._replace(evidence=self._naming(donor, subject)) for edit in edits)

    def _naming(self, donor: Parsed, subject: int) -> tuple[int, ...]:
        """The sentence that shows who a donor's "she" is."""
        pronoun = self.entities.pronouns.get(donor.index)
        return (pronoun[1].sentence,) if pronoun and pronoun[0] == subject else ()

    def _subject_name(self, sentence: Parsed) -> str | None:
        """What identifies the subject in any source: a unique name, or a kind such as "sea ice"."""
        subject = sentence.subject(sentence.root)
        if subject is None or sentence.children(subject, "conj") or sentence.confidence[subject] < SURE:
            return None
        before = [
            w for w in sentence.below[subject] if w < subject and sentence.is_word(w) and sentence.lowers[w] != "the"
        ]
        restricted = sentence.children(subject, "prep", "acl", "poss")
        if (pronoun := self.entities.pronouns.get(sentence.index)) and pronoun[0] == subject:
            return identity(pronoun[1]) if is_unique(pronoun[1]) else None
        if mention := self.entities.at(sentence.index, subject):
            # "Northern Iraq" and "Voltane in Asia" are not the whole of what they name.
            whole = mention.kind == "PERSON" or (not restricted and all(word in mention.words for word in before))
            return identity(mention) if is_unique(mention) and whole and mention.end == subject + 1 else None
        words = range(min([subject, *sentence.below[subject]]), subject + 1)
        if (
            restricted
            or sentence.children(subject, "relcl")
            or any(sentence.deps[w] not in ("compound", "amod") for w in words[:-1])
        ):
            return None
        is_general = sentence.tags[sentence.root] == "VBZ" and not sentence.children(sentence.root, "aux")
        is_kind = sentence.tags[subject] == "NN" and len(words) > 1 and is_general
        is_name = sentence.tags[subject] == "NNP" and subject > 0 and sentence.lowers[subject] not in COMMON_NAMES
        return " ".join(sentence.lowers[word] for word in words) if is_kind or is_name else None

    def _trimmed(self, donor: Parsed, words: range) -> Iterator[tuple[int, ...]]:
        """The words with the cuts that they need, and with all that they allow."""
        needed = [*day_cuts(donor), *inner_connectives(donor)]
        allowed = OWN_PRONOUNS - {"it", "its"} if _is_report(donor) else OWN_PRONOUNS
        allowed |= frozenset() if self.topic.spans_days else TIMES
        for chosen in (needed, [*needed, *optional_cuts(donor)]):
            dropped = dropped_words(chosen)
            taken = tuple(word for word in words if word not in dropped)
            if 3 < len(taken) <= _LONGEST and donor.texts[taken[-1]] != ",":
                loses_comma = any(donor.texts[word] == "," for word in dropped if taken[0] < word < taken[-1])
                if not loses_comma and stands_alone(donor, taken, self.is_shared, allowed):
                    yield taken

    def _statements(self, donor: Parsed, subject: int) -> Iterator[Edit]:
        """What a sentence says of its subject, as words that can follow that subject anywhere."""
        phrase = donor.phrase(subject)
        spare = dropped_words([*filter(None, [opening_connective(donor)]), *day_cuts(donor), *optional_cuts(donor)])
        # Whatever stands before the subject, and cannot be cut, may limit the claim.
        if phrase is None or not spare.issuperset(range(phrase.start)) or subject > donor.root:
            return
        for taken in self._trimmed(donor, range(phrase.stop + (donor.texts[phrase.stop] == ","), donor.size - 1)):
            first = taken[0]
            if first == donor.root or (
                donor.heads[first] == donor.root and donor.deps[first] in ("aux", "auxpass", "advmod")
            ):
                yield Edit("predicate", 0, 0, donor.index, taken, shared=(0, subject))

    def _reports(self, donor: Parsed) -> Iterator[Edit]:
        """The clause that the subject is reported to have said."""
        if _is_report(donor) and (phrase := donor.phrase(clause := donor.children(donor.root, "ccomp")[0])):
            is_whole = phrase.stop == donor.size - 1 or phrase.start == 0
            if (
                is_whole
                and donor.subject(clause) is not None
                and donor.lowers[phrase.start] not in vocabulary.CONNECTIVES
            ):
                for taken in self._trimmed(
                    donor, phrase[donor.lowers[phrase.start] == "that" and donor.deps[phrase.start] == "mark" :]
                ):
                    yield Edit("report", 0, 0, donor.index, taken, (",", "and", "that"), shared=(0, donor.root))

    def __call__(self, sentence: Parsed) -> Iterator[Edit]:
        yield from self._of_the_subject(sentence)
        yield from self._of_the_last_name(sentence)

    def _of_the_last_name(self, sentence: Parsed) -> Iterator[Edit]:
        """ "Investors sued Voltane" goes on with ", which makes scooters"."""
        mention = self.entities.at(sentence.index, sentence.size - 2)
        if mention is None or mention.kind not in ("PERSON", "ORG") or not _is_plain(sentence):
            return
        head = sentence.head_of(mention.words)
        # After "the father of Ann Kell", "who" could be either of them.
        is_clear = sentence.deps[head] == "dobj" or sentence.tags[sentence.heads[sentence.heads[head]]].startswith("VB")
        if (
            is_clear
            and is_free(sentence, mention)
            and not any(m.entity == mention.entity for m in self.entities.mentions[sentence.index] if m != mention)
        ):
            for edit in self._of[identity(mention)]:
                donor = self.entities.parsed[edit.donor]
                is_current = (
                    donor.tags[edit.taken[0]] == "VBD" or self._days_later(sentence, donor) >= -_SAME_STATE_DAYS
                )
                if (
                    edit.kind == "predicate"
                    and is_current
                    and _suits_an_aside(donor, edit)
                    and not _may_be_one_event(sentence, donor)
                ):
                    pronoun = "who" if mention.kind == "PERSON" else "which"
                    yield _at_end(sentence, edit)._replace(
                        kind="relative", before=(",", pronoun), shared=(head, edit.shared[1])
                    )

    def _days_later(self, sentence: Parsed, donor: Parsed) -> int:
        return (self.topic.day(donor.index) or 0) - (self.topic.day(sentence.index) or 0)

    def _of_the_subject(self, sentence: Parsed) -> Iterator[Edit]:
        subject, name = sentence.subject(sentence.root), self._subject_name(sentence)
        if subject is None or name is None or subject in sentence.quoted or subject > sentence.root:
            return
        for edit in self._of[name]:
            donor = self.entities.parsed[edit.donor]
            days_later = self._days_later(sentence, donor)
            if edit.kind == "report":
                clauses = [sentence.phrase(word) for word in sentence.children(sentence.root, "ccomp")]
                ends_with_it = len(clauses) == 1 and clauses[0] and clauses[0].stop == sentence.size - 1
                # An inner clause could claim the "and that" for itself.
                ends_with_it = (
                    ends_with_it
                    and sentence.deps.count("ccomp") == 1
                    and "that" not in sentence.lowers[sentence.root + 4 :]
                )
                # "And that" makes one occasion of the two.
                if (
                    _is_report(sentence)
                    and _is_plain(sentence)
                    and ends_with_it
                    and not days_later
                    and not sentence.quotes
                ):
                    yield _at_end(sentence, edit)._replace(shared=(sentence.root, donor.root))
            elif not _may_be_one_event(sentence, donor):
                yield from self._placed(sentence, subject, edit._replace(shared=(subject, edit.shared[1])), days_later)

    def _placed(self, sentence: Parsed, subject: int, edit: Edit, days_later: int) -> Iterator[Edit]:
        """After "and" if that cannot be misread, else as a relative clause."""
        donor, phrase = self.entities.parsed[edit.donor], sentence.phrase(subject)
        mention = self.entities.at(sentence.index, subject) or self.entities.pronouns.get(sentence.index, (0, None))[1]
        is_past = donor.tags[edit.taken[0]] == "VBD"
        if phrase is None or (mention and not is_past and days_later < -_SAME_STATE_DAYS):
            return
        # In "was arrested and fined", the second verb would turn passive.
        shares_helper = is_past and edit.taken[0] == donor.root and sentence.children(sentence.root, "aux", "auxpass")
        # "Resigned and was a banker" jars: an event joins an event, and a state a state.
        alike = _is_state(sentence) == _is_state(donor) and (days_later > 0 or _tense(sentence) == _tense(donor))
        # "And" tells an order, and nobody does anything after dying.
        alike &= not any(is_form_of(lower, _ENDINGS) for lower in sentence.lowers[sentence.root : sentence.root + 3])
        if phrase.start == 0 and days_later >= 0 and alike and not shares_helper and _ends_cleanly(sentence):
            crowded = not {",", "and"}.isdisjoint(sentence.lowers[sentence.root :])
            yield _at_end(sentence, edit)._replace(before=(",", "and") if crowded else ("and",))
        elif (
            phrase.stop == subject + 1
            and sentence.texts[phrase.stop] != "("
            and (mention is None or mention.kind != "GPE")
            and not any(clause < subject for clause in sentence.children(sentence.root, "ccomp"))
        ):
            if _suits_an_aside(donor, edit):
                pronoun = "who" if mention and mention.kind == "PERSON" else "which"
                yield edit._replace(
                    kind="relative", start=phrase.stop, end=phrase.stop, before=(",", pronoun), after=(",",)
                )


def _suits_an_aside(donor: Parsed, edit: Edit) -> bool:
    """A relative clause should say who someone is or what they did, not what they said or are doing."""
    return (
        not is_form_of(donor.lowers[donor.root], vocabulary.ATTRIBUTING)
        # Any other verb in the present tense is likely to be a caption's.
        and (donor.tags[donor.root] in ("VBD", "VBN") or donor.lowers[donor.root] in _LASTING)
        and len(edit.taken) <= _LONGEST_RELATIVE
        and all(donor.texts[word] not in (",", "who", "which") for word in edit.taken)
    )


def _at_end(sentence: Parsed, edit: Edit) -> Edit:
    return edit._replace(start=sentence.size - 1, end=sentence.size - 1)


def _is_plain(sentence: Parsed) -> bool:
    """Whether the sentence is one clause in the writer's own voice, told from the time of writing."""
    if sentence.texts[-1] != "." or sentence.children(sentence.root, "parataxis"):
        return False
    helpers = [sentence.lowers[word] for word in sentence.children(sentence.root, "aux")]
    is_backdrop = sentence.tags[sentence.root] == "VBG" and not {"was", "were"}.isdisjoint(helpers)
    return "had" not in helpers and not is_backdrop and {"according", ";", ":", "—"}.isdisjoint(sentence.lowers)


def _tense(sentence: Parsed) -> tuple[str, ...]:
    helpers = sentence.children(sentence.root, "aux", "auxpass")
    return sentence.tags[sentence.root], *(sentence.lowers[word] for word in helpers)


def _is_state(sentence: Parsed) -> bool:
    return sentence.lowers[sentence.root] in ("is", "was", "has", "had") or sentence.tags[sentence.root] == "VBZ"


def _is_report(sentence: Parsed) -> bool:
    root = sentence.root
    return (
        sentence.lowers[root] == "said"
        and len(sentence.children(root, "ccomp")) == 1
        and not sentence.children(root, "conj", "aux", "auxpass", "advcl")
    )


def _ends_cleanly(sentence: Parsed) -> bool:
    """Whether an added "and ..." could only belong to the main verb, and fall under no negation."""
    later_verbs = any(tag in vocabulary.FINITE_TAGS for tag in sentence.tags[sentence.root + 1 :])
    clauses = sentence.children(sentence.root, "conj", "ccomp", "xcomp")
    return (
        _is_plain(sentence) and is_asserted(sentence, sentence.root) and not (later_verbs or clauses or sentence.quotes)
    )


def _may_be_one_event(sentence: Parsed, donor: Parsed) -> bool:
    """A fusion would present one event, told in two sources' words, as two."""
    one, other = (parsed.lowers[parsed.root] for parsed in (sentence, donor))
    told = [parsed.lowers[parsed.root : parsed.root + 3] for parsed in (sentence, donor)]
    kinds = (all(any(is_form_of(word, kind) for word in words) for words in told) for kind in vocabulary.KINDS_OF_THING)
    if one[:4] == other[:4] or any(kinds):
        return True
    return all(is_form_of(verb, vocabulary.ATTRIBUTING) for verb in (one, other))
