"""PDF files, which hold no sentences but only letters at places.

`drawing.py` asks PDFium for the words that a page shows, `layout.py` puts them into lines in reading order, and
`document.py` joins the lines of all the pages into paragraphs.
"""

from spacy_amrsum.extras import needs_extra
from spacy_amrsum.formats.reading import Reading, Record


def read_pdf(file: Reading) -> list[Record]:
    with needs_extra("files"):
        from spacy_amrsum.formats.pdf.document import read_document

        return read_document(file)
