"""The names and meanings of the salience model's inputs, which `statistics` works out.

A phrase's row describes the phrase, then its first word, then its last word, then how they and the topic relate. A
single word is its own first and last word. Trained weights read the columns by position, so the order must stay.

>>> len(FEATURE_NAMES)
81
>>> FEATURE_NAMES[0], FEATURE_NAMES[34], FEATURE_NAMES[-1]
('source_share', 'first_word.source_share', 'topic_coherence')

Every count, share and mean takes a group of reprints as one source.
"""

from typing import NamedTuple

from spacy_amrsum.salience.phrases import Floats


class MainFeatures(NamedTuple):
    """Given for the phrase, and again for each of its words."""

    source_share: Floats
    """The share of the sources that have the phrase."""
    log_source_count: Floats
    log_count: Floats
    log_count_per_thousand: Floats
    background_frequency: Floats
    """From 0 to 1, how many of the training topics have it."""
    background_log_odds: Floats
    """How readily those topics' summaries took it from their sources."""
    early_source_share: Floats
    """As `source_share`, but a source counts less the later it first has the phrase."""
    title_share: Floats
    capitalized_share: Floats
    mean_centrality: Floats
    """How like the whole topic its sentences are."""
    mean_lead_similarity: Floats
    """How like the sources' opening sentences they are."""
    mean_repetition: Floats
    """How much of them other sources repeat word for word."""
    mentions_per_source: Floats
    on_topic_source_share: Floats
    """As `source_share`, but a source counts less the less central its sentences are."""
    earliest_position: Floats
    """1 if some source opens with it, and less the further down it first comes."""
    quoted_share: Floats
    mean_recency: Floats
    """From 0 if only the earliest source has it, to 1 if only the latest does."""


class FurtherFeatures(NamedTuple):
    """Given for the phrase alone."""

    lead_source_share: Floats
    """The share of the sources whose first sentence has it."""
    opening_source_share: Floats
    """Likewise for the first few sentences."""
    max_centrality: Floats
    max_lead_similarity: Floats
    max_repetition: Floats
    max_recency: Floats
    max_age: Floats
    """Age is 1 less recency."""
    max_source_centrality: Floats
    mean_depth: Floats
    """How far down their sources its sentences are, from 0 to 1."""
    max_height: Floats
    """Height is 1 less depth."""
    mean_log_position: Floats
    mean_place_in_sentence: Floats
    mean_sentence_length: Floats
    mean_log_source_length: Floats
    short_source_share: Floats
    """As `source_share`, but a source counts less the longer it is."""
    paragraph_opening_share: Floats
    complete_sentence_share: Floats


class WordFeatures(NamedTuple):
    """Given for each of the phrase's words."""

    is_stop_word: Floats
    starts_with_digit: Floats
    is_year: Floats
    stem_length: Floats


class ContextFeatures(NamedTuple):
    is_pair: Floats
    share_of_first_word: Floats
    """The share of its first word's occurrences that are in this phrase."""
    share_of_last_word: Floats
    log_topic_sources: Floats
    topic_coherence: Floats
    """The mean centrality of all the topic's sentences."""


FEATURE_NAMES = (
    *MainFeatures._fields,
    *FurtherFeatures._fields,
    *(f"{word}.{name}" for word in ("first_word", "last_word") for name in MainFeatures._fields + WordFeatures._fields),
    *ContextFeatures._fields,
)
