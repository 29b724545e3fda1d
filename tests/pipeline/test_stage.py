import pickle
import shutil

import pytest
import spacy
from spacy.pipeline import TrainablePipe
from thinc.api import Adam, fix_random_seed

from spacy_amrsum import AmrsumError, join_sources, topic_example
from spacy_amrsum.pipeline.factories import function
from spacy_amrsum.pipeline.gold import sentence_example
from spacy_amrsum.pipeline.stage import SHIPPED, read_files

FIVE = ["sentence_clusterer", "amr_annotator", "amr_graph_merger", "amr_graph_extractor", "amr_realizer"]
TRAINABLE = ["sentence_clusterer", "amr_annotator", "amr_graph_extractor", "subgraph_ranker"]
RESULTS = {
    "sentence_clusterer": lambda doc: doc._.sentence_clusters,
    "amr_annotator": lambda doc: any(span._.amr for span in doc.sents),
    "amr_graph_extractor": lambda doc: doc._.summary_graphs,
    "subgraph_ranker": lambda doc: doc._.summary,
}


def component(name, **config):
    return spacy.blank("en").add_pipe(name, config=config)


def ranker(tiny, frozen=True):
    encoder = function("OwnEncoder", name=tiny["encoder"], frozen=frozen)
    network = function("GraphAttention", width=32, heads=2, feed_forward=32)
    pipe = component("subgraph_ranker", weights=None, encoder=encoder, network=network)
    pipe.initialize(list)
    return pipe


