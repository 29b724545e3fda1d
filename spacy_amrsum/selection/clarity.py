"""How well a sentence would stand in a summary, before a reader who has not seen its source."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from spacy_amrsum.amr.entities import PERSON_NOUNS, Entities, Mention
from spacy_amrsum.amr.numbers import MONTHS
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits import vocabulary
from spacy_amrsum.edits.wording import Piece
from spacy_amrsum.text.marks import UNCLEAR, unclarity_of_marks
from spacy_amrsum.text.stems import stem
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.text.words import quotations

_SHORTEST, _LONGEST = 6, 50
_SAMPLED_SOURCES = 50
_FEW_SOURCES, _EARLY_OF_FEW, _EARLY = 4, 20, 4
_I = frozenset(["I", "i", "my", "My"])
_I_OR_WE = _I | {"me", "we", "We", "us", "our", "Our"}


class Clarity:
    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self._shared: dict[str, bool] = {}
        self._of_sentences: dict[int, float] = {}
        self._bare_names: dict[int, list[int]] = {}

    def _opens_with(self, source: int, pronouns: frozenset[str]) -> bool:
        opening = (self.topic.sentences[index] for index in self.topic.sentences_of[source][:_EARLY])
        return any(not pronouns.isdisjoint(s.words.texts) and not (s.quoted or quotations(s.words)) for s in opening)

    @cached_property
    def _is_personal(self) -> bool:
        """Whether the sources are people's own accounts, such as reviews, in which "I" is usual."""
        count = len(self.topic.sources)
        return 2 * sum(self._opens_with(source, _I) for source in range(count)) > count

    def of_whole(self, index: int) -> float:
        """The unclarity of a sentence that is taken whole and unparsed."""
        unclarity, words = unclarity_of_marks(self.topic, index), self.topic.sentences[index].words
        if not self.topic.is_english(index):
            return unclarity
        spoken = {word for start, end in quotations(words) for word in range(start, end)}
        lowers = [text.lower() for word, text in enumerate(words.texts) if word not in spoken and text != "US"]
        opening = next((lower for lower in lowers if lower[0].isalpha()), "")
        pronouns = vocabulary.SINGULAR_PRONOUNS | vocabulary.PLURAL_PRONOUNS | {"it", "its"}
        if (
            self._leans_back(opening, words.texts[1:2])
            or opening in vocabulary.CONNECTIVES
            or (opening in pronouns and (opening in vocabulary.SINGULAR_PRONOUNS or not self._is_personal))
        ):
            return max(unclarity, UNCLEAR)
        return max(unclarity, self._of_words(index, lowers, sum(words.spaces)))

    def _leans_back(self, opening: str, following: Sequence[str]) -> bool:
        if opening == "there":
            return not following or following[0] not in ("is", "are", "was", "were", "has", "have", "had", "'s", "will")
        return opening in vocabulary.POINTING_BACK and not (self._is_personal and opening in ("this", "these"))

    def _of_words(self, index: int, lowers: Sequence[str], length: int) -> float:
        unclarity = 0.3 * (length < _SHORTEST) + 0.01 * max(length - _LONGEST, 0)
        if not self._is_personal and not vocabulary.SPEAKER_PRONOUNS.isdisjoint(lowers):
            # An article that did not open in its writer's voice is quoting someone here, and we cannot say whom.
            is_quoting = len(self.topic.sources) > 1 and not _I_OR_WE.isdisjoint(lowers)
            if is_quoting and not self._opens_with(self.topic.sentences[index].source, _I_OR_WE):
                return UNCLEAR
            unclarity += 0.5
        unclarity += 0.12 * (not vocabulary.COMPARING.isdisjoint(lowers))
        if self.topic.spans_days:
            unclarity += 0.5 * (not vocabulary.MOVING_DAYS.isdisjoint(lowers)) + 0.08 * (
                not vocabulary.WEEKDAYS.isdisjoint(lowers)
            )
            unclarity += 0.1 * any(pair in vocabulary.MOVING_WEEKS for pair in pairwise(lowers))
        return min(unclarity, 0.9)

    def of_parsed(self, sentence: Parsed, entities: Entities) -> float:
        """The unclarity that holds whatever a sentence's edits are."""
        if sentence.index not in self._of_sentences:
            self._of_sentences[sentence.index] = self._of_syntax(sentence, entities)
        return self._of_sentences[sentence.index]

    def _of_syntax(self, sentence: Parsed, entities: Entities) -> float:
        unclarity, root = unclarity_of_marks(self.topic, sentence.index), sentence.root
        finite = sentence.tags[root] in vocabulary.FINITE_TAGS or sentence.children(root, "aux", "auxpass")
        if not finite or not sentence.children(root, "nsubj", "nsubjpass", "expl", "csubj"):
            unclarity = max(unclarity, 0.3 if self._is_personal else UNCLEAR)
        if _is_caption(sentence):
            unclarity = max(unclarity, UNCLEAR)
        bare = [
            m for m in entities.mentions[sentence.index] if entities.is_ambiguous(m) or self._is_stranger(m, sentence)
        ]
        self._bare_names[sentence.index] = [mention.end - 1 for mention in bare]
        if any(map(entities.is_shared_surname, bare)):
            unclarity = max(unclarity, 0.6)
        return max(unclarity, 0.12 * (2 * len(sentence.quoted) > sentence.size))

    def _is_stranger(self, mention: Mention, sentence: Parsed) -> bool:
        """A subject with one name and no title, whom the sources do not open with, means nothing to a reader."""
        word = mention.start
        is_bare = mention.kind == "PERSON" and " " not in mention.entity and not sentence.below[word]
        return is_bare and sentence.deps[word] in ("nsubj", "nsubjpass") and not self.is_shared(sentence.lowers[word])

    def of_edited(
        self, pieces: Sequence[Piece], sentence: Parsed, entities: Entities
    ) -> tuple[float, list[tuple[str, bool]]]:
        """The unclarity of one wording, and the nouns that it needs an earlier sentence to introduce."""
        least = self.of_parsed(sentence, entities)
        own = [piece.word for piece in pieces if piece.sentence == sentence.index]
        plain = [word for word in own if word not in sentence.quoted and sentence.texts[word] != "US"]
        lowers = [sentence.lowers[word] for word in plain]
        opening = pieces[0].text.lower()
        if self._leans_back(opening, [piece.text for piece in pieces[1:2]]) or opening in vocabulary.CONNECTIVES - {
            "so"
        }:
            return max(least, UNCLEAR), []
        unclarity = self._of_words(sentence.index, lowers, sum([piece.space for piece in pieces]))
        # In a review, "it" and "they" are the product.
        if not self._is_personal or not vocabulary.SINGULAR_PRONOUNS.isdisjoint(lowers):
            unclarity = max(unclarity, _of_references(pieces, sentence))
        nouns = [] if self._is_personal else _needs(sentence, plain)
        surnames = [(sentence.lowers[word], True) for word in self._bare_names[sentence.index] if word in plain]
        return max(least, unclarity), [(noun, self.is_shared(noun)) for noun in nouns] + surnames

    def is_shared(self, noun: str) -> bool:
        """Whether most sources have the noun early on, so that "the storm" is the same one in all."""
        if noun not in self._shared:
            count = sum(any(introduces(word, noun) for word in words) for words in self._openings)
            self._shared[noun] = 2 * count > len(self._openings) and noun not in vocabulary.ONE_IN_EACH_ARTICLE
        return self._shared[noun]

    @cached_property
    def _openings(self) -> list[set[str]]:
        sentences = self.topic.sentences
        # Two or three articles are mostly of one event, down to its details.
        early = _EARLY_OF_FEW if len(self.topic.sources) <= _FEW_SOURCES else _EARLY
        return [
            {text.lower() for i in own[:early] for text in sentences[i].words.texts}
            for own in self.topic.sentences_of[:_SAMPLED_SOURCES]
        ]


