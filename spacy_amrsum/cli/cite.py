"""`amrsum cite`."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_amrsum.cli.options import Encoding, Format, KeepFields, Output, TextField, say
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.output import open_output
from spacy_amrsum.terminal import printable


def cite(
    summary: Annotated[Path, typer.Argument(help="The text to check, as plain text, or - for standard input.")],
    paths: Annotated[list[Path], typer.Argument(help="Its sources: anything that summarize reads.")],
    form: Annotated[
        Format, typer.Option("--format", help="html writes a report that holds the sources' whole text.")
    ] = Format.TEXT,
    output: Output = None,
    keep_fields: KeepFields = None,
    text_field: TextField = None,
    encoding: Encoding = None,
) -> None:
    """Check a summary that anyone wrote against its sources.

    It cites the evidence for each sentence, and lists the words that the sources do not bear out. It finds faults, and
    proves nothing.
    """
    from spacy_amrsum import api
    from spacy_amrsum.formats.decoding import read_text
    from spacy_amrsum.formats.files import files_under, read_sources
    from spacy_amrsum.formats.topics import to_line
    from spacy_amrsum.summary.types import CHECK_CAVEAT

    if str(summary) == "-" and summary in paths:
        raise AmrsumError("standard input can hold the summary or the sources, but not both")
    # A summary that is kept in its sources' folder would bear itself out.
    files = [file for file in files_under(paths) if file.resolve() != summary.resolve()]
    with open_output(output, [summary, *files]) as out:
        text, sources = read_text(summary, encoding), read_sources(files, text_field, encoding=encoding)
        cited = api.cite(text, sources.records)
        if form == Format.JSON:
            out.write(to_line({"id": summary.stem, **cited.to_dict(keep_fields or ())}))
        elif form == Format.HTML:
            out.write(printable(cited.to_html()) if out.isatty() else cited.to_html())
        elif cited.sentences:
            print(cited.with_citations(), file=out)
    for note in (*sources.notes, *cited.notes, CHECK_CAVEAT):
        say(note)
