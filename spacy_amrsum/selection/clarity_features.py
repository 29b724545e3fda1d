"""What shows whether a sentence leans on its article: its function words, and how widely the topic shares its nouns.

Most features need no parser, so the same network serves the methods that have none.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import takewhile
from math import log, log1p

import numpy as np

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.classifier import Table
from spacy_amrsum.edits.connectives import CONNECTIVES
from spacy_amrsum.facts.facts import Facts
from spacy_amrsum.facts.mentions import bare_definites
from spacy_amrsum.facts.quantities import YEAR
from spacy_amrsum.facts.stories import Stories
from spacy_amrsum.facts.time import NEAR_DAYS
from spacy_amrsum.salience.pooling import pooled_vectors
from spacy_amrsum.selection.claim_features import match_totals
from spacy_amrsum.text.dates import WEEKDAYS
from spacy_amrsum.text.topic import Topic
from spacy_amrsum.text.words import places_of, quotations

DANGLING = "dangling pronoun"
"""The one feature that rules a sentence out by itself."""
_SAMPLED_SOURCES = 50
_KEY_WORDS = 6
_PERSONAL = frozenset(["I", "i", "my", "My"])
_PRONOUNS = frozenset("he him his she her they them their it its i my we us our you your this these those".split())
_SUBJECTS = ("nsubj", "nsubjpass")


class ClarityFeatures:
    def __init__(self, stories: Stories, facts: Facts | None = None) -> None:
        self.stories, self.phrases, self.topic = stories, stories.phrases, stories.topic
        self._of_facts = _support(facts, self.topic) if facts and facts.claims else {}
        phrases, sources = self.phrases, [own for own, found in enumerate(self.topic.sentences_of) if found]
        sampled = sources[:: 1 + len(sources) // _SAMPLED_SOURCES]
        spread, in_leads = np.zeros(phrases.singles + 1), np.zeros(phrases.singles + 1)
        for source in sampled:
            spread[list(stories.opening(source))] += 1 / len(sampled)
            in_leads[phrases.words_of(self.topic.sentences_of[source][0])] += 1 / len(sampled)
        weights = (in_leads + spread / 2) ** 2 * np.r_[~phrases.is_stop, False]
        self._key_words = set(np.argsort(-weights, kind="stable")[:_KEY_WORDS].tolist())
        self._lead_shares: list[float] = (weights / max(weights.sum(), 1e-9)).tolist()
        self._lead_norm = max(float(np.linalg.norm(self._lead_shares)), 1e-9)
        self._source_shares: dict[int, float] = {}
        self._is_stop: list[bool] = phrases.is_stop.tolist()
        self._forms: dict[str, str] = {}
        self.spread: list[float] = spread.tolist()
        """For each content word, the share of the sources that have it among their first sentences."""
        self._days = sorted({source.day for source in self.topic.sources if source.day})

    @cached_property
    def is_personal(self) -> bool:
        """Whether the sources are people's own accounts, such as reviews, in which "I" and "it" are usual."""
        openings = ([self.topic.sentences[index] for index in own[:4]] for own in self.topic.sentences_of)
        personal = [
            any(not _PERSONAL.isdisjoint(s.words.texts) and not (s.quoted or quotations(s.words)) for s in own)
            for own in openings
        ]
        return 2 * sum(personal) > len(personal)

    def table(self, sentences: Iterable[tuple[int, Parsed | None, Collection[int]]]) -> Table:
        """A row for each sentence, given with its parse, if any, and the pronouns that will be written as names."""
        rows, groups = zip(*(self._row(*sentence) for sentence in sentences), strict=True)
        vectors = pooled_vectors(self.phrases.keys, [group for own in groups for group in own])
        return Table.of_rows(rows, vectors.reshape(len(rows), -1))

    def _row(
        self, index: int, parsed: Parsed | None, named: Collection[int]
    ) -> tuple[dict[str, float], list[list[int]]]:
        """The named features, and the groups of stems whose vectors follow them."""
        sentence, stems = self.topic.sentences[index], self.phrases.words_of(index)
        texts = list(sentence.words.texts)
        for word in named:
            texts[word] = "Name"
        spoken = {word for start, end in quotations(sentence.words) for word in range(start, end)}
        self._forms |= {text: self._form(text) for text in set(texts).difference(self._forms)}
        forms = list(map(self._forms.__getitem__, texts))
        if forms[0] == "Name":  # a first word's capital shows nothing
            forms[0] = "Word"
        content = [word for word, stem in enumerate(stems) if stem >= 0 and not self._is_stop[stem]]
        definites = list(bare_definites(parsed)) if parsed else _after_the(forms)
        start = next((w for w, form in enumerate(forms) if form not in CONNECTIVES and form != ","), 0)
        labels = [
            f"opens {forms[start]}",
            f"opens {' '.join(forms[start : start + 2])}",
            f"ends {' '.join(forms[-3:-1])}",
            f"position {min(sentence.position, 3)}",
            *[("quoted " if word in spoken else "has ") + forms[word] for word in range(start, len(forms))],
            *_pronouns(forms, spoken),
            *[DANGLING] * self._has_dangling_pronoun(forms, spoken),
            *(self._of_syntax(parsed, named, stems, definites) if parsed else ["unparsed"]),
        ]
        features = dict.fromkeys(labels, 1.0) | self._of_place(index, {stems[word] for word in content})
        features |= self._of_facts.get(index, {}) if parsed else {}
        names = [word for word in content if forms[word] in ("Name", "ACRONYM")]
        for name, words in {"words": content, "definites": definites, "names": names, "first": content[:2]}.items():
            if shares := [self.spread[stems[word]] for word in words]:
                features[f"{name}: count"] = log1p(len(shares)) / 2
                features |= {f"{name}: least spread": min(shares), f"{name}: most spread": max(shares)}
                features[f"{name}: mean spread"] = 2 * sum(shares) / len(shares)
        features |= {"share quoted": len(spoken) / len(texts), "length": log(len(texts)) - 3.3}
        groups = [
            definites,
            [word for word in content[:2] if word not in names],
            [w for w in content if w not in names],
        ]
        return features, [[stems[word] for word in own] for own in groups]

    def _has_dangling_pronoun(self, forms: list[str], spoken: Collection[int]) -> bool:
        """A "he" before any noun, or an "I" or "we" that could be the writer of any of the sources."""
        plain = [form for word, form in enumerate(forms) if word not in spoken] if spoken else forms
        opening = set(takewhile(lambda form: form not in ("Name", "Word", "word", "ACRONYM"), plain))
        if not opening.isdisjoint(["he", "she"] if self.is_personal else ["he", "she", "they"]):
            return True
        # "It is clear that" needs no antecedent, and "It recommended repairs" does.
        if plain[:1] == ["it"] and plain[1:2] in (["word"], ["said"]) and not self.is_personal:
            return True
        is_one_of_many = len(self.topic.sources) > 1 and not self.is_personal
        return is_one_of_many and not {"i", "my", "me", "we", "our"}.isdisjoint(plain)

    def _form(self, text: str) -> str:
        lower = text.lower().replace("’", "'")
        if len(text) > 1 and text.isupper():
            return "ACRONYM"
        if lower in self.topic.stop_words or lower in CONNECTIVES or lower == "said" or not text[0].isalnum():
            return lower
        if lower in WEEKDAYS or lower in NEAR_DAYS:
            return "DAY"
        if text[0].isdigit():
            return "YEAR" if YEAR.fullmatch(text) else "NUMBER"
        return "Name" if text[0].isupper() else "word"

    def _of_place(self, index: int, content: set[int]) -> dict[str, float]:
        """Where the sentence stands in its source, and how near it is to the topic's main story."""
        sentence, day, shares = self.topic.sentences[index], self.topic.day(index), self._lead_shares
        if sentence.source not in self._source_shares:
            self._source_shares[sentence.source] = sum([shares[stem] for stem in self.stories.opening(sentence.source)])
        share = sum([shares[stem] for stem in content])
        earlier = set[int]().union(*map(self.phrases.words_of, range(index - min(sentence.position, 3), index)))
        local = [stem for stem in content & earlier if self.spread[stem] < 0.35]
        return {
            "depth": log1p(sentence.position) / 2,
            "lateness": self._days.index(day) / max(len(self._days) - 1, 1) if day and len(self._days) > 1 else 0.4,
            "key words": 2 * len(content & self._key_words) / _KEY_WORDS,
            "share of the leads": 4 * share,
            "likeness to the leads": 3 * share / self._lead_norm / max(len(content), 1) ** 0.5,
            "source's share of the leads": 2 * self._source_shares[sentence.source],
            "words from just before": log1p(len(local)),
            "few sources": 1 / min(len(self.topic.sources), 10),
            "personal": self.is_personal,
        }

    def _of_syntax(
        self, parsed: Parsed, named: Collection[int], stems: list[int], definites: list[int]
    ) -> Iterator[str]:
        root = parsed.root
        yield from [f"root {parsed.tags[root]}", *[f"root has {parsed.deps[child]}" for child in parsed.below[root]]]
        yield from [f"entity {kind}" for kind, _, _ in parsed.entities]
        yield from [f"tag {tag}" for tag in dict.fromkeys(parsed.tags)]
        yield f"confidence {int(20 * sum(parsed.confidence) / parsed.size)}"
        for name, verbs in {"subject": [root], "reported subject": parsed.children(root, "ccomp")}.items():
            for subject in (word for verb in verbs for word in parsed.children(verb, *_SUBJECTS)):
                kind = "NNP" if subject in named else parsed.tags[subject]
                articles = " ".join(parsed.lowers[child] for child in parsed.children(subject, "det"))
                is_bare = all(parsed.deps[child] in ("det", "punct") for child in parsed.below[subject])
                yield f"{name} {kind} {articles}, bare {is_bare}"
                yield f"{name} {kind} {articles}, spread {min(int(4 * self.spread[stems[subject]]), 2)}"
        for noun in definites:
            yield f"bare definite {parsed.deps[noun]}, spread {min(int(4 * self.spread[stems[noun]]), 2)}"