def _is_caption(sentence: Parsed) -> bool:
    """Photo captions tell a past moment in the present tense: "Kell arrives at the court on May 2, 2026"."""
    is_present = any(
        sentence.tags[word] in ("VBZ", "VBP") for word in [sentence.root, *sentence.children(sentence.root, "auxpass")]
    )
    is_dated = (
        sentence.size > 4
        and len(sentence.texts[-2]) == 4
        and sentence.texts[-2].isdigit()
        and any(lower in MONTHS for lower in sentence.lowers[-7:-3])
    )
    is_simple = not sentence.children(sentence.root, "ccomp", "xcomp", "aux", "attr", "acomp")
    return is_present and is_simple and (is_dated or sentence.lowers[sentence.root] == "pictured")


def _of_references(pieces: Sequence[Piece], sentence: Parsed) -> float:
    """The unclarity that pronouns and demonstratives with nothing to refer to raise."""
    person = plural = thing = False
    unclarity = 0.0
    fronted = sentence.subject(sentence.root) or 0
    for piece in pieces:
        if piece.sentence != sentence.index:
            person |= piece.sentence >= 0
            continue
        word, lower, tag = piece.word, sentence.lowers[piece.word], sentence.tags[piece.word]
        # In `"Can a believer be to blame?" he asked`, the believer is not who asked.
        if tag[0] == "N" and not (
            word in sentence.quoted and sentence.tags[fronted] == "PRP" and fronted not in sentence.quoted
        ):
            person |= (
                lower in PERSON_NOUNS
                or sentence.ents[word].endswith("PERSON")
                or lower.endswith(("er", "ist", "or", "man"))
            )
            plural |= tag.endswith("S") or lower in ("police", "couple", "family") or sentence.deps[word] == "conj"
            thing = True
        elif tag in ("PRP", "PRP$"):
            missing = (
                (lower in vocabulary.SINGULAR_PRONOUNS and not person)
                or (lower in vocabulary.PLURAL_PRONOUNS and not plural)
                or (lower in ("it", "its") and not thing and not _is_dummy(sentence, word))
            )
            # In "After his arrest, Kell ...", the subject comes late.
            fits = (
                sentence.ents[fronted].endswith("PERSON")
                if lower in vocabulary.SINGULAR_PRONOUNS
                else sentence.tags[fronted][0] == "N"
            )
            looks_ahead = (
                word < fronted
                and fits
                and fronted not in sentence.ancestors(word)
                and not sentence.children(sentence.root, "ccomp")
            )
            if missing and not looks_ahead:
                if word not in sentence.quoted:
                    return UNCLEAR
                unclarity = 0.5
        elif tag == "DT" and lower in ("this", "that", "these", "those"):
            noun = sentence.heads[word] if sentence.deps[word] == "det" else word
            explained = sentence.children(noun, "relcl", "acl", "prep") and lower == "those"
            if not explained and not sentence.ents[noun].endswith(("DATE", "TIME")):
                unclarity = max(unclarity, 0.15 if word > sentence.root + 3 else 0.5)
    return unclarity


