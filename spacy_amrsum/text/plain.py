"""Words and sentences of a string that is not part of a topic."""

from spacy.language import Language

from spacy_amrsum.text.sentences import Sentence, split_source
from spacy_amrsum.text.words import Words, read_words


def words_of(nlp: Language, text: str) -> Words:
    doc = nlp.make_doc(text)
    return read_words(doc, [(0, len(doc))])[0]


def sentences_of(nlp: Language, text: str) -> list[Sentence]:
    return split_source(words_of(nlp, text), text, 0, 0)[0]
