"""What earlier releases stored still opens. tests/released/README.md says what each file holds."""

import json
import shutil

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_amrsum import AmrsumError, join_sources, set_extensions
from spacy_amrsum.batch.job import Job
from spacy_amrsum.batch.journal import identity, open_journal
from spacy_amrsum.edits.types import Excerpt, Graft, Rename
from spacy_amrsum.pipeline.stage import SHIPPED
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.summary.budget import Budget


@pytest.fixture
def folder(root):
    return root / "tests/released/0.2.0"


@pytest.fixture
def docs(folder, blank):
    set_extensions()
    return list(DocBin().from_disk(folder / "docs.spacy").get_docs(blank.vocab))


def as_released(summary):
    """Those releases stored no `support`, so a sentence has only the source that it cites first."""
    found = summary.to_dict()
    del found["disagreements"]
    for sentence in found["sentences"]:
        assert sentence.pop("unsupported") == []
    for sentence in found["sentences"]:
        assert sentence.pop("support") == [sentence["citations"][0]["source"]]
    return found


def views(doc):
    def described(graphs):
        return graphs and [
            {"nodes": sorted(label for _, label in graph.nodes(data="label")), "edges": sorted(map(list, graph.edges))}
            for graph in graphs
        ]

    summary, clusters = doc._.summary, doc._.sentence_clusters
    return {
        "summary": summary and as_released(summary),
        "scores": summary and [row.score for row in summary.sentence_scores],
        "summaries": {name: as_released(own) for name, own in doc._.summaries.items()},
        "clusters": clusters and [[span.start_char for span in cluster] for cluster in clusters],
        "source_graphs": described(doc._.source_graphs),
        "summary_graphs": described(doc._.summary_graphs),
        "amr": [span._.amr and span._.amr.to_penman() for span in doc.sents],
    }


def test_every_view_is_what_it_was_and_stays_so_when_saved_again(folder, docs, blank):
    expected = [json.loads(line) for line in (folder / "docs.jsonl").read_text("utf-8").splitlines()]
    assert [views(doc) for doc in docs] == expected
    for doc in docs:
        State.load(doc).save()
    again = DocBin().from_bytes(DocBin(docs=docs, store_user_data=True).to_bytes()).get_docs(blank.vocab)
    assert [views(doc) for doc in again] == expected


def test_every_summary_has_its_report(docs):
    summaries = [docs[0]._.summary, docs[1]._.summaries["long"], docs[2]._.summary, docs[3]._.summary]
    assert all("<svg" in summary.to_html() for summary in summaries)


def test_an_older_doc_gets_facts_when_it_is_planned_again(docs, blank):
    assert all(doc._.facts is None for doc in docs)
    doc = blank.create_pipe("amr_realizer")(blank.create_pipe("amr_graph_extractor")(docs[5]))
    assert doc._.facts[0].weight > 0 and "Voltane" in doc._.summary.text


def test_the_query_and_the_budget_still_hold(docs):
    assert State.load(docs[0]).query == "levee" and State.load(docs[5]).requested_budget == Budget(60)


def test_the_realizer_finishes_a_half_run_doc(docs, blank):
    summary = blank.create_pipe("amr_realizer")(docs[5])._.summary
    assert len(summary.sentences) == 4 and 50 <= len(summary.text.split()) <= 60
    assert summary.sentences[0].text == "Voltane Corp. recalled 210,000 electric scooters."
    edits = [edit for graph in State.load(docs[5]).summary_graphs for edit in graph.edits]
    assert Graft(2, 1, (",", "which", Excerpt(7, 2, 6), ","), 7, 1) in edits
    assert [len(sentence.citations) for sentence in summary.sentences if ", which " in sentence.text] == [2]


def test_an_acronyms_two_edits_become_one(docs):
    spelled_out = [["name", 1, 1, 11, [1, 2, 3], [], ["("], [1, 3], []], ["name", 2, 2, 11, [], [], [")"], [1, 3], []]]
    shortened = ["shorten", 4, 5, -1, [], [], [], [], []]
    docs[5].user_data["spacy_amrsum"]["summary_graphs"] = json.dumps([[0, [], [], 1, [12, [*spelled_out, shortened]]]])
    (graph,) = State.load(docs[5]).summary_graphs
    assert graph.edits == (Rename(1, 2, 1, (Excerpt(11, 1, 4), "(", Excerpt(12, 1, 2), ")")),)


def test_a_part_of_an_older_doc_has_no_summary(docs):
    assert docs[0].spans["sources"][0].as_doc(copy_user_data=True)._.summary is None


def test_a_trained_pipeline_keeps_its_own_weights(folder, flood):
    nlp = spacy.load(folder / "pipeline")
    for stage, file in {"clusterer": "salience.safetensors", "extractor": "planner.safetensors"}.items():
        own = nlp.get_pipe("amr_summarizer").stages[stage].to_files()[file]
        assert own == (folder / "pipeline/amr_summarizer" / stage / file).read_bytes()
        assert own != (SHIPPED / stage / file).read_bytes()
    assert "Dunmere" in nlp(join_sources(nlp, flood))._.summary.text


def test_another_versions_batch_is_not_resumed(root, folder, tmp_path):
    for name in ("out.jsonl", ".out.jsonl.job"):
        shutil.copy(folder / name, tmp_path)
    made_from = identity(Job(Budget(60)), root / "assets/topics.jsonl")
    with pytest.raises(AmrsumError, match="another version"), open_journal(tmp_path / "out.jsonl", made_from, False):
        pass
    assert (tmp_path / "out.jsonl").read_bytes() == (folder / "out.jsonl").read_bytes()


def test_what_the_first_release_stored_still_opens(root, nlp, flood):
    folder = root / "tests/released/0.1.0"
    (doc,) = DocBin().from_disk(folder / "flood.spacy").get_docs(nlp.vocab)
    assert {"id": "flood", **as_released(doc._.summary)} == json.loads((folder / "out.jsonl").read_text("utf-8"))
    assert (
        len(doc._.summary_graphs) == 4 and any(span._.amr for span in doc.sents) and "<svg" in doc._.summary.to_html()
    )
    assert len(nlp.get_pipe("amr_summarizer").summarize(doc, max_sentences=2).sentences) == 2
    old = spacy.util.load_model_from_config(spacy.util.load_config(folder / "config.cfg")).from_bytes(nlp.to_bytes())
    text = old(join_sources(old, flood))._.summary.text
    assert "Dunmere" in text and 40 <= len(text.split()) <= 50


def test_sentences_with_footnote_marks_keep_their_graphs(root, blank):
    (doc,) = DocBin().from_disk(root / "tests/released/0.2.0/marks.spacy").get_docs(blank.vocab)
    for _ in range(2):
        assert all(span._.amr for cluster in doc._.sentence_clusters for span in cluster)
        nodes = [node for graph in doc._.source_graphs for _, node in graph.nodes(data=True)]
        words = {node["label"]: node["words"][0].text for node in nodes if node["words"]}
        assert (words["town"], words["levee"]) == ("town", "levee")
        (doc,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(blank.vocab)
