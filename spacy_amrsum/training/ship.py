"""Puts what the workflows made where the package reads its default weights."""

import shutil
from pathlib import Path

import typer

from spacy_amrsum.errors import AmrsumError

MADE_IN = {
    **{name: name for name in ("parser", "sentences", "encoder", "vectors", "classifiers")},
    "judge": "judge.safetensors",
    **dict.fromkeys(("clusterer", "clusterer_vi", "clusterer_neutral"), "clusterer/model-last/sentence_clusterer"),
    "extractor": "extractor/model-last/amr_graph_extractor",
    "paper": "paper/vsm/model-last/amr_graph_extractor",
    **dict.fromkeys(("ranker", "ranker_vi"), "ranker/model-last/subgraph_ranker"),
}
"""Where a workflow leaves each model, under its work folder. Each is a folder of the weights, but for the judge."""


def ship(work: Path, weights: Path, model: str) -> None:
    """Copy MODEL from the folder WORK into WEIGHTS, over any files of the same names."""
    if model not in MADE_IN:
        raise AmrsumError(f"model must be one of {', '.join(MADE_IN)}, not {model!r}")
    made = work / MADE_IN[model]
    if not made.exists():
        raise AmrsumError(f"{made} is missing: first run the workflow that makes it")
    if made.is_dir():
        copy = shutil.copytree(made, weights / model, dirs_exist_ok=True)
    else:
        (weights / "classifiers").mkdir(parents=True, exist_ok=True)
        copy = shutil.copyfile(made, weights / "classifiers" / made.name)
    typer.echo(f"copied {made} to {copy}")
