"""Replacing a summary's sentences with a generator's, where those pass the checks and fit the budget."""

from collections.abc import Callable, Sequence

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.wording import Piece
from spacy_amrsum.salience.phrases import stems
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.text.scripts import count_words
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.writing.amrlib.acceptance import agrees
from spacy_amrsum.writing.amrlib.generation import Generator
from spacy_amrsum.writing.amrlib.paraphrase import is_paraphrase
from spacy_amrsum.writing.citations import citations
from spacy_amrsum.writing.realize import Written

ParseTexts = Callable[[Sequence[str]], list[Parsed]]


def reword(
    sentences: Sequence[Written], topic: Topic, budget: Budget, generator: Generator, parse: ParseTexts
) -> tuple[list[Written], list[str]]:
    """The sentences, and a note if any had to keep their sources' words."""
    sentences = list(sentences)
    # A quotation's words must not change, and a graph does not show where it is.
    wanted = {
        place: own.graph
        for place, own in enumerate(sentences)
        if own.graph and '"' not in own.text and topic.is_english(own.cited[0]) and not budget.keeps_everything
    }
    spare = budget.words(topic.word_count) - sum(count_words(own.text) for own in sentences)
    rejected = 0
    wordings = parse([sentences[place].text for place in wanted])
    generated = generator(list(wanted.values()), wordings)
    for (place, graph), wording, offers in zip(wanted.items(), wordings, generated, strict=True):
        own = sentences[place]
        for texts in offers:
            if texts == (own.text,):
                break
            offer, *parts = parse([" ".join(texts), *(texts if len(texts) > 1 else ())])
            new = _in_new_words(own, topic, offer.texts, offer.spaces)
            growth = count_words(new.text) - count_words(own.text)
            fits = budget.max_sentences or growth <= spare
            if fits and agrees(graph, wording, offer) and is_paraphrase(wording, parts or [offer]):
                sentences[place], spare = new, spare - growth
                break
        else:
            rejected += 1
    note = f"amrlib's generator failed our checks on {rejected} of {len(wanted)} sentences"
    return sentences, [f"{note}, which keep their sources' words"] if rejected else []


def _in_new_words(sentence: Written, topic: Topic, texts: Sequence[str], spaces: Sequence[bool]) -> Written:
    """It cites what it did, and `kept` marks the source words that are still there."""
    unused = list(zip(stems("en", [piece.text for piece in sentence.pieces]), sentence.pieces, strict=True))
    pieces = []
    for stem, text, space in zip(stems("en", texts), texts, spaces, strict=True):
        twin = next((pair for pair in unused if stem and pair[0] == stem), None)
        pieces.append(Piece(*(twin[1][:2] if twin else (-1, -1)), text, space))
        unused = [pair for pair in unused if pair is not twin]
    return sentence._replace(pieces=pieces, citations=citations(topic, sentence.cited, pieces))
