"""Naming people and organizations in full at first, and shortly afterwards."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from spacy_amrsum.amr.entities import HONORIFICS, Entities, Mention
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.vocabulary import WELL_KNOWN
from spacy_amrsum.selection.draft import Draft, Edit
from spacy_amrsum.writing.wording import dropped_words


def title_of(sentence: Parsed, mention: Mention) -> range:
    """The words before a person's name that say who they are: "former Mayor" in "former Mayor Ann Kell"."""
    head = sentence.head_of(mention.words)
    phrase = sentence.phrase(head)
    before = [child for child in sentence.below[head] if child < mention.start and sentence.is_word(child)]
    plain = all(sentence.deps[c] in ("compound", "nmod", "amod") and sentence.confidence[c] > 0.7 for c in before)
    if mention.kind != "PERSON" or phrase is None or not before or not plain:
        return range(mention.start, mention.start)
    words = range(phrase.start, mention.start)
    is_title = all(sentence.is_word(w) or sentence.texts[w] == "-" for w in words) and sentence.tags[words[-1]] in (
        "NN",
        "NNP",
    )
    is_title &= sentence.lowers[words.start] not in ("a", "an")  # "a tired Ann Kell" is so only that day
    # In "Reed and producer Ann Kell", Reed is someone else.
    is_title &= not any(sentence.deps[w] in ("cc", "conj") or sentence.ents[w].endswith("PERSON") for w in words)
    return words if is_title and sentence.quoted.isdisjoint(words) else range(mention.start, mention.start)


def full_names(sentence: Parsed, entities: Entities) -> Iterator[Edit]:
    """Edits that put a full name for a surname or a pronoun, as if nobody had been introduced yet."""
    named = set()
    if found := entities.pronouns.get(sentence.index):
        word, mention = found
        named.add(mention.entity)
        yield _name_edit(sentence, range(word, word + 1), entities.full_forms.get(mention, mention), entities, mention)
    for mention in entities.mentions[sentence.index]:
        full = entities.full_forms.get(mention)
        is_compound = "-" in sentence.texts[max(mention.start - 1, 0) : mention.end + 1]
        if (
            full
            and not is_compound
            and mention.kind == "PERSON"
            and mention.entity not in named
            and mention.start not in sentence.quoted
        ):
            title = title_of(sentence, mention)
            if title and sentence.texts[title.start] not in HONORIFICS:
                yield Edit(
                    "name", mention.start, mention.end, full.sentence, full.words, shared=(mention.start, full.end - 1)
                )
            elif not mention.start or not sentence.texts[mention.start - 1][0].isupper() or title or mention.start == 1:
                start = mention.start - (sentence.texts[mention.start - 1] in HONORIFICS and mention.start > 0)
                yield _name_edit(sentence, range(start, mention.end), full, entities)
        elif full and mention.kind == "ORG" and not is_compound and mention.entity not in named:
            yield from _spelled_out(sentence, mention, full)
        named.add(mention.entity)


def _spelled_out(sentence: Parsed, mention: Mention, full: Mention) -> Iterator[Edit]:
    """ "The PSO" becomes "the Product Safety Office (PSO)"."""
    stands_alone = sentence.deps[mention.start] in ("nsubj", "nsubjpass", "dobj", "pobj")
    has_article = mention.start > 0 and sentence.lowers[mention.start - 1] == "the"
    if stands_alone and has_article and mention.start not in sentence.quoted and mention.text not in WELL_KNOWN:
        shared = (mention.start, full.end - 1)
        yield Edit("name", mention.start, mention.start, full.sentence, full.words, after=("(",), shared=shared)
        yield Edit("name", mention.end, mention.end, full.sentence, after=(")",), shared=shared)


