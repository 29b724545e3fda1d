"""Small Thinc networks that turn a row of features into a logit, and their weights as safetensors.

They learn *shares*: of a topic's reference summaries, the share that has some phrase. That is logistic regression
with targets anywhere from 0 to 1.

>>> network, features = mlp(2).initialize(), np.eye(2)
>>> sigmoid(predict(network, features)).tolist()
[0.5, 0.5]
>>> from thinc.api import SGD
>>> for _ in range(200):
...     loss = learn_shares(network, features, 0.0, shares=np.array([0.25, 0.75]), weights=np.ones(2))
...     network.finish_update(SGD(1.0))
>>> sigmoid(predict(network, features).astype(float)).round(2).tolist()
[0.25, 0.75]
"""

from itertools import pairwise
from typing import Any

import numpy as np
from safetensors.numpy import load, save
from thinc.api import Dropout, Linear, Model, Ops, Relu, chain, zero_init

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.salience.phrases import Floats

Network = Model[Any, Any]

# These keep exp and log finite. Any values this extreme would do.
_LARGEST_LOGIT, _LEAST_PROBABILITY = 30, 1e-6


def mlp(inputs: int, *hidden: int) -> Network:
    """A multilayer perceptron with one output. Untrained, it gives 0. Dropout is off until training sets a rate."""
    widths = [inputs, *hidden]
    layers: list[Network] = []
    for width, out in pairwise(widths):
        # Relu's own `dropout` would nest the layers, and so renumber the saved parameters.
        layers += [Relu(nO=out, nI=width), Dropout()]
    last: Network = Linear(nO=1, nI=widths[-1], init_W=zero_init)
    network = chain(*layers, last) if layers else last
    if network.ops.device_type == "cpu":
        # Thinc's base class calls numpy, which runs these layers three times as fast as Thinc's own kernels do.
        for layer in network.walk():
            layer.ops = Ops()
    return network


def on_device(model: Network, array: Any) -> Any:
    return model.ops.asarray(array, dtype="float32")


def predict(model: Network, features: Floats) -> Floats:
    if not len(features):
        return np.zeros(0)
    scores: Floats = model.ops.to_numpy(model.predict(on_device(model, features)))[:, 0]
    return scores


def sigmoid(logits: Floats) -> Floats:
    probabilities: Floats = 1 / (1 + np.exp(-logits.clip(-_LARGEST_LOGIT, _LARGEST_LOGIT)))
    return probabilities


def learn_shares(model: Network, features: Floats, offsets: Floats | float, shares: Floats, weights: Floats) -> float:
    """Add the gradient of the log loss between `sigmoid(offset + output)` and the true shares."""
    outputs, backprop = model.begin_update(on_device(model, features))
    probabilities = sigmoid(model.ops.to_numpy(outputs)[:, 0] + offsets).clip(
        _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY
    )
    backprop(on_device(model, ((probabilities - shares) * weights / len(shares))[:, None]))
    return float(-(shares * np.log(probabilities) + (1 - shares) * np.log1p(-probabilities)).mean())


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
        shape = (layer.get_dim("nO"), layer.get_dim("nI")) if name == "W" else (layer.get_dim("nO"),)
        if key not in arrays or arrays[key].shape != shape:
            raise AmrsumError("these weights were trained for another model than the one in the config")
        layer.set_param(name, on_device(model, arrays.pop(key)))
    return arrays
