import re

import penman
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from spacy_amrsum.amr.parse import Annotated
from spacy_amrsum.amr.parser.lexicon import Lexicon
from spacy_amrsum.amr.places import look_up
from spacy_amrsum.metrics.smatch import smatch_f
from spacy_amrsum.pipeline.reader import load_parser
from spacy_amrsum.pipeline.stage import SHIPPED
from spacy_amrsum.text.sources import as_one_sentence

AWKWARD = [
    "(",
    ")",
    "/",
    '"',
    ":",
    "~e.1",
    "#",
    "\\",
    "https://a.example/b?c=d",
    "🙂",
    "U.S.",
    "imperative",
    "name",
    "and",
    "-",
    "not",
    "Łódź",
    "3:30",
    "1/2",
    "$",
    "i",
    "a",
    "Kell",
    "said",
    "000",
    "İstanbul",
    "x2",
    "²",
    ":ARG0",
]


def graph_of(parser, text):
    return parser(as_one_sentence(parser.tokenizer(text)))[:]._.amr


def constants(graph):
    return [(role, str(value).strip('"')) for _, role, value in graph.attributes()]


@given(st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=25).map(" ".join) | st.text(min_size=1, max_size=80))
@example(" ".join(["the river rose and the town flooded,"] * 60))
@example("word " * 400)
@example("imperative")
@example("42")
def test_any_text_gets_a_graph_that_penman_reads_back(parser, text):
    graph = graph_of(parser, text)
    if graph is None:
        assert not any(character.isprintable() and not character.isspace() for character in text)
        return
    for written in (graph.to_penman(), graph.to_penman(alignments=True)):
        assert penman.decode(written) == graph
    assert len(graph.instances()) == len(graph.variables())
    assert len(set(graph.triples)) == len(graph.triples)
    assert [word.head == word.token for word in graph.syntax].count(True) == 1


def test_a_plain_sentence(parser):
    wanted = '(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b :ARG4 (c / city :name (n / name :op1 "Paris"))))'
    assert smatch_f(graph_of(parser, "The boy wants to go to Paris."), penman.decode(wanted)) > 0.9


def test_names_numbers_and_negation_come_from_the_text(parser):
    found = constants(graph_of(parser, "The Chilean minister Zorvath Quill did not pay $2.5 million in 2019."))
    assert {value for _, value in found} == {"Chile", "Zorvath", "Quill", "-", "2500000", "2019"}


@pytest.mark.parametrize("word", ["unfair", "inadequate", "unsuccessful", "irregular", "unhelpful", "unharmed"])
def test_a_negative_prefix_is_counted_once(parser, word):
    graph = graph_of(parser, f"The plan was {word}.")
    keeps_prefix = any(concept.startswith(word[:5]) for _, _, concept in graph.instances())
    assert constants(graph).count((":polarity", "-")) == (not keeps_prefix)


def test_nothing_is_invented_in_the_sample(parser, topics):
    for doc in parser.pipe(source["text"] for topic in topics for source in topic["sources"]):
        for sentence in doc.sents:
            for (_, role, value), words in sentence._.amr.alignments.items():
                if role.startswith(":op") and value.startswith('"'):
                    assert value.strip('"') in sentence.text or value.strip('"') in look_up(words.text)


def test_roles_agree_with_propbank(parser, topics):
    frames = Lexicon.from_bytes((SHIPPED / "parser/lexicon.json.gz").read_bytes()).frames
    for sentence in parser(" ".join(source["text"] for source in topics[0]["sources"])).sents:
        graph = sentence._.amr
        concepts = {variable: concept for variable, _, concept in graph.instances()}
        arguments = [(source, role) for source, role, _ in graph.triples if role.startswith(":ARG")]
        assert len(set(arguments)) == len(arguments)
        assert all(role[-1] in (frames[concepts[source]] or "0123456789") for source, role in arguments)


def test_alignments(parser):
    graph = graph_of(parser, "Maria Kell opened two schools.")
    words = {value: span.text for (_, _, value), span in graph.alignments.items()}
    assert (words["open-01"], words["2"], words["name"]) == ("opened", "two", "Maria Kell")
    assert re.search(r"open-01~e\.2\b", graph.to_penman(alignments=True))


def test_a_graph_does_not_depend_on_its_batch(parser, topics):
    texts = [line for source in topics[1]["sources"] for line in source["text"].splitlines()]
    alone = [[span._.amr for span in parser(text).sents] for text in texts]
    assert [[span._.amr for span in doc.sents] for doc in parser.pipe(texts)] == alone


@pytest.mark.parametrize(
    "text", ["Profits rose in the second quarter.", "Voltane said its second-quarter profits rose."]
)
def test_a_quarter_is_a_date(parser, text):
    graph = parser(text)[:]._.amr
    assert (":quarter", "2") in [triple[1:] for triple in graph.triples] and "ordinal-entity" not in penman.encode(
        graph
    )


def test_parsers_share_a_runtime_only_if_their_weights_are_the_same():
    one, twin, other = load_parser("default"), load_parser("default"), load_parser("default")
    other.from_files(one.to_files() | {"trainable.safetensors": b""})
    assert one.lexicon is twin.lexicon
    assert other.lexicon is not one.lexicon


def test_a_reprinted_sentence_is_parsed_once():
    texts = [["Rivers", "flooded"], ["Schools", "closed"], [], ["Rivers", "flooded"]]
    first, other, empty, again = load_parser("default")([Annotated(own, [True] * len(own)) for own in texts])
    assert again is first
    assert other.graph != first.graph
    assert empty.graph.nodes[0].label == "amr-empty"


def test_without_graphs_the_syntax_is_the_same():
    parser, texts = load_parser("default"), ["Mayor Kell did not leave the town .", "Rain fell , " * 60]
    sentences = [Annotated(text.split(), [True] * len(text.split())) for text in texts]
    whole, bare = parser(sentences), parser.without_graphs(sentences)
    assert [parse[1:] for parse in bare] == [parse[1:] for parse in whole]
    assert len(bare[0].graph.nodes) == 1 < len(whole[0].graph.nodes)
