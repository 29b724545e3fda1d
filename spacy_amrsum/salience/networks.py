"""The small Thinc networks of the planners, and their weights as safetensors."""

from itertools import pairwise
from typing import Any

import numpy as np
from safetensors.numpy import load, save
from thinc.api import Dropout, Linear, Model, Relu, chain, zero_init

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.salience.phrases import Floats

Network = Model[Any, Any]


def mlp(inputs: int, *hidden: int) -> Network:
    """Rows of features to one number each. Untrained, it gives 0. Dropout is off until training sets a rate."""
    widths = [inputs, *hidden]
    layers: list[Network] = []
    for width, out in pairwise(widths):
        # Relu's own `dropout` would nest the layers, and so renumber the saved parameters.
        layers += [Relu(nO=out, nI=width), Dropout()]
    last: Network = Linear(nO=1, nI=widths[-1], init_W=zero_init)
    return chain(*layers, last) if layers else last


def on_device(model: Network, array: Any) -> Any:
    return model.ops.asarray(array, dtype="float32")


def predict(model: Network, features: Floats) -> Floats:
    if not len(features):
        return np.zeros(0)
    scores: Floats = model.ops.to_numpy(model.predict(on_device(model, features)))[:, 0]
    return scores


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-logits.clip(-30, 30)))
    return chances


def learn_shares(model: Network, features: Floats, offsets: Floats | float, shares: Floats, weights: Floats) -> float:
    """Add the gradient of the log loss between `sigmoid(offset + output)` and the true shares."""
    outputs, backprop = model.begin_update(on_device(model, features))
    chances = sigmoid(model.ops.to_numpy(outputs)[:, 0] + offsets).clip(1e-6, 1 - 1e-6)
    backprop(on_device(model, ((chances - shares) * weights / len(shares))[:, None]))
    return float(-(shares * np.log(chances) + (1 - shares) * np.log1p(-chances)).mean())


def _parameters(model: Network) -> dict[str, tuple[Network, str]]:
    layers = [layer for layer in model.walk() if layer.param_names]
    return {f"{index}.{name}": (layer, name) for index, layer in enumerate(layers) for name in layer.param_names}


def to_bytes(model: Network, **tables: Any) -> bytes:
    return save(
        {key: model.ops.to_numpy(layer.get_param(name)) for key, (layer, name) in _parameters(model).items()} | tables
    )


def from_bytes(model: Network, data: bytes) -> dict[str, Any]:
    """Set the model's parameters. Returns the other tables."""
    arrays = load(data)
    for key, (layer, name) in _parameters(model).items():
        shape = (layer.get_dim("nO"), layer.get_dim("nI"))[: 2 if name == "W" else 1]
        if key not in arrays or arrays[key].shape != shape:
            raise AmrsumError("these weights were trained for another model than the one in the config")
        layer.set_param(name, on_device(model, arrays.pop(key)))
    return arrays
