"""Moves the words' costs onto their t-nodes."""

from __future__ import annotations

import numpy as np

from sempos.common.arrays import Array, probability
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.judge.head import Verdicts
from sempos.metrics.base import NodeCosts

_NONE = -1


def _count_nodes(line: Line) -> int:
    return sum(len(sentence.nodes) for sentence in line.segment.sentences)


def _owners(line: Line, side: Verdicts) -> Array:
    """For each word, its t-node. Punctuation, which has none, goes with the word before."""
    owners, number = np.full(len(side.words), _NONE), 0
    for sentence in line.placed.sentences:
        for node in sentence.nodes:
            # A copy's word belongs to its original.
            places = node.aux if node.is_generated else (*node.aux, node.lex)
            for word in (sentence.words[i] for i in places if i is not None):
                owners[side.words.within((word.start or 0, word.end or 0))] = number
            number += 1
    last_owned = np.maximum.accumulate(np.where(owners != _NONE, np.arange(len(owners)), 0))
    return np.asarray(np.maximum(0, owners[last_owned]))


def on_nodes(
    comparison: Comparison, verdicts: tuple[Verdicts, Verdicts] | None, points: Array
) -> NodeCosts:
    """`points` are by word, the translation's first; with no verdicts, they are spread evenly."""
    lines = comparison.translation, comparison.anchor
    sizes = list(map(_count_nodes, lines))
    costs, errors = np.zeros(sum(sizes)), np.zeros(sum(sizes))
    if verdicts is None or not all(sizes):
        costs += points.sum() / max(1, sum(sizes))
    else:
        owners = np.concatenate(
            [_owners(lines[0], verdicts[0]), sizes[0] + _owners(lines[1], verdicts[1])]
        )
        doubts = np.concatenate(
            [np.maximum(verdicts[0].error, verdicts[0].fatal), verdicts[1].fatal]
        )
        np.add.at(costs, owners, points)
        np.maximum.at(errors, owners, probability(doubts))
    return list(zip(costs.tolist(), errors.tolist(), strict=True))
