"""The `amr_graph_merger` component."""

from spacy.tokens import Doc

from spacy_amrsum.amr.merge import merge
from spacy_amrsum.pipeline.stage import Stage
from spacy_amrsum.pipeline.workspace import Workspace
from spacy_amrsum.text.store import pack


class AmrGraphMerger(Stage):
    """Makes one connected source graph of each cluster's sentence graphs."""

    def __init__(self, name: str, careful: bool) -> None:
        super().__init__(name)
        self.careful = careful

    def __call__(self, doc: Doc) -> Doc:
        work = Workspace.of(doc)
        entities = work.entities(self.name)
        graphs = [
            merge((entities.parsed[index] for index in cluster), entities, self.careful)
            for cluster in work.get("clusters", self.name)
        ]
        work.set(source_graphs=pack(graphs), summary_graphs=None)
        return doc
