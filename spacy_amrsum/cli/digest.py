"""`amrsum digest`."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from spacy_amrsum.cli.group import Likeness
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
    Ratio,
    Seen,
    Sentences,
    TextField,
    Writer,
    WriterUrl,
    job_of,
    say,
    seen_files,
)
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.output import open_output


class DigestFormat(StrEnum):
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"


def digest(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(help="Feeds, or anything else that summarize reads.")],
    stories: Annotated[int, typer.Option(min=1, help="At most this many stories.")] = 10,
    seen: Seen = None,
    query: Annotated[str | None, typer.Option(help="Keep only the stories on this subject.")] = None,
    form: Annotated[
        DigestFormat, typer.Option("--format", help="html writes one self-contained page.")
    ] = DigestFormat.MARKDOWN,
    output: Output = None,
    title: Annotated[str | None, typer.Option(help="The digest's own title. [default: News digest]")] = None,
    words: Annotated[int | None, typer.Option(help="At most this many words a story. [default: 60]")] = None,
    sentences: Sentences = None,
    ratio: Ratio = None,
    likeness: Likeness = None,
    workers: Annotated[int, typer.Option(min=1, help="How many processes summarize.")] = 1,
    keep_fields: KeepFields = None,
    text_field: TextField = None,
    encoding: Encoding = None,
    lang: Lang = None,
    method: Method = None,
    pipeline: Pipeline = None,
    amrlib_parser: AmrlibParser = None,
    amrlib_generator: AmrlibGenerator = None,
    encoder: Encoder = None,
    writer: Writer = None,
    writer_url: WriterUrl = None,
) -> None:
    """Write a briefing of a feed's top stories.

    Each story has a headline, a cited summary, the points on which its sources differ, and links to them.
    """
    from spacy_amrsum.briefing.digest import STORY_WORDS, make_digest
    from spacy_amrsum.formats.files import files_under, read_sources
    from spacy_amrsum.formats.topics import to_line
    from spacy_amrsum.summary.budget import Budget

    job, files = job_of(context), list(files_under(paths))
    budget = job.budget if job.budget.given() else Budget(STORY_WORDS)
    story_job = replace(job, budget=budget, query=None, seen=None)
    with open_output(output, [*files, *seen_files(context)]) as out:
        articles = read_sources(files, text_field, encoding=encoding)
        made = make_digest(story_job, articles.records, stories, job.seen, query, title, likeness, workers, True)
        if form == DigestFormat.JSON:
            out.write(to_line(made.to_dict(keep_fields or ())))
        else:
            out.write(made.to_html() if form == DigestFormat.HTML else made.to_markdown())
    for note in (*articles.notes, *made.notes):
        say(note)
    for rank, story in enumerate(made.stories, 1):
        for note in story.summary.notes:
            if not any(str(own) in note for own in story.disagreements):  # the digest itself has those
                say(f"story {rank}: {note}")
    if errors := [story.error for story in made.stories if story.error]:
        raise AmrsumError(f"{len(errors)} of {len(made.stories)} stories have no summary; the first: {errors[0]}")
