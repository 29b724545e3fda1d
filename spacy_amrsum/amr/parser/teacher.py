"""A pretrained transformer in front of the parser's network: too slow to ship, good to learn from."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer

from spacy_amrsum.amr.parser import labels
from spacy_amrsum.amr.parser.network import Sizes, within

SIZES = Sizes(embedding=510, hidden=384, layers=1, node_hidden=320, node_layers=2, concept=128, pair=256, dropout=0.2)
_PIECES = 4


class Pretrained(nn.Module):
    def __init__(self, name: str, types: Sequence[str], layers: int = 0) -> None:
        """`types` are the corpus's distinct words. Their word pieces are looked up once.

        With `layers`, only the encoder's first ones are kept.
        """
        super().__init__()
        tokenizer = AutoTokenizer.from_pretrained(name)
        # Asked for more layers than it has, the encoder would be given untrained ones.
        is_deeper = 0 < layers < AutoConfig.from_pretrained(name).num_hidden_layers
        depth: dict[str, Any] = {"num_hidden_layers": layers} if is_deeper else {}
        self.encoder = AutoModel.from_pretrained(name, add_pooling_layer=False, dtype=torch.float32, **depth)
        self.first, self.last, self.padding = (tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.pad_token_id)
        split = tokenizer([" " + word for word in types], add_special_tokens=False)["input_ids"]
        kept = [(ids[:-1][: _PIECES - 1] + ids[-1:]) or [tokenizer.unk_token_id] for ids in split]
        self.pieces = nn.Buffer(torch.tensor([ids + [-1] * (_PIECES - len(ids)) for ids in kept]), persistent=False)
        # The last layers of a sentence encoder know little syntax, so the layers are mixed.
        self.mix = nn.Parameter(torch.zeros(self.encoder.config.num_hidden_layers + 1))
        self.project = nn.Linear(self.encoder.config.hidden_size, SIZES.embedding)
        self.affixes = nn.EmbeddingBag(labels.AFFIX_ROWS, SIZES.embedding)
        nn.init.zeros_(self.affixes.weight)

    def type_vectors(self) -> Tensor:
        real = (self.pieces >= 0)[..., None]
        vectors: Tensor = self.encoder.get_input_embeddings()(self.pieces.clamp(min=0)) * real
        return (vectors.sum(1) / real.sum(1)).detach()

    def read_layers(self, types: Tensor, lengths: Tensor) -> Tensor:
        """Each layer's vector for each word: the mean of its pieces'."""
        pieces = self.pieces[types]
        real = (pieces >= 0) & within(lengths, types)[..., None]
        places = real.flatten(1).cumsum(1) * real.flatten(1)
        ends = places.amax(1) + 1
        ids = torch.full((len(types), int(ends.max()) + 1), self.padding, device=types.device)
        ids.scatter_(1, places, pieces.flatten(1))
        ids[:, 0] = self.first
        ids.scatter_(1, ends[:, None], self.last)
        with torch.autocast(ids.device.type, torch.bfloat16, enabled=ids.is_cuda):
            layers = self.encoder(ids, within(ends + 1, ids), output_hidden_states=True).hidden_states
        shares = torch.zeros(*types.shape, ids.shape[1], device=types.device)
        shares.scatter_add_(2, places.view(real.shape), real / real.sum(2, keepdim=True).clamp(min=1))
        return shares @ torch.stack(layers).float()

    def forward(self, rows: Tensor, types: Tensor, lengths: Tensor) -> Tensor:
        words = (self.read_layers(types, lengths) * (5 * self.mix).softmax(0)[:, None, None, None]).sum(0)
        shape = self.affixes(rows[..., labels.AFFIX_COLUMNS].flatten(0, 1)[:, ::3]).view(*types.shape, -1)
        vectors: Tensor = self.project(nn.functional.layer_norm(words, words.shape[-1:])) + shape
        return vectors
