"""Metrics against people: on each set, and over the sets."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from sempos.common.arrays import Array
from sempos.errors import SemposError
from sempos.evaluation.counting import Counts
from sempos.evaluation.significance import bootstrap_scores, interval
from sempos.metrics.base import Formula
from sempos.studies import statistics
from sempos.studies.judgments import JudgedSet

MIN_PAIRS = 400
_WEIGHT_STEPS = 10
_MAX_SEARCHED = 5


@dataclass(frozen=True)
class Correlation:
    set: str
    metric: str
    spearman: float | None
    pearson: float | None
    accuracy: float | None
    segment_tau: float | None
    systems: int
    published: bool = False
    weights: dict[str, float] | None = None
    """For a searched sum, the weights that the other years chose."""


@dataclass
class MetricScores:
    """A metric's scores on one set, higher being better, in the order of the set's systems."""

    systems: Array
    segments: Array
    resampled: Array
    weights: dict[str, float] | None = None


@dataclass
class ScoredSet:
    judged: JudgedSet
    metrics: dict[str, MetricScores] = field(default_factory=dict)

    @classmethod
    def of(cls, judged: JudgedSet, counts: Counts, resamples: int, seed: int) -> ScoredSet:
        def scores(formula: Formula) -> MetricScores:
            of_metric = counts.of(formula)
            sign = -1 if formula.is_error_rate else 1
            return MetricScores(
                sign * formula.score(of_metric.sum(1)),
                sign * formula.segment_scores(of_metric),
                sign * bootstrap_scores(formula, of_metric, resamples, seed).T,
            )

        return cls(judged, {formula.name: scores(formula) for formula in counts.formulas})

    @property
    def human(self) -> Array:
        return np.array([self.judged.human[system] for system in self.judged.systems])

    def by_system(self, metric: str) -> dict[str, tuple[float, list[float]]]:
        of_metric = self.metrics[metric]
        scores = zip(of_metric.systems.tolist(), of_metric.segments.tolist(), strict=True)
        return dict(zip(self.judged.systems, scores, strict=True))

    def segment_tau(self, segments: Array) -> float | None:
        row = {system: i for i, system in enumerate(self.judged.systems)}
        pairs = np.array([(line, row[a], row[b]) for line, a, b in self.judged.pairs], dtype=int)
        lines, better, worse = pairs.reshape(-1, 3).T
        known = ~np.isnan(segments[better, lines] + segments[worse, lines])
        if known.sum() < MIN_PAIRS:
            return None
        return statistics.pair_tau(segments[better, lines][known], segments[worse, lines][known])

    def _correlation(self, name: str, scores: MetricScores, published: bool) -> Correlation:
        known = ~np.isnan(scores.systems)
        spearman, pearson, accuracy = (
            _or_none(measure(scores.systems[known], self.human[known]))
            for measure in (statistics.spearman, statistics.pearson, statistics.pairwise_accuracy)
        )
        tau = self.segment_tau(scores.segments)
        return Correlation(
            self.judged.name,
            name,
            spearman,
            pearson,
            accuracy,
            tau,
            int(known.sum()),
            published,
            scores.weights,
        )

    def correlations(self) -> Iterator[Correlation]:
        for name, scores in self.metrics.items():
            yield self._correlation(name, scores, published=False)
        systems, lines = self.judged.systems, len(next(iter(self.judged.systems.values())))
        for name, other in self.judged.published.items():
            if len(other.systems.keys() & systems) > 1:
                totals = np.array([other.systems.get(system, np.nan) for system in systems])
                segments = np.array(
                    [[other.segments.get((s, i), np.nan) for i in range(lines)] for s in systems]
                )
                yield self._correlation(
                    name, MetricScores(totals, segments, totals[None]), published=True
                )


def _or_none(value: Array | float) -> float | None:
    return None if math.isnan(value) else float(value)


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None


@dataclass(frozen=True)
class Summary:
    """One metric over the sets. `average`, `best`, `worst`, `ci` and `p` are of Spearman's rho."""

    metric: str
    sets: int
    average: float | None
    best: float | None
    worst: float | None
    ci: tuple[float, float] | None
    p: float | None
    pearson: float | None
    accuracy: float | None
    segment_tau: float | None


