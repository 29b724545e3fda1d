"""spaCy's `drop` for layers in torch, which Thinc's `set_dropout_rate` does not reach."""

from collections.abc import Iterator
from contextlib import contextmanager

from torch import nn


@contextmanager
def dropout_rate(network: nn.Module, rate: float) -> Iterator[None]:
    """Use this rate in every dropout layer. At 0, spaCy's default, each keeps the rate that it was designed with."""
    modules = list(network.modules()) if rate else []
    settings: list[tuple[nn.Module, str]] = [(layer, "p") for layer in modules if isinstance(layer, nn.Dropout)]
    settings += [(layer, "dropout") for layer in modules if isinstance(layer, nn.LSTM) and layer.num_layers > 1]
    before = [getattr(layer, name) for layer, name in settings]
    for layer, name in settings:
        setattr(layer, name, rate)
    try:
        yield
    finally:
        for (layer, name), own_rate in zip(settings, before, strict=True):
            setattr(layer, name, own_rate)