def listing(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def with_input(request, blank, topics):
    """A trainable component, and an example on which the stages before it have run."""

    def make(name):
        fix_random_seed(0)
        doc = join_sources(blank, topics[0]["sources"])
        if name == "subgraph_ranker":
            return ranker(request.getfixturevalue("tiny")), topic_example(doc, topics[0]["references"])
        if name == "amr_annotator":
            return component(name), sentence_example(blank("The river rose."), "(r / rise-01 :ARG1 (r2 / river))")
        for earlier in FIVE[: FIVE.index(name)]:
            component(earlier)(doc)
        return component(name), topic_example(doc, topics[0]["references"])

    return make


@pytest.fixture(scope="module")
def trained(blank, topics):
    """A summarizer whose clusterer no longer has the shipped weights."""
    summarizer = component("amr_summarizer")
    example = topic_example(join_sources(blank, topics[0]["sources"]), topics[0]["references"])
    summarizer.stages["clusterer"].update([example], sgd=Adam(0.1))
    return summarizer


def is_trained(summarizer):
    return summarizer.stages["clusterer"].to_bytes() != component("sentence_clusterer").to_bytes()


@pytest.mark.parametrize("name", TRAINABLE)
def test_predict_leaves_the_annotating_to_set_annotations(with_input, name):
    pipe, example = with_input(name)
    assert isinstance(pipe, TrainablePipe) and pipe.is_trainable
    scores = pipe.predict([example.predicted])
    assert not RESULTS[name](example.predicted)
    pipe.set_annotations([example.predicted], scores)
    assert RESULTS[name](example.predicted)


@pytest.mark.parametrize("name", TRAINABLE)
def test_drop_applies_to_its_own_update_alone(with_input, name):
    def loss(drop):
        pipe, example = with_input(name)
        fix_random_seed(0)
        return pipe.update([example], drop=drop)[name]

    assert loss(0.0) == loss(0.0) != loss(0.6)
    if name != "amr_annotator":  # whose update always takes a step
        pipe, example = with_input(name)
        pipe.update([example], drop=0.6)
        fix_random_seed(0)
        assert pipe.update([example])[name] == loss(0.0)


def test_averaged_weights_are_used_and_put_back(topics):
    nlp = spacy.blank("en")
    clusterer, _ = nlp.add_pipe("sentence_clusterer"), nlp.add_pipe("amr_annotator")
    optimizer = Adam(0.1, use_averages=True)
    for _ in range(2):
        nlp.update([topic_example(join_sources(nlp, topics[0]["sources"]), topics[0]["references"])], sgd=optimizer)
    latest = clusterer.to_bytes()
    with nlp.use_params(optimizer.averages):
        assert clusterer.to_bytes() != latest
    assert clusterer.to_bytes() == latest


def test_pickling_keeps_names_and_weights(trained):
    copy = pickle.loads(pickle.dumps(trained))
    assert copy.stages["clusterer"].name == "amr_summarizer.clusterer" and is_trained(copy)


@pytest.mark.parametrize(
    ("exclude", "kept"), [(["vocab", "cfg"], True), (["annotator"], True), (["model"], False), (["clusterer"], False)]
)
def test_exclude(trained, tmp_path, exclude, kept):
    trained.to_disk(tmp_path / "all")
    trained.to_disk(tmp_path / "part", exclude=exclude)
    copies = [
        component("amr_summarizer").from_bytes(trained.to_bytes(exclude=exclude)),
        component("amr_summarizer").from_bytes(trained.to_bytes(), exclude=exclude),
        component("amr_summarizer").from_disk(tmp_path / "part"),
        component("amr_summarizer").from_disk(tmp_path / "all", exclude=exclude),
    ]
    assert [is_trained(copy) for copy in copies] == [kept] * 4
    assert (tmp_path / "part/annotator/network.onnx").exists() == (exclude[0] not in ("annotator", "model"))


def test_a_stage_loaded_without_weights_says_so(trained):
    empty = component("sentence_clusterer", weights=None)
    with pytest.raises(AmrsumError, match="has no weights"):
        empty.from_bytes(trained.stages["clusterer"].to_bytes(exclude=["model"])).ready()


@pytest.mark.parametrize("by_0_2_0", [False, True])
def test_a_frozen_ranker_saved_over_a_fine_tuned_one(tiny, tmp_path, by_0_2_0):
    ranker(tiny, frozen=False).to_disk(tmp_path)
    assert ranker(tiny).from_disk(tmp_path).ranker.encoder.learns
    if by_0_2_0:
        (tmp_path / "format.json").write_text('{"format": 1}')
    ranker(tiny).to_disk(tmp_path)
    assert not ranker(tiny).from_disk(tmp_path).ranker.encoder.learns
    assert (tmp_path / "encoder.msgpack").exists() == by_0_2_0


def test_saving_deletes_a_dropped_stage_and_keeps_the_users_files(trained, tmp_path):
    trained.to_disk(tmp_path)
    users = {"notes.txt", "annotator/notes.txt"}
    for name in users:
        (tmp_path / name).write_text("mine")
    component("amr_summarizer", method="extractive").to_disk(tmp_path)
    saved = {"format.json", "clusterer/format.json", "clusterer/salience.safetensors"}
    assert listing(tmp_path) == saved | users and read_files(tmp_path).keys() == saved
    assert not (tmp_path / "extractor").exists()


def test_a_stage_that_0_2_0_left_is_not_loaded(root, tmp_path):
    shutil.copytree(root / "tests/released/0.2.0/pipeline/amr_summarizer", tmp_path, dirs_exist_ok=True)
    shipped = component("amr_graph_extractor").to_bytes()
    assert component("amr_summarizer").from_disk(tmp_path).stages["extractor"].to_bytes() != shipped
    component("amr_summarizer", method="extractive").to_disk(tmp_path)
    assert component("amr_summarizer").from_disk(tmp_path).stages["extractor"].to_bytes() == shipped


def test_a_linked_stage_is_read_and_never_deleted(trained, tmp_path):
    trained.to_disk(tmp_path / "saved", exclude=["annotator"])
    (tmp_path / "saved/clusterer").rename(tmp_path / "elsewhere")
    (tmp_path / "saved/clusterer").symlink_to(tmp_path / "elsewhere")
    assert is_trained(component("amr_summarizer").from_disk(tmp_path / "saved"))
    trained.to_disk(tmp_path / "saved", exclude=["annotator", "clusterer"])
    assert listing(tmp_path / "elsewhere") == listing(SHIPPED / "clusterer")
