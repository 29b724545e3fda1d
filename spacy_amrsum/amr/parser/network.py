"""The parser's network, in torch. Prediction runs its ONNX export.

One BiLSTM reads the words and labels each with its nodes and its syntax. A second reads the nodes
and scores every pair of them.
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import relu
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from spacy_amrsum.amr.parser import labels

IMPOSSIBLE = -1e4
STYLES = 16
_REACH = 12
_SATURATED = 20.0
_EMPTY_HANDICAP = 0.6


class Sizes(NamedTuple):
    embedding: int = 190
    hidden: int = 192
    layers: int = 3
    node_hidden: int = 144
    node_layers: int = 1
    concept: int = 64
    pair: int = 128
    dropout: float = 0.15
    context: int = 0
    """The width of a frozen encoder's vectors, for a teacher that reads them beside the words."""


class WordScores(NamedTuple):
    states: Tensor
    lexical: Tensor
    tags: Tensor
    ents: Tensor
    heads: Tensor
    template_features: Tensor
    dependent_features: Tensor
    head_features: Tensor


class Nodes(NamedTuple):
    """A sentence's nodes, in the order of their words and slots."""

    words: Tensor
    slots: Tensor
    concepts: Tensor
    rules: Tensor
    counts: Tensor


class NodeScores(NamedTuple):
    pairs: Tensor
    """Whether two nodes are linked. Only entries above the diagonal count."""
    tops: Tensor
    earlier: Tensor
    later: Tensor


def within(lengths: Tensor, like: Tensor) -> Tensor:
    return torch.arange(like.shape[1], device=like.device)[None] < lengths.to(like.device)[:, None]


def pick(values: Tensor, index: Tensor) -> Tensor:
    """`values[b, index[b, i]]`, as a lookup of whole rows, which ONNX Runtime does fastest."""
    offsets = torch.arange(values.shape[0], device=values.device)[:, None] * values.shape[1]
    return nn.functional.embedding(index + offsets, values.reshape(-1, values.shape[2]))


