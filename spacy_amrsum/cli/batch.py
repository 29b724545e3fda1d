"""`amrsum batch`."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_amrsum.cli.options import (
    AmrlibGenerator,
    AmrlibParser,
    Encoder,
    Encoding,
    KeepFields,
    Lang,
    Method,
    Output,
    Pipeline,
    Query,
    Ratio,
    Seen,
    Sentences,
    Words,
    Writer,
    WriterUrl,
    job_of,
    say,
    seen_files,
)
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.output import check_output


def batch(
    context: typer.Context,
    topics: Annotated[Path, typer.Argument(help="JSON lines, one topic each, or a JSON array.")],
    output: Output = None,
    keep_fields: KeepFields = None,
    workers: Annotated[int | None, typer.Option(min=1, help="How many processes summarize. [default: 1]")] = None,
    dask: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler, or on a 'local' one.")
    ] = None,
    timeout: Annotated[float, typer.Option(min=0.1, help="The seconds that one topic may take.")] = 600,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the output, rather than continue it.")
    ] = False,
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
    """Summarize each topic in a file, as JSON lines.

    A topic that fails gets an error row. To finish a job that was stopped, run the same command again.
    """
    from spacy_amrsum.batch.run import run_batch

    if output:
        check_output(output, seen_files(context))
    tally = run_batch(job_of(context), topics, output, workers, dask, timeout, overwrite)
    if tally.noted:
        say(f"{tally.noted} of {tally.topics} summaries have notes; the first: {tally.first_note}")
    if tally.failed:
        raise AmrsumError(f"{tally.failed} of {tally.topics} topics failed; the first: {tally.first_error}")
    say(f"0 of {tally.topics} topics failed" + f"; {tally.resumed} were done before" * bool(tally.resumed))
