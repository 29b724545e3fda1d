"""Applying edits to a sentence's words, and mending its commas, spaces and capitals."""

from collections.abc import Mapping, Sequence
from itertools import count, pairwise, repeat
from typing import NamedTuple

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.types import Drop, Edit, Excerpt, Rename, dropped_words, replaced_words
from spacy_amrsum.text.boundaries import CLOSERS, TERMINALS
from spacy_amrsum.text.scripts import is_unspaced
from spacy_amrsum.text.sentences import Sentence

_TIGHT = frozenset([",", ".", ";", ":", "!", "?", ")", "'s", "’s"])
_FINITE = frozenset(["VBD", "VBZ", "VBP", "MD"])
_MAY_BE_SET_OFF = frozenset(
    "appos relcl acl advcl prep parataxis conj cc ccomp npadvmod advmod amod intj dep xcomp".split()
)
# Sources differ in their quotation marks, and a summary should not.
_PLAIN_MARKS = str.maketrans("“”‘’", "\"\"''")


class Piece(NamedTuple):
    """One written word, and where it comes from. A word or mark of our own has -1 for its sentence and word."""

    sentence: int
    word: int
    text: str
    space: bool


def text_of_pieces(pieces: Sequence[Piece]) -> str:
    return "".join([text + " " if space else text for _, _, text, space in pieces]).rstrip()


def whole(index: int, sentence: Sentence, lang: str = "en") -> list[Piece]:
    texts = sentence.words.texts
    if lang == "en" and not "".join(texts).isascii():
        texts = [text.translate(_PLAIN_MARKS) for text in texts]
    pieces = list(map(Piece, repeat(index), count(), texts, sentence.words.spaces))
    # A list item or a line of a transcript would run into the next sentence.
    return _finished(pieces) if texts[-1][-1].isalnum() and not is_unspaced(texts[-1]) else pieces


def added(text: str) -> Piece:
    return Piece(-1, -1, text, True)


def has_stray_comma(sentence: Parsed, pieces: Sequence[Piece]) -> bool:
    """Whether a comma before a verb has lost the one that it paired with: "Kell of Dunmere, was arrested"."""
    kept = {piece.word for piece in pieces if piece.sentence == sentence.index}
    for comma, verb in pairwise(pieces):
        if comma.text == "," and verb.sentence == sentence.index and sentence.tags[verb.word] in _FINITE:
            partners = [word for word in range(verb.word - 1) if sentence.texts[word] == ","][-1:]
            # In "..., said Kell" the verb has its subject after it, and needs no pair.
            is_inverted = any(subject > verb.word for subject in sentence.children(verb.word, "nsubj"))
            if sentence.texts[verb.word - 1] == "," and not kept.issuperset(partners) and not is_inverted:
                return True
    return False