def resampled_averages(sets: Sequence[ScoredSet], metric: str, seed: int) -> Array:
    """Mean Spearman under a bootstrap of the sets and, inside each, of its lines."""
    by_set = np.nan_to_num(
        [statistics.spearman(s.metrics[metric].resampled, s.human) for s in sets]
    )
    drawn = np.random.default_rng(seed).integers(len(sets), size=by_set.shape)
    return np.asarray(np.take_along_axis(by_set, drawn, 0).mean(0))


def p_of_beating(sets: Sequence[ScoredSet], metric: str, baseline: str, seed: int) -> float:
    """One-sided: the share of paired resamples in which the metric is no better."""
    gains = resampled_averages(sets, metric, seed) - resampled_averages(sets, baseline, seed)
    return float((np.count_nonzero(gains <= 1e-12) + 1) / (len(gains) + 1))


def summarise(sets: Sequence[ScoredSet], baseline: str, seed: int) -> list[Summary]:
    rows = [row for scored in sets for row in scored.correlations() if not row.published]
    summaries = []
    for metric in sets[0].metrics:
        of_metric = [row for row in rows if row.metric == metric]
        rhos = [row.spearman for row in of_metric if row.spearman is not None]
        summaries.append(
            Summary(
                metric,
                len(rhos),
                _mean(rhos),
                max(rhos, default=None),
                min(rhos, default=None),
                interval(resampled_averages(sets, metric, seed)) if rhos else None,
                None if metric == baseline else p_of_beating(sets, metric, baseline, seed),
                _mean([row.pearson for row in of_metric]),
                _mean([row.accuracy for row in of_metric]),
                _mean([row.segment_tau for row in of_metric]),
            )
        )
    return summaries


def check_searchable(sets: Sequence[JudgedSet], terms: Sequence[str]) -> None:
    if not 2 <= len(terms) <= _MAX_SEARCHED:
        raise SemposError(
            f"a search needs 2 to {_MAX_SEARCHED} metrics. Write them as 'sempos+bleu4'."
        )
    if len({judged.year for judged in sets}) < 2:
        raise SemposError(
            "a search is judged on years that it did not see, so it needs sets of at least two. "
            "A set's year is its name up to the first dot."
        )


def add_searched_sum(sets: Sequence[ScoredSet], terms: Sequence[str]) -> None:
    """Add to each set the sum of `terms` whose weights do best on the sets of the other years."""
    steps = product(range(_WEIGHT_STEPS + 1), repeat=len(terms))
    grid = np.array([weights for weights in steps if sum(weights) == _WEIGHT_STEPS]) / _WEIGHT_STEPS
    merits = []
    for scored in sets:
        sums = grid @ np.array([scored.metrics[term].systems for term in terms])
        # Rank correlation over a few systems has many ties; Pearson's breaks them.
        merits.append(
            np.nan_to_num(
                statistics.spearman(sums, scored.human)
                + 1e-3 * statistics.pearson(sums, scored.human)
            )
        )
    for scored in sets:
        others = [
            merit
            for merit, s in zip(merits, sets, strict=True)
            if s.judged.year != scored.judged.year
        ]
        weights = grid[np.sum(others, 0).argmax()]
        parts = [scored.metrics[term] for term in terms]
        scored.metrics[f"search({'+'.join(terms)})"] = MetricScores(
            np.tensordot(weights, [part.systems for part in parts], 1),
            np.tensordot(weights, [part.segments for part in parts], 1),
            np.tensordot(weights, [part.resampled for part in parts], 1),
            dict(zip(terms, weights.tolist(), strict=True)),
        )