def _name_edit(sentence: Parsed, words: range, full: Mention, entities: Entities, link: Mention | None = None) -> Edit:
    title = title_of(entities.parsed[full.sentence], full)
    # A title that leans on its own sentence, as "his lawyer" or "fellow pilot" does, stays there.
    donor = entities.parsed[full.sentence]
    stands_alone = len(title) <= 5 and all(
        donor.tags[w] != "PRP$" and donor.lowers[w] not in ("fellow", "then", "other") for w in title
    )
    stands_alone &= bool(title) and (len(title) > 1 or donor.tags[title.start] == "NNP")
    is_modified = any(child < words.start for child in sentence.below[words[-1]] if sentence.is_word(child))
    taken = range(title.start if stands_alone and not is_modified else full.start, full.end)
    evidence = [link.sentence] if link and link.sentence != full.sentence else []
    return Edit(
        "name", words.start, words.stop, full.sentence, taken, shared=(words[-1], full.end - 1), evidence=evidence
    )


def shortened(drafts: Sequence[Draft], entities: Entities) -> Iterator[list[Edit]]:
    """Each draft's edits, with a surname alone for each person whom an earlier draft named in full."""
    bearers: dict[str, set[str]] = defaultdict(set)
    for name in {m.entity for d in drafts for m in _people(d, entities) if " " in m.entity}:
        bearers[name.split()[-1]].add(name)
    introduced: set[str] = set()
    acronyms: set[str] = set()
    for draft in drafts:
        sentence, edits = entities.parsed[draft.sentence], list(draft.edits)
        edits = [e for e in edits if not (e.kind == "name" and e.after and sentence.texts[e.shared[0]] in acronyms)]
        acronyms.update(piece.text for piece, after in pairwise(draft.pieces) if after.text == ")")
        for mention in (mention for mention in _people(draft, entities) if " " in mention.entity):
            surname = mention.entity.split()[-1]
            if surname in introduced and all(_is_one_name(*pair) for pair in combinations(bearers[surname], 2)):
                # In a Chinese or Korean name the last word is not the surname, so the sources must use it alone.
                if mention in entities.full_forms or entities.goes_by(mention.entity, surname):
                    edits = _shorten(sentence, mention, edits)
            introduced.add(surname)
        yield edits


def _is_one_name(one: str, other: str) -> bool:
    """Whether two names with one surname differ only in a middle name, or as "Mohamed" does from "Mohammed"."""
    shorter, longer = sorted((one.split(), other.split()), key=len)
    first, second = (re.sub(r"(.)\1", r"\1", name[0]) for name in (shorter, longer))
    return first == second and set(shorter[1:]) <= set(longer[1:])


def _people(draft: Draft, entities: Entities) -> list[Mention]:
    dropped = dropped_words([edit for edit in draft.edits if edit.kind != "name"])
    found = [m for m in entities.mentions[draft.sentence] if m.kind == "PERSON" and m.end - 1 not in dropped]
    if pronoun := entities.pronouns.get(draft.sentence):
        found.insert(0, pronoun[1]._replace(sentence=draft.sentence, start=pronoun[0], end=pronoun[0] + 1, text=""))
    return found


def _shorten(sentence: Parsed, mention: Mention, edits: list[Edit]) -> list[Edit]:
    naming = next((edit for edit in edits if edit.kind == "name" and edit.end == mention.end), None)
    others = [edit for edit in edits if edit is not naming]
    if naming:
        return others if mention.text else [*others, naming._replace(taken=naming.taken[-1:])]
    last_space = max((w + 1 for w in range(mention.start, mention.end - 1) if sentence.spaces[w]), default=None)
    start = title_of(sentence, mention).start
    head = sentence.head_of(mention.words)
    untouched = all(edit.end < start or edit.start > mention.end or not edit.fuses for edit in edits)
    is_plain = (
        sentence.deps[head] != "appos"
        and not sentence.children(head, "appos", "acl")
        and all(child >= start for child in sentence.below[head] if sentence.is_word(child))
    )
    if last_space is None or mention.start in sentence.quoted or not untouched or not is_plain:
        return edits
    if start and sentence.texts[start - 1][0].isupper() and sentence.tags[start - 1].startswith("NN"):
        return edits
    return [*edits, Edit("shorten", start, last_space)]