class Wording:
    def __init__(self, parsed: Mapping[int, Parsed]) -> None:
        self.parsed = parsed
        self._pieces: dict[int, list[Piece]] = {}
        self._set_off: dict[int, list[tuple[int, range, bool, bool]]] = {}

    def __call__(self, index: int, edits: Sequence[Edit]) -> list[Piece]:
        own = self._whole(index)
        if not edits:
            return own
        gone = dropped_words(edits).union(*(replaced_words(index, e) for e in edits if isinstance(e, Rename)))
        written: list[Piece] = []
        at = 0
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
            _append(written, own[at : edit.start])
            at = max(at, edit.end)
            if not isinstance(edit, Drop):
                for part in edit.text:
                    _append(written, [added(part)] if isinstance(part, str) else self._excerpt(part))
                if at == 0:  # the sentence's first word no longer opens it
                    own = [self._uncapitalized(own[0]), *own[1:]]
            elif edit.is_aside and written:
                # A date or a name that was put in ends a phrase as the word that it stands for did.
                left = written[-1] if written[-1].sentence == index else own[edit.start - 1]
                if self._needs_comma(index, gone, left, at):
                    is_paired = any(piece.text == "," for piece in written)
                    # A lone comma never parts a subject from its "would".
                    _append(written, [added(",")] * (is_paired or self.parsed[index].tags[at : at + 1] != ["MD"]))
        _append(written, own[at:])
        tags = self.parsed[index].tags
        for place, piece in enumerate(written[1:]):
            if piece.sentence == index and tags[piece.word] == "POS":  # a lone apostrophe is not always one
                written[place] = written[place]._replace(space=False)
        return _finished(written)

    def _whole(self, index: int) -> list[Piece]:
        if index not in self._pieces:
            self._pieces[index] = whole(index, self.parsed[index].sentence)
        return self._pieces[index]

    def _excerpt(self, excerpt: Excerpt) -> list[Piece]:
        pieces = self._whole(excerpt.sentence)[excerpt.start : excerpt.end]
        return [self._uncapitalized(piece) if piece.word == 0 else piece for piece in pieces]

    def _uncapitalized(self, piece: Piece) -> Piece:
        sentence = self.parsed[piece.sentence]
        is_name = (
            sentence.tags[0].startswith("NNP")
            or sentence.ents[0] not in ("O", "B-CARDINAL")
            or not piece.text.istitle()
        )
        is_name |= sentence.deps[0] in ("compound", "nmod") and sentence.texts[1].istitle()
        return piece if is_name and sentence.tags[0] != "DT" else piece._replace(text=piece.text.lower())

    def _needs_comma(self, index: int, dropped: set[int], left: Piece, right: int) -> bool:
        """Whether a phrase that stays had its comma at the gap."""
        for head, phrase, before, after in self._phrases_set_off(index):
            if head not in dropped:
                kept = [word for word in phrase if word not in dropped]
                is_last = kept[-1] <= left.word < phrase.stop + (not left.text[0].isalnum())
                ends_here = left.sentence == index and is_last and phrase.stop <= right
                if (after and ends_here) or (before and kept[0] == right):
                    return True
        return False

    def _phrases_set_off(self, index: int) -> list[tuple[int, range, bool, bool]]:
        """Each phrase that has commas of its own: its head, its words, and on which sides."""
        if index not in self._set_off:
            sentence, found = self.parsed[index], []
            texts = [*sentence.texts, ""]
            for head, dep in enumerate(sentence.deps):
                if dep in _MAY_BE_SET_OFF and (phrase := sentence.phrase(head)):
                    fronted = head < sentence.heads[head]
                    before = texts[phrase.start - 1] == "," and not (fronted and dep in ("advmod", "amod"))
                    after = texts[phrase.stop] == "," and (fronted or (before and dep not in ("conj", "cc", "ccomp")))
                    if dep in ("conj", "cc"):  # two nouns need no comma between them
                        owner = sentence.heads[head]
                        before &= (
                            sentence.tags[owner].startswith("VB")
                            or sentence.deps[owner] == "conj"
                            or sentence.lowers[phrase.start - 1 + (dep == "cc")] not in ("and", "or")
                        )
                    if dep == "prep" and not fronted:
                        # The comma before a plain "in ..." closes the phrase before it.
                        before = after = before and sentence.lowers[phrase.start] in (
                            "according",
                            "including",
                            "such",
                            "despite",
                        )
                    if before or after:
                        found.append((head, phrase, before and dep not in ("ccomp", "xcomp"), after))
            self._set_off[index] = found
        return self._set_off[index]


def _append(written: list[Piece], pieces: list[Piece]) -> None:
    """Join two runs of words, and mend the marks and the space between them unless they were neighbours."""
    if not pieces:
        return
    first = pieces[0].text
    if not written:
        written += pieces[first == "," :]
        return
    if pieces[0].word > 0 and written[-1][:2] == (pieces[0].sentence, pieces[0].word - 1):
        written += pieces
        return
    if written[-1].text in (",", "—", "–") and first in (",", ".", ";", ":", "!", ")", "—"):
        written.pop()
    if first == "." and len(pieces) == 1 and [piece.text for piece in written[-2:]] == [",", '"']:
        return  # the quotation's comma becomes the stop
    if written and written[-1].text.endswith(".") and first == "." and len(pieces) == 1:
        return  # an abbreviation's stop ends the sentence too
    if written:
        last = written[-1]
        written[-1] = last._replace(space=first not in _TIGHT and last.text != "(")
    written += pieces


def _finished(written: list[Piece]) -> list[Piece]:
    closing = len(written) - 1
    while closing and written[closing].text in CLOSERS - {")", "]"}:
        closing -= 1
    if written[closing].text == ",":
        written[closing] = Piece(-1, -1, ".", written[closing].space)
    elif written[closing].text[-1] not in TERMINALS:
        written[-1] = written[-1]._replace(space=False)
        written.append(added("."))
    if written[0].text.islower():
        written[0] = written[0]._replace(text=written[0].text[0].title() + written[0].text[1:])
    return written
