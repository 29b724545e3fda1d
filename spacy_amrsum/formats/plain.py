"""Plain text. It is left as it is, so that citations index the file, unless it is an export or a timed transcript."""

from spacy_amrsum.formats.captions import timed_lines
from spacy_amrsum.formats.exports import articles_in
from spacy_amrsum.formats.reading import Reading, Record, article


def read_plain(file: Reading) -> list[Record]:
    return articles_in(file.text) or article(timed_lines(file.text) or file.text)
