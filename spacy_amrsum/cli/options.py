"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_amrsum.terminal import printable

if TYPE_CHECKING:
    from spacy_amrsum.batch.job import Job
    from spacy_amrsum.formats.reading import Record


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    HTML = "html"


Words = Annotated[int | None, typer.Option("--words", help="At most this many words. [default: 100]")]
Sentences = Annotated[int | None, typer.Option("--sentences", help="At most this many sentences, in place of --words.")]
Ratio = Annotated[float | None, typer.Option("--ratio", help="At most this share of the sources' words, from 0 to 1.")]
Lang = Annotated[str | None, typer.Option("--lang", help="The sources' language, as a spaCy code. [default: en]")]
Method = Annotated[
    str | None,
    typer.Option(
        "--method",
        help="amr may edit sentences, and is for English. extractive takes whole sentences. ranker does too, with a "
        "transformer. auto is amr for English, and else extractive. [default: auto]",
    ),
]
Query = Annotated[str | None, typer.Option("--query", help="Summarize only what answers this question.")]
Pipeline = Annotated[
    str | None,
    typer.Option("--pipeline", metavar="NAME_OR_DIR", help="Use this spaCy pipeline, such as one that you trained."),
]
AmrlibParser = Annotated[str | None, typer.Option(metavar="DIR", help="Parse with this amrlib model.")]
AmrlibGenerator = Annotated[str | None, typer.Option(metavar="DIR", help="Paraphrase with this amrlib model.")]
Encoder = Annotated[str | None, typer.Option(metavar="DIR", help="A local copy of the ranker's encoder.")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="The files' encoding. [default: detected]")]
TextField = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column or key with the text, in tables and JSON.")
]
Writer = Annotated[
    str | None, typer.Option(metavar="MODEL", help="Have this chat model write the summary. It needs --writer-url.")
]
WriterUrl = Annotated[
    str | None,
    typer.Option(metavar="URL", help="The chat model's OpenAI-compatible server. It is sent sentences of the sources."),
]
Seen = Annotated[
    list[Path] | None,
    typer.Option(
        "--seen", metavar="PATH", help="Articles that the reader knows: tell only what is new. May be repeated."
    ),
]
KeepFields = Annotated[
    list[str] | None,
    typer.Option("--keep-field", metavar="NAME", help="In JSON, also give this field of a source. May be repeated."),
]
Output = Annotated[Path | None, typer.Option("-o", "--output", help="Write here, not to standard output.")]


def job_of(context: typer.Context) -> "Job":
    """The options that `summarize`, `batch` and `evaluate` share."""
    from dataclasses import fields

    from spacy_amrsum.batch.job import Job
    from spacy_amrsum.summary.budget import Budget

    given = context.params
    budget = Budget(given["words"], given["sentences"], given["ratio"])
    settings = {field.name: given[field.name] for field in fields(Job)[1:] if field.name in given}
    settings["seen"] = _read_seen(context)
    return Job(budget, **settings)


def seen_files(context: typer.Context) -> list[Path]:
    """They are inputs too, which no output may replace."""
    from spacy_amrsum.formats.files import files_under

    return list(files_under(map(Path, context.params.get("seen") or ())))


def _read_seen(context: typer.Context) -> "list[Record] | None":
    from spacy_amrsum.formats.files import read_sources

    seen = read_sources(seen_files(context), context.params.get("text_field"), encoding=context.params.get("encoding"))
    for note in seen.notes:
        say(note)
    return seen.records or None


def say(message: object) -> None:
    typer.echo(printable(f"amrsum: {message}"), err=True)
