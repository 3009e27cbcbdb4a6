"""Weighted sums of metrics."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from sempos.common.arrays import Array
from sempos.metrics.base import Formula, Metric


class WeightedSum(Formula):
    """The weighted mean of its terms, an error rate entering as 100 minus the rate."""

    def __init__(self, name: str, terms: Sequence[tuple[float, Metric]]) -> None:
        self.name, self.terms = name, terms

    @property
    def parts(self) -> Sequence[Metric]:
        return [metric for _, metric in self.terms]

    def _combine(self, counts: Array, score: Callable[[Metric, Array], Array]) -> Array:
        ends = np.cumsum([metric.width for metric in self.parts])
        total = np.zeros(counts.shape[:-1])
        for (weight, metric), of_term in zip(
            self.terms, np.split(counts, ends[:-1], -1), strict=True
        ):
            value = score(metric, of_term)
            total = total + weight * (100 - value if metric.is_error_rate else value)
        return np.asarray(total / sum(weight for weight, _ in self.terms))

    def score(self, totals: Array) -> Array:
        return self._combine(totals, lambda metric, of_term: metric.score(of_term))

    def segment_scores(self, counts: Array) -> Array:
        return self._combine(counts, lambda metric, of_term: metric.segment_scores(of_term))
