"""`amrsum group`."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_amrsum.cli.options import Encoding, Lang, Output, TextField, say
from spacy_amrsum.formats.output import open_output

Likeness = Annotated[
    float | None,
    typer.Option(help="How alike a group's articles must be, from 0 to 1. Higher is narrower. [default: 0.43]"),
]


def group(
    feed: Annotated[list[Path], typer.Argument(help="JSON lines, an article each, or anything that summarize reads.")],
    output: Output = None,
    text_field: TextField = None,
    encoding: Encoding = None,
    lang: Lang = None,
    likeness: Likeness = None,
) -> None:
    """Sort loose articles by event, into topics for batch."""
    from spacy_amrsum.briefing import grouping
    from spacy_amrsum.formats.files import files_under, read_sources
    from spacy_amrsum.formats.topics import to_line

    files = list(files_under(feed))
    with open_output(output, files) as out:
        articles = read_sources(files, text_field, name_all=len(files) > 1, encoding=encoding)
        topics = grouping.group(articles.records, lang=lang or "en", likeness=likeness, progress=True)
        out.writelines(map(to_line, topics))
    for note in articles.notes:
        say(note)
    alone = sum(len(topic["sources"]) == 1 for topic in topics)
    say(f"{len(articles.records)} articles in {len(topics)} topics, {alone} of them alone")
