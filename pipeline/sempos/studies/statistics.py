"""Agreement of two lists of numbers. The last axis is the list; undefined results are NaN."""

from __future__ import annotations

import numpy as np

from sempos.common.arrays import Array, ratio

_DECIMALS = 9
"""Scores equal to this many places are ties, not an order that rounding made."""


def _signs(values: Array) -> Array:
    return np.asarray(np.sign(np.round(values[..., :, None] - values[..., None, :], _DECIMALS)))


def pearson(x: Array, y: Array) -> Array:
    x, y = (np.round(v - v.mean(-1, keepdims=True), _DECIMALS + 3) for v in (x, y))
    return np.clip(
        ratio((x * y).sum(-1), np.sqrt((x * x).sum(-1) * (y * y).sum(-1)), np.nan), -1, 1
    )


def spearman(x: Array, y: Array) -> Array:
    # Wins less losses is the mean rank, up to scale, whatever the ties.
    return pearson(_signs(x).sum(-1), _signs(y).sum(-1))


def pairwise_accuracy(metric: Array, human: Array) -> Array:
    """The share of the pairs that people did not tie which the metric orders as they do."""
    judged = _signs(human)
    return ratio((_signs(metric) * judged > 0).sum((-1, -2)), (judged != 0).sum((-1, -2)), np.nan)


def pair_tau(better: Array, worse: Array) -> float:
    """Concordant less discordant, over all pairs; a metric's tie is neither."""
    return float(np.sign(np.round(better - worse, _DECIMALS)).mean())
