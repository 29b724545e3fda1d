"""The `amrsum` commands, one to a file. They import what they need when they run, so `--help` is quick."""

import atexit
import gc
import io
import sys
import warnings

import typer

from spacy_amrsum.cli.batch import batch
from spacy_amrsum.cli.cite import cite
from spacy_amrsum.cli.digest import digest
from spacy_amrsum.cli.evaluate import evaluate
from spacy_amrsum.cli.group import group
from spacy_amrsum.cli.options import say
from spacy_amrsum.cli.parse import parse
from spacy_amrsum.cli.summarize import summarize
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.garbage import NEW_OBJECTS
from spacy_amrsum.terminal import printable

app = typer.Typer(
    help="Cited summaries of many articles on one subject.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (summarize, digest, batch, cite, group, parse, evaluate):
    app.command()(command)


def run(commands: typer.Typer) -> None:
    """Run a command, turning the user's mistakes into one line and a status of 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: say(f"warning: {message}")
            commands()
    except AmrsumError as error:
        sys.exit(printable(f"amrsum: {' '.join(str(error).split())}"))
    except OSError as error:
        sys.exit(printable(f"amrsum: {error.filename}: {error.strerror}" if error.filename else f"amrsum: {error}"))


def main() -> None:
    # Importing spaCy makes many objects and no garbage. Searching them, then and at exit, takes a fifth of a short run.
    # The imports alone make about NEW_OBJECTS, so a topic needs as many again.
    gc.set_threshold(2 * NEW_OBJECTS)
    atexit.register(gc.freeze)
    run(app)
