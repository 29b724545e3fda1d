"""Whether a reader is prepared for a sentence: "the meeting" needs a meeting to have come up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from spacy_amrsum.selection.candidates import Candidate
from spacy_amrsum.selection.clarity import senses
from spacy_amrsum.text.topic import Topic


class Reader:
    """What has come up so far."""

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self._first: dict[object, dict[int, int]] = defaultdict(dict)
        """For each sense, the earliest sentence of each source that had it."""

    def read(self, candidate: Candidate) -> None:
        index, source = candidate.sentence, self.topic.sentences[candidate.sentence].source
        for sense in {sense for piece in candidate.pieces for sense in senses(piece.text.lower())}:
            self._first[sense][source] = min(self._first[sense].get(source, index), index)

    def is_prepared(self, candidate: Candidate) -> bool:
        index, source = candidate.sentence, self.topic.sentences[candidate.sentence].source
        return all(
            any(
                self._first[sense] if any_source else self._first[sense].get(source, index) < index
                for sense in senses(noun)
            )
            for noun, any_source in candidate.needs
        )


def unprepared(topic: Topic, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    """Those that come too early, if they are read in this order."""
    reader = Reader(topic)
    for candidate in candidates:
        if not reader.is_prepared(candidate):
            yield candidate
        reader.read(candidate)
