"""Import the shipped syntax network and lexical tables, instead of training and compiling them."""

import shutil
from collections.abc import Iterator

import onnx
import torch
from onnx.numpy_helper import to_array

from literalize.model import morphology, wordnet
from literalize.model.network import NETWORK_FILE, VOCABULARY_FILE
from scripts.analyzer.network import SyntaxNetwork
from scripts.analyzer.train_syntax import CHECKPOINT, SYNTAX, load_vocabulary
from scripts.locations import ANALYZER, SHIPPED_MODEL

PYTORCH_GATE_ORDER = [0, 2, 3, 1]
"""ONNX stores the gates as input, output, forget, cell; PyTorch as input, forget, cell, output."""
AUXILIARY_HEADS = ("relation.", "head_query.", "head_key.")
"""These are not exported, so they keep their random initialization."""


def _reorder_gates(weights: torch.Tensor) -> torch.Tensor:
    return weights.unflatten(0, (4, -1))[PYTORCH_GATE_ORDER].flatten(0, 1)


def iter_syntax_weights(graph: onnx.GraphProto) -> Iterator[tuple[str, torch.Tensor]]:
    """Yield the entries of a `SyntaxNetwork` state dict."""
    tensors = {each.name: torch.tensor(to_array(each)).float() for each in graph.initializer}
    for name, tensor in tensors.items():
        if name.startswith("syntax."):
            yield name.removeprefix("syntax."), tensor
    # The exporter renames the weights that it transforms, but the node's scope names the module.
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in tensors:
            yield f"{node.name.split('/')[-2]}.weight", tensors[node.input[1]].T
        elif node.op_type == "LSTM":
            module = node.name.split("/")[-2]
            for direction, suffix in enumerate(("l0", "l0_reverse")):
                inputs, recurrent, biases = (tensors[name][direction] for name in node.input[1:4])
                names = "weight_ih", "weight_hh", "bias_ih", "bias_hh"
                for name, tensor in zip(names, (inputs, recurrent, *biases.chunk(2)), strict=True):
                    yield f"{module}.{name}_{suffix}", _reorder_gates(tensor)


def main() -> None:
    for directory in SYNTAX, ANALYZER:
        directory.mkdir(parents=True, exist_ok=True)
    for name in morphology.FILE_NAME, wordnet.VERBS_FILE, wordnet.NOUNS_FILE:
        shutil.copyfile(SHIPPED_MODEL / name, ANALYZER / name)
    shutil.copyfile(SHIPPED_MODEL / VOCABULARY_FILE, SYNTAX / VOCABULARY_FILE)
    network = SyntaxNetwork(len(load_vocabulary()) + 1)
    state = {k: v for k, v in network.state_dict().items() if k.startswith(AUXILIARY_HEADS)}
    state |= iter_syntax_weights(onnx.load(SHIPPED_MODEL / NETWORK_FILE).graph)
    network.load_state_dict(state)
    torch.save({"network": network.state_dict()}, CHECKPOINT)


if __name__ == "__main__":
    main()
