"""From measures to points: the whole formula of `sempos-tuned`."""

from __future__ import annotations

import numpy as np

from sempos.common.arrays import Array, ratio
from sempos.comparison.comparisons import Comparisons
from sempos.metrics.tuned.contradictions import CONTRADICTIONS, contradictions
from sempos.metrics.tuned.terms import TERMS

LOSSES = (*TERMS, *CONTRADICTIONS, "padding", "blank")
NEAR_COPY = 0.75
"""From this overlap on, a contradiction counts: where less matches, it may be a rewording."""
_CONTRADICTION_CAP = 2 / (2 + 1 / (1 - NEAR_COPY))
"""The most that keeps the score rising with every term."""
_SPARED_BY_EACH = 0.15
_FREE_LENGTH = 1.3
"""A hypothesis may be this much longer than its reference before it counts as padded."""


def overlap_of(measures: Array, weights: Array) -> Array:
    return np.asarray(np.clip(1 - (weights * (1 - measures[..., :-1])).sum(-1), 0, 1))


def points_lost(measures: Array, found: Array, weights: Array) -> Array:
    """What each of `LOSSES` takes from 100 points. `found` counts each of `CONTRADICTIONS`."""
    gaps, length = weights * (1 - measures[..., :-1]), measures[..., -1:]
    overlap = overlap_of(measures, weights)[..., None]
    # Squaring sends unrelated text, which still gets some terms right, towards 0.
    points = 100 * overlap**2

    count, nearness = (
        found.sum(-1, keepdims=True),
        np.maximum(0, overlap - NEAR_COPY) / (1 - NEAR_COPY),
    )
    contradicted = points * _CONTRADICTION_CAP * (1 - _SPARED_BY_EACH**count) * nearness
    padding = (points - contradicted) * (1 - _FREE_LENGTH / np.maximum(length, _FREE_LENGTH))
    is_blank = length == 0
    losses = np.concatenate(
        [100 * gaps * (1 + overlap), contradicted * ratio(found, count), padding], -1
    )
    return np.concatenate([np.where(is_blank, 0.0, losses), 100.0 * is_blank], -1)


def contradictions_above(
    comparisons: Comparisons, overlaps: Array, least: float = NEAR_COPY
) -> Array:
    """The rules are slow, and so are asked only where their answer counts."""
    found = np.zeros((len(comparisons), len(CONTRADICTIONS)))
    for number in np.flatnonzero(overlaps > least).tolist():
        translation, reference, _ = comparisons.sides[number]
        if translation.plain != reference.plain:
            found[number] = contradictions(comparisons[number].without_source())
    return found
