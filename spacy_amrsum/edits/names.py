"""Full names for surnames, pronouns and acronyms, which a sentence needs outside its source."""

from collections.abc import Iterator

from spacy_amrsum.amr.entities import HONORIFICS, Entities, Mention
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.types import Excerpt, Rename
from spacy_amrsum.facts.stories import Stories
from spacy_amrsum.text.stems import stem

_LONGEST_TITLE = 5
_WELL_KNOWN = frozenset("BBC CIA EU FBI FDA NATO NBA NFL UK UN US USA".split())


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


def can_lend(entities: Entities, donor: Parsed, title: range, sentence: Parsed) -> bool:
    """Whether a title can stand in another sentence. "His lawyer" and "fellow pilot" lean on their own."""
    if not 0 < len(title) <= _LONGEST_TITLE or donor.texts[title.start].title() in HONORIFICS:
        return False
    is_plain = all(donor.tags[word] in ("NN", "NNS", "NNP", "NNPS", "JJ", "IN", "HYPH") for word in title)
    is_relative = any(donor.lowers[word] in ("fellow", "then", "other") for word in title)
    is_said = stem(donor.texts[title[-1]]) in map(stem, sentence.texts)
    # A title that opens its sentence has a capital there, which is wrong elsewhere if any source writes it without.
    in_lower_case = (donor.lowers[0] in own.words.texts for own in entities.topic.sentences)
    return is_plain and not is_relative and not is_said and (title.start > 0 or not any(in_lower_case))


def is_one_person(stories: Stories, name: Mention, other: Mention) -> bool:
    """Whether two mentions of one name are of one person. The name proves nothing, so the rest of the stories must."""
    stems = [stem for own in (name, other) for stem in stories.phrases.words_of(own.sentence)[own.start : own.end]]
    return stories.are_one(name.sentence, other.sentence, ignored=stems)


def full_names(sentence: Parsed, entities: Entities) -> Iterator[Rename]:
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
            and not _is_there_already(sentence, mention, full)
            and sentence.deps[mention.end - 1] != "appos"  # "his wife, Rose" is no surname
        ):
            title = title_of(sentence, mention)
            if title and sentence.texts[title.start] not in HONORIFICS:
                yield Rename(mention.start, mention.end, mention.start, (_excerpt(full),))
            elif not mention.start or not sentence.texts[mention.start - 1][0].isupper() or title or mention.start == 1:
                start = mention.start - (sentence.texts[mention.start - 1] in HONORIFICS and mention.start > 0)
                yield _name_edit(sentence, range(start, mention.end), full, entities)
        elif full and mention.kind == "ORG" and not is_compound and mention.entity not in named:
            yield from _spelled_out(sentence, mention, full)
        named.add(mention.entity)


def _is_there_already(sentence: Parsed, mention: Mention, full: Mention) -> bool:
    """The parser can miss a given name that is also a word, as in "Will Arden", or split "Arden, Kell and Co."."""
    return not set(full.text.lower().split()).isdisjoint(sentence.lowers[max(mention.start - 3, 0) : mention.start])


def _spelled_out(sentence: Parsed, mention: Mention, full: Mention) -> Iterator[Rename]:
    """ "The PSO" becomes "the Product Safety Office (PSO)"."""
    stands_alone = sentence.deps[mention.start] in ("nsubj", "nsubjpass", "dobj", "pobj")
    has_article = mention.start > 0 and sentence.lowers[mention.start - 1] == "the"
    if stands_alone and has_article and mention.start not in sentence.quoted and mention.text not in _WELL_KNOWN:
        yield Rename(mention.start, mention.end, mention.start, (_excerpt(full), "(", _excerpt(mention), ")"))


def _excerpt(mention: Mention) -> Excerpt:
    return Excerpt(mention.sentence, mention.start, mention.end)


def _name_edit(
    sentence: Parsed, words: range, full: Mention, entities: Entities, link: Mention | None = None
) -> Rename:
    donor = entities.parsed[full.sentence]
    title = title_of(donor, full)
    stands_alone = can_lend(entities, donor, title, sentence) and (len(title) > 1 or donor.tags[title.start] == "NNP")
    is_modified = any(child < words.start for child in sentence.below[words[-1]] if sentence.is_word(child))
    name = Excerpt(full.sentence, title.start if stands_alone and not is_modified else full.start, full.end)
    evidence = (link.sentence,) if link and link.sentence != full.sentence else ()
    return Rename(words.start, words.stop, words[-1], (name,), evidence=evidence)
