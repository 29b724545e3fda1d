"""The `amrsum` commands. They import what they need when they run, so `--help` is quick."""

import io
import json
import sys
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


Words = Annotated[int | None, typer.Option("--words", help="At most this many words. [default: 100]")]
Sentences = Annotated[int | None, typer.Option("--sentences", help="This many sentences.")]
Ratio = Annotated[float | None, typer.Option("--ratio", help="This share of the sources' words.")]
Lang = Annotated[str | None, typer.Option("--lang", help="A spaCy language code. [default: en]")]
Method = Annotated[str | None, typer.Option("--method", help="amr, extractive or auto. [default: auto]")]
Query = Annotated[str | None, typer.Option("--query", help="What the summary should be about.")]
Pipeline = Annotated[str | None, typer.Option("--pipeline", help="A spaCy pipeline's name or folder.")]
Output = Annotated[Path | None, typer.Option("-o", "--output", help="Write here, not to standard output.")]


def _job(words: int | None, sentences: int | None, ratio: float | None, *settings: str | None) -> "Job":
    from spacy_amrsum.batch.job import Job
    from spacy_amrsum.summary.budget import Budget

    return Job(Budget(words, sentences, ratio), *settings)


@app.command()
def summarize(
    paths: Annotated[list[Path], typer.Argument(help="Text files, folders, or - for standard input.")],
    form: Annotated[Format, typer.Option("--format")] = Format.TEXT,
    cite: Annotated[bool, typer.Option("--cite", help="Number each sentence's sources, and list them.")] = False,
    output: Output = None,
    words: Words = None,
    sentences: Sentences = None,
    ratio: Ratio = None,
    lang: Lang = None,
    method: Method = None,
    query: Query = None,
    pipeline: Pipeline = None,
) -> None:
    """Summarize files as one topic."""
    from spacy_amrsum.batch.run import to_line
    from spacy_amrsum.formats.files import files_under, read_sources

    job = _job(words, sentences, ratio, lang, method, query, pipeline)
    files = list(files_under(paths))
    with open_output(output, files) as out:
        summary = job.summarize({"sources": read_sources(files)})
        if form == Format.JSON:
            out.write(to_line({"id": paths[0].stem or paths[0].resolve().name, **summary.to_dict()}))
        elif summary.sentences:
            print(summary.with_citations() if cite else summary.text, file=out)
    for note in summary.notes:
        typer.echo(f"amrsum: {note}", err=True)


@app.command()
def batch(
    topics: Annotated[Path, typer.Argument(help="JSON lines, one topic each.")],
    output: Output = None,
    words: Words = None,
    sentences: Sentences = None,
    ratio: Ratio = None,
    lang: Lang = None,
    method: Method = None,
    query: Query = None,
    pipeline: Pipeline = None,
) -> None:
    """Summarize many topics, in order. A topic that fails gets an error row."""
    from spacy_amrsum.batch.run import run_batch

    job = _job(words, sentences, ratio, lang, method, query, pipeline)
    topics.stat()
    with open_output(output, [topics]) as out:
        count, errors = run_batch(job, topics, out)
    if errors:
        raise AmrsumError(f"{len(errors)} of {count} topics failed; the first: {errors[0]}")


@app.command()
def parse(
    sentences: Annotated[Path, typer.Argument(help="A sentence a line, or - for standard input.")],
    alignments: Annotated[bool, typer.Option("--alignments", help="Mark each node with its tokens.")] = False,
    output: Output = None,
    weights: Annotated[str, typer.Option(help="A trained parser's folder.")] = "default",
) -> None:
    """Write each sentence's AMR graph as PENMAN."""
    from spacy_amrsum.formats.files import read_text
    from spacy_amrsum.pipeline.build import parse_lines

    lines = read_text(sentences).splitlines()
    with open_output(output, [sentences]) as out:
        for graph in parse_lines(lines, weights):
            print(graph.to_penman(alignments), end="\n\n", file=out)


@app.command()
def evaluate(
    topics: Annotated[Path, typer.Argument(help="JSON lines, one topic each, with references.")],
    summaries: Annotated[Path | None, typer.Option(help="Score this output of batch, and make none.")] = None,
    words: Words = None,
    sentences: Sentences = None,
    ratio: Ratio = None,
    lang: Lang = None,
    method: Method = None,
    query: Query = None,
    pipeline: Pipeline = None,
) -> None:
    """Score summaries against references with ROUGE."""
    from spacy_amrsum.batch.evaluate import evaluate as run

    print(json.dumps(run(_job(words, sentences, ratio, lang, method, query, pipeline), topics, summaries)))


def run(commands: typer.Typer) -> None:
    """Run a command, turning the user's mistakes into one line and a status of 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        commands()
    except AmrsumError as error:
        sys.exit(f"amrsum: {' '.join(str(error).split())}")
    except OSError as error:
        sys.exit(f"amrsum: {error.filename}: {error.strerror}" if error.filename else f"amrsum: {error}")


def main() -> None:
    run(app)
