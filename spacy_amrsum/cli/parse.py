"""`amrsum parse`."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_amrsum.cli.options import AmrlibParser, Output, say
from spacy_amrsum.formats.output import open_output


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
        say(stand_in_note(failed, total))
