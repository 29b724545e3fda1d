"""ROUGE over a corpus, for summaries made now or earlier."""

from pathlib import Path
from statistics import mean

from tqdm import tqdm

from spacy_amrsum.batch.job import Job
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.topics import TopicLine, read_corpus, read_lines
from spacy_amrsum.metrics.rouge import mean_f
from spacy_amrsum.summary.budget import DEFAULT_WORDS
from spacy_amrsum.text.scripts import count_words


def evaluate(job: Job, corpus: Path, summaries: Path | None) -> dict[str, float]:
    """F1 in percent. With a budget in words, summaries and references are cut at it."""
    topics = read_corpus(corpus, job.encoding)
    if summaries is None:
        texts = [job.summarize(topic.fields).text for topic in tqdm(topics, unit=" topics", disable=None)]
    else:
        texts = _matching(topics, summaries)
    cut = job.budget.max_words if job.budget.given() else DEFAULT_WORDS
    lang = job.lang or (job.nlp.lang if job.pipeline else None) or "en"
    scores = mean_f(((text, topic.fields["references"], cut) for text, topic in zip(texts, topics, strict=True)), lang)
    length = mean(map(count_words, texts))
    return {name: round(100 * value, 2) for name, value in scores.items()} | {
        "mean-words": round(length, 2),
        "topics": len(topics),
    }


def _matching(topics: list[TopicLine], summaries: Path) -> list[str]:
    by_id: dict[str, list[object]] = {}
    for line in read_lines(summaries):
        if line.error:
            raise AmrsumError(line.error)
        by_id.setdefault(str(line.id), []).append(line.fields.get("summary"))
    texts = []
    for topic in topics:
        text = (by_id.get(str(topic.id)) or [None]).pop(0)
        if not isinstance(text, str):
            raise AmrsumError(f"{summaries} has no summary for the topic {topic.id!r}")
        texts.append(text)
    return texts
