"""Plain text. It is left as it is, so that citations index the file, unless it is an export or a timed transcript."""

from spacy_amrsum.formats.captions import timed_lines
from spacy_amrsum.formats.exports import articles_in
from spacy_amrsum.formats.reading import Reading, Record, article


def read_plain(file: Reading) -> list[Record]:
    lines = file.text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return articles_in(lines) or article(timed_lines(lines) or file.text)
