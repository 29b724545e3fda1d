"""What the sources' words alone show of their figures and their stories. Every method of summarizing has this."""

from functools import cached_property

from spacy_amrsum.facts.figures import Figures
from spacy_amrsum.facts.stories import Stories
from spacy_amrsum.salience.phrases import Phrases


class Survey:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self.topic, self.stories = phrases, phrases.topic, Stories(phrases)

    @cached_property
    def figures(self) -> Figures:
        return Figures(self.stories)
