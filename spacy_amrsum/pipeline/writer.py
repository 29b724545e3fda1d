"""The realizer that has a chat model write the summary from the best facts."""

from collections.abc import Sequence

from spacy_amrsum.pipeline.checker import checker_of
from spacy_amrsum.pipeline.realizer import Realized, from_source_words, set_summary
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.pipeline.views import summary_of
from spacy_amrsum.writing.chat.client import ChatClient
from spacy_amrsum.writing.chat.draft import Draft
from spacy_amrsum.writing.chat.extract import best_facts_sentences
from spacy_amrsum.writing.chat.prompts import Prompt, writing_prompt

_MOST_DISAGREEMENTS = 6
"""The story's main ones. By judgment: more would crowd out the facts."""


class ChatWriter:
    def __init__(self, client: ChatClient, extract_ratio: float) -> None:
        """`extract_ratio` is how many words of the sources are sent for each word of the budget."""
        self.client, self.extract_ratio = client, extract_ratio

    def __call__(self, state: State) -> Realized:
        return self.many([state])[0]

    def many(self, states: Sequence[State]) -> list[Realized]:
        """All the topics' requests are made together, and then all their repairs, so that they overlap."""
        ours = {state: from_source_words(state) for state in states}
        extracts = {state: extract for state in states if (extract := self._extract(state))}
        replies = self.client([_prompt(state, extract, ours[state]) for state, extract in extracts.items()])
        drafts = {
            state: Draft(reply, checker_of(state), state.budget) for state, reply in zip(extracts, replies, strict=True)
        }
        repairs = {
            (draft, place): prompt
            for state, draft in drafts.items()
            for place, prompt in draft.repair_prompts(extracts[state]).items()
        }
        for (draft, place), reply in zip(repairs, self.client(list(repairs.values())), strict=True):
            draft.repair(place, reply)
        return [
            Realized(*drafts[state].finished(ours[state].sentences, state.facts))
            if state in drafts and state.facts
            else ours[state]
            for state in states
        ]

    def _extract(self, state: State) -> list[int]:
        """Empty if there is nothing to say, or if the budget asks for the sources as they are."""
        if state.facts is None or not state.pool or state.budget.keeps_everything:
            return []
        words = round(self.extract_ratio * state.budget.words(state.topic.word_count))
        return best_facts_sentences(state.facts, state.entities.parsed, set(state.pool), words)


def _prompt(state: State, extract: Sequence[int], ours: Realized) -> Prompt:
    # Disagreements are read from a summary. Ours stands in until the model's takes its place.
    set_summary(state, "amr", ours)
    disagreements = summary_of(state).disagreements[:_MOST_DISAGREEMENTS]
    sentences = [state.entities.parsed[index] for index in extract]
    return writing_prompt(state.topic, sentences, state.budget, disagreements, state.asked)
