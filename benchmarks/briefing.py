"""Grouping's weights and accuracy, and the digest's time and memory.

python benchmarks/briefing.py fit multinews-truncated-train.jsonl news-train.jsonl
python benchmarks/briefing.py group TOPICS.jsonl
python benchmarks/briefing.py speed OLD_RELEASE_FOLDER TOPICS.jsonl...
python benchmarks/briefing.py memory TOPICS.jsonl...
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import typer

from spacy_amrsum import group as group_articles
from spacy_amrsum.briefing.articles import read_articles
from spacy_amrsum.briefing.feed import Feed
from spacy_amrsum.briefing.grouping import stories_of
from spacy_amrsum.briefing.likeness import LIKENESS, Weights, signals
from spacy_amrsum.formats.topics import read_corpus

LEAST_PRECISION = 0.8
"""Two events in one story mislead a reader more than one event in two stories does."""
FEEDS, TOPICS_PER_FEED, TOPICS_PER_KIND, TEASER_WORDS = 6, 200, 30, 35
KINDS = ["(plane|jet|helicopter).*crash", "quake", "gunman|opened fire", "wildfire|blaze|firefighters"]
KINDS += ["suicide bomb|explosion", "derail|bus crash|capsiz|ferry", "recall", "shark|bear |alligator"]
"""Topics drawn at random seldom hold two events of a kind, so some training feeds are all of one."""

app = typer.Typer(add_completion=False)


def topics_in(*corpora: Path) -> list[dict]:
    return [line.fields for corpus in corpora for line in read_corpus(corpus)]


def shuffled(topics: list[dict]) -> list[dict]:
    feed = [source | {"story": number} for number, topic in enumerate(topics) for source in topic["sources"]]
    random.Random(0).shuffle(feed)
    return feed


def pair_counts(stories: list[list[dict]]) -> np.ndarray:
    """The pairs of articles that are rightly together, that are together, and that should be."""
    labels = [(number, article["story"]) for number, story in enumerate(stories) for article in story]
    return np.array([sum(n * (n - 1) for n in Counter(own).values()) for own in (labels, *zip(*labels, strict=True))])


def scores(counts: np.ndarray) -> str:
    right, found, true = counts
    return f"precision {right / found:.3f}, recall {right / true:.3f}, F1 {2 * right / (found + true):.3f}"


@app.command()
def group(corpus: Path, lang: str = "en", likeness: float = LIKENESS):
    """Pairwise scores on the shuffled sources."""
    topics = group_articles(shuffled(topics_in(corpus)), lang=lang, likeness=likeness)
    print(scores(pair_counts([topic["sources"] for topic in topics])))


def training_feeds(corpus: Path, cased: Path) -> list[Feed]:
    """Multi-News's training text has lost its names' capitals. A word gets one back unless `cased` mostly has none."""
    texts = (source["text"] for topic in topics_in(cased) for source in topic["sources"])
    uses = Counter(word for text in texts for word in re.findall(r"(?<=[a-z,] )[A-Za-z]+", text))

    def recased(match: re.Match) -> str:
        word = match[0]
        return word if uses[word] > uses[word.capitalize()] + uses[word.upper()] else word.capitalize()

    def feed_of(topics: list[dict], words: int | None = None) -> Feed:
        articles = [
            own | {"text": re.sub(r"(?<= )[a-z]{2,}\b", recased, " ".join(own["text"].split()[:words]))}
            for own in shuffled(topics)
        ]
        return Feed(read_articles(articles), "en")

    topics = topics_in(corpus)
    mixed = [topics[number * TOPICS_PER_FEED :][:TOPICS_PER_FEED] for number in range(FEEDS)]
    of_a_kind = [[own for own in topics if re.search(kind, own["references"][0][:250].lower())] for kind in KINDS]
    teasers = feed_of(topics[-TOPICS_PER_FEED:], TEASER_WORDS)  # as in RSS
    return [*map(feed_of, mixed), *(feed_of(own[:TOPICS_PER_KIND]) for own in of_a_kind), teasers]


@app.command()
def fit(corpus: Path, cased: Path):
    """The weights in briefing/likeness.py. It needs scikit-learn."""
    from sklearn.linear_model import LogisticRegression

    feeds, pairs, are_one = training_feeds(corpus, cased), [], []
    for feed in feeds:
        story = np.zeros(len(feed.openings), dtype=int)
        story[feed.rows] = [article.fields["story"] for article in feed.articles]
        for block in signals(feed.profiles, np.arange(len(story))):
            # Pairs with next to nothing in common, and reprints, say nothing about where the cut lies.
            is_open = (block.rows[:, None] < np.arange(len(story))) & (block.words > 0.2) & (block.words < 0.9)
            pairs.append(np.stack([getattr(block, name)[is_open] for name in Weights._fields], 1))
            are_one.append((story[block.rows, None] == story)[is_open])

    def counts_with(weights: Weights) -> np.ndarray:
        grouped = ((feed, stories_of(feed, LIKENESS, weights)) for feed in feeds)
        return sum(pair_counts([[feed.articles[n].fields for n in own] for own in found]) for feed, found in grouped)

    for is_used in (1, 1, 1), (1, 1, 0):
        fitted = LogisticRegression(C=100).fit(np.concatenate(pairs) * is_used, np.concatenate(are_one)).coef_[0]
        scaled = (fitted / fitted.sum() * LIKENESS / cut for cut in np.arange(0.32, 0.43, 0.01))
        tried = {weights: counts_with(weights) for weights in (Weights(*own.round(2).tolist()) for own in scaled)}
        precise = {own: counts for own, counts in tried.items() if counts[0] >= LEAST_PRECISION * counts[1]}
        best = max(precise, key=lambda own: precise[own][0] / precise[own][1:].sum())
        print(best, scores(tried[best]))


def cost(*arguments: object, release: Path = Path(__file__).parent.parent) -> tuple[float, float]:
    """The CPU seconds of an `amrsum` command and its workers, and the peak megabytes of the largest."""
    command = [sys.executable, "-m", "spacy_amrsum", *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(release.resolve())}
    process = subprocess.Popen(command, cwd=release, env=environment, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def write_feed(folder: str, corpora: list[Path], articles: int) -> Path:
    sources = [source for topic in topics_in(*corpora) for source in topic["sources"]][:articles]
    path = Path(folder, "feed.jsonl")
    path.write_text("".join(json.dumps(own) + "\n" for own in shuffled([{"sources": sources}])), "utf-8")
    print(f"{len(sources):,} articles, {sum(len(own['text'].split()) for own in sources):,} words")
    return path


@app.command()
def speed(old_release: Path, corpora: list[Path], articles: int = 1000):
    """A ten-story digest, against `group` and then `batch` in a copy of an earlier release."""
    with tempfile.TemporaryDirectory() as folder:
        feed, topics = write_feed(folder, corpora, articles), Path(folder, "topics.jsonl")
        new = cost("digest", feed, "-o", Path(folder, "digest.md"))[0]
        old = cost("group", feed, "-o", topics, release=old_release)[0]
        old += cost("batch", topics, "-o", Path(folder, "out.jsonl"), release=old_release)[0]
    print(f"digest {new:.1f} s, group and batch {old:.1f} s: {old / new:.1f} times as fast")


@app.command()
def memory(corpora: list[Path], articles: int = 10_000):
    """The time and peak memory of a large digest."""
    with tempfile.TemporaryDirectory() as folder:
        seconds, megabytes = cost("digest", write_feed(folder, corpora, articles), "-o", Path(folder, "digest.md"))
    print(f"{seconds:.0f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    app()
