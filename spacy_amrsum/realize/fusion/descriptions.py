"""A title, apposition or relative clause for a name that has none."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from spacy_amrsum.amr.entities import HONORIFICS, Entities, Mention
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.planning.draft import Edit
from spacy_amrsum.realize.cuts import is_description
from spacy_amrsum.realize.fusion.donors import IsShared, is_unique, stands_alone
from spacy_amrsum.realize.names import title_of
from spacy_amrsum.realize.scope import is_set_off, qualifies_the_rest

_LONGEST = 14
_SURE = 0.8


class Descriptions:
    def __init__(self, entities: Entities, donors: Iterable[Parsed], is_shared: IsShared) -> None:
        self.entities, self.is_shared = entities, is_shared
        self._of: dict[str, list[Edit]] = defaultdict(list)
        for donor in donors:
            for mention in entities.mentions[donor.index]:
                self._of[mention.entity] += self._given_by(donor, mention)

    def _given_by(self, donor: Parsed, mention: Mention) -> Iterator[Edit]:
        head = donor.head_of(mention.words)
        # What is said inside a report is the speaker's claim, and would lose its speaker.
        reported = any(donor.deps[word] in ("ccomp", "xcomp") for word in [head, *donor.ancestors(head)])
        if not is_unique(mention) or mention.kind == "GPE" or reported or mention.start in donor.quoted:
            return
        title = title_of(donor, mention)
        if len(title) > 1 and donor.texts[title.start] not in HONORIFICS and stands_alone(donor, title, self.is_shared):
            yield Edit("description", 0, 0, donor.index, title, shared=(0, head))
        for word in donor.children(head, "appos", "relcl"):
            phrase = donor.phrase(word)
            if phrase and phrase.start == mention.end + 1 and self._is_portable(donor, word, phrase):
                yield Edit("description", 0, 0, donor.index, phrase, (",",), (",",), (0, head))

    def _is_portable(self, donor: Parsed, word: int, phrase: range) -> bool:
        if donor.deps[word] == "appos":
            # A bare name after a name is more likely the next of a list.
            fits = is_description(donor, word) and (donor.tags[word] == "NN" or bool(donor.children(word, "prep")))
        else:
            # "Had left" and "will go" hold only from their own sentence's time.
            timeless = all(
                donor.lowers[helper] not in ("had", "will", "would") for helper in donor.children(word, "aux")
            )
            fits = timeless and donor.lowers[phrase.start] in ("who", "which")
        closed = is_set_off(donor, word) and donor.texts[phrase.stop : phrase.stop + 1] in ([","], ["."])
        short = len(phrase) <= _LONGEST and "," not in donor.texts[phrase.start : phrase.stop]
        if not (fits and closed and short and donor.confidence[word] >= _SURE):
            return False
        return stands_alone(donor, phrase, self.is_shared) and not qualifies_the_rest(donor, word, phrase)

    def __call__(self, sentence: Parsed) -> Iterator[Edit]:
        seen = set()
        for mention in self.entities.mentions[sentence.index]:
            head = sentence.head_of(mention.words)
            if mention.entity not in seen and _is_bare(sentence, mention, head):
                for edit in self._of[mention.entity]:
                    if edit.before or mention.text == mention.entity:
                        place = mention.end if edit.before else mention.start
                        yield edit._replace(start=place, end=place, shared=(head, edit.shared[1]))
            seen.add(mention.entity)


def _is_bare(sentence: Parsed, mention: Mention, head: int) -> bool:
    extra = [
        w
        for w in sentence.below[head]
        if w not in mention.words and sentence.is_word(w) and sentence.lowers[w] != "the"
    ]
    following = sentence.texts[mention.end : mention.end + 1]
    free = sentence.deps[head] in ("nsubj", "nsubjpass", "dobj", "pobj") and following not in (
        [],
        ["("],
        ["-"],
        ["'s"],
        ["’s"],
    )
    # A description added inside a report would become the speaker's.
    reported = any(sentence.deps[word] == "ccomp" for word in sentence.ancestors(head))
    return free and not extra and not reported and mention.start not in sentence.quoted
