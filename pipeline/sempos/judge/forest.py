"""Boosted decision trees, which turn a suspect's evidence into the chance that it is real."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import Struct

from sempos.common.arrays import Array, probability


class Trees(Struct):
    """The nodes of all trees, end to end. A leaf is its own child."""

    names: list[str]
    depth: int
    roots: list[int]
    features: list[int]
    thresholds: list[float]
    children: list[tuple[int, int, int]]
    """For a value up to the threshold, one over it, and one that is not known."""
    values: list[float]


def as_table(rows: Sequence[Mapping[str, float]], names: Sequence[str]) -> Array:
    """A rule or a kind that a row does not name is not its own; anything else is not known."""
    absent = [0.0 if name.startswith(("rule ", "kind ")) else np.nan for name in names]
    return np.array([list(map(row.get, names, absent)) for row in rows], dtype=np.float32)


class Forest:
    def __init__(self, trees: Trees) -> None:
        self._names, self._depth = trees.names, trees.depth
        self._roots, self._features = np.array(trees.roots), np.array(trees.features)
        self._thresholds, self._values = np.array(trees.thresholds), np.array(trees.values)
        self._children = np.array(trees.children).ravel()

    def __call__(self, rows: Sequence[Mapping[str, float]]) -> list[float]:
        table = as_table(rows, self._names).ravel()
        starts = np.arange(len(rows))[:, None] * len(self._names)
        nodes = np.broadcast_to(self._roots, (len(rows), len(self._roots)))
        for _ in range(self._depth):
            values = table.take(starts + self._features.take(nodes))
            ways = (values > self._thresholds.take(nodes)) + 2 * np.isnan(values)
            nodes = self._children.take(3 * nodes + ways)
        chances: list[float] = probability(self._values.take(nodes).sum(1)).tolist()
        return chances
