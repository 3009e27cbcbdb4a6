"""Pairs the sentences of two lines by a monotone search, in time linear in their length."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array

Pairing = tuple[range, range]
"""Content nodes of the translation and of its anchor, in whole sentences. One may be empty."""
Similarity = Callable[[range, range], Array]
"""Of each of some nodes of the translation to each of some of the anchor, from 0 to 1."""
_SHAPES = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1))
_MERGING_COST = 0.3
_WINDOW, _SETTLED = 400, 0.6
"""This many nodes of each line are searched at once, and the first part of the result stands."""


class Sentences(NamedTuple):
    starts: Sequence[int]
    """The first node of each, and last the number of nodes."""
    weights: Array
    """How telling each node is."""

    def window(self, first: int) -> range:
        last = bisect_right(self.starts, self.starts[first] + _WINDOW)
        return range(first, min(last, len(self.starts) - 1))

    def nodes(self, sentences: range) -> range:
        return range(self.starts[sentences.start], self.starts[sentences.stop])


def _gains(
    similarity: Array, side: Sentences, rows: range, other: Sentences, columns: range, chance: float
) -> list[list[list[float]]]:
    """By k, sentence and other sentence: how well the k + 1 from there on cover this one."""
    nodes = side.nodes(rows)
    row_starts = np.subtract(side.starts[rows.start : rows.stop], nodes.start)
    column_starts = np.subtract(
        other.starts[columns.start : columns.stop], other.starts[columns.start]
    )
    best, gains = np.maximum.reduceat(similarity, column_starts, axis=1), []
    for _ in range(3):
        weighed = side.weights[nodes.start : nodes.stop, None] * (best - chance)
        gains.append(np.add.reduceat(weighed, row_starts).tolist())
        best = np.maximum(best[:, :-1], best[:, 1:])
    return gains


def _best_path(
    first: Sentences,
    second: Sentences,
    rows: range,
    columns: range,
    similarity: Similarity,
    chance: float,
) -> list[tuple[range, range]]:
    """Groups of sentences that cover each other better than by chance."""
    matrix = similarity(first.nodes(rows), second.nodes(columns))
    across = _gains(matrix, first, rows, second, columns, chance)
    back = _gains(matrix.T, second, columns, first, rows, chance)
    best = {(0, 0): (0.0, 0, 0)}
    for i, j in list(product(range(len(rows) + 1), range(len(columns) + 1)))[1:]:
        options = [(best[i - a, j - b][0], a, b) for a, b in ((1, 0), (0, 1)) if a <= i and b <= j]
        for a, b in ((a, b) for a, b in _SHAPES if a <= i and b <= j):
            gain = sum([across[b - 1][s][j - b] for s in range(i - a, i)])
            gain += sum([back[a - 1][t][i - a] for t in range(j - b, j)])
            options.append((best[i - a, j - b][0] + gain - _MERGING_COST * (a + b - 2), a, b))
        best[i, j] = max(options)
    path, i, j = [], len(rows), len(columns)
    while i or j:
        _, a, b = best[i, j]
        if a and b:
            path.append((rows[i - a : i], columns[j - b : j]))
        i, j = i - a, j - b
    return path[::-1]


def _matches(
    first: Sentences, second: Sentences, similarity: Similarity, chance: float
) -> Iterator[tuple[range, range]]:
    i, j, sizes = 0, 0, (len(first.starts) - 1, len(second.starts) - 1)
    while i < sizes[0] and j < sizes[1]:
        rows, columns = first.window(i), second.window(j)
        path = _best_path(first, second, rows, columns, similarity, chance)
        if (rows.stop, columns.stop) == sizes:
            yield from path
            return
        limits = i + _SETTLED * len(rows), j + _SETTLED * len(columns)
        settled = [(a, b) for a, b in path if a.stop <= limits[0] and b.stop <= limits[1]]
        yield from (settled := settled or path[:1])
        if settled:
            i, j = settled[-1][0].stop, settled[-1][1].stop
        elif first.starts[-1] - first.starts[i] > second.starts[-1] - second.starts[j]:
            i += (len(rows) + 1) // 2
        else:
            j += (len(columns) + 1) // 2


def pair_sentences(
    first: Sentences, second: Sentences, similarity: Similarity, chance: float
) -> list[Pairing]:
    """Every node is in one pairing. `chance` is the best similarity that an unrelated one finds."""
    sizes = first.starts[-1], second.starts[-1]
    if max(len(first.starts), len(second.starts)) <= 2 or not all(sizes):
        return [(range(sizes[0]), range(sizes[1]))]
    matched = [
        (first.nodes(a), second.nodes(b)) for a, b in _matches(first, second, similarity, chance)
    ]
    pairings, i, j = list[Pairing](), 0, 0
    for hypothesis, anchor in [*matched, (range(sizes[0], sizes[0]), range(sizes[1], sizes[1]))]:
        # What lies between two matches is paired too, though it has little in common.
        pairings += (range(i, hypothesis.start), range(j, anchor.start)), (hypothesis, anchor)
        i, j = hypothesis.stop, anchor.stop
    return [pairing for pairing in pairings if any(pairing)]
