"""Writes the network as the files that the judge loads, and reads it back from them."""

from __future__ import annotations

import shutil
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, numpy_helper
from torch import Tensor, nn
from torch.nn import functional

from sempos.judge.encoder.network import HIDDEN, KEYS, VALUE
from training.common.onnx_graph import Graph, quantise_columns
from training.deep.network import Encoder, Network

VOCABULARY_FILES = ("pieces.model", "embeddings.npy", "scales.npy")
_RUNTIME = "com.microsoft"
_ZERO, _LEAST_RANGE = np.uint8(17), 2.4
"""These leave room below zero for GELU's least value, -0.17."""


class _EncoderGraph(Graph):
    """Its constants have the names of the encoder's parameters.

    Rounding to bytes turns a float's last bit into points of a score, so all that comes before
    it must give the same bits everywhere.
    """

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self._state = {name: value.numpy() for name, value in encoder.state_dict().items()}

    def stored(self, name: str) -> str:
        return self.constant(name, self._state[name])

    def normalised(self, values: str, name: str) -> str:
        """With no LayerNormalization or Sqrt, whose last bits depend on the runtime's version."""
        centred = self.add("Sub", values, self.add("ReduceMean", values, axes=[1]))
        width = len(self._state[f"{name}.weight"])
        weights = self.add("Mul", self.stored(f"{name}.weight"), width**0.5)
        weighted = self.add("Mul", self.add("LpNormalization", centred), weights)
        return self.add("Add", weighted, self.stored(f"{name}.bias"))

    def attention(self, projected: str, width: int, heads: int) -> str:
        """With no Softmax, whose last bit differs between processors."""
        parts = [self.slice(projected, k * width, (k + 1) * width) for k in range(3)]
        queries, keys, values = (
            self.add("Transpose", self.add("Reshape", part, [0, heads, -1]), perm=[1, 0, 2])
            for part in parts
        )
        scale = (width // heads) ** -0.5
        scores = self.add("FusedMatMul", queries, keys, transB=1, alpha=scale, domain=_RUNTIME)
        weights = self.add("Exp", self.add("Sub", scores, self.add("ReduceMax", scores, axes=[2])))
        total = self.add("ReduceSum", weights, [2])
        attended = self.add("Div", self.add("MatMul", weights, values), total)
        return self.add("Reshape", self.add("Transpose", attended, perm=[1, 0, 2]), [0, width])

    def _weights(self, name: str) -> tuple[str, str]:
        integers, scales = quantise_columns(self._state[f"{name}.weight"].T)
        return self.constant(f"{name}.weight", integers), self.constant(f"{name}.scales", scales)

    def product(self, values: str, name: str) -> str:
        """In integers, on one scale for the window."""
        inputs = values, *self._weights(name), "", self.stored(f"{name}.bias")
        return self.add("DynamicQuantizeMatMul", *inputs, domain=_RUNTIME)

    def product_by_piece(self, values: str, name: str) -> str:
        """After GELU, a few pieces have far larger numbers, so each gets a scale of its own."""
        largest = self.add("Max", self.add("ReduceMax", values, axes=[1]), _LEAST_RANGE)
        step = self.add("Mul", largest, 1 / (255 - int(_ZERO)))
        whole = self.add("QuantizeLinear", self.add("Div", values, step), 1.0, _ZERO)
        integers, scales = self._weights(name)
        summed = self.add(
            "MatMulIntegerToFloat", whole, integers, 1.0, scales, _ZERO, domain=_RUNTIME
        )
        return self.add("Add", self.add("Mul", summed, step), self.stored(f"{name}.bias"))

    def layer(self, pieces: str, name: str, width: int, heads: int) -> str:
        attended = self.attention(self.product(pieces, f"{name}.attend"), width, heads)
        pieces = self.normalised(
            self.add("Add", pieces, self.product(attended, f"{name}.mix")), f"{name}.first_norm"
        )
        wide = self.add("Gelu", self.product(pieces, f"{name}.widen"), domain=_RUNTIME)
        return self.normalised(
            self.add("Add", pieces, self.product_by_piece(wide, f"{name}.narrow")),
            f"{name}.second_norm",
        )


def _export_encoder(encoder: Encoder, path: Path) -> None:
    graph, width = _EncoderGraph(encoder), encoder.positions.shape[1]
    size = graph.slice(graph.add("Shape", "embedded"), 0, 1)
    positions = graph.add("Slice", graph.stored("positions"), [0], size, [0])
    pieces, levels = graph.normalised(graph.add("Add", "embedded", positions), "norm"), ["embedded"]
    for number, layer in enumerate(encoder.layers):
        pieces = graph.layer(pieces, f"layers.{number}", width, layer.heads)
        if number + 1 in (encoder.middle, len(encoder.layers)):
            levels.append(pieces)
    keys = graph.add(
        "Concat",
        *(graph.add("LpNormalization", graph.add("MatMul", "pooling", level)) for level in levels),
        axis=1,
    )
    value = graph.add(
        "Gemm",
        keys,
        graph.stored("value.weight"),
        graph.stored("value.bias"),
        alpha=width**0.5,
        transB=1,
    )
    vectors = graph.add(
        "Concat", keys, graph.add("LayerNormalization", value, np.ones(VALUE)), axis=1
    )
    graph.save(path, ["embedded", "pooling"], TensorProto.FLOAT, [vectors])


class _Matching(nn.Module):
    """One line against another, up to what the reader takes in."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.matcher, self.reader = network.matcher, network.reader

    def forward(self, own: Tensor, other: Tensor) -> tuple[Tensor, ...]:
        found, likeness = self.matcher(
            own, other, torch.ones_like(own[..., 0]), torch.ones_like(other[..., 0])
        )
        return (
            self.reader.from_other(found),
            self.reader.from_source(found),
            self.reader.across(found),
            likeness,
        )


class _Reading(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.reader = network.reader

    def forward(self, summed: Tensor) -> tuple[Tensor, Tensor]:
        hidden = functional.gelu(summed)
        return self.reader.outputs(hidden), hidden


def _trace(module: nn.Module, inputs: dict[str, Tensor], path: Path) -> None:
    """Each input's last axis but one counts words."""
    axes = {name: {value.ndim - 2: f"{name}_words"} for name, value in inputs.items()}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
            do_constant_folding=False,
        )


@torch.no_grad()
def export(network: Network, vocabulary: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in VOCABULARY_FILES:
        shutil.copyfile(vocabulary / name, folder / name)
    _export_encoder(network.encoder, folder / "encoder.onnx")
    size = KEYS * network.encoder.positions.shape[1] + VALUE
    _trace(
        _Matching(network),
        {"own": torch.rand(1, 5, size), "other": torch.rand(1, 7, size)},
        folder / "matcher.onnx",
    )
    _trace(_Reading(network), {"summed": torch.rand(5, HIDDEN)}, folder / "reader.onnx")


def load_exported(network: Network, folder: Path) -> None:
    """For training to go on from a model whose checkpoint is gone."""
    stored = {
        prefix + tensor.name: torch.tensor(numpy_helper.to_array(tensor))
        for name, prefix in (("encoder", "encoder."), ("matcher", ""), ("reader", ""))
        for tensor in onnx.load(folder / f"{name}.onnx").graph.initializer
    }
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            scales = stored.get(name.removesuffix("weight") + "scales")
            parameter.data = (
                stored[name] if scales is None else (stored[name] * scales).T.contiguous()
            )
