"""Reads an exported analyser back, for training to go on from a model whose checkpoint is gone."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from sempos.analysers.builtin.parser import RULES_FILE
from sempos.analysers.builtin.tables import Inventory, Lexicon
from sempos.weights.loading import load_table
from training.analyser.examples import Labels
from training.analyser.export import field_sums
from training.analyser.network import EMBEDDING, EMBEDDING_LIMIT, PINNED_UNITS, Network, Tagger

Linear = tuple[np.ndarray, np.ndarray]
"""A row of weights for each output, and the biases."""


def _constants(path: Path, operator: str) -> list[list[np.ndarray]]:
    """For each node of one kind, those of its inputs that are stored."""
    graph = onnx.load(path).graph
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    nodes = [node for node in graph.node if node.op_type == operator]
    return [[stored[name] for name in node.input if name in stored] for node in nodes]


def _linears(path: Path) -> list[Linear]:
    nodes = _constants(path, "MatMulIntegerToFloat")
    return [((integers * scales).T, bias) for integers, _, scales, _, bias in nodes]


def _put(
    parameter: nn.Parameter, values: np.ndarray, rows: Sequence[int] | slice = slice(None)
) -> None:
    parameter.data[rows] = torch.tensor(values, dtype=torch.float32)


def _put_linear(
    layer: nn.Linear, linear: Linear, rows: Sequence[int] | slice = slice(None)
) -> None:
    _put(layer.weight, linear[0], rows)
    _put(layer.bias, linear[1], rows)


def _put_by_label(
    layer: nn.Linear, linear: Linear, old: Sequence[object], new: Sequence[object]
) -> None:
    """A new label starts as the mean of the old ones, and much less likely."""
    weights, bias = linear
    _put_linear(layer, (weights.mean(0), bias.mean() - 3))
    kept = [i for i, label in enumerate(old) if label in new]
    _put_linear(layer, (weights[kept], bias[kept]), [new.index(old[i]) for i in kept])


def _unpinned(values: np.ndarray, parts: int) -> list[np.ndarray]:
    return [part[..., :-PINNED_UNITS] for part in np.split(values, parts, -1)]


def _gates(columns: np.ndarray) -> np.ndarray:
    into, out, forget, cell = _unpinned(columns, 4)
    return np.concatenate([into, forget, cell, out], -1).T


def _load_lstm(lstm: nn.LSTM, constants: list[np.ndarray], parts: int) -> None:
    inputs, states, biases, input_scales, _, state_scales, _ = constants
    for i, suffix in enumerate(("l0", "l0_reverse")):
        from_inputs = np.hstack(_unpinned(_gates(inputs[i] * input_scales[i]), parts))
        [from_state] = _unpinned(_gates(states[i] * state_scales[i]), 1)
        _put(getattr(lstm, f"weight_ih_{suffix}"), from_inputs)
        _put(getattr(lstm, f"weight_hh_{suffix}"), from_state)
        for name, bias in zip(("ih", "hh"), np.split(biases[i], 2), strict=True):
            _put(getattr(lstm, f"bias_{name}_{suffix}"), _gates(bias))


def _values(fields: dict[str, list[str]]) -> list[tuple[str, str]]:
    return [(name, value) for name, values in fields.items() for value in values]


def exported_width(folder: Path) -> int:
    """Of each LSTM, with its pinned units."""
    return int(_constants(folder / "encoder.onnx", "DynamicQuantizeLSTM")[0][1].shape[1])


def load_embeddings(network: Tagger, labels: Labels, folder: Path) -> None:
    """Features that the model lacked start at nothing."""
    graph = onnx.load(folder / "encoder.onnx").graph
    [norm] = [node for node in graph.node if node.op_type == "LayerNormalization"]
    step = (network.norm.eps / onnx.helper.get_node_attr_value(norm, "epsilon")) ** 0.5
    _, old, new = np.intersect1d(np.load(folder / "hashes.npy"), labels.hashes, return_indices=True)
    network.table.weight.data.zero_()
    _put(network.table.weight, np.load(folder / "embeddings.npy")[old] * step, new.tolist())
    [(weights, bias)] = _constants(folder / "encoder.onnx", "LayerNormalization")
    _put_linear(network.norm, (weights, bias))


def load_exported(network: Network, labels: Labels, folder: Path) -> None:
    load_embeddings(network, labels, folder)
    layers = _constants(folder / "encoder.onnx", "DynamicQuantizeLSTM")
    for lstm, constants, parts in zip(network.lstms, layers, (1, 2, 2), strict=True):
        _load_lstm(lstm, constants, parts)

    linears = _linears(folder / "encoder.onnx")
    linears += _linears(folder / RULES_FILE) if (folder / RULES_FILE).exists() else []
    *shared, arc, tags, casings, rules = linears
    weights, bias = map(np.concatenate, zip(*shared, strict=True))
    from_words, from_context = np.hsplit(weights, [EMBEDDING])
    weights = np.hstack([from_words * 2 / EMBEDDING_LIMIT, *_unpinned(from_context, 2)])
    _put_linear(network.shared, (weights, bias))
    _put_linear(network.arc, arc)

    inventory = load_table(folder / "inventory.json.gz", Inventory)
    if inventory.fields:
        _put_by_label(network.fields, tags, _values(inventory.fields), _values(labels.fields))
    else:
        # Only the scores of whole tags were kept. These are the smallest weights that sum to them.
        shares = np.linalg.pinv(field_sums(inventory.tags, labels).T, rcond=1e-4)
        _put_linear(network.fields, (shares @ tags[0], shares @ tags[1]))
    _put_linear(network.fields, casings, slice(network.field_sizes[0]))
    old_rules = load_table(folder / "lexicon.json.gz", Lexicon).rules
    _put_by_label(network.rules, rules, old_rules, labels.rules)
    [relations] = _linears(folder / "relations.onnx")
    _put_by_label(network.relations, relations, inventory.relations, labels.relations)
