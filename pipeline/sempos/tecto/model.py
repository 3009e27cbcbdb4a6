"""All that a language's t-layer has learnt. Each part is loaded when it is first needed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from sempos.common.arrays import Array
from sempos.tecto.lexicon import Lexicon
from sempos.weights.loading import FeatureIndex, load_network, load_table

if TYPE_CHECKING:
    from sempos.tecto.draft import Node

_T = TypeVar("_T")


def weight_of(features: Iterable[str], weights: Mapping[str, float]) -> float:
    return sum(map(weights.get, features, repeat(0.0)))


class TectoModel:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._by_task: dict[str, dict[str, float]] = {}

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.folder / "frames.json.gz")

    @cached_property
    def clusters(self) -> dict[str, int]:
        """Lemmas of like meaning share a number, which stands in for one that is rare."""
        groups = load_table(self.folder / "clusters.json.gz", list[str])
        return {lemma: i for i, group in enumerate(groups, 1) for lemma in group.split()}

    @cached_property
    def _labeller(self) -> tuple[FeatureIndex, Array, Any]:
        index = FeatureIndex(np.load(self.folder / "hashes.npy"))
        table = np.load(self.folder / "embeddings.npy", mmap_mode="r").view(np.ndarray)
        return index, table, load_network(self.folder / "functors.onnx")

    def functor_scores(self, hashes: Array) -> Array:
        """For each row of feature hashes, a score for each functor."""
        index, table, network = self._labeller
        sums = table.take(index.rows(hashes.T), axis=0).sum(0, dtype=np.int16)
        return np.asarray(network.run(None, {"sums": sums})[0])

    def weights(self, task: str) -> dict[str, float]:
        if task not in self._by_task:
            self._by_task[task] = load_table(self.folder / f"{task}.json.gz", dict[str, float])
        return self._by_task[task]

    def choose(
        self,
        task: str,
        node: Node,
        options: Sequence[tuple[_T, list[str]]],
        biases: Sequence[float] | None = None,
    ) -> _T:
        """The option whose features weigh most. Training overrides this, to see the choices."""
        weights = self.weights(task)
        scores = [weight_of(features, weights) for _, features in options]
        if biases:
            scores = [score + bias for score, bias in zip(scores, biases, strict=True)]
        return options[scores.index(max(scores))][0]
