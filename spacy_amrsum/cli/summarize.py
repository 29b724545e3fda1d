"""`amrsum summarize`."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_amrsum.cli.options import (
    AmrlibGenerator,
    AmrlibParser,
    Encoder,
    Encoding,
    Format,
    KeepFields,
    Lang,
    Method,
    Output,
    Pipeline,
    Query,
    Ratio,
    Seen,
    Sentences,
    TextField,
    Words,
    Writer,
    WriterUrl,
    job_of,
    say,
    seen_files,
)
from spacy_amrsum.formats.output import open_output
from spacy_amrsum.terminal import printable


def summarize(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(help="Files, folders, or - for standard input.")],
    form: Annotated[
        Format, typer.Option("--format", help="html writes a report that holds the sources' whole text.")
    ] = Format.TEXT,
    cite: Annotated[
        bool, typer.Option("--cite", help="Show each sentence's sources, and where the sources differ.")
    ] = False,
    output: Output = None,
    keep_fields: KeepFields = None,
    text_field: TextField = None,
    encoding: Encoding = None,
    words: Words = None,
    sentences: Sentences = None,
    ratio: Ratio = None,
    lang: Lang = None,
    method: Method = None,
    query: Query = None,
    seen: Seen = None,
    pipeline: Pipeline = None,
    amrlib_parser: AmrlibParser = None,
    amrlib_generator: AmrlibGenerator = None,
    encoder: Encoder = None,
    writer: Writer = None,
    writer_url: WriterUrl = None,
) -> None:
    """Summarize articles that are all on one subject.

    They may be text, web pages, feeds, PDF, Word, tables, JSON, e-mail, captions and more.
    """
    from spacy_amrsum.formats.files import files_under, read_sources
    from spacy_amrsum.formats.topics import to_line

    job, files = job_of(context), list(files_under(paths))
    with open_output(output, [*files, *seen_files(context)]) as out:
        sources = read_sources(files, text_field, encoding=encoding)
        summary = job.summarize({"sources": sources.records, "query": query or sources.query})
        if form == Format.JSON:
            out.write(to_line({"id": paths[0].stem or paths[0].resolve().name, **summary.to_dict(keep_fields or ())}))
        elif form == Format.HTML:
            out.write(printable(summary.to_html()) if out.isatty() else summary.to_html())
        elif summary.sentences:
            print(summary.with_citations() if cite else summary.text, file=out)
    for note in (*sources.notes, *summary.notes):
        say(note)
