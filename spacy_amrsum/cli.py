"""The `amrsum` commands. They import what they need when they run, so `--help` is quick."""

import atexit
import gc
import io
import json
import sys
import warnings
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.output import open_output

if TYPE_CHECKING:
    from spacy_amrsum.batch.job import Job

app = typer.Typer(
    help="Cited summaries of many articles on one subject.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    HTML = "html"


Words = Annotated[int | None, typer.Option("--words", help="At most this many words. [default: 100]")]
Sentences = Annotated[int | None, typer.Option("--sentences", help="This many sentences.")]
Ratio = Annotated[float | None, typer.Option("--ratio", help="This share of the sources' words.")]
Lang = Annotated[str | None, typer.Option("--lang", help="A spaCy language code. [default: en]")]
Method = Annotated[str | None, typer.Option("--method", help="amr, extractive, ranker or auto. [default: auto]")]
Query = Annotated[str | None, typer.Option("--query", help="What the summary should be about.")]
Pipeline = Annotated[str | None, typer.Option("--pipeline", help="A spaCy pipeline's name or folder.")]
AmrlibParser = Annotated[str | None, typer.Option(metavar="DIR", help="Parse with this amrlib model.")]
AmrlibGenerator = Annotated[str | None, typer.Option(metavar="DIR", help="Paraphrase with this amrlib model.")]
Encoder = Annotated[str | None, typer.Option(metavar="DIR", help="A local copy of the ranker's encoder.")]
TextField = Annotated[str | None, typer.Option(help="The column or key with the text, in CSV, TSV and JSON.")]
Output = Annotated[Path | None, typer.Option("-o", "--output", help="Write here, not to standard output.")]


def _job(context: typer.Context) -> "Job":
    """The options that `summarize`, `batch` and `evaluate` share."""
    from dataclasses import fields

    from spacy_amrsum.batch.job import Job
    from spacy_amrsum.summary.budget import Budget

    given = context.params
    budget = Budget(given["words"], given["sentences"], given["ratio"])
    return Job(budget, **{field.name: given[field.name] for field in fields(Job)[1:]})


def _say(message: object) -> None:
    typer.echo(f"amrsum: {message}", err=True)


@app.command()
def summarize(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(help="Files, folders, or - for standard input.")],
    form: Annotated[Format, typer.Option("--format")] = Format.TEXT,
    cite: Annotated[bool, typer.Option("--cite", help="Number each sentence's sources, and list them.")] = False,
    output: Output = None,
    text_field: TextField = None,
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
    """Summarize files as one topic: text, Markdown, HTML, PDF, DOCX, JSON, JSONL, CSV, TSV, .spacy or DUC's SGML."""
    from spacy_amrsum.formats.files import files_under, read_sources
    from spacy_amrsum.formats.topics import to_line

    job, files = _job(context), list(files_under(paths))
    with open_output(output, files) as out:
        sources = read_sources(files, text_field)
        summary = job.summarize({"sources": sources.records, "query": query or sources.query})
        if form == Format.JSON:
            out.write(to_line({"id": paths[0].stem or paths[0].resolve().name, **summary.to_dict()}))
        elif form == Format.HTML:
            out.write(summary.to_html())
        elif summary.sentences:
            print(summary.with_citations() if cite else summary.text, file=out)
    for note in (*sources.notes, *summary.notes):
        _say(note)


@app.command()
def batch(
    context: typer.Context,
    topics: Annotated[Path, typer.Argument(help="JSON lines, one topic each.")],
    output: Output = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes to run. [default: 1]")] = None,
    dask: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler, or 'local'.")] = None,
    timeout: Annotated[float, typer.Option(min=0.1, help="The seconds that one topic may take.")] = 600,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the output, and not continue it.")] = False,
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
    """Summarize many topics, in order. One that fails gets an error row. Run it again to finish a stopped job."""
    from spacy_amrsum.batch.run import run_batch

    tally = run_batch(_job(context), topics, output, workers, dask, timeout, overwrite)
    if tally.noted:
        _say(f"{tally.noted} of {tally.topics} summaries have notes; the first: {tally.first_note}")
    if tally.failed:
        raise AmrsumError(f"{tally.failed} of {tally.topics} topics failed; the first: {tally.first_error}")
    _say(f"0 of {tally.topics} topics failed" + f"; {tally.resumed} were done before" * bool(tally.resumed))


@app.command()
def group(
    feed: Annotated[list[Path], typer.Argument(help="JSON lines, an article each, or anything that summarize reads.")],
    output: Output = None,
    text_field: TextField = None,
    lang: Lang = None,
    likeness: Annotated[float | None, typer.Option(help="From 0 to 1. Higher gives narrower topics.")] = None,
) -> None:
    """Sort loose articles into topics, for batch."""
    from spacy_amrsum.batch import grouping
    from spacy_amrsum.formats.files import files_under, read_sources
    from spacy_amrsum.formats.topics import to_line

    files = list(files_under(feed))
    with open_output(output, files) as out:
        articles = read_sources(files, text_field, name_all=len(files) > 1)
        topics = grouping.group(articles.records, lang=lang or "en", likeness=likeness)
        out.writelines(map(to_line, topics))
    for note in articles.notes:
        _say(note)
    alone = sum(len(topic["sources"]) == 1 for topic in topics)
    _say(f"{len(articles.records)} articles in {len(topics)} topics, {alone} of them alone")


@app.command()
def parse(
    sentences: Annotated[Path, typer.Argument(help="A sentence a line, or - for standard input.")],
    alignments: Annotated[bool, typer.Option("--alignments", help="Mark each node with its tokens.")] = False,
    output: Output = None,
    weights: Annotated[str, typer.Option(help="A trained parser's folder.")] = "default",
    amrlib_parser: AmrlibParser = None,
) -> None:
    """Write each sentence's AMR graph as PENMAN."""
    from spacy_amrsum.formats.decoding import read_text
    from spacy_amrsum.pipeline.annotator import stand_in_note
    from spacy_amrsum.pipeline.build import parse_lines

    lines = read_text(sentences).splitlines()
    failed = total = 0
    with open_output(output, [sentences]) as out:
        for graph in parse_lines(lines, weights, amrlib_parser):
            print(graph.to_penman(alignments), end="\n\n", file=out)
            failed, total = failed + graph.is_stand_in, total + 1
    if amrlib_parser:
        _say(stand_in_note(failed, total))


@app.command()
def evaluate(
    context: typer.Context,
    topics: Annotated[Path, typer.Argument(help="JSON lines, one topic each, with references.")],
    summaries: Annotated[Path | None, typer.Option(help="Score this output of batch, and make none.")] = None,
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

    print(json.dumps(run(_job(context), topics, summaries)))


def run(commands: typer.Typer) -> None:
    """Run a command, turning the user's mistakes into one line and a status of 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _say(f"warning: {message}")
            commands()
    except AmrsumError as error:
        sys.exit(f"amrsum: {' '.join(str(error).split())}")
    except OSError as error:
        sys.exit(f"amrsum: {error.filename}: {error.strerror}" if error.filename else f"amrsum: {error}")


def main() -> None:
    # Importing spaCy makes many objects and no garbage. Searching them, then and at exit, takes a fifth of a short run.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    run(app)
