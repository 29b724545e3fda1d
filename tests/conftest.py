import json
import re
from datetime import date
from itertools import accumulate, pairwise
from pathlib import Path

import penman
import penman.surface
import pytest
import spacy
from hypothesis import HealthCheck, settings

from spacy_amrsum import join_sources
from spacy_amrsum.amr.entities import Entities
from spacy_amrsum.amr.graph import Edge, Graph, Node
from spacy_amrsum.amr.parse import Parse, Syntax
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.judge import LearnedJudge
from spacy_amrsum.edits.wording import whole
from spacy_amrsum.pipeline.reader import load_parser
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.selection.candidates import Candidate
from spacy_amrsum.selection.variants import EditedSentences
from spacy_amrsum.text.plain import sentences_of
from spacy_amrsum.text.sentences import Sentence
from spacy_amrsum.text.sources import Source
from spacy_amrsum.text.topic import Topic, stop_words
from spacy_amrsum.text.words import Words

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


def _tiny_tokenizer():
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors
    from transformers import PreTrainedTokenizerFast

    texts = (ROOT / "assets/topics.jsonl").read_text("utf-8"), (ROOT / "assets/graphs.amr").read_text("utf-8")
    words = sorted({word for text in texts for word in re.findall(r"[A-Za-z]+", text)})
    pieces = ["<pad>", "</s>", "<unk>", "▁", *map(chr, range(33, 127)), *(f"▁{word}" for word in words)]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=2))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(single="$A </s>", special_tokens=[("</s>", 1)])
    special = {
        "pad_token": "<pad>",
        "eos_token": "</s>",
        "unk_token": "<unk>",
        "cls_token": "</s>",
        "sep_token": "</s>",
    }
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, model_max_length=512, **special)


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """Folders with an untrained encoder and an untrained sequence-to-sequence model."""
    import torch
    from transformers import BertConfig, BertModel, T5Config, T5ForConditionalGeneration

    torch.manual_seed(0)
    folder, tokenizer = tmp_path_factory.mktemp("tiny"), _tiny_tokenizer()
    size = {"vocab_size": len(tokenizer)}
    bert = BertConfig(hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=32, **size)
    t5 = T5Config(d_model=64, d_kv=16, d_ff=128, num_layers=1, num_heads=4, decoder_start_token_id=0, **size)
    for name, model in {"encoder": BertModel(bert), "seq2seq": T5ForConditionalGeneration(t5)}.items():
        model.save_pretrained(folder / name)
        tokenizer.save_pretrained(folder / name)
    return {name: str(folder / name) for name in ("encoder", "seq2seq")}


@pytest.fixture(scope="session")
def parsed(blank):
    parser = load_parser("default")

    def parse(text):
        (sentence,) = sentences_of(blank, text)
        return Parsed(0, sentence, parser([sentence.words])[0]), parser

    return parse


@pytest.fixture(scope="session")
def state_of(nlp):
    """The stages' results for a topic, with every sentence parsed."""
    return lambda *sources: State.load(nlp(join_sources(nlp, sources, ratio=1.0)))


@pytest.fixture(scope="session")
def entities_of(state_of):
    return lambda *sources: state_of(*sources).entities


@pytest.fixture(scope="session")
def survey_of(blank):
    return lambda *sources: State.load(join_sources(blank, sources)).survey


@pytest.fixture(scope="session")
def unedited():
    """A topic's sentences as candidates."""
    return lambda topic: [Candidate(index, (), whole(index, own)) for index, own in enumerate(topic.sentences)]


@pytest.fixture(scope="session")
def lenient():
    """A judge that accepts every edit, so that a test shows what the rules alone do."""
    return LearnedJudge(threshold=0)


@pytest.fixture(scope="session")
def candidates_of(state_of):
    """Every candidate that the decoder could choose for a sentence, so that a test holds at any budget."""

    def candidates(*sources, sentence=0, judge=None, **settings):
        state = state_of(*sources)
        variants = EditedSentences(state.entities, state.survey, judge or LearnedJudge(), state.facts, **settings)
        return variants.candidates([sentence], lambda index: [1.0] * state.entities.parsed[index].size)

    return candidates


