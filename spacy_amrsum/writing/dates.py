"""Leaving out a date's year where the date before it has given that year."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy_amrsum.edits.types import Drop, Edit


def without_known_years(edit_sets: Iterable[tuple[Edit, ...]]) -> Iterator[tuple[Edit, ...]]:
    """The edits of each sentence, in reading order. The graphs keep their years."""
    known = None
    for edits in edit_sets:
        shorter = []
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
            if not isinstance(edit, Drop) and (year := dict(edit.attributes).get("year")):
                if year == known and edit.text[1:][-3:] == (",", year, ","):
                    # A date that opens its sentence still needs the comma after it.
                    edit = replace(edit, text=edit.text[: -2 if edit.end == 0 else -3])
                known = year
            shorter.append(edit)
        yield tuple(shorter)
