"""A data frame's rows as sources, with the column names that a CSV file may have."""

import warnings
from typing import TypeVar

from spacy_amrsum.formats.reading import Reading, Record
from spacy_amrsum.text.frames import rows_of

Given = TypeVar("Given")


def unframed(sources: Given) -> Given | list[Record]:
    """Anything but a data frame is returned as it is."""
    if not (rows := rows_of(sources)):
        return sources
    from spacy_amrsum.formats.fields import sources_in

    frame = Reading("the data frame", b"", is_file=False)
    records = sources_in(frame, rows)
    for note in frame.notes:
        warnings.warn(note, stacklevel=3)
    return records
