"""A realizer that paraphrases with an amrlib generator, and keeps the source words where that fails."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.pipeline.reader import sentence_reader
from spacy_amrsum.pipeline.realizer import from_source_words
from spacy_amrsum.pipeline.workspace import Workspace
from spacy_amrsum.selection.draft import Plan
from spacy_amrsum.selection.selection import Chosen
from spacy_amrsum.text.store import stored
from spacy_amrsum.writing.amrlib.acceptance import agrees, reworded
from spacy_amrsum.writing.amrlib.generation import Generator
from spacy_amrsum.writing.amrlib.paraphrase import is_paraphrase
from spacy_amrsum.writing.writers import Rewriter


class GeneratedWords:
    def __init__(self, generator: Generator) -> None:
        self.generator = generator

    def __getstate__(self) -> dict[str, Any]:
        return {"generator": self.generator}

    @cached_property
    def _parsed(self) -> Callable[[Sequence[str]], list[Parsed]]:
        return sentence_reader()

    def __call__(self, work: Workspace, writer: Rewriter, plans: Sequence[Plan]) -> list[Chosen]:
        chosen, budget = from_source_words(work, writer, plans), work.budget
        # A quotation's words must not change, and a graph does not show where it is.
        wanted = {
            place: writer.graph(draft)
            for place, (draft, _) in enumerate(chosen)
            if '"' not in draft.text and writer.clarity.is_english(draft.sentence) and not budget.keeps_everything
        }
        spare = budget.words(work.topic.word_count) - sum(draft.words for draft, _ in chosen)
        rejected = 0
        wordings = self._parsed([chosen[place].draft.text for place in wanted])
        generated = self.generator(list(wanted.values()), wordings)
        for (place, graph), wording, offers in zip(wanted.items(), wordings, generated, strict=True):
            draft = chosen[place].draft
            for texts in offers:
                if texts == (draft.text,):
                    break
                offer, *parts = self._parsed([" ".join(texts), *(texts if len(texts) > 1 else ())])
                new = reworded(draft, offer.texts, offer.spaces)
                fits = budget.max_sentences or new.words - draft.words <= spare
                if fits and agrees(graph, wording, offer) and is_paraphrase(wording, parts or [offer]):
                    chosen[place], spare = chosen[place]._replace(draft=new), spare - new.words + draft.words
                    break
            else:
                rejected += 1
        if rejected:
            note = f"amrlib's generator failed our checks on {rejected} of {len(wanted)} sentences"
            work.set(notes=[*stored(work.doc)["notes"], f"{note}, which keep their sources' words"])
        return chosen
