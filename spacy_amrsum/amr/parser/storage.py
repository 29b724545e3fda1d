"""Weights as safetensors, with matrices rounded to 8 bits."""

from collections.abc import Mapping

import torch
from safetensors.torch import load, save
from torch import Tensor

_SCALE = ".scale"


def pack(state: Mapping[str, Tensor]) -> bytes:
    packed = {}
    for name, tensor in state.items():
        packed[name] = values = tensor.detach().cpu().clone()
        if values.dim() == 2 and values.is_floating_point():
            packed[name + _SCALE] = scale = values.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
            packed[name] = (values / scale).round().to(torch.int8)
    return save(packed)


def unpack(data: bytes) -> dict[str, Tensor]:
    packed = load(data)
    return {
        name: values * packed[name + _SCALE] if name + _SCALE in packed else values
        for name, values in packed.items()
        if not name.endswith(_SCALE)
    }