def _is_dummy(sentence: Parsed, word: int) -> bool:
    """The "it" of "it is unclear whether ..."."""
    verb = sentence.heads[word]
    return bool(sentence.children(verb, "acomp", "attr") and sentence.children(verb, "ccomp", "xcomp"))


def _needs(sentence: Parsed, words: Sequence[int]) -> list[str]:
    """The nouns of subjects like "the company", which say nothing of which one is meant."""
    needed, kept = [], set(words)
    for word in words:
        is_vague_object = sentence.deps[word] in ("dobj", "pobj") and sentence.lowers[word] in vocabulary.VAGUE_NOUNS
        if sentence.tags[word] in ("NN", "NNS") and (is_vague_object or _is_in_subject(sentence, word)):
            children = [child for child in sentence.below[word] if child in kept and sentence.is_word(child)]
            definite = any(sentence.lowers[child] == "the" for child in children)
            specified = any(
                (child > word and sentence.deps[child] != "appos")
                or sentence.tags[child] in ("NNP", "JJS")
                or (sentence.ents[child] != "O" and sentence.tags[child] != "CD")
                for child in children
            )
            earlier = [sentence.lowers[w] for w in words if w < word and sentence.tags[w][0] == "N"]
            if definite and not specified and sentence.lowers[word] not in vocabulary.SELF_EXPLAINING:
                # Late in a sentence the noun may sum up what came before, but a speaker is always someone.
                is_late = len(earlier) >= 4 and not _is_speaker(sentence, word)
                if not is_late and not any(introduces(noun, sentence.lowers[word]) for noun in earlier):
                    needed.append(sentence.lowers[word])
    return needed


def _is_speaker(sentence: Parsed, word: int) -> bool:
    return word == sentence.subject(sentence.root) and bool(sentence.children(sentence.root, "ccomp"))


def _is_in_subject(sentence: Parsed, word: int) -> bool:
    """The subject itself, or what it is of: "the causes of the disorder"."""
    if sentence.deps[word] == "pobj" and sentence.lowers[sentence.heads[word]] == "of":
        word = sentence.heads[sentence.heads[word]]
    elif sentence.deps[word] == "poss":
        word = sentence.heads[word]
    return sentence.deps[word] in ("nsubj", "nsubjpass")


def introduces(word: str, noun: str) -> bool:
    """Whether a word, once read, gives "the <noun>" something to refer to."""
    return not senses(word).isdisjoint(senses(noun))


@lru_cache(maxsize=20_000)
def senses(word: str) -> frozenset[object]:
    """What two words have in common if one introduces the other: their stem, or a kind of thing."""
    kinds = (kind for kind in vocabulary.KINDS_OF_THING if vocabulary.is_form_of(word, kind))
    return frozenset([stem(word), *kinds])
