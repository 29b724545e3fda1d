"""A story's headline: the most central of its sources' titles, or else its main fact."""

import re
from collections.abc import Sequence

from spacy_amrsum.briefing.feed import Feed
from spacy_amrsum.facts.quantities import quantities_in
from spacy_amrsum.pipeline.build import Recipe, pipeline_for
from spacy_amrsum.salience.encoder import encode
from spacy_amrsum.salience.tfidf import tf_idf
from spacy_amrsum.summary.types import Summary
from spacy_amrsum.text.sources import join_sources

_SHORTEST, _LONGEST_UNCUT = 5, 14
"""A main fact's words. By judgment."""


def central_title(feed: Feed, places: Sequence[int], summary: Summary) -> str | None:
    """The title that is most like the story: in its articles' words, and in their meaning and the summary's."""
    story = list(dict.fromkeys(feed.rows[places].tolist()))
    rows = [row for row in story if feed.passages.texts[row].title]
    titles: list[str] = [feed.passages.texts[row].title for row in rows]
    if len(titles) < 2:
        return next(iter(titles), None)
    centrality = tf_idf(feed.passages.title_words[rows], feed.passages.idf) @ feed.profiles.words[story].mean(0)
    if feed.profiles.meanings is not None:
        told = encode([sentence.text for sentence in summary.sentences[:1]]).sum(0)
        centrality += encode(titles) @ (feed.profiles.meanings[story].mean(0) + told) / 2
    # "Four dead" must not stand above a summary that counts eleven, and a title in capitals shouts.
    faults = [(_is_outdated(title, summary), title.isupper()) for title in titles]
    return titles[min(range(len(titles)), key=lambda place: (faults[place], -centrality[place]))]


def _is_outdated(title: str, summary: Summary) -> bool:
    """By the figure alone, since a title says "Three dead" for "at least three"."""
    updates = [own for own in summary.disagreements if own.latest is not None]
    given = {figure for own in updates for value in own.values for figure in _figures(value.value)}
    latest = {figure for own in updates for figure in _figures(own.latest or "")}
    return not (given - latest).isdisjoint(_figures(title))


def _figures(text: str) -> set[float]:
    return {own.value for own in quantities_in(0, re.findall(r"\d[\d,.]*\d|\w+|-", text.lower()))}


def main_fact(summary: Summary, lang: str) -> str | None:
    """A summary opens on its main fact. A long sentence is cut to that, if the fact is how the sentence starts."""
    if not summary.sentences:
        return None
    opening = summary.sentences[0]
    can_be_cut = lang == "en" and len(opening.text.split()) > _LONGEST_UNCUT and not opening.unsupported
    return (can_be_cut and _first_claim(opening.text)) or opening.text.removesuffix(".")


def _first_claim(sentence: str) -> str | None:
    nlp = pipeline_for(Recipe("en"))
    doc = nlp(join_sources(nlp, sentence, ratio=1))
    if (graph := doc[:]._.amr) is None:
        return None
    # With the main verb in it, the claim cannot be cut off from a closing "police say".
    verb = next(doc[word.token] for word in graph.syntax if word.dep == "ROOT")
    for claim in (fact.text for fact in doc._.facts if sentence.startswith(fact.text)):
        words = doc.char_span(0, len(claim), alignment_mode="expand")
        is_closed = claim.count("(") == claim.count(")") and len(re.findall('["“”]', claim)) % 2 == 0
        if words and len(words) >= _SHORTEST and verb.i < len(words) - 1 and is_closed and not words[-1].is_stop:
            return str(claim)
    return None
