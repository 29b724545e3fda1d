"""A source's candidate sentences: its prose, trimmed of debris."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from spacy_amrsum.text.boundaries import CLOSERS, TERMINALS, line_starts, paragraph_starts, sentence_starts
from spacy_amrsum.text.debris import is_debris, opening_debris
from spacy_amrsum.text.unpunctuated import guessed_starts, lacks_punctuation
from spacy_amrsum.text.words import Words, quotations


@dataclass(slots=True)
class Sentence:
    source: int
    position: int
    """Its place among its source's candidates, from 0."""
    words: Words
    opens_paragraph: bool = False
    quoted: bool = False
    """Whether it lies inside a quotation that began in an earlier sentence."""

    @property
    def complete(self) -> bool:
        """Whether it ends as a sentence does. Headings and cut-off lines do not."""
        for text in reversed(self.words.texts):
            if text not in CLOSERS:
                return text[-1:] in TERMINALS and text not in ("...", "…")
        return False


def split_source(
    words: Words, text: str, offset: int, source: int, preset: Sequence[int] = ()
) -> tuple[list[Sentence], list[int]]:
    """The candidates of one source, and the first token of all its sentences, debris included.

    `preset` holds the first tokens of boundaries to keep, in place of ours.
    """
    candidates: list[Sentence] = []
    first_tokens = []
    if preset:
        pieces = _preset_pieces(words, preset)
    else:
        pieces = _own_pieces(words, text, offset)
    for piece, opens_paragraph, quoted in pieces:
        first_tokens.append(piece.tokens[0])
        end = len(piece) - (piece.texts[-1] == ";" and len(piece) > 1)
        start = opening_debris(piece) if opens_paragraph or len(candidates) < 2 else 0
        prose = piece[start:end] if end - start < len(piece) else piece
        if not is_debris(prose.text):
            candidates.append(Sentence(source, len(candidates), prose, opens_paragraph, quoted))
    return candidates, first_tokens


def _own_pieces(words: Words, text: str, offset: int) -> Iterator[tuple[Words, bool, bool]]:
    for first, last in pairwise([*paragraph_starts(words, text, offset), len(words)]):
        paragraph = words[first:last]
        quotes = quotations(paragraph)
        for start, end in pairwise([*sentence_starts(paragraph), len(paragraph)]):
            run = paragraph[start:end]
            if lacks_punctuation(run):
                for cut, stop in pairwise([*guessed_starts(run, line_starts(run, text, offset)), len(run)]):
                    yield run[cut:stop], start + cut == 0, _is_inside(quotes, start + cut)
            else:
                yield run, start == 0, _is_inside(quotes, start)


def _preset_pieces(words: Words, first_tokens: Sequence[int]) -> Iterator[tuple[Words, bool, bool]]:
    starts = sorted({0, len(words), *(bisect_left(words.tokens, token) for token in first_tokens)})
    quotes = [(a, b) for a, b in quotations(words) if a >= 0 and b <= len(words)]
    for start, end in pairwise(starts):
        yield words[start:end], True, _is_inside(quotes, start)


def _is_inside(quotes: list[tuple[int, int]], index: int) -> bool:
    following = bisect_left(quotes, (index, 0))
    return following > 0 and index < quotes[following - 1][1]
