import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from plain_install import PLAIN
from spacy.cli.package import package
from spacy.tokens import DocBin

from spacy_amrsum import AmrsumError, join_sources, summarize
from spacy_amrsum.pipeline.factories import function

STAGES = ["sentence_clusterer", "amr_annotator", "amr_graph_merger", "amr_graph_extractor", "amr_realizer"]


def results(nlp, topics, **options):
    return [doc._.summary.to_dict() for doc in nlp.pipe([join_sources(nlp, t["sources"]) for t in topics], **options)]


def pipeline(*names, **config):
    nlp = spacy.blank("en")
    for name in names:
        nlp.add_pipe(name, config=config)
    return nlp


def with_judge(**settings):
    return {"extractor": {"planner": function("CoveragePlanner", judge=function("LearnedJudge", **settings))}}


@pytest.fixture(scope="module")
def expected(nlp, topics):
    return [nlp(join_sources(nlp, topic["sources"]))._.summary.to_dict() for topic in topics]


def python(code):
    """Run in a new process, as in a plain install: with no torch, and no plugin that needs it."""
    code = PLAIN + code
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.strip()


@pytest.mark.parametrize("options", [{"batch_size": 1}, {"batch_size": 2}, {"n_process": 2, "batch_size": 1}])
def test_pipe(nlp, topics, expected, options):
    assert results(nlp, topics, **options) == expected


def test_the_five_stages_one_by_one(topics, expected):
    nlp = pipeline(*STAGES)
    assert results(nlp, topics) == expected
    assert not any(nlp.analyze_pipes()["problems"].values())


@pytest.mark.parametrize("missing", STAGES[:-1])
def test_a_missing_stage_is_named(flood, missing):
    nlp = pipeline(*(name for name in STAGES if name != missing))
    with pytest.raises(AmrsumError, match=f"needs {missing}"):
        nlp(join_sources(nlp, flood))


def test_bytes_and_pickle(nlp, topics, expected):
    empty = {stage: {"weights": None} for stage in ("clusterer", "annotator", "extractor")}
    assert results(pipeline("amr_summarizer", **empty).from_bytes(nlp.to_bytes()), topics) == expected
    assert results(pickle.loads(pickle.dumps(nlp)), topics) == expected


def test_a_new_process_needs_no_import_and_no_torch(nlp, flood, tmp_path):
    nlp.to_disk(tmp_path)
    text = flood[0]["text"]
    code = f"import spacy; print(spacy.load({str(tmp_path)!r})({text!r})._.summary.text)"
    assert python(code) == nlp(text)._.summary.text


def test_installing_us_imports_nothing_heavy():
    code = "import spacy, sys; spacy.blank('en'); "
    code += "print({'onnxruntime', 'ortools', 'penman', 'networkx'} & set(sys.modules))"
    assert python(code) == "set()"
    assert python("import sys, spacy_amrsum.cli; print('spacy' in sys.modules)") == "False"


def test_docs_survive_storage(nlp, flood, expected):
    doc = nlp(join_sources(nlp, flood))
    (stored,) = (
        DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(spacy.blank("en").vocab)
    )
    for copy in (stored, pickle.loads(pickle.dumps(doc))):
        assert copy._.summary.to_dict() == expected[0]
        assert [span._.amr for span in copy.sents] == [span._.amr for span in doc.sents]
        assert [list(graph.edges) for graph in copy._.summary_graphs] == [
            list(graph.edges) for graph in doc._.summary_graphs
        ]
        assert nlp.get_pipe("amr_summarizer").summarize(copy).to_dict() == expected[0]


def test_later_formats_are_refused(nlp, flood, tmp_path):
    doc = nlp(join_sources(nlp, flood))
    doc.user_data["spacy_amrsum"]["format"] += 1
    with pytest.raises(AmrsumError, match="upgrade"):
        _ = doc._.summary
    pipeline("sentence_clusterer").to_disk(tmp_path)
    (tmp_path / "sentence_clusterer/format.json").write_text('{"format": 99}')
    with pytest.raises(AmrsumError, match="upgrade"):
        spacy.load(tmp_path)


def test_threads_share_a_pipeline(nlp, topics, expected):
    docs = [join_sources(nlp, topic["sources"]) for topic in topics * 4]
    with ThreadPoolExecutor(4) as threads:
        assert [doc._.summary.to_dict() for doc in threads.map(nlp, docs)] == expected * 4


def test_other_components_annotations_stay(topics, expected):
    nlp = pipeline("sentencizer")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "TOWN", "pattern": "Dunmere"}])
    nlp.add_pipe("amr_summarizer")
    doc = nlp(join_sources(nlp, topics[0]["sources"]))
    assert doc._.summary.to_dict() == expected[0]
    assert {ent.label_ for ent in doc.ents} == {"TOWN"} and not doc.has_annotation("TAG")


def test_a_rulers_ids_join_aliases():
    nlp = pipeline()
    patterns = [{"label": "ORG", "pattern": name, "id": "voltane"} for name in ("Voltane Motors", "Big Volt")]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.add_pipe("amr_summarizer", config={"ratio": 1.0})
    (graph,) = nlp("Voltane Motors recalled its scooters. Owners have sued Big Volt.")._.source_graphs
    assert [len(node["sentences"]) for _, node in graph.nodes(data=True) if "Volt" in node["label"]] == [2]


