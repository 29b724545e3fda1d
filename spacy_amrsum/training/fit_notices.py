"""Fits the classifier that tells a site's notice from news, by the sentence encoder's vector.

It needs no labels. In a scraped corpus, a passage that turns up in several topics is about none of them.
"""

import random
from collections import Counter
from pathlib import Path

import numpy as np

from spacy_amrsum.classifier import Table
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.topics import read_corpus
from spacy_amrsum.salience.encoder import encode
from spacy_amrsum.text.rough_split import passage_ranges
from spacy_amrsum.text.sources import describe_sources
from spacy_amrsum.training.fit_classifier import Schedule
from spacy_amrsum.training.label_rows import Rows, is_held_out, ranking_quality, save

# By judgment.
_FEWEST_TOPICS = 3
"""Two topics may well have the same article."""
_FEWEST_WORDS = 6
_LONGEST_RUN = 3
"""In passages."""
_NEWS_PER_NOTICE = 30
"""So many that some of it is news about websites."""


def fit_notices(output: Path, corpora: list[Path], steps: int = 600) -> None:
    """Write the classifier of notices to OUTPUT. It is scored on a fifth of the texts, then fitted on all."""
    topics = [
        [_passages(str(body)) for body in describe_sources(topic.fields["sources"])[0]]
        for corpus in corpora
        for topic in read_corpus(corpus)
    ]
    spread = Counter(own for topic in topics for own in {passage for source in topic for passage in source})
    sources, chance = [source for topic in topics for source in topic], random.Random(0)
    runs = (own[start : start + n] for own in sources for start in range(len(own)) for n in (1, _LONGEST_RUN))
    notices = sorted({" ".join(run) for run in runs if all(spread[own] >= _FEWEST_TOPICS for own in run)})
    # What is asked about is the opening of a text that may be a wire story.
    openings = (source[: chance.randint(1, _LONGEST_RUN)] for source in sources if source)
    news = sorted({" ".join(run) for run in openings if all(spread[own] == 1 for own in run)})
    if not notices or not news:
        raise AmrsumError(f"the corpora need passages that recur in {_FEWEST_TOPICS} topics, and others that do not")
    news = chance.sample(news, min(len(news), _NEWS_PER_NOTICE * len(notices)))

    texts, rows, schedule = [*notices, *news], Rows(), Schedule(networks=3, width=16, steps=steps)
    # Runs that open alike are held out together.
    held_out = [is_held_out(" ".join(text.split()[:_FEWEST_WORDS])) for text in texts]
    rows.add(Table.of_rows([{}] * len(texts), encode(texts)), np.arange(len(texts)) < len(notices), held_out)
    classifier, table, targets = rows.fit(schedule, with_held_out=False)
    scores = {"notices": len(notices), "auc": ranking_quality(classifier(table)[:, 0], targets[:, 0])}
    save(rows.fit(schedule, with_held_out=True)[0], output, scores)


def _passages(text: str) -> list[str]:
    passages = (text[start:end].split() for start, end in passage_ranges(text))
    return [" ".join(words) for words in passages if len(words) >= _FEWEST_WORDS]
