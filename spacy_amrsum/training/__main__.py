"""The steps that `project.yml` runs: `python -m spacy_amrsum.training --help`."""

import json
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.tokens import DocBin

from spacy_amrsum.amr.parser.embedded import LEXICON
from spacy_amrsum.amr.parser.lexicon import Lexicon
from spacy_amrsum.cli import run
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.extras import needs_extra
from spacy_amrsum.formats.output import open_output
from spacy_amrsum.formats.topics import read_corpus, to_line
from spacy_amrsum.pipeline.build import blank
from spacy_amrsum.pipeline.stage import with_manifest, write_files
from spacy_amrsum.text.sources import describe_sources
from spacy_amrsum.training import prepare_parser as preparing
from spacy_amrsum.training import syntax_labels
from spacy_amrsum.training.amr_corpus import read_trees
from spacy_amrsum.training.convert import topics_in
from spacy_amrsum.training.corpora import sentence_examples
from spacy_amrsum.training.fit_check import fit_check
from spacy_amrsum.training.fit_differences import fit_differences
from spacy_amrsum.training.fit_facts import fit_facts
from spacy_amrsum.training.fit_judge import fit_judge
from spacy_amrsum.training.fit_notices import fit_notices
from spacy_amrsum.training.fit_sentences import fit_sentences
from spacy_amrsum.training.fit_vectors import fit_vectors
from spacy_amrsum.training.ship import ship

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for step in (
    syntax_labels.label_syntax,
    fit_vectors,
    fit_facts,
    fit_differences,
    fit_notices,
    fit_judge,
    fit_sentences,
    fit_check,
    ship,
):
    app.command()(step)


@app.command()
def check(corpora: list[Path], extra: Path | None = None) -> None:
    """Refuse a faulty corpus of topics before any training starts. --extra is one that may be empty."""
    corpora += [extra] if extra and not (extra.is_file() and extra.stat().st_size == 0) else []
    for corpus in (corpus for corpus in corpora if str(corpus) != "null"):
        topics = read_corpus(corpus)
        for topic in topics:
            try:
                describe_sources(topic.fields["sources"])
            except AmrsumError as error:
                raise AmrsumError(f"{corpus}, line {topic.number}: {error}") from error
        typer.echo(f"{corpus}: {len(topics)} topics")


@app.command()
def check_graphs(corpora: list[Path]) -> None:
    """Refuse a faulty PENMAN corpus before any training starts."""
    for corpus in corpora:
        if not (count := sum(1 for _ in read_trees(corpus))):
            raise AmrsumError(f"{corpus} holds no AMR graph")
        typer.echo(f"{corpus}: {count} graphs")


@app.command()
def convert(corpus: Path, output: Path, references: str = "null") -> None:
    """Write DUC or TAC folders, AbMuSu's JSON lines or TOPICS.jsonl as TOPICS.jsonl."""
    output.parent.mkdir(parents=True, exist_ok=True)
    with open_output(output, [corpus]) as out:
        out.writelines(map(to_line, topics_in(corpus, None if references == "null" else Path(references))))


@app.command()
def prepare_parser(config: Path, output: Path, amr: str, syntax: str, start: str = "none") -> None:
    """Align the corpora that CONFIG lists. --start names a parser to fine-tune: default, or a folder."""
    with needs_extra("train"):
        from spacy_amrsum.amr.parser.export import restore
        from spacy_amrsum.amr.parser.storage import pack
        from spacy_amrsum.training.fit_parser import START
        from spacy_amrsum.training.read_context import CONTEXT, READ
    settings = spacy.util.load_config(config, {"paths.amr": amr, "paths.syntax": syntax}, interpolate=True)
    lexicons = settings["paths"]["lexicons"]
    files = {} if start == "none" else preparing.load_parser(start).to_files()
    base = Lexicon.from_bytes(files[LEXICON]) if files else None
    preparing.prepare_parser(settings["corpora"].values(), output, lexicons and Path(lexicons), base)
    # Checkpoints of an earlier run were made for other data.
    for stale in [output / START, output / CONTEXT, output / READ, *output.glob("*.checkpoint")]:
        stale.unlink(missing_ok=True)
    if base:
        (output / START).write_bytes(pack(restore(files, base).state_dict()))


@app.command()
def export_parser(prepared: Path, weights: Path, output: Path) -> None:
    """Write a trained network as the folder that amr_annotator's `weights` setting takes."""
    with needs_extra("train"):
        from spacy_amrsum.amr.parser.export import export
        from spacy_amrsum.amr.parser.network import Network, Sizes
        from spacy_amrsum.amr.parser.storage import unpack
    lexicon = (prepared / LEXICON).read_bytes()
    network = Network(Lexicon.from_bytes(lexicon).inventory(), Sizes())
    network.load_state_dict(unpack(weights.read_bytes()))
    write_files(output, with_manifest({LEXICON: lexicon, **export(network)}))


@app.command()
def score_parser(graphs: Path, weights: str = "default") -> None:
    """Print Smatch and its parts on a PENMAN file."""
    nlp = spacy.blank("en")
    nlp.add_pipe("amr_annotator", config={"weights": weights})
    scores = nlp.evaluate(list(sentence_examples(nlp, graphs)))
    typer.echo(
        json.dumps({name: round(value, 4) for name, value in scores.items() if name.startswith(("smatch", "amr"))})
    )


@app.command()
def fit_encoder(
    output: Path,
    corpora: list[Path],
    teacher: str = "sentence-transformers/all-MiniLM-L6-v2",
    heads: Annotated[float, typer.Option(min=0, max=1, help="The share of attention heads to keep.")] = 2 / 3,
    neurons: Annotated[float, typer.Option(min=0, max=1, help="The share of feed-forward neurons to keep.")] = 1 / 2,
    steps: int = 3500,
    seconds: Annotated[float, typer.Option(help="End the training within this time. 0 sets no limit.")] = 0,
    seed: int = 0,
) -> None:
    """Distil the sentence encoder on the text of CORPORA: topics in .jsonl files, or PENMAN."""
    with needs_extra("transformers"):
        from spacy_amrsum.training.fit_encoder import distil
    distil(output, corpora, teacher, heads, neurons, steps, seconds, seed)


@app.command()
def convert_graphs(graphs: Path, output: Path) -> None:
    """Write a PENMAN file as the .spacy file that `spacy evaluate` takes."""
    output.parent.mkdir(parents=True, exist_ok=True)
    references = (example.reference for example in sentence_examples(spacy.blank("en"), graphs))
    DocBin(docs=references, store_user_data=True).to_disk(output)


@app.command()
def assemble(
    output: Path, clusterer: str = "default", annotator: str = "default", extractor: str = "default", lang: str = "en"
) -> None:
    """Save a pipeline whose amr_summarizer holds these weights."""
    nlp = blank(lang)
    summarizer = nlp.add_pipe("amr_summarizer")
    for stage, weights in {"clusterer": clusterer, "annotator": annotator, "extractor": extractor}.items():
        if weights != "default":
            summarizer.stages[stage].from_disk(weights)  # type: ignore[attr-defined]
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


@app.command()
def reproduce(config: Path, topics: Path, trained: Path, words: int = 100) -> None:
    """Print the paper's Tables 1 and 2 for a corpus. TRAINED has a folder of `spacy train` for each pairing."""
    from spacy_amrsum.training.reproduce import tables

    typer.echo(tables(config, topics, trained, words))


if __name__ == "__main__":
    run(app)
