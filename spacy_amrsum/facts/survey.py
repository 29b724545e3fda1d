"""What the sources' words alone show of their figures and their stories. Every method of summarizing has this."""

from collections.abc import Sequence
from functools import cached_property

from spacy_amrsum.facts.figures import Figures
from spacy_amrsum.facts.seen import Seen
from spacy_amrsum.facts.stories import Stories
from spacy_amrsum.salience.phrases import Phrases


class Survey:
    def __init__(self, phrases: Phrases, seen: str | None = None, wanted: Sequence[int] | None = None) -> None:
        """`seen` is what `join_sources` stored of the sources that the reader knows."""
        self.phrases, self.topic, self.stories, self._seen = phrases, phrases.topic, Stories(phrases), seen
        self.wanted = None if wanted is None else frozenset(wanted)
        """The sentences that a summary may take, if a query or the seen sources rule some out."""

    @cached_property
    def seen(self) -> Seen | None:
        return Seen(self.topic, self._seen) if self._seen else None

    @cached_property
    def figures(self) -> Figures:
        return Figures(self.stories)
