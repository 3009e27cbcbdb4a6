"""A small builder for ONNX graphs whose matrix products run in integers of fixed scale."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

WEIGHT_LEVELS = 63
"""Seven bits: with eight, AVX2 processors would saturate and give other results than the rest."""


def quantise_columns(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scales = np.maximum(np.abs(weights).max(-2), 1e-6) / WEIGHT_LEVELS
    return np.round(weights / scales[..., None, :]).astype(np.int8), scales.astype(np.float32)


class Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def _name(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        return self.constant(f"c{len(self._constants)}", value)

    def constant(self, name: str, value: Any) -> str:
        array = np.asarray(value)
        array = array.astype(np.float32) if array.dtype == np.float64 else array
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node; an input that is not a name becomes a constant."""
        name = f"v{len(self._nodes)}"
        self._nodes.append(
            helper.make_node(operator, map(self._name, inputs), [name], name, **attributes)
        )
        return name

    def slice(self, values: str, start: int, end: int = 1 << 30, axis: int = -1) -> str:
        return self.add("Slice", values, [start], [end], [axis])

    def quantise(self, values: str, low: float, high: float) -> tuple[str, float, int]:
        """Bytes for values clipped to a range, with their scale and zero point."""
        scale = (high - low) / 255
        zero = round(-low / scale)
        return self.add("QuantizeLinear", values, scale, np.uint8(zero)), scale, zero

    def linear(self, source: tuple[str, float, int], weights: np.ndarray, bias: np.ndarray) -> str:
        values, scale, zero = source
        integers, scales = quantise_columns(weights)
        inputs = values, integers, scale, scales, np.uint8(zero), "", bias
        return self.add("MatMulIntegerToFloat", *inputs, domain="com.microsoft")

    def save(self, path: Path, inputs: list[str], kind: int, outputs: list[str]) -> None:
        graph = helper.make_graph(
            self._nodes,
            path.stem,
            [helper.make_tensor_value_info(name, kind, None) for name in inputs],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        operator_sets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        onnx.save(helper.make_model(graph, opset_imports=operator_sets, ir_version=8), path)
