"""`amrsum parse`."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_amrsum.cli.options import AmrlibParser, Encoding, Output, say
from spacy_amrsum.formats.output import open_output
from spacy_amrsum.terminal import printable


def parse(
    sentences: Annotated[Path, typer.Argument(help="A sentence a line, or - for standard input.")],
    alignments: Annotated[bool, typer.Option("--alignments", help="Mark each node with its tokens.")] = False,
    output: Output = None,
    encoding: Encoding = None,
    weights: Annotated[str, typer.Option(help="A trained parser's folder.")] = "default",
    amrlib_parser: AmrlibParser = None,
) -> None:
    """Write each sentence's AMR graph as PENMAN."""
    from spacy_amrsum.formats.decoding import read_text
    from spacy_amrsum.pipeline.annotator import stand_in_note
    from spacy_amrsum.pipeline.build import blank, parse_lines
    from spacy_amrsum.text.language import foreign_language_of, sample_of
    from spacy_amrsum.text.plain import words_of

    lines = [line.strip() for line in read_text(sentences, encoding).splitlines() if line.strip()]
    nlp = blank("en")
    if language := foreign_language_of([words_of(nlp, line) for line in sample_of(lines)]):
        say(
            f"warning: the parser reads English, and this text seems to be in {language!r}, so its graphs will be wrong"
        )
    failed = total = 0
    with open_output(output, [sentences]) as out:
        for graph in parse_lines(lines, weights, amrlib_parser):
            text = graph.to_penman(alignments)
            print(printable(text) if out.isatty() else text, end="\n\n", file=out)
            failed, total = failed + graph.is_stand_in, total + 1
    if amrlib_parser:
        say(stand_in_note(failed, total))
