"""`amrsum evaluate`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from spacy_amrsum.cli.options import (
    AmrlibGenerator,
    AmrlibParser,
    Encoder,
    Encoding,
    Lang,
    Method,
    Pipeline,
    Query,
    Ratio,
    Sentences,
    Words,
    job_of,
)


def evaluate(
    context: typer.Context,
    topics: Annotated[Path, typer.Argument(help="JSON lines, one topic each, with references.")],
    summaries: Annotated[
        Path | None, typer.Option(help="Score this output of batch, rather than summarize anew.")
    ] = None,
    encoding: Encoding = None,
    words: Words = None,
    sentences: Sentences = None,
    ratio: Ratio = None,
    lang: Lang = None,
    method: Method = None,
    query: Query = None,
    pipeline: Pipeline = None,
    amrlib_parser: AmrlibParser = None,
    amrlib_generator: AmrlibGenerator = None,
    encoder: Encoder = None,
) -> None:
    """Score summaries against references with ROUGE."""
    from spacy_amrsum.batch.evaluate import evaluate as run

    print(json.dumps(run(job_of(context), topics, summaries)))
