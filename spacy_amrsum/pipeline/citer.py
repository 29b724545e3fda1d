"""From stored offsets to citations."""

from collections.abc import Sequence

from spacy.tokens import Doc

from spacy_amrsum.summary.types import Citation
from spacy_amrsum.text.sources import sources_of


class Citer:
    def __init__(self, doc: Doc) -> None:
        self.doc, self.sources = doc, sources_of(doc)

    def __call__(self, index: int, start: int, end: int, kept: Sequence[Sequence[int]]) -> Citation:
        name, offset, *_, meta = self.sources[index]
        ranges, text = [(first, last) for first, last in kept], self._text(offset + start, offset + end)
        return Citation(name, index, start, end, text, ranges, meta, self.doc, offset)

    def _text(self, start: int, end: int) -> str:
        """`doc.text[start:end]`, without putting the whole text together."""
        span = self.doc.char_span(start, end, alignment_mode="expand")
        assert span is not None
        return span.text_with_ws[start - span.start_char : end - span.start_char]
