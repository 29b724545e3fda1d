import json

import numpy as np
import spacy
from thinc.api import Adam, fix_random_seed

from spacy_amrsum import join_sources, summarize, topic_example
from spacy_amrsum.pipeline.gold import with_gold
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.training.corpora import TopicCorpus, sentence_examples
from spacy_amrsum.training.pairs import Pairing

SHIPPED = {"clusterer": "default", "annotator": "default"}


def untrained(factory, **config):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config={"weights": None, **config})
    return nlp


def train(nlp, examples, steps, rate=0.01):
    nlp.initialize(lambda: examples)
    optimizer = Adam(rate)
    return [sum(nlp.update(examples, sgd=optimizer).values()) for _ in range(steps)]


def corpus(nlp, root, pairing=None):
    return TopicCorpus([(root / "assets/topics.jsonl", 1.0, 1)], SHIPPED, pairing)(nlp)


def test_the_annotator_overfits_and_survives_the_disk(root, tmp_path):
    nlp = untrained("amr_annotator", learn_rate=0.003)
    examples = list(sentence_examples(nlp, root / "assets/graphs.amr"))[:8]
    train(nlp, examples, 120)
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).evaluate(examples)["smatch"] > 0.9


def test_the_clusterer_learns(topics, tmp_path):
    nlp = untrained("sentence_clusterer")
    examples = [topic_example(join_sources(nlp, t["sources"]), t["references"]) for t in topics]
    losses = train(nlp, examples, 80)
    nlp.to_disk(tmp_path)
    assert losses[-1] < 0.6 * losses[0] and spacy.load(tmp_path).evaluate(examples)["salience_fit"] > 0.3


def test_the_coverage_planner_learns_from_references_alone(root):
    nlp = untrained("amr_graph_extractor")
    examples = corpus(nlp, root)
    nlp.initialize(lambda: examples)
    before = nlp.get_pipe("amr_graph_extractor").to_files()
    losses = train(nlp, examples, 100)
    after = nlp.get_pipe("amr_graph_extractor").to_files()
    assert {name for name in after if after[name] != before[name]} == {"planner.safetensors", "facts.safetensors"}
    assert losses[-1] < 0.8 * losses[0] and nlp.evaluate(examples)["plan_rouge_2"] > 0.2


def test_labels_teach_which_facts_matter(root, flood, tmp_path):
    """The references stay the same, so only the labels can turn the weights round."""

    def weights_after_labelling(word):
        sentences = summarize(flood).sentence_scores
        numbers = {source["id"]: number for number, source in enumerate(flood)}
        wanted = [
            [numbers[row.source], at] for row in sentences if word in row.text for at in range(row.start, row.end)
        ]
        shown = [[numbers[row.source], row.start, "A"] for row in sentences]
        labels = {"id": "flood", "facts": [{"weight": 2, "mentions": wanted}], "sentences": shown}
        (tmp_path / "facts.jsonl").write_text(json.dumps(labels))
        nlp = untrained("amr_graph_extractor")
        examples = TopicCorpus([(root / "assets/topics.jsonl", 1.0, 1)], SHIPPED, None, tmp_path / "facts.jsonl")(nlp)
        train(nlp, examples, 100)
        facts = nlp(examples[0].predicted)._.facts
        return {own: max(fact.weight for fact in facts if own in fact.mentions[0].text) for own in words}

    words = "Insurers", "shelters"
    for word, other in (words, words[::-1]):
        weights = weights_after_labelling(word)
        assert weights[word] > 2 * weights[other]


def test_the_papers_planner_learns_towards_its_oracle(root):
    nlp = untrained("amr_graph_extractor", planner={"@misc": "spacy_amrsum.TreePlanner.v1"})
    examples = corpus(nlp, root, Pairing("vsm", 3))
    nlp.initialize(lambda: examples)
    before = nlp.evaluate(examples)["node_f"]
    train(nlp, examples, 8, rate=0.05)
    planner, ((doc, gold),) = nlp.get_pipe("amr_graph_extractor").planner, with_gold(examples)
    oracle = planner.score(State.load(doc), planner.oracle(State.load(doc), gold), gold)
    assert before < nlp.evaluate(examples)["node_f"] <= np.mean([row["node_f"] for row in oracle])