@pytest.fixture(scope="session")
def texts_of(candidates_of):
    return lambda *sources, **options: {candidate.text for candidate in candidates_of(*sources, **options)}


@pytest.fixture(scope="session")
def by_hand():
    """Builds a topic from parses that a test writes out, so that a misparse cannot pass for a working rule.

    Each sentence is a pair. Its words are `text/TAG/head/dep`, with `/ENTITY` after it in a name; a head is a word,
    or that word's place from 0. A bare word is punctuation. Its graph is PENMAN, in which `~2` or `~2,3` gives a node's
    words, and a name is one string:

        ("Ann/NNP/Kell/compound/PERSON Kell/NNP/left/nsubj/PERSON left/VBD/left/ROOT .",
         '(l / leave-11~2 :ARG0 (p / person~0,1 :name "Ann Kell"~0,1))')

    `sources` has each sentence's source, and `dates` each source's date. By default, each sentence is a source of its
    own, and none has a date. The result is the topic's `Entities`, which has `.topic` and `.parsed`.
    """

    def build(*sentences, sources=None, dates=None):
        sources = sources or list(range(len(sentences)))
        parsed, extents, offset = {}, {}, 0
        for index, ((written, graph), source) in enumerate(zip(sentences, sources, strict=True)):
            words, syntax = _words_by_hand(written, offset)
            sentence = Sentence(source, sources[:index].count(source), words)
            parsed[index] = Parsed(index, sentence, Parse(_graph_by_hand(graph), syntax, [1.0] * len(words)))
            extents[source] = extents.get(source, (offset,))[0], words.ends[-1]
            offset = words.ends[-1] + 1
        described = [Source(n, *extent, None, {}) for n, extent in extents.items()]
        for n, day in enumerate(dates or ()):
            described[n] = described[n]._replace(day=date.fromisoformat(day).toordinal(), meta={"date": day})
        return Entities(Topic(described, [own.sentence for own in parsed.values()], "en", stop_words("en")), parsed)

    return build


def _words_by_hand(written, offset):
    rows = [word.split("/") for word in written.split()]
    root = next(row[0] for row in rows if "ROOT" in row[3:])
    rows = [[*row, ""][:5] if len(row) > 1 else [row[0], row[0], root, "punct", ""] for row in rows]
    texts, tags, heads, deps, kinds = map(list, zip(*rows, strict=True))
    heads = [int(head) if head.isdigit() else texts.index(head) for head in heads]
    ents = [f"{'I' if kind == before else 'B'}-{kind}" if kind else "O" for before, kind in pairwise(["", *kinds])]
    spaces = [text != "(" and after not in (",", ".", ")", "'s") for text, after in pairwise([*texts, ""])]
    starts = list(accumulate([len(text) + space for text, space in zip(texts, spaces, strict=True)], initial=offset))
    ends = [start + len(text) for start, text in zip(starts, texts, strict=False)]
    return Words(texts, spaces, starts[:-1], ends, list(range(len(texts)))), Syntax(tags, heads, deps, ents)


def _graph_by_hand(written):
    graph = penman.decode(written)
    marks = penman.surface.alignments(graph)
    places = {triple: (mark.indices[0], mark.indices[-1] + 1) for triple, mark in marks.items()}
    numbers = {instance.source: number for number, instance in enumerate(graph.instances())}
    nodes = [Node(instance.target, "concept", *places.get(instance, ())) for instance in graph.instances()]
    edges = [Edge(numbers[source], role[1:], numbers[target]) for source, role, target in graph.edges()]
    for source, role, value in graph.attributes():
        label, kind = (value.strip('"'), "name") if role == ":name" else (value, "constant")
        edges.append(Edge(numbers[source], role[1:], len(nodes)))
        nodes.append(Node(label, kind, *places.get((source, role, value), ())))
    return Graph(nodes, edges, numbers[graph.top])
