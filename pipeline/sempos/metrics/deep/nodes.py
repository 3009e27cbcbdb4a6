"""Moves the words' costs onto their t-nodes."""

from __future__ import annotations

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.judge.encoder.readings import Words
from sempos.metrics.base import NodeCosts

_NONE = -1


def _count_nodes(line: Line) -> int:
    return sum(len(sentence.nodes) for sentence in line.segment.sentences)


def _owners(line: Line, words: Words) -> Array:
    """For each word, its t-node. Punctuation, which has none, goes with the word before."""
    owners, number = np.full(len(words), _NONE), 0
    for sentence in line.placed.sentences:
        for node in sentence.nodes:
            # A copy's word belongs to its original.
            places = node.aux if node.is_generated else (*node.aux, node.lex)
            for word in (sentence.words[i] for i in places if i is not None):
                owners[words.within((word.start or 0, word.end or 0))] = number
            number += 1
    last_owned = np.maximum.accumulate(np.where(owners != _NONE, np.arange(len(owners)), 0))
    return np.asarray(np.maximum(0, owners[last_owned]))


def on_nodes(
    comparison: Comparison, words: tuple[Words, Words] | None, points: Array, chances: Array
) -> NodeCosts:
    """`points` and `chances` are by word, the translation's first.

    With no words, or on a side with no nodes, the points are spread over all the nodes.
    """
    lines = comparison.hypothesis, comparison.anchor
    sizes = list(map(_count_nodes, lines))
    costs, errors, start = np.zeros(sum(sizes)), np.zeros(sum(sizes)), 0
    for line, side, size, offset in zip(lines, words or (), sizes, (0, sizes[0]), strict=False):
        if size:
            owners = offset + _owners(line, side)
            np.add.at(costs, owners, points[start : start + len(side)])
            np.maximum.at(errors, owners, chances[start : start + len(side)])
        start += len(side)
    costs += (points.sum() - costs.sum()) / max(1, sum(sizes))
    return list(zip(np.maximum(0, costs).tolist(), errors.tolist(), strict=True))