class PinnedLSTM(nn.Module):
    """A BiLSTM in which two units of each layer are stuck at 1 and -1.

    The export scales activations to 8 bits by their range in the batch. With the range pinned, a
    sentence gets the same graph whatever else is in its batch.
    """

    def __init__(self, inputs: int, hidden: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.lstm = nn.LSTM(
            inputs, hidden, layers, bidirectional=True, batch_first=True, dropout=dropout if layers > 1 else 0.0
        )
        cell = torch.zeros(2 * layers, 1, hidden)
        cell[..., 0], cell[..., 1] = _SATURATED, -_SATURATED
        self.cell = nn.Buffer(cell, persistent=False)
        with torch.no_grad():
            for name, parameter in self.lstm.named_parameters():
                if name.startswith("bias_ih"):
                    parameter.view(4, hidden)[1] += 1.0
        self.pin()

    @torch.no_grad()
    def pin(self) -> None:
        gates = torch.tensor([-_SATURATED, _SATURATED, 0.0, _SATURATED], device=self.cell.device)
        for name, parameter in self.lstm.named_parameters():
            units = parameter.view(4, self.lstm.hidden_size, -1)[:, :2]
            units.copy_(gates[:, None, None] if name.startswith("bias") else torch.zeros_like(units))

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        cell = self.cell.expand(-1, inputs.shape[0], -1).contiguous()
        packed = pack_padded_sequence(inputs, lengths.cpu(), batch_first=True, enforce_sorted=False)
        return pad_packed_sequence(self.lstm(packed, (torch.zeros_like(cell), cell))[0], batch_first=True)[0]


class Embeddings(nn.Module):
    def __init__(self, words: int, width: int, hidden_share: float) -> None:
        super().__init__()
        self.hidden_share = hidden_share
        self.words = _table(words, width)
        self.affixes = _table(labels.AFFIX_ROWS, width)

    def forward(self, rows: Tensor, types: Tensor | None, lengths: Tensor) -> Tensor:
        words = rows[..., labels.WORD]
        if self.training:  # teaches the affixes to stand in for unknown words
            words = words * (torch.rand(words.shape, device=words.device) > self.hidden_share)
        return torch.tanh(self.words(words) + self.affixes(rows[..., labels.AFFIX_COLUMNS]).sum(2))


def _table(rows: int, width: int, deviation: float = 0.1) -> nn.Embedding:
    table = nn.Embedding(rows, width)
    nn.init.normal_(table.weight, std=deviation)
    return table


def _pair_scores(queries: Tensor, keys: Tensor, by_distance: Tensor, places: Tensor) -> Tensor:
    """A dot product, plus each query's own preference for a signed distance."""
    distances = (places[:, None, :] - places[:, :, None]).clamp(-_REACH, _REACH) + _REACH
    return queries @ keys.transpose(1, 2) * 0.25 + by_distance.gather(2, distances)


class Network(nn.Module):
    def __init__(self, inventory: dict[str, Any], sizes: Sizes, front: nn.Module | None = None) -> None:
        """`inventory` is the lexicon's. `front` turns words into vectors, in place of our embeddings."""
        super().__init__()
        self.sizes = sizes
        # A teacher that starts from trained weights only learns to use its context if words go missing.
        self.front = front or Embeddings(inventory["words"], sizes.embedding, 0.35 if sizes.context else 0.05)
        if sizes.context:
            self.context = nn.Linear(sizes.context, sizes.embedding + 2 * sizes.hidden)
            nn.init.zeros_(self.context.weight)
        # Corpora with conventions of their own train under another style than prediction's, 0.
        self.styles = nn.Embedding(STYLES, sizes.embedding, padding_idx=0)
        nn.init.zeros_(self.styles.weight)
        self.dropout = nn.Dropout(sizes.dropout)
        self.word_lstm = PinnedLSTM(sizes.embedding + 2, sizes.hidden, sizes.layers, sizes.dropout)
        reach, arc, template = 2 * _REACH + 1, 3 * sizes.pair // 4, sizes.hidden
        self.word_widths = [
            labels.KINDS,
            sizes.concept,
            labels.RULES,
            inventory["tags"],
            inventory["ents"],
            arc,
            arc,
            reach,
            template,
            arc,
            arc,
        ]
        self.word_heads = nn.Linear(2 * sizes.hidden, sum(self.word_widths))
        self.offered = _table(inventory["concepts"], sizes.concept)
        self.concepts = _table(inventory["concepts"], sizes.concept, 0.3)
        self.rules = _table(labels.RULES + labels.TEMPLATE_SLOTS + 1, sizes.concept, 0.3)
        self.lexical_to_template = nn.Linear(sizes.concept, template)
        self.template_head = nn.Linear(template, len(inventory["templates"]))
        self.dep_head = nn.Linear(arc, inventory["deps"])
        self.node_lstm = PinnedLSTM(
            2 * sizes.hidden + sizes.concept, sizes.node_hidden, sizes.node_layers, sizes.dropout
        )
        self.node_widths = [sizes.pair, sizes.pair, reach, reach, 1, sizes.pair * 3 // 2, sizes.pair * 3 // 2]
        self.node_heads = nn.Linear(2 * sizes.node_hidden + sizes.concept, sum(self.node_widths))
        self.role_head = nn.Sequential(nn.ReLU(), nn.Linear(self.node_widths[-1], 2 * inventory["roles"]))

        slots = [row + [0] * (labels.TEMPLATE_SLOTS - len(row)) for row in inventory["templates"]]
        self.template_slots = nn.Buffer(torch.tensor(slots), persistent=False)
        barred = [[IMPOSSIBLE * bool(need & ~flags) for need in inventory["template_needs"]] for flags in range(4)]
        self.template_bars = nn.Buffer(torch.tensor(barred), persistent=False)

    def read_words(
        self,
        rows: Tensor,
        lengths: Tensor,
        types: Tensor | None = None,
        styles: Tensor | None = None,
        context: Tensor | None = None,
    ) -> WordScores:
        vectors = self.dropout(self.front(rows, types, lengths))
        if styles is not None:
            vectors = vectors + self.styles(styles)[:, None]
        beside: Tensor | float = 0.0
        if self.sizes.context:
            below, beside = self.context(self.dropout(context)).split([self.sizes.embedding, 2 * self.sizes.hidden], 2)
            vectors = vectors + below
        one = torch.ones_like(vectors[..., :1])
        states = self.word_lstm(torch.cat([vectors, one, -one], 2), lengths)
        states = self.dropout(states + beside if self.sizes.context else states)
        (kinds, wanted, rules, tags, ents, dependents, heads, distances, template, as_dependent, as_head) = (
            self.word_heads(states).split(self.word_widths, 2)
        )
        rule_ids = rows[..., labels.RULE_COLUMNS]
        concepts = (self.offered(rows[..., labels.CONCEPT_COLUMNS]) @ wanted[..., None]).squeeze(3)
        possible = torch.cat([rows[..., labels.KIND_COLUMNS], rule_ids], 2) > 0
        lexical = torch.cat([kinds, concepts + rules.gather(2, rule_ids)], 2).masked_fill(~possible, IMPOSSIBLE)
        places = torch.arange(rows.shape[1], device=rows.device)[None].expand(rows.shape[0], -1)
        arcs = _pair_scores(dependents, heads, distances, places)
        arcs = arcs.masked_fill(~within(lengths, rows)[:, None], IMPOSSIBLE)
        return WordScores(states, lexical, tags, ents, arcs, template, as_dependent, as_head)

    def choose_lexical(self, scores: WordScores) -> Tensor:
        """The best choices, with every name starting properly."""
        best = scores.lexical.argmax(2)
        before = torch.cat([torch.zeros_like(best[:, :1]), best[:, :-1]], 1)
        after_name = (before >= labels.NAME) & (before <= labels.INSIDE_NAME)
        starts = (best == labels.INSIDE_NAME) & ~after_name
        nameable = scores.lexical[..., labels.NAME] > IMPOSSIBLE
        return torch.where(starts & nameable, torch.full_like(best, labels.NAME), best)

    def _lexical_ids(self, rows: Tensor, lexical: Tensor) -> tuple[Tensor, Tensor]:
        offered = (lexical - labels.KINDS).clamp(min=0)[..., None]
        is_concept = lexical >= labels.KINDS
        concepts = torch.where(is_concept, rows[..., labels.CONCEPT_COLUMNS].gather(2, offered)[..., 0], lexical)
        return concepts, rows[..., labels.RULE_COLUMNS].gather(2, offered)[..., 0] * is_concept

    def score_templates(self, rows: Tensor, scores: WordScores, lexical: Tensor) -> Tensor:
        concepts, rules = self._lexical_ids(rows, lexical)
        chosen = self.lexical_to_template(self.concepts(concepts) + self.rules(rules))
        logits: Tensor = self.template_head(relu(scores.template_features + chosen))
        return logits + nn.functional.embedding(rows[..., labels.FLAGS], self.template_bars)

    def score_deps(self, scores: WordScores, heads: Tensor) -> Tensor:
        logits: Tensor = self.dep_head(relu(scores.dependent_features + pick(scores.head_features, heads)))
        return logits

    def list_nodes(self, rows: Tensor, lengths: Tensor, lexical: Tensor, templates: Tensor) -> Nodes:
        concepts, rules = self._lexical_ids(rows, lexical)
        own = concepts * (lexical != labels.INSIDE_NAME)
        grid = torch.cat([own[..., None], self.template_slots[templates]], 2) * within(lengths, rows)[..., None]
        flat = grid.flatten(1)
        counts = (flat > 0).sum(1)
        places = torch.arange(flat.shape[1], device=flat.device)[None]
        order = (places + (flat == 0) * flat.shape[1]).argsort(1)[:, : counts.max().clamp(min=1)]
        words = torch.div(order, labels.TEMPLATE_SLOTS + 1, rounding_mode="trunc")
        slots = order - words * (labels.TEMPLATE_SLOTS + 1)
        node_rules = torch.where(slots > 0, slots + labels.RULES, rules.gather(1, words))
        return Nodes(words, slots, flat.gather(1, order), node_rules, counts)

    def read_nodes(self, scores: WordScores, nodes: Nodes) -> NodeScores:
        kinds = torch.tanh(self.concepts(nodes.concepts) + self.rules(nodes.rules))
        inputs = torch.cat([pick(scores.states, nodes.words), kinds], 2)
        states = self.dropout(self.node_lstm(inputs, nodes.counts.clamp(min=1)))
        first, second, ahead, behind, tops, earlier, later = self.node_heads(torch.cat([states, kinds], 2)).split(
            self.node_widths, 2
        )
        places = torch.arange(states.shape[1], device=states.device)[None].expand(states.shape[0], -1)
        backwards = (nodes.words[:, None, :] - nodes.words[:, :, None]).clamp(-_REACH, _REACH) + _REACH
        pairs = _pair_scores(first, second, ahead, places) + behind.gather(2, backwards).transpose(1, 2) - 2.0
        return NodeScores(pairs, tops[..., 0].masked_fill(~within(nodes.counts, states), IMPOSSIBLE), earlier, later)

    def forward(self, rows: Tensor, lengths: Tensor, types: Tensor | None = None) -> tuple[Tensor, ...]:
        """The fields of `decode.Prediction`."""
        rows = rows.long()
        words = self.read_words(rows, lengths, types)
        lexical = self.choose_lexical(words)
        # The empty template's rivals split their votes, so it would win too often.
        handicap = _EMPTY_HANDICAP * (torch.arange(len(self.template_slots), device=rows.device) == 0)
        templates = (self.score_templates(rows, words, lexical) - handicap).argmax(2)
        nodes = self.list_nodes(rows, lengths, lexical, templates)
        deps = self.score_deps(words, words.heads.argmax(2))
        return (
            lexical,
            templates,
            nodes.words,
            nodes.slots,
            nodes.counts,
            *self.read_nodes(words, nodes),
            words.tags.argmax(2),
            words.ents.argmax(2),
            words.heads.softmax(2),
            deps,
        )
