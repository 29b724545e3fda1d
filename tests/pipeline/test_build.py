from contextvars import Context, ContextVar

import spacy
from spacy.cli.package import get_meta

from spacy_amrsum.pipeline import build


def test_the_gpu_is_chosen_in_every_context_that_takes_a_pipeline(monkeypatch, blank):
    """Dask runs each task in a context of its own."""
    on_gpu, recipe = ContextVar("on_gpu", default=False), build.Recipe(method="ranker")
    monkeypatch.setattr(spacy, "prefer_gpu", lambda: on_gpu.set(True))
    monkeypatch.setattr(build, "_built", lambda _: (blank, len(blank.vocab.strings)))
    for context in (Context(), Context()):
        context.run(build.pipeline_for, recipe)
        assert context.run(on_gpu.get)


def test_a_packaged_ranker_requires_its_extra(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("amr_summarizer", config={"method": "ranker"})
    nlp.to_disk(tmp_path)
    requirements = get_meta(tmp_path, {})["requirements"]
    assert sum(own.startswith("spacy-amrsum[transformers]>=") for own in requirements) == 1
