"""The parser's inventories, and what they offer for each word."""

import gzip
import json
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple
from zlib import crc32

from spacy.lang.lex_attrs import word_shape

from spacy_amrsum.amr.numbers import is_number
from spacy_amrsum.amr.parser import labels
from spacy_amrsum.amr.parser.morphology import NEGATIONS, lemmas, roots, without_negation
from spacy_amrsum.amr.places import LOOKED_UP
from spacy_amrsum.errors import AmrsumError

FORMAT = 1
CONSTANTS = frozenset(["-", "+", "1", "imperative", "expressive"])
"""Template entries that are constants. As a word's own concept, "imperative" is a concept."""
SYMBOL = re.compile(r"[^\W\d_]\w*(?:-\w+)*")
_SENSE = re.compile(r"(.+)-(\d\d)")
_PLAIN_MARKS = str.maketrans("“”„‘’–", '"""\'\'—')
_PERIODIC = frozenset("hourly daily nightly weekly monthly quarterly yearly annual annually".split())
_CACHED_WORDS = 100_000
_SEEN, _SAME, _LEMMA, _ROOT, _NEGATED, _PHRASAL = range(6)


class Entry(NamedTuple):
    row: bytes
    """The network's input for the word: `labels.ROW` 32-bit integers."""
    lower: str
    concepts: list[str]
    positives: list[str]
    """Those of the concepts that the word negates, as "unfair" does `fair-01`."""


def fold(word: str) -> str:
    return word.lower() if word.isascii() else word.lower().translate(_PLAIN_MARKS)


def split_sense(concept: str) -> tuple[str, int]:
    """A concept's stem and its PropBank sense, which is 0 for a concept that is no frame."""
    match = _SENSE.fullmatch(concept)
    return (match[1], int(match[2])) if match else (concept, 0)


def flags_of(lower: str) -> int:
    negates = lower in NEGATIONS or without_negation(lower) is not None
    return labels.MAY_NEGATE * negates + labels.MAY_COUNT_ONE * (lower in _PERIODIC)


def needs_of(template: tuple[str, ...] | list[str]) -> int:
    return labels.MAY_NEGATE * ("-" in template) + labels.MAY_COUNT_ONE * ("1" in template)


@dataclass
class Lexicon:
    frames: dict[str, str] = field(default_factory=dict)
    """Each frame's argument numbers, as digits. Empty where they are not known."""
    verbs: dict[str, list[str]] = field(default_factory=dict)
    """The verbs that a noun or adjective derives from."""
    plain: list[str] = field(default_factory=list)
    """Concepts that are no frames."""
    seen: dict[str, list[str]] = field(default_factory=dict)
    """The concepts that a word stood for in training, commonest first."""
    words: list[str] = field(default_factory=list)
    concepts: list[str] = field(default_factory=list)
    templates: list[list[str]] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    deps: list[str] = field(default_factory=list)
    ents: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._entries: dict[str, Entry] = {}

    def to_bytes(self) -> bytes:
        return gzip.compress(json.dumps({"format": FORMAT, **asdict(self)}).encode(), mtime=0)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Lexicon":
        fields = json.loads(gzip.decompress(data))
        if fields.pop("format") != FORMAT:
            raise AmrsumError("this parser was saved by a later spacy-amrsum: upgrade to open it")
        return cls(**fields)

    def inventory(self) -> dict[str, Any]:
        """What a network needs to know of this lexicon."""
        return {
            "words": len(self.words) + 1,
            "concepts": len(self.concepts) + labels.RARE_CONCEPT + 1,
            "roles": len(self.roles),
            "tags": len(self.tags),
            "deps": len(self.deps),
            "ents": len(self.ents),
            "templates": [[self.concept_id(label) for label in row] for row in self.templates],
            "template_needs": [needs_of(template) for template in self.templates],
        }

    def concept_id(self, concept: str) -> int:
        return self._concept_ids.get(concept, labels.RARE_CONCEPT)

    def entry(self, word: str) -> Entry:
        found = self._entries.get(word)
        if found is None:
            if len(self._entries) > _CACHED_WORDS:
                self._entries = {}
            found = self._entries[word] = self._make_entry(word)
        return found

    def derivable(self, lower: str) -> dict[str, int]:
        """The concepts that morphology offers for a word, each with the way it was reached."""
        found: dict[str, int] = {}
        stems = list(self._stems(lower))
        for stem, way in stems:
            # An unknown noun still has a singular.
            if stem in self._plain or way == _SAME or (way == _LEMMA and lower[-1] == "s"):
                found.setdefault(stem, way)
            for frame in self._frames_of.get(stem, ()):
                found.setdefault(frame, way)
        for stem, way in stems:
            if way <= _LEMMA:
                for frame in self._frames_of.get(stem + "-", ()):
                    found.setdefault(frame, _PHRASAL)
        return found

    def _stems(self, lower: str) -> Iterator[tuple[str, int]]:
        word = lower.rstrip(".") or lower
        if SYMBOL.fullmatch(word):
            yield word, _SAME
        elif not word.isalpha() and word not in ("$", "£", "€", "%", "&", "'ve"):
            return
        inflected = lemmas(word)
        yield from zip(filter(SYMBOL.fullmatch, inflected), repeat(_LEMMA))
        for form in (word, *inflected):
            yield from zip(self.verbs.get(form, ()), repeat(_ROOT))
        yield from zip(roots(word), repeat(_ROOT))
        if positive := without_negation(word):
            yield from ((stem, _NEGATED) for stem in (positive, *lemmas(positive), *roots(positive)))

    def _make_entry(self, word: str) -> Entry:
        lower = fold(word)
        ways = self.derivable(lower)
        concepts = list(dict.fromkeys([*self.seen.get(lower, ()), *ways]))[: labels.CANDIDATES]
        shape = word_shape(word) if word[0].isalnum() else lower[:3]
        affixes = (f"s{shape}", f"p{lower[:3]}", f"2{lower[-2:]}", f"3{lower[-3:]}", f"4{lower[-4:]}")
        nameable = any(map(str.isalnum, word))
        padding = [0] * (labels.CANDIDATES - len(concepts))
        row = [
            self._word_ids.get(lower, 0),
            *[crc32(affix.encode()) % labels.AFFIX_ROWS for affix in affixes],
            flags_of(lower),
            *(True, nameable, nameable, True, is_number(lower)),
            *map(self.concept_id, concepts),
            *padding,
            *[1 + 10 * ways.get(c, _SEEN) + min(split_sense(c)[1], 9) for c in concepts],
            *padding,
        ]
        if lower in LOOKED_UP:
            row[labels.AFFIX_COLUMNS.start + 1] = 0  # rare nationalities share a feature
        return Entry(array("i", row).tobytes(), lower, concepts, [c for c in concepts if ways.get(c) == _NEGATED])

    @cached_property
    def _plain(self) -> frozenset[str]:
        return frozenset(self.plain)

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words, 1)}

    @cached_property
    def _concept_ids(self) -> dict[str, int]:
        return {concept: index for index, concept in enumerate(self.concepts, labels.RARE_CONCEPT + 1)}

    @cached_property
    def _frames_of(self) -> dict[str, list[str]]:
        """Frames by stem. Those with a particle, like `give-up-07`, are under "give-"."""
        index = defaultdict(list)
        for frame in self.frames:
            first, hyphen, _ = frame[:-3].partition("-")
            index[first + hyphen].append(frame)
        return index
