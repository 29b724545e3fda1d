"""The systems that the benchmarks compare, each from raw strings to a summary."""

import re
from functools import cache

import spacy
from nltk.tokenize import PunktSentenceTokenizer
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from spacy_amrsum import summarize
from spacy_amrsum.formats.topics import read_corpus


class PlainTokenizer:
    """sumy's own tokenizer needs NLTK's downloads, and is slower than this one."""

    sentences = PunktSentenceTokenizer()

    def to_sentences(self, paragraph):
        return self.sentences.tokenize(paragraph)

    def to_words(self, sentence):
        return re.findall(r"\w+", sentence)


def load(path, limit=None):
    return [line.fields for line in read_corpus(path)][:limit]


def _document(topic):
    text = "\n\n".join(source["text"].replace("\n", "\n\n") for source in topic["sources"])
    return PlaintextParser.from_string(text, PlainTokenizer()).document


def _within(sentences, words):
    """Sentences until the budget is reached. ROUGE cuts the last one, so the baseline wastes nothing."""
    taken = []
    for sentence in sentences:
        if sum(len(text.split()) for text in taken) >= words:
            break
        taken.append(sentence)
    return " ".join(taken)


@cache
def _lexrank():
    """With a stemmer and stop words, as sumy's README sets a summarizer up."""
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return summarizer


def lexrank_five(topic):
    """The usual call, for timing."""
    return " ".join(map(str, _lexrank()(_document(topic), 5)))


def lexrank(topic, words):
    ranked = []

    def keep_ranking(rated):
        ranked.extend(str(info.sentence) for info in rated)
        return rated[:1]

    _lexrank()(_document(topic), keep_ranking)
    return _within(ranked, words)


def first_sentences(topic, words):
    """The first sentence of each source, then the second of each, and so on."""
    split = [
        [s for line in source["text"].splitlines() for s in PlainTokenizer().to_sentences(line)]
        for source in topic["sources"]
    ]
    return _within((own[rank] for rank in range(max(map(len, split))) for own in split if rank < len(own)), words)


def ours(topic, words=100, method="auto", query=None, lang="en"):
    return summarize(topic["sources"], words, method=method, query=query, lang=lang).text


@cache
def _textrank():
    import pytextrank  # noqa: F401  (registers its factory)

    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("textrank")
    return nlp


def textrank(topic):
    doc = _textrank()("\n\n".join(source["text"] for source in topic["sources"]))
    return " ".join(span.text for span in doc._.textrank.summary(limit_sentences=5))
