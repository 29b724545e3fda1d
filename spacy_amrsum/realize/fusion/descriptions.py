"""A title, apposition or relative clause for a name that has none."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from spacy_amrsum.amr.entities import HONORIFICS, Entities, Mention
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.planning.draft import Edit
from spacy_amrsum.realize.cuts.nouns import is_description
from spacy_amrsum.realize.fusion.donors import IsShared, identity, is_unique, stands_alone
from spacy_amrsum.realize.names import title_of
from spacy_amrsum.realize.scope import SURE, is_enclosed, qualifies_the_rest

_LONGEST = 17
_SURE = 0.75
_PLACES = frozenset("capital city town village island suburb port resort".split())
"""After a place, any other apposition is likely to be its region, or the next of a list."""


class Descriptions:
    def __init__(self, entities: Entities, donors: Iterable[Parsed], is_shared: IsShared) -> None:
        self.entities, self.is_shared = entities, is_shared
        self._of: dict[str, list[Edit]] = defaultdict(list)
        for donor in donors:
            for mention in entities.mentions[donor.index]:
                self._of[identity(mention)] += self._given_by(donor, mention)

    def _given_by(self, donor: Parsed, mention: Mention) -> Iterator[Edit]:
        head = donor.head_of(mention.words)
        # What is said inside a report is the speaker's claim, and would lose its speaker.
        reported = any(donor.deps[word] in ("ccomp", "xcomp") for word in [head, *donor.ancestors(head)])
        if not is_unique(mention) or reported or mention.start in donor.quoted:
            return
        title = title_of(donor, mention)
        if len(title) > 1 and donor.texts[title.start] not in HONORIFICS and stands_alone(donor, title, self.is_shared):
            yield Edit("description", 0, 0, donor.index, title, shared=(0, head))
        if (kind := _kind_before(donor, mention, head)) and stands_alone(donor, kind[1:], self.is_shared):
            yield Edit("description", 0, 0, donor.index, kind, shared=(0, head))
        for word in donor.children(head, "appos", "relcl"):
            phrase = donor.phrase(word)
            if mention.kind == "GPE" and donor.lowers[word] not in _PLACES:
                continue
            if phrase and phrase.start == mention.end + 1 and self._is_portable(donor, word, phrase):
                yield Edit("description", 0, 0, donor.index, phrase, (",",), (",",), (0, head))

    def _is_portable(self, donor: Parsed, word: int, phrase: range) -> bool:
        if donor.deps[word] == "appos":
            # A bare name after a name is more likely the next of a list.
            fits = is_description(donor, word) and (donor.tags[word] == "NN" or bool(donor.children(word, "prep")))
        else:
            # "Had left", "was serving" and "will go" hold only from their own sentence's time.
            timeless = all(
                donor.lowers[helper] not in ("had", "will", "would") for helper in donor.children(word, "aux")
            )
            timeless &= donor.tags[word] != "VBG" or not {"was", "were"} & {donor.lowers[w] for w in donor.below[word]}
            fits = timeless and donor.lowers[phrase.start] in ("who", "which")
        short = len(phrase) <= _LONGEST and "," not in donor.texts[phrase.start : phrase.stop]
        if not (fits and is_enclosed(donor, word) and short and donor.confidence[word] >= _SURE):
            return False
        return stands_alone(donor, phrase, self.is_shared) and not qualifies_the_rest(donor, word, phrase)

    def __call__(self, sentence: Parsed) -> Iterator[Edit]:
        seen = set()
        for mention in self.entities.mentions[sentence.index]:
            head = sentence.head_of(mention.words)
            if mention.entity not in seen and is_free(sentence, mention):
                is_titled = bool(title_of(sentence, mention))
                for edit in self._of[identity(mention)]:
                    # After a title, "who ..." reads well and a second description does not.
                    is_clause = self.entities.parsed[edit.donor].lowers[edit.taken[0]] in ("who", "which")
                    has_article = not edit.before and mention.start > 0 and sentence.lowers[mention.start - 1] == "the"
                    if has_article or (edit.before and not has_room(sentence, mention)):
                        continue
                    if is_clause or (not is_titled and (edit.before or mention.text == mention.entity)):
                        place = mention.end if edit.before else mention.start
                        yield edit._replace(start=place, end=place, shared=(head, edit.shared[1]))
            seen.add(mention.entity)


def _kind_before(donor: Parsed, mention: Mention, head: int) -> range | None:
    """The words "the arthritis drug" before a product's name."""
    noun = donor.heads[head]
    if donor.deps[head] != "appos" or noun != mention.start - 1 or donor.tags[noun] != "NN" or mention.kind == "GPE":
        return None
    words = range(min(donor.below[noun]), noun + 1)
    is_plain = all(donor.deps[word] in ("compound", "amod") and donor.confidence[word] >= SURE for word in words[1:-1])
    return words if len(words) > 2 and donor.lowers[words[0]] == "the" and is_plain else None


def has_room(sentence: Parsed, mention: Mention) -> bool:
    """Whether an aside after a name would not break into a phrase, or hold up a closing "said"."""
    head = sentence.head_of(mention.words)
    if sentence.deps[head] in ("nsubj", "nsubjpass"):
        return not any(clause < head for clause in sentence.children(sentence.heads[head], "ccomp"))
    return sentence.texts[mention.end] in (",", ".") or sentence.tags[mention.end] in ("TO", "CC")


def is_free(sentence: Parsed, mention: Mention) -> bool:
    """Whether a name has at most a title, and stands where an aside after it would be the writer's own."""
    head, title = sentence.head_of(mention.words), title_of(sentence, mention)
    extra = [
        w
        for w in sentence.below[head]
        if w not in mention.words and w not in title and sentence.is_word(w) and sentence.lowers[w] != "the"
    ]
    following = sentence.texts[mention.end : mention.end + 1]
    free = sentence.deps[head] in ("nsubj", "nsubjpass", "dobj", "pobj") and following not in (
        [],
        ["("],
        ["-"],
        ["'s"],
        ["’s"],
    )
    # Readers take an aside in "police said that ..." as the writer's. In an accusation, they may not.
    reported = any(
        sentence.deps[word] == "ccomp" and sentence.lowers[sentence.heads[word]] not in ("said", "says", "reported")
        for word in sentence.ancestors(head)
    )
    return free and not extra and not reported and mention.start not in sentence.quoted
