"""Where the time goes, and how near the networks come to the processor's peak."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import onnx

import sempos
from benchmarks.timing import Bench, Row, ratio
from sempos.analysers.builtin.analyser import BuiltinAnalyser
from sempos.judge.encoder.network import Network
from sempos.runner import annotator
from sempos.weights.loading import load_network
from sempos.weights.models import MODELS
from training.common.onnx_graph import Graph

_SIDE = 512


def _shares(name: str, work: Callable[[], object]) -> Iterator[Row]:
    spent = Counter[str]()

    def timed(part: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            started = time.perf_counter()
            result = function(*arguments)
            spent[part] += time.perf_counter() - started
            return result

        return call

    parts = [
        ("the analyser", BuiltinAnalyser, "analyse"),
        ("the t-layer", annotator, "add_t_layer"),
        ("the t-layer", annotator, "reduce_to_content"),
        ("the encoder", Network, "encode"),
        ("matching words", Network, "match"),
    ]
    patches = [patch.object(o, a, timed(part, getattr(o, a))) for part, o, a in parts]
    for each in patches:
        each.start()
    timed("all", work)()
    patch.stopall()
    total = spent.pop("all")
    for part, seconds in spent.items():
        yield ratio(f"{name}: share of {part}", seconds, total)


def _operations_a_second(path: Path, inputs: dict[str, np.ndarray], rows: int) -> float:
    """In billions. Each of `rows` meets each 8-bit weight once, in a product and a sum."""
    tensors = onnx.load(path).graph.initializer
    weights = sum(np.prod(t.dims) for t in tensors if t.data_type == onnx.TensorProto.INT8)
    network, times = load_network(path), []
    for _ in range(30):
        started = time.perf_counter()
        network.run(None, inputs)
        times.append(time.perf_counter() - started)
    return float(2 * rows * weights / min(times) / 1e9)


def _peak_rows(bench: Bench) -> Iterator[Row]:
    graph, random = Graph(), np.random.default_rng(0)
    weights = random.normal(size=(_SIDE, 4 * _SIDE))
    product = graph.linear(graph.quantise("x", -4, 4), weights, np.zeros(4 * _SIDE))
    graph.save(path := bench.scratch / "peak.onnx", ["x"], onnx.TensorProto.FLOAT, [product])
    peak = _operations_a_second(path, {"x": np.ones((_SIDE, _SIDE), np.float32)}, _SIDE)
    words = {"words": random.integers(-200, 200, (20, 19, 96), np.int16)}
    parser = _operations_a_second(MODELS / "cs/encoder.onnx", words, 20 * 19)
    yield ratio("the parser's network / one large 8-bit product", parser, peak, "Gop/s")
    window = {"embedded": random.random((70, 384), np.float32), "pooling": np.eye(70, dtype="f")}
    encoder = _operations_a_second(MODELS / "deep/encoder.onnx", window, 70)
    yield ratio("the encoder / the same", encoder, peak, "Gop/s")


def share_rows(bench: Bench) -> Iterator[Row]:
    names = "systems/google.txt", "ref.A.txt", "source.txt"
    output, reference, source = (
        list(sempos.read_lines(bench.wmt / "wmt09.en-cs" / n)) for n in names
    )
    sempos.sentence_score("Pes spí.", ["Pes bdí."], "cs", "sempos-deep", "A dog is awake.")
    yield from _shares("sempos", lambda: sempos.score(output, [reference], "cs"))
    yield from _shares(
        "sempos-deep",
        lambda: sempos.score(
            output[:400], [reference[:400]], "cs", "sempos-deep", sources=source[:400]
        ),
    )
    yield from _peak_rows(bench)
