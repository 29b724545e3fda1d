"""The sources that state a summary sentence's main fact. Reprints count once."""

from collections.abc import Sequence
from functools import cached_property

from spacy_amrsum.facts.echoes import SharedWords
from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.facts.survey import Survey


class Support:
    def __init__(self, survey: Survey, facts: Facts | None) -> None:
        """Without `facts`, support goes by shared words."""
        self.survey, self.facts = survey, facts
        self._claims_of, self._fact_of = (facts.of_sentences(), facts.fact_of()) if facts else ({}, {})

    @cached_property
    def _shared_words(self) -> SharedWords:
        return SharedWords(self.survey.phrases)

    def __call__(self, sentence: int) -> list[int]:
        """A sentence from each supporting source, the given one first."""
        stories, found = self.survey.stories, dict[int, int]()
        for index in [sentence, *self._stating(sentence)]:
            found.setdefault(stories.originals[self.survey.topic.sentences[index].source], index)
        return list(found.values())

    def _stating(self, sentence: int) -> Sequence[int]:
        facts = self.facts
        main = [number for number in self._claims_of.get(sentence, ()) if facts and facts.claims[number].is_main]
        if not facts or not main:
            return self._shared_words(sentence)
        twins = [n for n in facts.groups[self._fact_of[main[0]]] if not self._gives_another_figure(main[0], n)]
        return [facts.claims[number].sentence for number in twins]

    def _gives_another_figure(self, one: int, other: int) -> bool:
        """A source that says four died is of the same fact as one that says 31, and does not bear it out."""
        assert self.facts
        ours, theirs = (self.survey.figures.within(self.facts.claims[number]) for number in (one, other))
        return bool(ours and theirs) and not any(a.is_near(b) for a in ours for b in theirs)
