"""Asks questions of a pile made of the first sources of every topic, and counts those answered from the right topic.

python benchmarks/questions.py TOPICS.jsonl QUESTIONS.jsonl [--sources 3] [--summaries] [--timing]

A line of QUESTIONS.jsonl has a "query", and as "topic" the id of the topic that answers it, or null if none does.
"""

import time
from collections import Counter
from pathlib import Path

import spacy
import srsly
import typer

from spacy_amrsum import join_sources, summarize
from spacy_amrsum.formats.topics import read_corpus
from spacy_amrsum.salience.phrases import Phrases
from spacy_amrsum.salience.search import score_sentences
from spacy_amrsum.text.topic import Topic


def pile_of(topics, count):
    """A source's id opens with its topic's."""
    return [
        {**({"text": source} if isinstance(source, str) else source), "id": f"{topic.id}/{place}"}
        for topic in topics
        for place, source in enumerate(topic.fields["sources"][:count])
    ]


def topic_of(source_id):
    return source_id.rpartition("/")[0]


def count_answers(pile, questions, summaries):
    phrases = Phrases(Topic.of(join_sources(spacy.blank("en"), pile)))
    topics = [topic_of(pile[sentence.source]["id"]) for sentence in phrases.topic.sentences]
    print(f"{len(pile)} sources, {len(topics)} sentences")
    counts = Counter()
    for question in questions:
        query, wanted = question["query"], question["topic"] and str(question["topic"])
        scores = score_sentences(phrases, query)
        is_found, is_right = bool(scores.relevance().any()), topics[scores.scores.argmax()] == wanted
        if wanted:
            counts["with an answer"] += 1
            counts["with an answer: the best passage is from the right topic"] += is_right
            counts["with an answer: and it scores enough to be used"] += is_right and is_found
            counts["with an answer: one from a wrong topic is used"] += is_found and not is_right
        else:
            counts["with no answer"] += 1
            counts["with no answer: nothing is found"] += not is_found
        if summaries and is_found:
            summary = summarize(pile, query=query)
            cited = {topic_of(citation.source) for sentence in summary.sentences for citation in sentence.citations}
            counts["summaries"] += 1
            counts["summaries: cite the right topic alone"] += cited == {wanted}
            print(f"\n{query} ({wanted}; cites {', '.join(sorted(cited))})\n{summary.text}", flush=True)
    for name, count in sorted(counts.items()):
        print(f"{name}: {count}")


def compare_times(topics, question):
    """With and without the query: on the topic that answers it, and on two piles."""
    own = [topic for topic in topics if str(topic.id) == str(question["topic"])]
    summarize(pile_of(own, 2), query=question["query"])  # loads the models
    for pile in (pile_of(own, 10), pile_of(topics, 3), pile_of(topics, 10)):
        seconds = []
        for query in (None, question["query"]):
            start = time.process_time()
            summarize(pile, query=query)
            seconds.append(time.process_time() - start)
        print(f"{len(pile)} sources: {seconds[0]:.2f} s, and {seconds[1]:.2f} s with the query")


def main(corpus: Path, questions: Path, sources: int = 3, summaries: bool = False, timing: bool = False):
    topics, asked = read_corpus(corpus), list(srsly.read_jsonl(questions))
    if timing:
        compare_times(topics, next(question for question in asked if question["topic"]))
    else:
        count_answers(pile_of(topics, sources), asked, summaries)


if __name__ == "__main__":
    typer.run(main)
