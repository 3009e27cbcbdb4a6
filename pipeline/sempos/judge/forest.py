"""Boosted decision trees, which turn a suspect's features into the chance that it is real."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from sempos.common.arrays import Array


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


class Forest:
    def __init__(self, trees: Trees, names: Sequence[str]) -> None:
        """`names` are those of the columns that it will be given."""
        columns = np.array([names.index(name) for name in trees.names])
        self._depth, self._roots = trees.depth, np.array(trees.roots)
        self._features = columns[trees.features]
        self._thresholds = np.array(trees.thresholds, np.float32)
        self._values, self._children = np.array(trees.values), np.array(trees.children).ravel()

    def log_odds(self, table: Array) -> Array:
        cells = table.astype(np.float32).ravel()
        starts = np.arange(len(table))[:, None] * table.shape[1]
        nodes = np.broadcast_to(self._roots, (len(table), len(self._roots)))
        for _ in range(self._depth):
            values = cells.take(starts + self._features.take(nodes))
            ways = (values > self._thresholds.take(nodes)) + 2 * np.isnan(values)
            nodes = self._children.take(3 * nodes + ways)
        return np.asarray(self._values.take(nodes).sum(1))
