"""From stored offsets to citations."""

from collections.abc import Sequence

from spacy.tokens import Doc

from spacy_amrsum.summary.types import Citation
from spacy_amrsum.text.sources import sources_of
from spacy_amrsum.text.words import text_of


class Citer:
    def __init__(self, doc: Doc) -> None:
        self.doc, self.sources, self.text = doc, sources_of(doc), text_of(doc)

    def __call__(self, index: int, start: int, end: int, kept: Sequence[Sequence[int]]) -> Citation:
        name, offset, *_, meta = self.sources[index]
        ranges, text = [(first, last) for first, last in kept], self.text[offset + start : offset + end]
        return Citation(name, index, start, end, text, ranges, meta, self.doc, offset)
