"""What `sempos-tuned` and `sempos-deep` share: a line starts with 100 points, and loses some."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from sempos.common.arrays import Array, ratio
from sempos.comparison.comparisons import Comparison, Comparisons, Link
from sempos.metrics.base import TreeMetric

_WORTH_SHOWING = 0.1
"""A less similar link is no more than chance."""


class PointsMetric(TreeMetric):
    """Counts the points that each of `losses` took, then the lines; the score is their mean."""

    def __init__(self, name: str, losses: Sequence[str]) -> None:
        self.name, self._losses, self.width = name, losses, len(losses) + 1

    @abstractmethod
    def points_lost(self, comparisons: Comparisons) -> Array:
        """Of the shape (comparisons, losses)."""

    def measure(self, comparisons: Comparisons) -> Array:
        # A line that is blank on both sides has nothing to score.
        counted = [
            [not (hypothesis.is_blank and reference.is_blank)]
            for hypothesis, reference, _ in comparisons.sides
        ]
        return np.concatenate([self.points_lost(comparisons) * counted, counted], -1)

    def links(self, comparison: Comparison) -> list[Link]:
        return comparison.links

    def credited(self, comparison: Comparison) -> list[Link]:
        return [link for link in self.links(comparison) if link[2] >= _WORTH_SHOWING]

    def score(self, totals: Array) -> Array:
        lost = ratio(totals[..., :-1].sum(-1), totals[..., -1], 100.0)
        return np.asarray(np.clip(100 - lost, 0, 100).round(10))

    def breakdown(self, counts: Array) -> dict[str, Any]:
        terms = dict(zip(self._losses, counts[:-1].tolist(), strict=True))
        return {"terms": terms if counts[-1] else terms | {"blank": 100.0}}