def _support(facts: Facts, topic: Topic) -> dict[int, dict[str, float]]:
    """The main event is what most sources mention, if only in passing. A sentence that tells it makes it its point."""
    counts = [len({topic.sentences[facts.claims[n].sentence].source for n in group}) for group in facts.groups]
    fact_of = facts.fact_of()
    sources, matches = np.array([counts[fact_of[n]] for n in range(len(facts.claims))]), np.array(match_totals(facts))
    columns = {
        "sources": np.log(sources.clip(max=10)),
        "share of the most sources": 2 * sources / sources.max(),
        "matches": np.log1p(matches),
        "share of the most matches": 2 * matches / max(matches.max(), 1e-6),
    }
    claims_of = facts.of_sentences()
    main_of = {index: [n for n in own if facts.claims[n].is_main] for index, own in claims_of.items()}
    found: dict[int, dict[str, float]] = defaultdict(dict)
    for column, array in columns.items():
        values = array.tolist()
        for name, among in {f"any claim: {column}": claims_of, f"main claim: {column}": main_of}.items():
            for index, numbers in among.items():
                if numbers:
                    found[index][name] = max([values[number] for number in numbers])
    return found


def _after_the(forms: list[str]) -> list[int]:
    """Without a parser, a bare definite is a lower-case word after "the", with no "of" after it."""
    padded = [*forms, ""]
    return [w for w in range(1, len(forms)) if padded[w - 1] == "the" and padded[w] == "word" and padded[w + 1] != "of"]


def _pronouns(forms: list[str], spoken: Collection[int]) -> Iterator[str]:
    for word in places_of(_PRONOUNS, forms):
        if word not in spoken:
            form, earlier = forms[word], {forms[own] for own in range(word) if own not in spoken}
            before = "a name" if earlier & {"Name", "Word"} else "a word" if "word" in earlier else "nothing"
            yield from (f"{form} after {before}", f"pronoun after {before}")
