"""From a chat model's reply to a summary: each sentence is checked, repaired once, and else replaced or dropped."""

import re
from collections.abc import Iterator, Sequence

from spacy_amrsum.checking.check import Checked, Checker
from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.summary.budget import Budget
from spacy_amrsum.text.scripts import count_words
from spacy_amrsum.text.sentences import Sentence
from spacy_amrsum.text.words import Words
from spacy_amrsum.writing.chat.prompts import Prompt, repair_prompt
from spacy_amrsum.writing.checked import as_written, with_equal_scores
from spacy_amrsum.writing.realize import Written

_MARKUP = re.compile(r"^[ \t]*(?:#.*|```.*|(?:[-*•]|\d\d?[.)])[ \t]+)|\*\*| ?\[[\d, -]+\]", re.MULTILINE)
"""Headings, list markers, bold type and citations, which models add even when they are told not to."""
_PARAGRAPH_END = re.compile(r":[ \t]*\n|\n\s*\n")
_LEANING = frozenset("he she it they his her its their this these those both".split())
"""A sentence that opens with one of these needs the one before it."""


class Draft:
    def __init__(self, reply: str, checker: Checker, budget: Budget) -> None:
        self.checker, self.topic, self.budget = checker, checker.topic, budget
        self.most_words = budget.words(self.topic.word_count)
        self.sentences: list[Checked] = []
        self.too_long = self.repaired = words = 0
        for paragraph, own in self._whole_sentences(reply):
            # What starts past the budget is not worth checking or repairing.
            if len(self.sentences) == budget.max_sentences or (words >= self.most_words and not budget.max_sentences):
                self.too_long += 1
            else:
                self.sentences.append(checker.check(paragraph, own))
                words += count_words(own.text)
        self.faulty = [place for place, own in enumerate(self.sentences) if _has_a_fault(own)]

    def _whole_sentences(self, reply: str) -> Iterator[tuple[str, Words]]:
        """Each with its paragraph. A title is none, and nor is "Here is the summary:"."""
        for paragraph in _PARAGRAPH_END.split(_MARKUP.sub("", reply)):
            yield from ((paragraph, own) for own in self.checker.sentences(paragraph) if Sentence(0, 0, own).complete)

    def repair_prompts(self, extract: Sequence[int]) -> dict[int, Prompt]:
        """By the sentence's place. One with no evidence of its own gets the whole extract again."""
        prompts, spare = {}, self.most_words - sum(count_words(own.text) for own in self.sentences)
        for place in self.faulty:
            own = self.sentences[place]
            evidence = self.checker.reader.parsed(list(own.cited or extract))
            before = " ".join(earlier.text for earlier in self.sentences[:place] if not _has_a_fault(earlier))
            words = count_words(own.text) + max(spare, 0) // len(self.faulty)
            prompts[place] = repair_prompt(self.topic, evidence, before, own.text, own.unsupported or [own.text], words)
        return prompts

    def repair(self, place: int, reply: str) -> None:
        """The reply's first sentence takes the place, unless it has a fault too, or is one that is there already."""
        new = next((self.checker.check(*own) for own in self._whole_sentences(reply)), None)
        if new and not _has_a_fault(new) and all(new.text != own.text for own in self.sentences):
            self.sentences[place], self.repaired = new, self.repaired + 1

    def finished(self, ours: Sequence[Written], facts: Facts) -> tuple[list[Written], list[str]]:
        """The summary and its notes. `ours` is the default realizer's summary."""
        kept = {p: as_written(self.topic, own) for p, own in enumerate(self.sentences) if not _has_a_fault(own)}
        replaced = self._replacements(kept, ours, facts) if kept else {}
        sentences: list[Written] = []
        spare, orphans, follows_a_gap = self.most_words, 0, False
        for place, checked in enumerate(self.sentences):
            own = kept.get(place) or replaced.get(place)
            if own and place in kept and follows_a_gap and checked.sentence.lowers[0] in _LEANING:
                own, orphans = None, orphans + 1
            elif own and not self.budget.max_sentences and count_words(own.text) > spare:
                own, self.too_long = None, self.too_long + (place in kept)
                replaced.pop(place, None)
            if own:
                sentences.append(own)
                spare -= count_words(own.text)
            follows_a_gap = own is None or place in replaced
        notes = list(self._notes(len(replaced), orphans))
        if not sentences:
            return list(ours), [*notes, "the writer left no usable sentence, so the summary is our own"]
        return with_equal_scores(sentences), notes

    def _replacements(self, kept: dict[int, Written], ours: Sequence[Written], facts: Facts) -> dict[int, Written]:
        """For a faulty sentence, one of ours that states a fact of its evidence, and that the rest has not told."""
        fact_of, claims = facts.fact_of(), facts.of_sentences()

        def stated(sentences: Sequence[int]) -> set[int]:
            own = (claim for index in sentences for claim in claims.get(index, ()))
            return {fact_of[claim] for claim in own if facts.claims[claim].is_main}

        told = set[int]().union(*(stated(own.cited[:1]) for own in kept.values()))
        spare, found = self.most_words - sum(count_words(own.text) for own in kept.values()), dict[int, Written]()
        for place in (place for place in range(len(self.sentences)) if place not in kept):
            wanted = stated(list(self.sentences[place].cited))
            # A summary needs its opening, even if that pushes out its last sentence.
            offers = [own for own in ours if stated(own.cited[:1]) & wanted] + list(ours[:1]) * (place == 0)
            for own in offers:
                fits = place == 0 or self.budget.max_sentences or count_words(own.text) <= spare
                if fits and told.isdisjoint(stated(own.cited[:1])) and own not in found.values():
                    found[place], spare, told = own, spare - count_words(own.text), told | stated(own.cited[:1])
                    break
        return found

    def _notes(self, replaced: int, orphans: int) -> Iterator[str]:
        if self.faulty:
            dropped = len(self.faulty) - self.repaired - replaced
            yield (
                f"the check doubted {len(self.faulty)} of the writer's {len(self.sentences)} sentences: "
                f"{self.repaired} repaired, {replaced} replaced by our own wording, {dropped} dropped"
            )
        if self.too_long:
            yield f"{self.too_long} of the writer's sentences did not fit the budget"
        if orphans:
            yield f"{orphans} of the writer's sentences went with the one before, which they referred to"


def _has_a_fault(checked: Checked) -> bool:
    return bool(checked.unsupported) or not checked.cited
