import json
from pathlib import Path

import pytest
import spacy
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    max_examples=60,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def topics():
    return [json.loads(line) for line in (ROOT / "assets/topics.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture(scope="session")
def flood(topics):
    return topics[0]["sources"]


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("en")


@pytest.fixture(scope="session")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("amr_summarizer")
    return nlp


@pytest.fixture(scope="session")
def parser():
    nlp = spacy.blank("en")
    nlp.add_pipe("amr_annotator")
    return nlp
