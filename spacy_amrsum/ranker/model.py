"""The encoder and the torch layers as one Thinc model, which ranks a batch of topics and learns from one.

Ranking takes two passes. The first scores each sentence, and the best sentences make up a few candidate summaries.
The second scores each candidate as a whole. The encoder is a Thinc model and the layers are torch's, so in training
the gradient is carried by hand from the one back to the other.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from thinc.api import Model, Optimizer, PyTorchWrapper, get_torch_default_device, noop, torch2xp, xp2torch
from torch import Tensor
from torch.nn.functional import cosine_similarity
from torch.nn.utils.rnn import pad_sequence

import spacy_amrsum.forking  # noqa: F401
from spacy_amrsum.amr.parser.dropout import dropout_rate
from spacy_amrsum.amr.parser.storage import pack, unpack
from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.ranker import losses
from spacy_amrsum.ranker.candidates import Candidate, Judge, SentenceGraph
from spacy_amrsum.ranker.encoders import Encoder, Wanted
from spacy_amrsum.ranker.network import Encoded, Network
from spacy_amrsum.ranker.settings import Settings
from spacy_amrsum.salience.phrases import Floats

_FILE = "ranker.safetensors"


class Ranking(NamedTuple):
    chances: Floats
    """For each node of the graph, the probability that it belongs in the summary."""
    candidates: list[Candidate]
    """The first is the best sentences that fit."""
    scores: list[float]


class RankerModel:
    def __init__(self, encoder: Encoder, settings: Settings, encoder_share: float) -> None:
        """An encoder of our own that is not frozen learns at `encoder_share` of the rate of the other layers."""
        self.encoder, self.settings, self.encoder_share = encoder, settings, encoder_share
        self.network: Network
        # spaCy looks for listeners among these layers.
        self.thinc: Model[Any, Any] = noop(encoder.model)

    def start(self, inputs: int) -> None:
        """Make untrained layers, for sentence vectors of this width."""
        self.network = Network(inputs, self.settings).to(get_torch_default_device())
        self.thinc.layers[1:] = [PyTorchWrapper(self.network)]

    def finish_update(self, optimizer: Optimizer) -> None:
        self.thinc.layers[1].finish_update(optimizer)
        if self.encoder.learns:

            def at_encoder_rate(key: Any, weights: Any, gradient: Any) -> Any:
                return optimizer(key, weights, gradient, lr_scale=self.encoder_share)

            self.encoder.model.finish_update(at_encoder_rate)  # type: ignore[arg-type]

    def _encode(self, vectors: Tensor, graphs: Sequence[SentenceGraph]) -> Encoded:
        def padded(arrays: list[Any], value: float = 0) -> Tensor:
            return pad_sequence([torch.as_tensor(array, device=vectors.device) for array in arrays], True, value)

        size = max(len(graph.sentences) for graph in graphs)
        similarity = vectors.new_zeros(len(graphs), size, size)
        for square, graph in zip(similarity, graphs, strict=True):
            square[: len(graph.sentences), : len(graph.sentences)] = torch.as_tensor(graph.similarity)
        rows = padded(list(vectors.split([len(graph.sentences) for graph in graphs])))
        features, sources = padded([g.features for g in graphs]), padded([g.sources for g in graphs], -1)
        encoded: Encoded = self.network(rows, features, similarity, sources)
        return encoded

    def _score(
        self, encoded: Encoded, graphs: Sequence[SentenceGraph], candidates: Sequence[Sequence[Candidate]]
    ) -> tuple[tuple[Tensor, ...], tuple[Tensor, ...]]:
        """For each topic, its candidates' vectors and their scores."""
        device, counts = encoded.states.device, [len(own) for own in candidates]
        owners = torch.repeat_interleave(torch.tensor(counts, device=device))
        nodes = [torch.tensor(candidate, device=device) for of_topic in candidates for candidate in of_topic]
        members = pad_sequence(nodes, batch_first=True, padding_value=-1)
        described = map(SentenceGraph.describe, graphs, candidates, _probabilities(encoded, graphs))
        features = torch.cat([torch.as_tensor(table, device=device) for table in described])
        vectors = self.network.encode_candidates(encoded, owners, members)
        return vectors.split(counts), self.network.score_candidates(encoded, owners, vectors, features).split(counts)

    @torch.no_grad()
    def rank(self, batch: Sequence[Wanted], graphs: Sequence[SentenceGraph]) -> list[Ranking]:
        self.network.eval()
        encoded = self._encode(xp2torch(self.encoder(batch, False)[0]), graphs)
        chances = _probabilities(encoded, graphs)
        candidates = list(map(SentenceGraph.candidates, graphs, chances))
        scores = self._score(encoded, graphs, candidates)[1] if any(candidates) else [torch.zeros(0)] * len(graphs)
        return list(map(Ranking, chances, candidates, [own.tolist() for own in scores]))

    def learn(self, batch: Sequence[Wanted], targets: Sequence[tuple[SentenceGraph, Judge]], drop: float) -> float:
        """Add the gradient, and return the loss."""
        self.network.train()
        with dropout_rate(self.network, drop):
            return self._backpropagate(batch, targets)

    def _backpropagate(self, batch: Sequence[Wanted], targets: Sequence[tuple[SentenceGraph, Judge]]) -> float:
        graphs = [graph for graph, _ in targets]
        array, backprop = self.encoder(batch, True)
        vectors = xp2torch(array, requires_grad=True)
        encoded = self._encode(vectors, graphs)
        # The paper takes the sentences with the best ROUGE. Beside the decoder's answers, those would
        # teach that covering more weight is worse, so there the model's own choice is judged.
        candidates = [
            [tuple(judge.oracle), *graph.candidates(chances if self.settings.coverage else judge.sentence_scores)]
            for (graph, judge), chances in zip(targets, _probabilities(encoded, graphs), strict=True)
        ]
        loss, margin = vectors.new_zeros(()), self.settings.margin
        for number, (subgraphs, scores) in enumerate(zip(*self._score(encoded, graphs, candidates), strict=True)):
            graph, judge = targets[number]
            # The oracle was put first among the candidates.
            oracle_vector, other_vectors, other_scores = subgraphs[0], subgraphs[1:], scores[1:]
            rouge = scores.new_tensor([judge(candidate) for candidate in candidates[number][1:]])
            loss = loss + (
                losses.sentence_loss(encoded.logits[number, : len(graph.sentences)], judge.oracle)
                + losses.pairwise_loss(cosine_similarity(other_vectors, oracle_vector[None]), rouge, margin)
                + losses.pairwise_loss(other_scores, rouge, margin)
                + losses.global_loss(encoded.topics[number], oracle_vector)
            ) / len(targets)
        torch.autograd.backward(loss)
        assert vectors.grad is not None
        backprop(torch2xp(vectors.grad))
        return float(loss.detach())

    def to_files(self) -> dict[str, bytes]:
        return {_FILE: pack(self.network.state_dict()), **self.encoder.to_files()}

    def from_files(self, files: dict[str, bytes]) -> None:
        state = unpack(files[_FILE])
        self.start(state["read.weight"].shape[1])
        try:
            self.network.load_state_dict(state)
        except RuntimeError as error:
            raise AmrsumError("these weights were trained for another network than the one in the config") from error
        self.encoder.from_files(files)


def _probabilities(encoded: Encoded, graphs: Sequence[SentenceGraph]) -> list[Floats]:
    rows = encoded.logits.detach().sigmoid().cpu().numpy()
    return [row[: len(graph.sentences)] for row, graph in zip(rows, graphs, strict=True)]
