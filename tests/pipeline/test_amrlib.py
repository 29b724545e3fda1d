"""These drive amrlib's real inference classes, with tiny models that learn a few sentences by heart."""

import json
import re
import shutil

import penman
import pytest
import spacy

from spacy_amrsum import AmrsumError, join_sources, summarize
from spacy_amrsum.amr.amrlib_parser import _read
from spacy_amrsum.amr.graph import from_tree
from spacy_amrsum.amr.grounding import grounded
from spacy_amrsum.pipeline.factories import function
from spacy_amrsum.training.fit_seq2seq import Task, fit
from spacy_amrsum.writing.amrlib.generation import split, tagged

SENTENCE = "Zoë Kell did not open two schools."
GRAPH = """(o / open-02 :polarity - :ARG0 (p / person :name (n / name :op1 "Zoe" :op2 "Kell"))
    :ARG1 (s / school :quant 2))"""


@pytest.fixture(scope="module")
def models(tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("amrlib")

    def train(task, name, steps, sentence, graph):
        (folder / f"{name}.amr").write_text(f"# ::snt {sentence}\n{graph}\n", "utf-8")
        fit(task, folder / name, [folder / f"{name}.amr"], tiny["seq2seq"], steps, tokens=50, learn_rate=0.01)
        config = json.loads((folder / name / "config.json").read_text())
        for settings in config["task_specific_params"].values():
            settings["max_out_len"] = 60
        (folder / name / "config.json").write_text(json.dumps(config))
        return str(folder / name)

    return {
        "parser": train(Task.PARSER, "parser", 100, SENTENCE.replace("ë", "e"), GRAPH),
        "untrained": train(Task.PARSER, "untrained", 0, SENTENCE, GRAPH),
        "generator": train(Task.GENERATOR, "generator", 100, "Two schools were opened by Baxter Kell.", GRAPH),
    }


def with_parser(factory, directory):
    nlp, block = spacy.blank("en"), {"parser": function("AmrlibParser", directory=directory)}
    nlp.add_pipe(factory, config=block if factory == "amr_annotator" else {"annotator": block})
    return nlp


def with_generator(directory):
    nlp = spacy.blank("en")
    nlp.add_pipe("amr_summarizer", config={"realizer": {"realizer": function("AmrlibGenerator", directory=directory)}})
    return nlp


def test_amrlibs_own_loader_opens_what_we_save(models):
    import amrlib

    (graph,) = amrlib.load_stog_model(models["parser"], num_beams=1).parse_sents(["Zoe Kell did not open two schools."])
    assert "open-02" in graph
    assert amrlib.load_gtos_model(models["generator"]).generate([GRAPH])[0] == [
        "Two schools were opened by Baxter Kell."
    ]


def test_graphs_are_checked_aligned_and_parsed_once_across_docs(models, parser):
    nlp, calls = with_parser("amr_annotator", models["parser"]), []
    inference = nlp.get_pipe("amr_annotator").parser.inference
    inference.model.get_encoder().register_forward_hook(lambda _, __, output: calls.append(len(output[0])))
    other = "The river flooded the town."
    first, again, failed = (doc[:]._.amr for doc in nlp.pipe([SENTENCE, SENTENCE, other]))
    assert calls == [2] and first == again and not first.is_stand_in
    assert {triple[2]: span.text for triple, span in first.alignments.items()}.items() >= {
        ("open-02", "open"),
        ('"Zoë"', "Zoë Kell"),
        ("2", "two"),
        ("-", "not"),
    }
    assert failed.is_stand_in and failed == parser(other)[:]._.amr


def test_a_summary_rests_on_amrlibs_graphs_and_survives_the_disk(models, nlp, tmp_path):
    with_parser("amr_summarizer", models["parser"]).to_disk(tmp_path)
    summary = spacy.load(tmp_path)(nlp(f"{SENTENCE} The river flooded the town."))._.summary
    assert any("open-02" in sentence.penman for sentence in summary.sentences) and "1 of 2" in summary.notes[0]


def test_an_untrained_parser_gives_the_defaults_summaries_and_a_warning(models, flood):
    nlp = with_parser("amr_summarizer", models["untrained"])
    with pytest.warns(RuntimeWarning, match="is the model trained"):
        assert nlp(join_sources(nlp, flood))._.summary.sentences == summarize(flood).sentences


@pytest.mark.parametrize(
    "output",
    [
        None,
        "()",
        "(t / The)",
        "(o / open-02 :polarity -)",
        GRAPH[:40],
        GRAPH.replace("Zoe", "Ann"),
        GRAPH.replace(":quant 2", ":quant 3"),
        GRAPH.replace(":polarity -", ""),
        GRAPH.replace(":quant 2", ":quant 2 :mod (a / ancient) :location (h / harbor) :poss (k / king)"),
    ],
)
def test_failures_that_look_like_successes(parsed, output):
    sentence, parser = parsed(SENTENCE)
    (own,) = parser([sentence.sentence.words])
    assert grounded(_read(GRAPH), sentence.sentence.words, own, parser.lexicon)
    assert not ((graph := _read(output)) and grounded(graph, sentence.sentence.words, own, parser.lexicon))


@pytest.mark.parametrize(
    ("name", "written"),
    [("Voltane", "Voltane"), ("Hornet", "Hornets"), ("Japan", "Japanese"), ("Horn", None), ("Volta", None)],
)
def test_a_name_may_be_repeated_or_in_its_plain_form(parsed, name, written):
    sentence, parser = parsed("Voltane sold Japanese Hornets.")
    words, named = sentence.sentence.words, '({0} / thing :name ({0}2 / name :op1 "{1}"))'.format
    graph = _read(
        f"(s / sell-01 :ARG0 {named('a', 'Voltane')} :ARG1 {named('b', 'Hornet')} "
        f":source {named('c', 'Japan')} :poss {named('d', name)})"
    )
    checked = grounded(graph, words, parser([words])[0], parser.lexicon)
    found = checked and sorted(words.texts[node.start] for node in checked.nodes if node.kind == "name")
    assert found == (written and sorted(["Voltane", "Hornets", "Japanese", written]))


@pytest.mark.parametrize("module", ["os", ".parse_xfm.trainer", ".generate_xfm.inference", ["x"]])
def test_only_amrlibs_parsers_are_loaded(models, tmp_path, module):
    shutil.copytree(models["parser"], tmp_path, dirs_exist_ok=True)
    (tmp_path / "amrlib_meta.json").write_text(json.dumps({"inference_module": module, "inference_class": "Inference"}))
    with pytest.raises(AmrsumError, match="not one of amrlib's parsers"):
        with_parser("amr_annotator", str(tmp_path))


def test_a_generated_sentence_keeps_its_names_and_citations(models):
    (sentence,) = with_generator(models["generator"])("Zoë Kell opened two schools.")._.summary.sentences
    assert sentence.text == "Two schools were opened by Zoë Kell."
    assert [citation.text for citation in sentence.citations] == ["Zoë Kell opened two schools."]


@pytest.mark.parametrize(("text", "budget"), [("Zoë Kell opened two schools.", 6), (SENTENCE, 100)])
def test_what_is_too_long_or_untrue_keeps_the_sources_words(models, text, budget):
    nlp = with_generator(models["generator"])
    assert nlp(join_sources(nlp, text, max_words=budget))._.summary.text == text


def test_a_generator_that_was_trained_on_other_text_invents_nothing(models, flood):
    nlp = with_generator(models["generator"])
    summary, plain = nlp(join_sources(nlp, flood))._.summary, summarize(flood)
    assert "failed our checks" in summary.notes[0]
    assert [own.citations[0].text for own in summary.sentences] == [own.citations[0].text for own in plain.sentences]
    added = set(re.findall(r"\w+", summary.text.lower())) - set(re.findall(r"\w+", plain.text.lower()))
    assert added <= {"that", "was", "were", "by", "on", "a", "an", "the", "of", "s"}


def test_concepts_get_the_tense_and_number_of_their_words(parsed):
    wording = parsed("Maria Kell opened two schools and will open a school.")[0]
    labels = [node.label for node in tagged(wording.graph, wording).nodes]
    assert [re.sub(r"-\d\d", "", label) for label in labels if "~" in label] == [
        "open~VBD",
        "school~NNS",
        "open~VB",
        "school~NN",
    ]


def test_a_deep_graph_is_split_into_its_claims():
    chain = "".join(f":mod (m{depth} / thing " for depth in range(7)) + ")" * 7
    graph = from_tree(penman.parse(f"(a / and :op1 (r / run-01 :ARG0 (b / boy)) :op2 (s / see-01 :ARG0 b {chain}))"))
    assert [(part.nodes[part.top].label, "boy" in str(part)) for part in split(graph)] == [
        ("run-01", True),
        ("see-01", True),
    ]
