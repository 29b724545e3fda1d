"""Shortening the names that a reader has already met in full."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from spacy_amrsum.amr.entities import Entities, Mention
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.names import is_one_person, title_of
from spacy_amrsum.edits.types import Edit, Excerpt, Graft, Rename, dropped_words, excerpts
from spacy_amrsum.facts.stories import Stories
from spacy_amrsum.selection.candidates import Candidate


def shortened(candidates: Sequence[Candidate], entities: Entities, stories: Stories) -> Iterator[tuple[Edit, ...]]:
    """Each candidate's edits, with a surname alone for each person whom an earlier candidate named in full."""
    bearers: dict[str, set[str]] = defaultdict(set)
    for name in {m.entity for d in candidates for m in _people(d, entities) if " " in m.entity}:
        bearers[name.split()[-1]].add(name)
    introduced: dict[str, Mention] = {}
    acronyms: set[str] = set()
    last_named: list[Mention] = []
    for candidate in candidates:
        sentence, edits = entities.parsed[candidate.sentence], list(candidate.edits)
        edits = [e for e in edits if _acronym(sentence, e) not in acronyms]
        acronyms.update(piece.text for piece, after in pairwise(candidate.pieces) if after.text == ")")
        people = _people(candidate, entities)
        for mention in (mention for mention in people if " " in mention.entity):
            surname = mention.entity.split()[-1]
            is_known = surname in introduced and is_one_person(stories, mention, introduced[surname])
            if is_known and all(_is_one_name(*pair) for pair in combinations(bearers[surname], 2)):
                # In a Chinese or Korean name the last word is not the surname, so the sources must use it alone.
                if mention in entities.full_forms or entities.goes_by(mention.entity, surname):
                    edits = _shorten(sentence, mention, edits)
                elif not mention.text and [own.sentence for own in last_named] == [candidate.sentence - 1]:
                    # With no short form, "she" reads best, where it follows the same sentence as in its source.
                    is_hers = last_named[0].entity == mention.entity
                    edits = [e for e in edits if not (is_hers and isinstance(e, Rename) and e.end == mention.end)]
            introduced[surname] = mention
        last_named = people
        yield tuple(edits)


def _acronym(sentence: Parsed, edit: Edit) -> str | None:
    """The acronym that an edit spells out, if it does."""
    return sentence.texts[edit.anchor] if isinstance(edit, Rename) and "(" in edit.text else None


def _is_one_name(one: str, other: str) -> bool:
    """Whether two names with one surname differ only in a middle name, or as "Mohamed" does from "Mohammed"."""
    shorter, longer = sorted((one.split(), other.split()), key=len)
    first, second = (re.sub(r"(.)\1", r"\1", name[0]) for name in (shorter, longer))
    return first == second and set(shorter[1:]) <= set(longer[1:])


def _people(candidate: Candidate, entities: Entities) -> list[Mention]:
    dropped = dropped_words(candidate.edits)
    found = [m for m in entities.mentions[candidate.sentence] if m.kind == "PERSON" and m.end - 1 not in dropped]
    if pronoun := entities.pronouns.get(candidate.sentence):
        found.insert(0, pronoun[1]._replace(sentence=candidate.sentence, start=pronoun[0], end=pronoun[0] + 1, text=""))
    return found


def _shorten(sentence: Parsed, mention: Mention, edits: list[Edit]) -> list[Edit]:
    naming = next((edit for edit in edits if isinstance(edit, Rename) and edit.end == mention.end), None)
    others = [edit for edit in edits if edit is not naming]
    if naming:
        # A surname goes back to what its source wrote. A pronoun, which has no text, becomes a surname.
        names = tuple(name._replace(start=name.end - 1) for name in excerpts(naming.text))
        return others if mention.text else [*others, replace(naming, text=names)]
    last_space = max((w + 1 for w in range(mention.start, mention.end - 1) if sentence.spaces[w]), default=None)
    start = title_of(sentence, mention).start
    head = sentence.head_of(mention.words)
    untouched = all(edit.end < start or edit.start > mention.end or not isinstance(edit, Graft) for edit in edits)
    is_plain = (
        sentence.deps[head] != "appos"
        and not sentence.children(head, "appos", "acl")
        and all(child >= start for child in sentence.below[head] if sentence.is_word(child))
    )
    if last_space is None or mention.start in sentence.quoted or not untouched or not is_plain:
        return edits
    if start and sentence.texts[start - 1][0].isupper() and sentence.tags[start - 1].startswith("NN"):
        return edits
    return [*edits, Rename(start, mention.end, last_space, (Excerpt(sentence.index, last_space, mention.end),))]
