"""The network as quantized ONNX for prediction, and back again for more training."""

import io
import tempfile
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx.numpy_helper import to_array
from onnxruntime.quantization import QuantType, quantize_dynamic

from spacy_amrsum.amr.parser import labels
from spacy_amrsum.amr.parser.decode import Prediction
from spacy_amrsum.amr.parser.lexicon import Lexicon
from spacy_amrsum.amr.parser.network import Network, Sizes
from spacy_amrsum.amr.parser.storage import pack, unpack

# The largest tables are stored once, in the ONNX file.
_TABLES = ("front.words.weight", "front.affixes.weight")


def export(network: Network) -> dict[str, bytes]:
    network.eval()
    network.word_lstm.pin()
    network.node_lstm.pin()
    rows = torch.ones(2, 3, labels.ROW, dtype=torch.int32)
    whole = trace(network, (rows, torch.tensor([3, 2])), {"rows": 2, "lengths": 1}, list(Prediction._fields))
    roles = trace(network.role_head, (torch.zeros(2, network.node_widths[-1]),), {"features": 1}, ["roles"])
    dense = {name: tensor for name, tensor in network.state_dict().items() if name not in _TABLES}
    return {"network.onnx": _quantize(whole), "roles.onnx": roles, "trainable.safetensors": pack(dense)}


def restore(files: dict[str, bytes], lexicon: Lexicon) -> Network:
    stored = {tensor.name: tensor for tensor in onnx.load_from_string(files["network.onnx"]).graph.initializer}
    state = unpack(files["trainable.safetensors"])
    for name in _TABLES:
        values, zero, scale = (
            torch.tensor(to_array(stored[f"{name}_{part}"])).float() for part in ("quantized", "zero_point", "scale")
        )
        state[name] = (values - zero) * scale
    network = Network(lexicon.inventory(), Sizes())
    network.load_state_dict(state)
    return network


def trace(
    module: torch.nn.Module, example: tuple[torch.Tensor, ...], inputs: dict[str, int], outputs: list[str]
) -> bytes:
    """`inputs` gives, for each input, how many of its first axes vary."""
    buffer: Any = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        # Only the tracing exporter passes packed sequences to ONNX's LSTM.
        torch.onnx.export(
            module,
            example,
            buffer,
            dynamo=False,
            opset_version=17,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {axis: f"{name}{axis}" for axis in range(n)} for name, n in inputs.items()},
        )
    model = onnx.load_from_string(buffer.getvalue())
    for output in model.graph.output:
        for dimension in output.type.tensor_type.shape.dim:
            dimension.Clear()
    return bytes(model.SerializeToString())


def _quantize(data: bytes) -> bytes:
    model = onnx.load_from_string(data)
    # Only layers whose input has a pinned range: see `PinnedLSTM`.
    pinned = [
        node.name
        for node in model.graph.node
        if node.op_type == "LSTM"
        or (node.op_type == "MatMul" and node.name.startswith(("/word_heads", "/node_heads")))
        or (node.op_type == "Gather" and node.input[0] in _TABLES)
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "network.onnx"
        # Seven-bit weights cannot overflow on processors without VNNI.
        quantize_dynamic(
            model, path, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True, nodes_to_quantize=pinned
        )
        return path.read_bytes()