def test_a_coreference_component_names_a_pronoun(nlp):
    text = "Maria Kell met Lena Oduya at the town hall. She promised a new levee for the town."
    doc = join_sources(nlp, text, query="levee", max_sentences=1)
    doc.spans["coref_clusters_1"] = [doc[3:5], doc[10:11]]
    (sentence,) = nlp(doc)._.summary.sentences
    assert "Lena Oduya promised" in sentence.text and len(sentence.citations) == 2
    assert [span.text for span in doc.spans["coref_clusters_1"]] == ["Lena Oduya", "She"]


def test_two_summarizers_in_one_pipeline(flood):
    nlp = pipeline()
    nlp.add_pipe("amr_summarizer", "long", config={"max_words": 80})
    nlp.add_pipe("amr_summarizer", "short", config={"max_words": 30, "method": "extractive"})
    doc = nlp(join_sources(nlp, flood))
    assert doc._.summaries == {"long": summarize(flood, 80), "short": summarize(flood, 30, method="extractive")}
    assert doc._.summary == doc._.summaries["short"] and "<svg" in doc._.summaries["long"].to_html()


def test_one_docs_error_is_not_its_batchs(topics, expected):
    nlp = pipeline("amr_summarizer")
    nlp.set_error_handler(lambda *arguments: None)
    docs = [join_sources(nlp, topic["sources"]) for topic in topics]
    docs[1].user_data["spacy_amrsum"]["requested_budget"] = {"max_words": -1}
    assert [doc._.summary.to_dict() for doc in nlp.pipe(docs)] == expected[::2]


def test_a_summary_feeds_later_steps(nlp, flood):
    later = pipeline()
    later.add_pipe("entity_ruler").add_patterns([{"label": "TOWN", "pattern": "Dunmere"}])
    assert later(nlp(join_sources(nlp, flood))._.summary.to_doc(later)).ents[0].text == "Dunmere"


def test_a_package_installs_and_loads(nlp, flood, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    package(tmp_path / "saved", tmp_path, name="news", version="1.0.0", create_sdist=False, create_wheel=True)
    (wheel,) = tmp_path.rglob("*.whl")
    assert "spacy-amrsum" in (tmp_path / "en_news-1.0.0/meta.json").read_text().replace("_", "-")
    subprocess.run([sys.executable, "-m", "pip", "install", "--no-deps", "-t", tmp_path / "site", wheel], check=True)
    code = f"import sys, spacy; sys.path.append({str(tmp_path / 'site')!r}); "
    code += f"print(spacy.load('en_news')({flood[0]['text']!r})._.summary.text)"
    assert python(code) == nlp(flood[0]["text"])._.summary.text


def test_after_a_trained_pipeline(topics, expected):
    nlp = pytest.importorskip("en_core_web_sm").load()
    nlp.add_pipe("amr_summarizer")
    assert results(nlp, topics) == expected


def test_initialize_keeps_the_weights(topics, expected):
    nlp = pipeline(*STAGES)
    nlp.initialize()
    assert results(nlp, topics) == expected


def test_a_topics_budget_comes_before_the_components(flood):
    nlp = pipeline("amr_summarizer", max_sentences=2)
    assert len(nlp(join_sources(nlp, flood))._.summary.sentences) == 2
    assert len(nlp(join_sources(nlp, flood, max_sentences=3))._.summary.sentences) == 3


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"max_words": -1}, "at least 1"),
        ({"method": "magic"}, "must be one of"),
        ({"merger": {"carful": True}}, "carful"),
        ({"annotator": {"weights": "nowhere"}}, "nowhere holds no weights"),
        ({"extractor": {"weights": None}}, "train it"),
        (with_judge(weights="nowhere"), "nowhere holds no judge"),
        (with_judge(threshold=1.5), "from 0 to 1"),
    ],
)
def test_bad_settings_are_named(config, message):
    with pytest.raises(AmrsumError, match=message):
        pipeline("amr_summarizer", **config)("The river flooded the town.")


def test_the_judges_threshold_decides_what_is_cut():
    text = "The town council, which has nine members, declared a state of emergency."
    lenient, strict = (pipeline("amr_summarizer", max_words=9, **with_judge(threshold=own)) for own in (0.0, 1.0))
    assert lenient(text)._.summary.text and not strict(text)._.summary.text


def test_the_exact_decoder_can_be_swapped_in(flood, expected):
    planner = {"@misc": "spacy_amrsum.CoveragePlanner.v1", "decoder": {"@misc": "spacy_amrsum.ExactDecoder.v1"}}
    nlp = pipeline("amr_summarizer", extractor={"planner": planner})
    assert 80 <= len(nlp(join_sources(nlp, flood))._.summary.text.split()) <= 100


def test_the_papers_system(root, flood):
    nlp = spacy.util.load_model_from_config(spacy.util.load_config(root / "configs/paper.cfg"), auto_fill=True)
    doc = nlp(join_sources(nlp, flood))
    assert len(doc._.summary_graphs) == 5 and all(len(tree) <= 16 for tree in doc._.summary_graphs)
    assert 40 <= len(doc._.summary.text.split()) <= 100
    assert all(sentence.graph and sentence.citations for sentence in doc._.summary.sentences)
