"""Replacing a summary's sentences with a generator's, where those pass the checks and fit the budget."""

from collections.abc import Callable, Sequence

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.checking.check import Checker
from spacy_amrsum.edits.wording import Piece
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.text.marks import is_balanced
from spacy_amrsum.text.scripts import count_words
from spacy_amrsum.writing.amrlib.generation import Generator
from spacy_amrsum.writing.amrlib.paraphrase import is_paraphrase
from spacy_amrsum.writing.checked import cited_evidence
from spacy_amrsum.writing.realize import Written

ParseTexts = Callable[[Sequence[str]], list[Parsed]]


def reword(
    sentences: Sequence[Written], checker: Checker, budget: Budget, generator: Generator, parse: ParseTexts
) -> tuple[list[Written], list[str]]:
    """The sentences, and a note if any had to keep their sources' words."""
    sentences, topic = list(sentences), checker.topic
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
    for place, wording, offers in zip(wanted, wordings, generated, strict=True):
        own = sentences[place]
        for texts in offers:
            if texts == (own.text,):
                break
            offer, *parts = parse([" ".join(texts), *(texts if len(texts) > 1 else ())])
            growth = count_words(text := " ".join(texts)) - count_words(own.text)
            fits = budget.max_sentences or growth <= spare
            # The check misses some swapped roles, and knows no grammar, so the syntax must also be the same.
            is_sound = fits and _is_whole(offer) and is_paraphrase(wording, parts or [offer])
            if is_sound and (new := _if_borne_out(own, text, checker)):
                sentences[place], spare = new, spare - growth
                break
        else:
            rejected += 1
    note = f"amrlib's generator failed our checks on {rejected} of {len(wanted)} sentences"
    return sentences, [f"{note}, which keep their sources' words"] if rejected else []


def _is_whole(offer: Parsed) -> bool:
    return offer.sentence.complete and is_balanced(offer.texts) and not offer.quotes


def _if_borne_out(sentence: Written, text: str, checker: Checker) -> Written | None:
    """It cites what it did, and `kept` marks the source words that are still there."""
    checked = checker(text)
    if any(own.unsupported for own in checked):
        return None
    return sentence._replace(
        pieces=[Piece(-1, -1, text, False)], citations=cited_evidence(checker.topic, checked, sentence.cited)
    )
