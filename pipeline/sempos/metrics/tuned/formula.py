"""From measures to points: the whole formula of `sempos-tuned`."""

from __future__ import annotations

import numpy as np

from sempos.common.arrays import Array, ratio
from sempos.metrics.tuned.contradictions import CONTRADICTIONS
from sempos.metrics.tuned.terms import TERMS

LOSSES = (*TERMS, *CONTRADICTIONS, "padding", "blank")
_CONTRADICTION_POWER = 6
_CONTRADICTION_CAP = 2 / (2 + _CONTRADICTION_POWER)
"""The most that keeps the score rising with every term."""
_SPARED_BY_EACH = 0.15
_FREE_LENGTH = 1.3
"""A hypothesis may be this much longer than its reference before it counts as padded."""


def points_lost(measures: Array, weights: Array) -> Array:
    """What each of `LOSSES` takes from 100 points."""
    terms, found, length = np.split(measures, [len(TERMS), -1], -1)
    gaps = weights * (1 - terms)
    overlap = np.clip(1 - gaps.sum(-1, keepdims=True), 0, 1)
    # Squaring sends unrelated text, which still gets some terms right, towards 0.
    points = 100 * overlap**2
    # A contradiction is real where the rest matches; elsewhere it may be a rewording.
    count = found.sum(-1, keepdims=True)
    contradicted = (
        points * _CONTRADICTION_CAP * (1 - _SPARED_BY_EACH**count) * overlap**_CONTRADICTION_POWER
    )
    padding = (points - contradicted) * (1 - _FREE_LENGTH / np.maximum(length, _FREE_LENGTH))
    is_blank = length == 0
    losses = np.concatenate(
        [100 * gaps * (1 + overlap), contradicted * ratio(found, count), padding], -1
    )
    return np.concatenate([np.where(is_blank, 0.0, losses), 100.0 * is_blank], -1)
