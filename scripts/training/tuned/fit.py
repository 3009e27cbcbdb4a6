"""Fits the weights of `sempos-tuned` to human judgments."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from evaluating import count_formulas
from sempos.common.arrays import Array
from sempos.comparison.batch import Batch
from sempos.data.settings import Settings
from sempos.metrics.base import Metric, Needs
from sempos.metrics.registry import make_metric
from sempos.metrics.tuned.contradictions import CONTRADICTIONS
from sempos.metrics.tuned.formula import NEAR_COPY, contradictions_above, overlap_of, points_lost
from sempos.metrics.tuned.terms import MEASURES, TERMS, measure
from sempos.studies.correlation import Correlation, MetricScores, ScoredSet
from sempos.studies.judgments import JudgedSet, Pair, read_set
from training.common.raw_text import TEST_ONLY

_MAX_PAIRS, _FULL_WEIGHT_PAIRS = 6000, 3000
_RIDGE = 1e-4
_ROUGH_WEIGHTS = np.array(
    [1.0 + 2 * (term in ("missing letters", "missing content")) for term in TERMS]
)
_ROUGH_WEIGHTS /= _ROUGH_WEIGHTS.sum()


class Measures(Metric):
    """Lets the runner gather the raw measures as if they were counts."""

    name, needs, settings = "measures", Needs.TREES, ""
    width = len(CONTRADICTIONS) + len(MEASURES)

    def count(self, batch: Batch) -> Array:
        """The measures, then the contradictions of all that may turn out to be near copies."""
        measures = measure(batch.comparisons)
        found = contradictions_above(
            batch.comparisons, overlap_of(measures, _ROUGH_WEIGHTS), NEAR_COPY - 0.04
        )
        return np.concatenate([measures, found], -1)[batch.numbers[0]].astype(np.float32)

    def score(self, totals: Array) -> Array:
        return totals[..., 0]


def _fitted_pairs(judged: JudgedSet) -> list[Pair]:
    return [] if judged.name in TEST_ONLY else judged.pairs[:: 1 + len(judged.pairs) // _MAX_PAIRS]


def _only_fitted_lines(judged: JudgedSet) -> JudgedSet:
    """All others are blank, and so take no time to analyse."""
    outputs = {(line, system) for line, *systems in _fitted_pairs(judged) for system in systems}
    lines = {0, *(line for line, _ in outputs)}
    return replace(
        judged,
        systems={
            name: [text * ((i, name) in outputs) for i, text in enumerate(texts)]
            for name, texts in judged.systems.items()
        },
        references={
            name: [text * (i in lines) for i, text in enumerate(texts)]
            for name, texts in judged.references.items()
        },
    )


@dataclass
class MeasuredSet:
    scored: ScoredSet
    language: str
    measures: Array

    @classmethod
    def read(cls, folder: Path, is_whole: bool) -> MeasuredSet:
        judged = read_set(folder) if is_whole else _only_fitted_lines(read_set(folder))
        chrf = make_metric("chrf", Settings())
        counts = count_formulas(judged, [Measures(), chrf])
        scored = ScoredSet.of(judged, replace(counts, formulas=[chrf]), resamples=1, seed=0)
        return cls(scored, judged.target, counts.arrays[Measures.name])

    def differences(self) -> Array:
        """For judged pairs, the terms of the better translation less those of the worse."""
        judged = self.scored.judged
        row = {system: i for i, system in enumerate(judged.systems)}
        pairs = _fitted_pairs(judged)
        lines, better, worse = (
            np.array([(i, row[a], row[b]) for i, a, b in pairs], dtype=int).reshape(-1, 3).T
        )
        written = (self.measures[[better, worse], lines, len(TERMS)] > 0).all(0)
        return (self.measures[better, lines] - self.measures[worse, lines])[written, : len(TERMS)]

    def correlation(self, weights: Array, without: Collection[str] = ()) -> Correlation:
        measures, found = np.split(self.measures.astype(float), [len(MEASURES)], -1)
        found *= [name not in without for name in CONTRADICTIONS]
        segments = 100 - points_lost(measures, found, weights).sum(-1)
        scores = MetricScores(segments.mean(1), segments, segments[:1])
        return next(ScoredSet(self.scored.judged, {"sempos-tuned": scores}).correlations())


def fit(sets: Sequence[MeasuredSet], without: Collection[str] = ()) -> Array:
    """Logistic regression on pairs, with no negative weight. Large sets count about equally."""
    differences = [own for own in (measured.differences() for measured in sets) if len(own)]
    if not differences:
        raise SystemExit("No set has judged lines (human.pairs.tsv or human.seg.tsv) to fit on.")
    x = np.concatenate(differences).astype(float)
    shares = np.concatenate(
        [np.full(len(d), min(1, len(d) / _FULL_WEIGHT_PAIRS) ** 0.5 / len(d)) for d in differences]
    )
    shares /= shares.sum()

    def loss(weights: Array) -> tuple[float, Array]:
        margins = x @ weights
        value = shares @ np.logaddexp(0, -margins) + _RIDGE * weights @ weights
        return value, 2 * _RIDGE * weights - (shares / (1 + np.exp(margins))) @ x

    bounds = [(0, 0 if term in without else None) for term in TERMS]
    weights = minimize(loss, np.full(len(TERMS), 0.1), jac=True, bounds=bounds, method="L-BFGS-B").x
    return weights / weights.sum()


def cross_validate(sets: Sequence[MeasuredSet], without: Collection[str] = ()) -> list[Correlation]:
    """Each set's correlations, with weights fitted on the other years' sets in both languages."""
    years = {measured.scored.judged.year for measured in sets}
    weights = {
        year: fit([m for m in sets if m.scored.judged.year != year], without) for year in years
    }
    return [
        measured.correlation(weights[measured.scored.judged.year], without) for measured in sets
    ]
