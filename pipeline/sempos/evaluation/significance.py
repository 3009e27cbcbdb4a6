"""Confidence intervals and paired tests, written once over additive counts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from sempos.common.arrays import Array
from sempos.metrics.base import Formula

_CELLS_AT_ONCE = 4_000_000
_TOLERANCE = 1e-9


def _chunks(resamples: int, lines: int) -> Iterator[int]:
    size = max(1, _CELLS_AT_ONCE // lines)
    for start in range(0, resamples, size):
        yield min(size, resamples - start)


def bootstrap_totals(counts: Array, resamples: int, seed: int) -> Iterator[Array]:
    """Sums by (system, resample), some at a time; every system gets the same resampled lines."""
    random, lines, counts = np.random.default_rng(seed), counts.shape[1], counts.astype(float)
    for size in _chunks(resamples, lines):
        drawn = random.integers(lines, size=(size, lines)) + lines * np.arange(size)[:, None]
        weights = np.bincount(drawn.ravel(), minlength=size * lines).reshape(size, lines)
        yield weights.astype(float) @ counts


def bootstrap_scores(formula: Formula, counts: Array, resamples: int, seed: int) -> Array:
    """Of the shape (systems, resamples)."""
    return np.concatenate(list(map(formula.score, bootstrap_totals(counts, resamples, seed))), 1)


def interval(resampled: Array) -> tuple[float, float]:
    """The 95% percentile interval."""
    low, high = np.percentile(resampled, [2.5, 97.5])
    return float(low), float(high)


def p_value(by_chance: Array, observed: float) -> float:
    """How often chance alone gives a difference as large, in either direction."""
    as_large = np.count_nonzero(np.abs(by_chance) >= abs(observed) - _TOLERANCE)
    return float((as_large + 1) / (len(by_chance) + 1))


def paired_bootstrap(differences: Array, observed: float) -> float:
    """Resampled differences, shifted to a mean of zero, stand for the null hypothesis."""
    return p_value(differences - differences.mean(), observed)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, for many tests of which any one would be reported."""
    order = np.argsort(p_values)
    scaled = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return list(np.minimum(1, scaled)[order.argsort()].tolist())


def bootstrap_p_values(
    formula: Formula, counts: Array, resamples: int, seed: int
) -> list[list[float]]:
    """Of the paired bootstrap, for each system against each."""
    values, resampled = (
        formula.score(counts.sum(1)),
        bootstrap_scores(formula, counts, resamples, seed),
    )
    systems = range(len(counts))
    return [
        [paired_bootstrap(resampled[b] - resampled[a], values[b] - values[a]) for b in systems]
        for a in systems
    ]


def all_pairs_p_values(formula: Formula, counts: Array, resamples: int, seed: int) -> Array:
    """Of each system against each, corrected for the number of pairs by Romano and Wolf's method.

    A pair is held against the largest difference that chance gives any pair not yet told apart.
    Holm's correction would need a hundred times the resamples to find anything among 15 systems.
    """
    values, resampled = (
        formula.score(counts.sum(1)),
        bootstrap_scores(formula, counts, resamples, seed),
    )
    first, second = np.triu_indices(len(counts), 1)
    differences = resampled[first] - resampled[second]
    spreads = np.maximum(differences.std(1), _TOLERANCE)
    by_chance = np.abs(differences - differences.mean(1, keepdims=True)) / spreads[:, None]
    observed = np.abs(values[first] - values[second]) / spreads
    order = np.argsort(observed)
    largest = np.maximum.accumulate(by_chance[order])
    stepwise = list(map(p_value, largest, observed[order]))
    p_values = np.ones((len(counts), len(counts)))
    p_values[first[order], second[order]] = np.maximum.accumulate(stepwise[::-1])[::-1]
    return np.minimum(p_values, p_values.T)


def clusters(formula: Formula, values: Array, p_values: Array, level: float) -> list[int]:
    """From 1. As at WMT, a cluster ends with a system that is better than all under it."""
    order = np.argsort(values if formula.is_error_rate else -values, kind="stable")
    numbers, cluster = [0] * len(order), 1
    for rank, system in enumerate(order):
        numbers[system] = cluster
        if (p_values[system, order[rank + 1 :]] < level).all():
            cluster += 1
    return numbers


def paired_randomisation(
    formula: Formula, first: Array, second: Array, resamples: int, seed: int
) -> float:
    """Approximate randomisation: each line's two translations change sides at random."""
    random, gap = np.random.default_rng(seed), second.astype(float) - first
    totals = first.sum(0), second.sum(0)
    differences = []
    for size in _chunks(resamples, len(gap)):
        moved = random.integers(2, size=(size, len(gap))).astype(float) @ gap
        differences.append(formula.score(totals[0] + moved) - formula.score(totals[1] - moved))
    return p_value(
        np.concatenate(differences), float(formula.score(totals[0]) - formula.score(totals[1]))
    )
