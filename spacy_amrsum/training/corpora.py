"""Training Examples from PENMAN files and from TOPICS.jsonl."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import penman
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_amrsum.amr.graph import Graph
from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.topics import read_corpus
from spacy_amrsum.pipeline.gold import sentence_example, topic_example
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.selection.graph_features import relation_keys
from spacy_amrsum.text.plain import sentences_of
from spacy_amrsum.text.sources import join_sources
from spacy_amrsum.training.amr_corpus import read_trees
from spacy_amrsum.training.labels import NO_LABELS, Labels, key_facts, read_labels
from spacy_amrsum.training.pairs import Pairing


def sentence_examples(nlp: Language, path: Path) -> Iterator[Example]:
    for sentence, tree in read_trees(path):
        yield sentence_example(nlp.make_doc(sentence), penman.format(penman.Tree(tree.node), indent=None))


class Upstream:
    """The stages before the extractor, which do not change while it trains."""

    def __init__(self, nlp: Language, clusterer: Any, annotator: Any, pairing: Pairing | None) -> None:
        self.nlp, self.clusterer, self.annotator, self.pairing = nlp, clusterer, annotator, pairing
        self.merger: Any = nlp.create_pipe("amr_graph_merger", config={"careful": pairing is None})

    def _parse(self, reference: str) -> list[Parsed]:
        self.annotator.ready()
        sentences = sentences_of(self.nlp, reference)
        parses = self.annotator.parser([sentence.words for sentence in sentences])
        return [Parsed(index, *pair) for index, pair in enumerate(zip(sentences, parses, strict=True))]

    def example(self, doc: Doc, references: Sequence[str], weight: float, labels: Labels | None = None) -> Example:
        parsed = [self._parse(reference) for reference in references]
        state = State.load(doc)
        self.clusterer.ready()
        with self.clusterer.salience.as_unseen(state.phrases, references):
            self.clusterer.run([state])
        graphs: list[Graph] = []
        if self.pairing:

            def all_graphs() -> list[Graph]:
                everything = range(len(state.topic.sentences))
                self.annotator.annotate(state, everything)
                return [sentence.graph for sentence in state.parsed(everything).values()]

            sentences = [sentence for own in parsed for sentence in own]
            state.clusters = self.pairing(state.phrases, sentences, all_graphs)
            graphs = [sentence.graph for sentence in sentences]
        self.annotator.run([state])
        self.merger.run([state])
        state.save()
        relations = [key for own in parsed for key in relation_keys(own).tolist()]
        return topic_example(
            doc, references, weight, relations, graphs, None if labels is None else key_facts(state.topic, labels)
        )


class TopicCorpus:
    def __init__(
        self,
        parts: Sequence[tuple[Path, float, int]],
        stages: dict[str, str] | None,
        pairing: Pairing | None,
        labels: Path | None = None,
    ) -> None:
        """Each part is a path, its topics' weight, and how many of them to use: 0 for all."""
        self.parts, self.stages, self.pairing = parts, stages, pairing
        self.labels = labels
        self._examples: list[Example] = []

    def __call__(self, nlp: Language) -> list[Example]:
        if not self._examples:
            self._examples = list(self._read(nlp))
        return self._examples

    def _read(self, nlp: Language) -> Iterator[Example]:
        corpora = [(path, weight, read_corpus(path)[: limit or None]) for path, weight, limit in self.parts]
        upstream, labels = None, read_labels(self.labels) if self.labels else {}
        if self.stages:
            clusterer = nlp.create_pipe("sentence_clusterer", config={"weights": self.stages["clusterer"]})
            annotator = nlp.create_pipe("amr_annotator", config={"weights": self.stages["annotator"]})
            upstream = Upstream(nlp, clusterer, annotator, self.pairing)
        for path, share, topics in corpora:
            for topic in topics:
                try:
                    doc = join_sources(nlp, topic.fields["sources"])
                except AmrsumError as error:
                    raise AmrsumError(f"{path}, line {topic.number}: {error}") from error
                references = topic.fields["references"]
                # Shares among four references are a steadier target than those of one.
                weight = share * min(len(references), 4) / 4
                if len(State.load(doc).topic.sentences):
                    yield (
                        upstream.example(
                            doc, references, weight, labels.get(str(topic.id), NO_LABELS) if labels else None
                        )
                        if upstream
                        else topic_example(doc, references, weight)
                    )
