"""From arc scores to a tree with one root."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from sempos.common.arrays import Array

_FORBIDDEN = -1e9
_ROOT_PENALTY = 1e4


def best_trees(scores: NDArray[np.float32]) -> NDArray[np.intp]:
    """Heads for `scores[sentence, word, head]`, where head 0 is the root and words start at 1."""
    heads: NDArray[np.intp] = scores.argmax(-1)
    count, length = heads.shape
    ancestors = np.zeros((count, length + 1), dtype=np.intp)
    ancestors[:, 1:] = heads
    rows = np.arange(count)[:, None]
    for _ in range(length.bit_length()):
        ancestors = ancestors[rows, ancestors]
    # The best head of each word usually makes a tree already.
    for i in np.flatnonzero(ancestors.any(1) | ((heads == 0).sum(1) != 1)):
        heads[i] = _single_rooted(scores[i])
    return heads


def head_probabilities(scores: NDArray[np.float32], heads: NDArray[np.intp]) -> list[float]:
    """For all the words, end to end."""
    chosen = np.take_along_axis(scores, heads[..., None], -1)
    odds = np.exp(np.minimum(scores - chosen, 30)).sum(-1)
    probabilities: list[float] = (1 / odds.astype(float)).round(3).ravel().tolist()
    return probabilities


def _single_rooted(scores: NDArray[np.float32]) -> NDArray[np.intp]:
    square = np.zeros((len(scores) + 1,) * 2)
    square[1:] = scores
    heads = _spanning_tree(square.copy())
    if np.count_nonzero(heads[1:] == 0) > 1:
        # If every arc from the root is dear, the best tree has just one.
        square[:, 0] -= _ROOT_PENALTY
        heads = _spanning_tree(square)
    return heads[1:]


def _spanning_tree(scores: NDArray[np.float64]) -> NDArray[np.intp]:
    """Chu-Liu-Edmonds, contracting in place; networkx's is a hundred times slower on these."""
    np.fill_diagonal(scores, _FORBIDDEN)
    size = len(scores)
    heads: NDArray[np.intp] = scores.argmax(1)
    heads[0] = 0
    contractions: list[tuple[Array, Array, Array, Array]] = []
    alive = np.ones(size, dtype=bool)
    while cycle := _find_cycle(heads.tolist()):
        members, kept = np.array(cycle), cycle[0]
        gains = scores[members] - scores[members, heads[members]][:, None]
        leaving = scores[:, members]
        contractions.append(
            (members, heads[members], members[gains.argmax(0)], members[leaving.argmax(1)])
        )
        scores[kept], scores[:, kept] = gains.max(0), leaving.max(1)
        scores[:, members[1:]] = scores[kept, kept] = _FORBIDDEN
        alive[members[1:]] = False
        heads = scores.argmax(1) * alive
        heads[0] = 0
    for members, inner_heads, entry, way_out in contractions[::-1]:
        outer = heads[members[0]]
        heads = np.where(heads == members[0], way_out, heads)
        heads[members] = inner_heads
        heads[entry[outer]] = outer
    return heads


def _find_cycle(heads: list[int]) -> list[int]:
    visited_from = [0] * len(heads)
    for start in range(1, len(heads)):
        node = start
        while node and not visited_from[node]:
            visited_from[node] = start
            node = heads[node]
        if node and visited_from[node] == start:
            cycle = [node]
            while heads[cycle[-1]] != node:
                cycle.append(heads[cycle[-1]])
            return cycle
    return []
